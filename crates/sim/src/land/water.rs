//! Ponds.

use std::f64::consts::PI;

use glam::{DVec2, IVec2};

use crate::chance::Dice;
use crate::units::Bearing;

/// A pond: an oval with full shoulders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Water {
    pub(crate) centre: DVec2,
    /// Across `bearing`, and along it.
    pub(crate) radii: DVec2,
    pub(crate) bearing: Bearing,
}

impl Water {
    /// The side of a square that has at most one wild pond, which lies wholly within it.
    pub(super) const PARISH: f64 = 144.0;

    /// The pond that a parish would have with no road. A `share` of them have one.
    pub(super) fn wild(parish: IVec2, dice: Dice, share: f64) -> Option<Self> {
        let mut chance = dice.at(parish);
        (chance.share() < share).then(|| {
            let within = DVec2::new(chance.between(0.3, 0.7), chance.between(0.3, 0.7));
            let radius = chance.between(12.0, 30.0);
            Self {
                centre: (parish.as_dvec2() + within) * Self::PARISH,
                radii: DVec2::new(radius, radius * chance.between(0.6, 0.9)),
                bearing: Bearing(chance.between(0.0, PI)),
            }
        })
    }

    /// No water is further than this from its centre.
    pub(crate) fn reach(&self) -> f64 {
        1.2 * self.radii.max_element()
    }

    /// About how far a point is from the shore, below 0 in the water.
    pub(crate) fn shore(&self, point: DVec2) -> f64 {
        let (offset, ahead) = (point - self.centre, self.bearing.ahead());
        let within = DVec2::new(offset.perp_dot(ahead), offset.dot(ahead)) / self.radii;
        ((within * within).length().sqrt() - 1.0) * self.radii.min_element()
    }
}
