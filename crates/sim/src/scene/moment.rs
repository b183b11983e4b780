//! Interpolation between two states of a ride.

use crate::ride::Ride;
use crate::util::math::{lerp, wrap};
use crate::util::units::Bearing;

/// A time between two states of one ride.
pub(super) struct Moment<'a> {
    pub(super) before: &'a Ride,
    pub(super) after: &'a Ride,
    pub(super) share: f64,
}

impl<'a> Moment<'a> {
    /// A quantity that changes smoothly.
    pub(super) fn blend(&self, quantity: impl Fn(&Ride) -> f64) -> f64 {
        lerp(quantity(self.before), quantity(self.after), self.share)
    }

    /// A bearing, which goes the short way round.
    pub(super) fn turn(&self, bearing: impl Fn(&Ride) -> Bearing) -> Bearing {
        bearing(self.before) + wrap(bearing(self.after) - bearing(self.before)) * self.share
    }

    /// The state to take what can't be blended from, such as a pose.
    pub(super) fn nearest(&self) -> &'a Ride {
        if self.share < 0.5 { self.before } else { self.after }
    }
}
