//! The truck, which keeps ahead of the rider and lets them slowly gain.

use crate::math::brake;
use crate::rider::BRAKING_ZONE;
use crate::route::{Bend, Route};

/// Its lead at the route's end, and what it has beyond that at the start.
const LAST_LEAD: f64 = 100.0;
const EXTRA_LEAD: f64 = 400.0;
const ACCELERATION: f64 = 0.011;
/// With a lead of less than this, it accelerates this hard.
const PRESSED: (f64, f64) = (45.0, 0.03);
const TOP_SPEED: f64 = 2.75;
/// The share of the rider's speed at which it takes a corner, and a curve.
const CAUTION: f64 = 0.8;
const BOLDNESS: f64 = 1.1;
/// Behind the rider: the gap that it keeps, its speed for each metre over that, and its braking.
const WAITING_GAP: f64 = 25.0;
const CREEPING: f64 = 0.04;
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

    #[cfg(feature = "serde")]
    pub(crate) fn is_possible(&self) -> bool {
        (0.0..1e10).contains(&self.distance) && (0.0..=2.0 * TOP_SPEED).contains(&self.speed)
    }

    /// Drives one step, watching a rider at this route distance.
    pub(crate) fn drive(&mut self, route: &Route, rider: f64) {
        let mark = rider + LAST_LEAD + EXTRA_LEAD * (1.0 - rider / route.length());
        let cruising = if self.distance < mark {
            let is_pressed = self.distance - rider < PRESSED.0;
            (self.speed + if is_pressed { PRESSED.1 } else { ACCELERATION }).min(TOP_SPEED)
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
            Some((Bend::Corner(corner), gap)) => down_to(CAUTION * corner.speed, gap),
            Some((Bend::Curve(curve), gap)) => cruising.min(down_to(BOLDNESS * curve.speed(), gap)),
            None => cruising,
        };
        // It waits behind a rider who has got ahead.
        let waiting = (CREEPING * (rider - self.distance - WAITING_GAP))
            .max(self.speed - HARDEST_BRAKING)
            .max(0.0);
        let speed = if rider > self.distance { speed.min(waiting) } else { speed };
        *self = Self { distance: self.distance + speed, speed, slowing: speed < self.speed };
    }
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
