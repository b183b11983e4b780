//! The guide: the autopilot on a journey. It cruises, and slows and turns its head for the animals that it passes.
//!
//! It also rides any road whose bends are beyond the tour's own rules. There it goes as fast as it safely
//! can, and slows only for a watched pig or a migration. All the numbers are set by feel.

use glam::DVec3;

use super::homing;
use crate::ride::Ride;
use crate::rider::{Bike, Controls, Eyes, noticed_pig};
use crate::road::{Segment, Spot};
use crate::util::constants::{EYE_HEIGHT, TOP_SPEED};
use crate::util::math::{DEGREE, ramp};
use crate::wildlife::{Member, actor};

/// In metres a step: 67 km/h.
const CRUISE: f64 = 0.62;
const THROTTLE: f64 = 0.0045;
const BRAKING: f64 = 0.004;
/// It watches an animal from so many of its heights away, held between these metres.
const WATCHING_FROM: (f64, f64, f64) = (12.0, 15.0, 36.0);
/// Meanwhile it goes at the speed that would take it there in so many steps, and so is slowest when nearest.
const STEPS_AWAY: f64 = 205.0;
/// It notices one this far up the road, and lets it go at this turn of the head.
const NOTICING: f64 = 95.0;
const WIDEST_LOOK: f64 = 64.0 * DEGREE;
/// An animal counts for less over the last so much of that, and for so many times as much if it is in a moment.
const LETTING_GO: f64 = 16.0 * DEGREE;
const STAR: f64 = 6.0;
/// An animal's height over its distance from the road, for a speck and for one well worth seeing.
const SPECK: (f64, f64) = (0.04, 0.1);
/// The head covers this share of the way to its aim in a step, held between these angles.
const TURNING: (f64, f64, f64) = (0.07, 0.02 * DEGREE, 1.2 * DEGREE);
/// It tilts only for what is further above or below than this.
const LEVEL_GAZE: f64 = 9.0 * DEGREE;
/// It is down to a creep this far short of a migration, and stops this far short. Its head is turned to this spot.
const MIGRATION_GAP: (f64, f64) = (21.0, 15.0);
const CREEP: f64 = 0.005;
const UPSTREAM: Spot = Spot::new(Segment::MIGRATION, 9.0);

/// An actor is in its way within so many metres of the centre line, and it waits this far short of one.
const LANE: f64 = 1.2;
const WAITING_GAP: f64 = 6.0;

/// What has caught its eye.
struct Interest {
    /// Its `z` is its height above the ground.
    place: DVec3,
    /// The most speed for now.
    speed: f64,
}

pub(super) fn controls(ride: &Ride) -> Controls {
    let Eyes { gaze, tilt, .. } = ride.rider().eyes;
    let interest = migration(ride).or_else(|| actor(ride)).or_else(|| animal(ride));
    let (speed, is_journey) = (ride.rider().bike.speed, ride.route().is_journey());
    let (cruise, throttle) = if is_journey {
        (CRUISE.min(homing::speed_for_bends(ride, BRAKING)), THROTTLE)
    } else {
        (TOP_SPEED, Bike::FULL_THROTTLE)
    };
    let cruise = behind_an_actor(ride).map_or(cruise, |speed| speed.min(cruise));
    let wanted = interest.as_ref().map_or(cruise, |interest| interest.speed.min(cruise));
    let hardest = if is_journey && speed <= CRUISE { 3.0 * BRAKING } else { 1.0 };
    let (turn, rise) = interest.map_or((0.0, 0.0), |interest| aim(ride, interest.place));
    Controls {
        look: toward(gaze, turn),
        tilt: toward(tilt, rise),
        ..homing::within(ride, (wanted - speed).clamp(-hardest, throttle))
    }
}

/// The speed from which it can slow to `speed` in so many metres.
fn slowing_to(speed: f64, gap: f64, ride: &Ride) -> f64 {
    let braking = if ride.route().is_journey() { BRAKING } else { super::throttle::EASY_BRAKING };
    (speed * speed + 2.0 * braking * gap.max(0.0)).sqrt()
}

/// The most speed from which it can stop short of the actors that are on the road ahead, if any is.
fn behind_an_actor(ride: &Ride) -> Option<f64> {
    let each = actor::sound(ride.actors()).filter(|(_, actor)| actor.place.z < 1.0).filter_map(
        |(_, actor)| {
            let (route, radius) = (ride.route(), actor.height / 3.0);
            let place = route.to_road(actor.place.truncate(), LANE + radius)?;
            let gap = route.legs()[place.segment].start + place.along - ride.distance();
            (0.0..2.0 * NOTICING)
                .contains(&gap)
                .then(|| slowing_to(0.0, gap - radius - WAITING_GAP, ride))
        },
    );
    each.reduce(f64::min)
}

