//! A sweeping bend: an arc of a circle, which follows the segment's straight.
//!
//! Road coordinates bend with it. *Flat* ones go on as if the straight did.

use std::f64::consts::{FRAC_PI_2, TAU};

use libm::{atan2, hypot, sincos};

use super::place::Spot;
use crate::util::constants::{TOP_SPEED, TURN_PER_LEAN};
use crate::util::math::DEGREE;

/// The tour goes as fast as this lean allows.
const LEAN: f64 = 12.0 * DEGREE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Curve {
    /// In radians, right positive.
    pub(crate) turn: f64,
    pub(crate) radius: f64,
    /// How far along the segment it begins.
    pub(crate) start: f64,
}

impl Curve {
    pub(crate) fn new(start: f64, degrees: f64, radius: f64) -> Self {
        Self { turn: degrees * DEGREE, radius, start }
    }

    pub(crate) fn end(&self) -> f64 {
        self.start + self.radius * self.turn.abs()
    }

    /// The speed at which the tour takes it.
    pub(crate) fn speed(&self) -> f64 {
        (self.radius * TURN_PER_LEAN * LEAN).min(TOP_SPEED)
    }

    /// How far the road has turned by this far along.
    pub(crate) fn turned(&self, along: f64) -> f64 {
        ((along - self.start) / self.radius).clamp(0.0, self.turn.abs()).copysign(self.turn)
    }

    /// Road coordinates as flat ones. Past its end, the road goes straight on.
    pub(crate) fn flat(&self, spot: Spot) -> Spot {
        if spot.along <= self.start {
            return spot;
        }
        let (sin, cos) = sincos(self.turned(spot.along));
        let centre = self.radius.copysign(self.turn);
        let (inward, past) = (centre - spot.across, (spot.along - self.end()).max(0.0));
        Spot::new(self.start + inward * sin + past * cos, centre - inward * cos + past * sin)
    }

    /// Flat coordinates as road ones.
    pub(crate) fn bent(&self, flat: Spot) -> Spot {
        let side = self.turn.signum();
        let (ahead, inward) = (flat.along - self.start, self.radius - side * flat.across);
        // Beyond a hairpin, the road comes back past where the curve began.
        let comes_back = self.turn.abs() > FRAC_PI_2 && inward < 0.0;
        if ahead <= 0.0 && !comes_back {
            return flat;
        }
        let (angle, out) = (atan2(ahead, inward), hypot(ahead, inward));
        let angle = if angle < 0.0 { angle + TAU } else { angle };
        let turned = angle.min(self.turn.abs());
        let (sin, cos) = sincos(angle - turned);
        Spot::new(self.start + self.radius * turned + out * sin, side * (self.radius - out * cos))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::math::assert_near;

    #[test]
    fn a_quarter_turn_ends_a_radius_on_and_a_radius_aside() {
        let curve = Curve::new(100.0, -90.0, 60.0);
        let end = curve.flat(Spot::new(curve.end() + 5.0, 1.0));
        assert_near(end.along, 161.0, 1e-12);
        assert_near(end.across, -65.0, 1e-12);
    }

    #[test]
    fn a_spot_goes_flat_and_back() {
        for curve in [
            Curve::new(100.0, 35.0, 60.0),
            Curve::new(100.0, -90.0, 15.0),
            Curve::new(100.0, 180.0, 15.0),
            Curve::new(100.0, 0.0, 400.0),
        ] {
            for spot in [(50.0, 3.0), (110.0, -2.0), (120.0, 9.0), (300.0, -4.0)] {
                let back = curve.bent(curve.flat(Spot::new(spot.0, spot.1)));
                assert_near(back.along, spot.0, 1e-9);
                assert_near(back.across, spot.1, 1e-9);
            }
        }
    }

    #[test]
    fn a_wider_curve_is_faster_up_to_the_top_speed() {
        let speed = |radius| Curve::new(0.0, 30.0, radius).speed();
        assert_near(speed(60.0), 1.2566, 1e-4);
        assert_eq!(speed(120.0), 2.5);
    }
}
