//! The truck, which keeps ahead of the rider and lets them slowly gain.

use glam::DVec2;

use crate::road::Bend;
use crate::route::Route;
use crate::util::constants::BRAKING_ZONE;
use crate::util::math::brake;
use crate::util::units::Bearing;

pub(crate) const HEIGHT: f64 = 3.6;
pub(crate) const HALF_BODY_WIDTH: f64 = 1.2;
// Forward from the middle of the trailer.
pub(crate) const TAIL: f64 = -4.2;
pub(crate) const NOSE: f64 = 7.7;
/// Its path is rounded over this many metres either side of a corner.
const ROUNDING: f64 = 7.0;
/// Its lead at the route's end, and what it has beyond that at the start.
const LAST_LEAD: f64 = 100.0;
const EXTRA_LEAD: f64 = 400.0;
const ACCELERATION: f64 = 0.011;
/// With a lead of less than this, it accelerates this hard.
const CLOSE_LEAD: (f64, f64) = (45.0, 0.03);
const TOP_SPEED: f64 = 2.75;
/// The share of the rider's speed at which it takes a corner, and a curve.
const CORNER_SPEED_SHARE: f64 = 0.8;
const CURVE_SPEED_SHARE: f64 = 1.1;
/// Behind the rider: the gap that it keeps, its speed for each metre over that, and its braking.
const WAITING_GAP: f64 = 25.0;
const SPEED_PER_METRE: f64 = 0.04;
const HARDEST_BRAKING: f64 = 0.1;

/// The truck ahead. It keeps to the centre line, and drives on past the route's end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Truck {
    /// Metres from the start of the route.
    pub distance: f64,
    /// In metres a step.
    pub speed: f64,
    /// Whether the last step slowed it, which lights its brake lights.
    pub slowing: bool,
}

impl Truck {
    pub(crate) const AT_THE_START: Self =
        Self { distance: LAST_LEAD + EXTRA_LEAD, speed: 0.3, slowing: false };

    #[cfg(any(feature = "toml", feature = "serde"))]
    pub(crate) fn is_possible(&self) -> bool {
        (0.0..1e10).contains(&self.distance) && (0.0..=2.0 * TOP_SPEED).contains(&self.speed)
    }

    /// Drives one step, watching a rider at this route distance.
    pub(crate) fn drive(&mut self, route: &Route, rider: f64) {
        let mark = rider + LAST_LEAD + EXTRA_LEAD * (1.0 - rider / route.length());
        let cruising = if self.distance < mark {
            let is_close = self.distance - rider < CLOSE_LEAD.0;
            (self.speed + if is_close { CLOSE_LEAD.1 } else { ACCELERATION }).min(TOP_SPEED)
        } else {
            self.speed
        };
        let bend = route.leg_at(self.distance).and_then(|leg| {
            let gap = leg.start + leg.segment.length - self.distance;
            Some((leg.bend.filter(|_| gap <= BRAKING_ZONE)?, gap))
        });
        let down_to =
            |target: f64, gap| target.max(self.speed + brake(self.speed, target, gap).min(0.0));
        let speed = match bend {
            Some((Bend::Corner(corner), gap)) => down_to(CORNER_SPEED_SHARE * corner.speed, gap),
            Some((Bend::Curve(curve), gap)) => {
                cruising.min(down_to(CURVE_SPEED_SHARE * curve.speed(), gap))
            }
            None => cruising,
        };
        // It waits behind a rider who has got ahead.
        let waiting = (SPEED_PER_METRE * (rider - self.distance - WAITING_GAP))
            .max(self.speed - HARDEST_BRAKING)
            .max(0.0);
        let speed = if rider > self.distance { speed.min(waiting) } else { speed };
        *self = Self { distance: self.distance + speed, speed, slowing: speed < self.speed };
    }
}

/// Its place and bearing. The rules give only a distance, which would jump and spin at a corner.
pub(crate) fn path(route: &Route, distance: f64) -> Option<(DVec2, Bearing)> {
    let leg = route.leg_at(distance)?;
    let along = distance - leg.start;
    let (before, after, past) = if leg.entry.and_then(Bend::corner).is_some() && along < ROUNDING {
        (&route.legs()[leg.index - 1], leg, along)
    } else if leg.corner().is_some() && along > leg.length() - ROUNDING {
        (leg, &route.legs()[leg.index + 1], along - leg.length())
    } else {
        return Some((leg.centre(along), leg.bearing_at(along)));
    };
    // A quadratic Bézier curve, drawn toward the point where the two centre lines meet.
    let start = before.centre(before.length() - ROUNDING);
    let meeting = before.centre(before.paved().1);
    let end = after.centre(ROUNDING);
    let share = (past + ROUNDING) / (2.0 * ROUNDING);
    let (tail, head) = (start.lerp(meeting, share), meeting.lerp(end, share));
    Some((tail.lerp(head, share), Bearing::of(head - tail)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Segment;

    #[test]
    fn one_that_is_slow_just_short_of_a_corner_does_not_leap_round_it() {
        for length in [500.001, 500.1, 510.0] {
            let segments = vec![Segment::new(length, Some(10.0)), Segment::new(900.0, None)];
            let mut truck = Truck::AT_THE_START;
            truck.drive(&Route::new(segments).unwrap(), 0.0);
            assert!(truck.speed <= TOP_SPEED, "{truck:?}");
        }
    }
}
