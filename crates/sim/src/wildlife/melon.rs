//! Melons, which now and then fall off the back of the truck as it takes a bend, or are tossed by the rider.

use std::f64::consts::PI;

use glam::{DVec3, IVec2};

use super::animation::Stride;
use super::{StepContext, Wildlife};
use crate::entity::{Ball, Entity, Look};
use crate::frame::Kind;
use crate::obstacles::truck;
use crate::species::Cycle;
use crate::util::units::Step;

const BALL: Ball = Ball::new(0.25, 0.5, 0.06);
const GRAVITY: DVec3 = DVec3::new(0.0, 0.0, -9.81 / (Step::PER_SECOND * Step::PER_SECOND) as f64);
const ROLLING: Stride = Stride { cycle: Cycle { first: 0, count: 8 }, length: PI, share: 0.0 };
/// The share of bends at which some fall.
const SPILLS: f64 = 0.45;
/// They fall when the truck is this far round, from this far behind its middle and this high.
const INTO_THE_BEND: f64 = 9.0;
const TAILGATE: (f64, f64) = (4.6, 1.6);

pub(super) fn spill(wildlife: &mut Wildlife, context: &StepContext) -> Option<()> {
    let (route, (before, after)) = (context.route, context.truck);
    let leg = route.leg_at(before - INTO_THE_BEND)?;
    let mark = leg.start + leg.segment.length + INTO_THE_BEND;
    let mut rng = route.land().generator.rng.at(IVec2::new(leg.index as i32, -1));
    if !(before < mark && mark <= after && rng.fraction() < SPILLS) {
        return None;
    }
    let (middle, bearing) = truck::path(route, after)?;
    for _ in 0..rng.pick(&[3, 4, 5]) {
        let place =
            middle - bearing.ahead() * TAILGATE.0 + bearing.right() * rng.between(-0.8, 0.8);
        let onward = (after - before) * rng.between(0.3, 0.6) + rng.between(0.0, 0.08);
        let velocity = bearing.ahead() * onward + bearing.right() * rng.between(-0.025, 0.025);
        spawn(wildlife, place.extend(TAILGATE.1), velocity.extend(rng.between(0.0, 0.09)));
    }
    Some(())
}

/// It lands a little ahead and beyond the verge, on the right unless the head is turned to the left.
pub(super) fn toss(wildlife: &mut Wildlife, context: &StepContext) {
    if !context.tosses || context.clock < wildlife.next_melon {
        return;
    }
    wildlife.next_melon = context.clock + Step::PER_SECOND;
    let (ahead, aside) = (
        context.heading.ahead(),
        context.heading.right() * if context.gaze < 0.0 { -1.0 } else { 1.0 },
    );
    let velocity = context.velocity + 0.15 * ahead + 0.12 * aside;
    spawn(wildlife, (context.rider + ahead + aside).extend(1.0), velocity.extend(0.1));
}

fn spawn(wildlife: &mut Wildlife, place: DVec3, velocity: DVec3) -> Entity {
    let melon = wildlife.world.spawn(place);
    wildlife.world.velocity.insert(melon, velocity);
    wildlife.world.acceleration.insert(melon, GRAVITY);
    wildlife.world.ball.insert(melon, BALL);
    wildlife
        .world
        .look
        .insert(melon, Look::new(melon, Kind::MELON, 0, 2.0 * BALL.radius as f32).with_ride_id());
    wildlife.strides.insert(melon, ROLLING);
    melon
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::road::{RoadPlace, Spot};
    use crate::route::Route;
    use crate::util::units::Bearing;

    /// Where a melon that is rolled on a segment of the classic route comes to rest.
    fn rolled(segment: usize, from: Spot, velocity: Spot) -> Spot {
        let (route, mut wildlife) = (Route::classic(), Wildlife::new());
        let leg = &route.legs()[segment];
        let velocity = leg.world(velocity) - leg.centre(0.0);
        let melon = spawn(&mut wildlife, leg.world(from).extend(BALL.radius), velocity.extend(0.0));
        let rider =
            route.to_world(RoadPlace { segment, along: from.along - 100.0, across: 0.0 }).unwrap();

        let is_rolling = |wildlife: &Wildlife| wildlife.world.velocity.contains(melon);
        for clock in (1..400).map(Step) {
            if !is_rolling(&wildlife) {
                break;
            }
            wildlife.step(&StepContext {
                route: &route,
                clock,
                rider,
                velocity: DVec2::ZERO,
                heading: Bearing(0.0),
                truck: (0.0, 0.0),
                speed: 0.0,
                noise: 0.0,
                horn: false,
                loudness: 1.0,
                actors: &Default::default(),
                tosses: false,
                gaze: 0.0,
                zoom: 1.0,
                leg: segment,
                distance: leg.start,
            });
        }
        assert!(!wildlife.world.velocity.contains(melon));
        leg.spot(wildlife.world.place.get(melon).unwrap().truncate())
    }

    #[test]
    fn a_melon_bounces_back_off_a_rail_or_a_trunk() {
        assert!(rolled(0, Spot::new(495.0, 0.0), Spot::new(0.0, -0.3)).across > -1.75);
        assert!(rolled(0, Spot::new(480.0, 0.0), Spot::new(0.0, -0.3)).across < -4.0);
        assert!(rolled(0, Spot::new(126.0, 1.0), Spot::new(0.0, 0.4)).across < 3.3);
    }

    #[test]
    fn a_melon_goes_down_one_burrow_and_out_of_the_other() {
        let end = rolled(1, Spot::new(22.0, 5.0), Spot::new(0.0, 0.25));
        assert!((end.along - 50.0).abs() < 0.1 && end.across > 13.6, "{end:?}");
    }
}