/// Whether an actor has caught the rider's eye, or is in the way. The guide then rides, on any road.
pub(super) fn notices_an_actor(ride: &Ride) -> bool {
    actor(ride).is_some() || behind_an_actor(ride).is_some()
}

fn actor(ride: &Ride) -> Option<Interest> {
    let each = actor::sound(ride.actors()).filter(|(_, actor)| actor.attention > 0.0).filter_map(
        |(_, actor)| {
            let way = Some(actor.place.truncate() - ride.position())
                .filter(|way| way.length() < NOTICING)?;
            let member = Member {
                place: actor.place + DVec3::Z * actor.height / 2.0,
                height: actor.height,
                is_a_star: true,
            };
            let ahead = ride.heading().ahead();
            let interest = herd(ride, ride.distance() + way.dot(ahead), std::iter::once(member))?;
            // It passes one that is moving along the road as slowly as one that is still.
            Some(Interest {
                speed: interest.speed + actor.velocity.truncate().dot(ahead).max(0.0),
                ..interest
            })
        },
    );
    each.min_by(|a, b| a.speed.total_cmp(&b.speed))
}

/// The next herd by the road, or the watched pig.
fn animal(ride: &Ride) -> Option<Interest> {
    if let Some(spot) = noticed_pig(&ride.rider().bike, ride.route()) {
        let pig =
            Member { place: ride.leg().world(spot).extend(0.5), height: 1.1, is_a_star: true };
        return herd(ride, ride.leg().start + spot.along, std::iter::once(pig));
    }
    let herds = ride.wildlife().herds().filter(|_| ride.route().is_journey());
    let ahead =
        herds.filter_map(|(distance, members)| Some((distance, herd(ride, distance, members)?)));
    ahead.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, interest)| interest)
}

/// A herd beside a route distance, until it has been passed. The eye rests on those that look largest, and
/// moves on to the next as one falls behind.
fn herd(ride: &Ride, distance: f64, members: impl Iterator<Item = Member>) -> Option<Interest> {
    let gap = Some(distance - ride.distance()).filter(|gap| (-30.0..NOTICING).contains(gap))?;
    let (mut place, mut height, mut total) = (DVec3::ZERO, 0.0, 0.0);
    for member in members {
        // Round a bend, one that is still far off may be well aside.
        let aside = if gap > 25.0 { 0.0 } else { turn_to(ride, member.place).abs() };
        let size = member.height / member.place.truncate().distance(ride.position()).max(3.0);
        let weight = size
            * size
            * size
            * (1.0 - ramp(aside, WIDEST_LOOK - LETTING_GO, WIDEST_LOOK))
            * if member.is_a_star { STAR } else { 1.0 };
        (place, height, total) =
            (place + weight * member.place, height + weight * member.height, total + weight);
    }
    if total == 0.0 {
        return None;
    }
    let (place, height) = (place / total, height / total);
    let (away, from) = (
        place.truncate().distance(ride.position()),
        (WATCHING_FROM.0 * height).clamp(WATCHING_FROM.1, WATCHING_FROM.2),
    );
    // It hardly slows for what will never be more than a speck.
    let speck = 1.0
        - ramp(height / ride.leg().spot(place.truncate()).across.abs().max(3.0), SPECK.0, SPECK.1);
    let speed = away.clamp(7.0, from) / STEPS_AWAY + 0.15 * speck;
    Some(Interest { place, speed: slowing_to(speed, gap.max(away - 8.0) - from, ride) })
}

/// A migration that has yet to clear the road ahead.
fn migration(ride: &Ride) -> Option<Interest> {
    let leg = ride.wildlife().migration.in_the_way(ride.route(), ride.clock())?;
    let gap = leg.start + Segment::MIGRATION - ride.distance();
    let creep = if gap > MIGRATION_GAP.1 { CREEP } else { 0.0 };
    let place = leg.world(UPSTREAM).extend(EYE_HEIGHT);
    (0.0..2.0 * NOTICING)
        .contains(&gap)
        .then(|| Interest { place, speed: slowing_to(creep, gap - MIGRATION_GAP.0, ride) })
}

fn turn_to(ride: &Ride, place: DVec3) -> f64 {
    ride.heading().turn_toward(place.truncate() - ride.position())
}

/// The turn and the tilt of the head that put a place in view.
fn aim(ride: &Ride, place: DVec3) -> (f64, f64) {
    let (turn, above) = ride.look_at(place).into();
    if turn.abs() > WIDEST_LOOK {
        (0.0, 0.0)
    } else {
        (turn, above - above.clamp(-LEVEL_GAZE, LEVEL_GAZE))
    }
}

/// What to ask of an angle of the head, so that it eases toward `wanted`.
fn toward(angle: f64, wanted: f64) -> f64 {
    let left = wanted - angle;
    let change = (TURNING.0 * left.abs()).clamp(TURNING.1, TURNING.2);
    if left.abs() <= change { wanted } else { Eyes::steer(angle, change.copysign(left)) }
}
