//! The autopilot's recovery: it follows the centre line from any state, until the tour can take over.

use super::CORNER_EXIT;
use super::throttle::EASY_BRAKING;
use crate::ride::Ride;
use crate::rider::{Bike, Controls, Driver};
use crate::road::{Bend, Leg, Spot};
use crate::util::constants::{HALF_WIDTH, TOP_SPEED, TURN_PER_LEAN};
use crate::util::math::{DEGREE, lerp};

/// How far ahead it aims, in steps, and at the least in metres.
const LOOK_AHEAD_STEPS: f64 = 14.0;
const MIN_LOOK_AHEAD: f64 = 3.5;
/// The lean for each radian that it points off its aim. This is the arc through that point.
pub(super) const GAIN: f64 = 20.0 / LOOK_AHEAD_STEPS;
const STEEPEST: f64 = 24.0 * DEGREE;
const LEAN_RATE: f64 = 1.5 * DEGREE;
const BRAKING: f64 = 0.06;
/// The share of the tour's speed at which it takes a corner, and how far before it that is reached.
const CORNERING: (f64, f64) = (0.8, 5.0);
/// The lean at which it takes a curve, which leaves some in hand.
const EASY_LEAN: f64 = 8.5 * DEGREE;
/// It is down to this speed when it points this far off, and at the finish.
const CRAWL: f64 = 0.12;
const ASTRAY: f64 = 35.0 * DEGREE;
/// It keeps this far behind the truck.
const FOLLOWING: f64 = 25.0;
/// Out of a corner it keeps this far from the road's edge, slowing to no less than this speed.
const EDGE_MARGIN: f64 = 0.25;
const CREEP: f64 = 0.02;
/// It has straightened up once its yaw and its lean are within this.
const STRAIGHT: f64 = 6.0 * DEGREE;

/// Whether the bike is where the tour's rules would have it, with time in hand before anything happens.
pub(super) fn can_rejoin_tour(ride: &Ride) -> bool {
    let (rider, bike) = (ride.rider(), ride.rider().bike);
    let lead = ride.truck().distance - ride.distance();
    (20.0..ride.leg().segment.length - 220.0).contains(&bike.place.along)
        && bike.place.across.abs() < 0.3
        && bike.yaw.abs().max(bike.lean.abs()) < DEGREE
        && rider.eyes.gaze == 0.0
        && rider.crash.is_none()
        && lead > 100.0
}

pub(super) fn controls(ride: &Ride) -> Controls {
    within(ride, Bike::FULL_THROTTLE)
}

/// The same, with no more acceleration than this.
pub(super) fn within(ride: &Ride, most: f64) -> Controls {
    let (bike, heading_error) = (ride.rider().bike, heading_error(ride, 0.0));
    let lean = (GAIN * heading_error)
        .clamp(-STEEPEST, STEEPEST)
        .clamp(bike.lean - LEAN_RATE, bike.lean + LEAN_RATE);
    let off_course =
        ((heading_error - bike.lean / GAIN).abs().max(heading_error.abs() - STEEPEST / GAIN)
            / ASTRAY)
            .min(1.0);
    let lead = ride.truck().distance - ride.distance();
    let is_behind_it = lead > 0.0 && ride.truck().distance < ride.route().length();
    let following = if is_behind_it { 0.05 * (lead - FOLLOWING).max(0.0) } else { TOP_SPEED };
    let wanted = safe_speed(ride)
        .min(lerp(TOP_SPEED, CRAWL, (1.3 * off_course.sqrt() - 0.3).max(0.0)))
        .min(following)
        .min(corner_exit_speed(ride));
    Controls {
        driver: Driver::Homing,
        ..Controls::new(lean, (wanted - bike.speed).min(most).clamp(-BRAKING, Bike::FULL_THROTTLE))
    }
}

/// Slowly out of a corner, the most speed at which the bike turns before the far edge, and doesn't weave.
fn corner_exit_speed(ride: &Ride) -> f64 {
    let bike = ride.rider().bike;
    let is_straightening = matches!(ride.leg().entry, Some(Bend::Corner(_)))
        && bike.place.along < CORNER_EXIT
        && bike.speed < 2.0 * CRAWL
        && bike.yaw.abs().max(bike.lean.abs()) > STRAIGHT;
    if !is_straightening || bike.place.across.abs() > HALF_WIDTH {
        return TOP_SPEED;
    }
    let room = (HALF_WIDTH - EDGE_MARGIN - bike.place.across * bike.yaw.signum()).max(0.0);
    let radius = room / (1.0 - libm::cos(bike.yaw)).max(1e-9);
    (radius * TURN_PER_LEAN * STEEPEST / 2.0).clamp(CREEP, CRAWL)
}

/// The turn from the way that the bike points to the road a little ahead, so far right of its line.
pub(super) fn heading_error(ride: &Ride, across: f64) -> f64 {
    let (bike, mut leg) = (ride.rider().bike, ride.leg());
    let mut along = bike.place.along + (LOOK_AHEAD_STEPS * bike.speed).max(MIN_LOOK_AHEAD);
    while let Some(next) = ride.route().legs().get(leg.index + 1).filter(|_| along > leg.length()) {
        (along, leg) = (along - leg.length(), next);
    }
    ride.heading().turn_toward(leg.world(Spot::new(along, across)) - ride.position())
}

/// The most speed from which easy braking is in time for the next bend, or for the finish.
pub(crate) fn safe_speed(ride: &Ride) -> f64 {
    speed_for_bends(ride, EASY_BRAKING)
}

/// The same for any braking. It looks as far ahead as that needs.
pub(super) fn speed_for_bends(ride: &Ride, braking: f64) -> f64 {
    speed_for_a_style(ride, braking, EASY_LEAN, CORNERING.0, CRAWL)
}

/// The same for any lean on a curve, share of the tour's speed round a corner, and speed at the finish.
pub(super) fn speed_for_a_style(
    ride: &Ride,
    braking: f64,
    lean: f64,
    cornering: f64,
    finishing: f64,
) -> f64 {
    let (distance, speed) = (ride.distance(), ride.rider().bike.speed + 0.1);
    let legs = ride.route().legs()[ride.leg().index..].iter();
    let for_its_bend = |leg: &Leg| {
        let (speed, mark) = match leg.bend {
            Some(Bend::Curve(curve)) => (curve.radius * TURN_PER_LEAN * lean, curve.start),
            Some(Bend::Corner(corner)) => (cornering * corner.speed, leg.length() - CORNERING.1),
            None => (finishing, leg.length()),
        };
        (speed * speed + 2.0 * braking * (leg.start + mark - distance).max(0.0)).sqrt()
    };
    let is_near = |leg: &&Leg| {
        leg.index == ride.leg().index || leg.start < distance + speed * speed / (2.0 * braking)
    };
    legs.take_while(is_near).map(for_its_bend).fold(TOP_SPEED, f64::min)
}
