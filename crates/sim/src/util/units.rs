//! A type for each quantity that is easily mistaken for another.

use std::fmt;
use std::ops::{Add, Sub};

use glam::DVec2;

use super::math::wrap;

/// The metres in a mile.
pub const METRES_PER_MILE: f64 = 1609.344;

/// A reading of the ride's clock. The difference of two is a plain count of steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step(pub u32);

impl Step {
    /// How many steps are shown in a second.
    pub const PER_SECOND: u32 = 30;
}

impl Add<u32> for Step {
    type Output = Step;

    fn add(self, steps: u32) -> Step {
        Step(self.0.saturating_add(steps))
    }
}

impl Sub for Step {
    type Output = u32;

    /// The steps since `earlier`, or 0 if that is later.
    fn sub(self, earlier: Step) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A direction in the world, in radians clockwise from north. The difference of two is a turn.
///
/// It is never wrapped, so it changes smoothly along a route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bearing(pub f64);

impl Bearing {
    /// The unit vector that points this way, as (east, north).
    pub fn ahead(self) -> DVec2 {
        libm::sincos(self.0).into()
    }

    /// The unit vector to the right of one who faces this way.
    pub fn right(self) -> DVec2 {
        -self.ahead().perp()
    }

    /// The shortest turn from this to a direction, in radians, right positive.
    pub fn turn_toward(self, direction: DVec2) -> f64 {
        wrap(Self::of(direction) - self)
    }

    /// The bearing of a vector.
    pub fn of(direction: DVec2) -> Self {
        Self(libm::atan2(direction.x, direction.y))
    }
}

impl Add<f64> for Bearing {
    type Output = Bearing;

    fn add(self, turn: f64) -> Bearing {
        Bearing(self.0 + turn)
    }
}

impl Sub for Bearing {
    type Output = f64;

    fn sub(self, from: Bearing) -> f64 {
        self.0 - from.0
    }
}

/// How hard something holds the rider's eye. A full look at a pig is 1, and a cat peaks at 1.8.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Attention(pub f64);
