//! Ponds.

use std::f64::consts::PI;

use glam::{DVec2, IVec2};

use crate::util::random::SpatialRng;
use crate::util::units::Bearing;

/// A pond, shaped as a superellipse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Water {
    pub(crate) centre: DVec2,
    /// Across `bearing`, and along it.
    pub(crate) radii: DVec2,
    pub(crate) bearing: Bearing,
    /// The height of its surface.
    pub(crate) level: f64,
}

impl Water {
    /// The side of a square that has at most one wild pond, which lies wholly within it.
    pub(super) const CELL_SIDE: f64 = 144.0;

    /// Generates this cell's pond, if any, ignoring roads and hills. A `share` of the cells have one.
    pub(super) fn generate(cell: IVec2, spatial_rng: SpatialRng, share: f64) -> Option<Self> {
        let mut rng = spatial_rng.at(cell);
        (rng.fraction() < share).then(|| {
            let within = DVec2::new(rng.between(0.3, 0.7), rng.between(0.3, 0.7));
            let radius = rng.between(12.0, 30.0);
            Self {
                centre: (cell.as_dvec2() + within) * Self::CELL_SIDE,
                radii: DVec2::new(radius, radius * rng.between(0.6, 0.9)),
                bearing: Bearing(rng.between(0.0, PI)),
                level: 0.0,
            }
        })
    }

    /// No water is further than this from its centre.
    pub(crate) fn reach(&self) -> f64 {
        1.2 * self.radii.max_element()
    }

    /// The point that is so far outside the shore, in a direction from its centre.
    pub(crate) fn on_the_shore(&self, direction: DVec2, outside: f64) -> DVec2 {
        let edge = self.radii.min_element();
        self.centre + direction * ((edge + outside) / (edge + self.shore(self.centre + direction)))
    }

    /// About how far a point is from the shore, below 0 in the water.
    pub(crate) fn shore(&self, point: DVec2) -> f64 {
        let (offset, ahead) = (point - self.centre, self.bearing.ahead());
        let within = DVec2::new(offset.perp_dot(ahead), offset.dot(ahead)) / self.radii;
        ((within * within).length().sqrt() - 1.0) * self.radii.min_element()
    }
}
