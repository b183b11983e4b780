//! Ground that is kept open, so that what the route places is seen from the road.

use glam::DVec2;

use super::{Land, Water};
use crate::util::spatial_index::Bounded;

/// A circle, and the cone from a point on the road out to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clearing {
    pub(crate) viewpoint: DVec2,
    pub(crate) centre: DVec2,
    pub(crate) radius: f64,
    pub(crate) pond: Option<Water>,
}

impl Clearing {
    /// Whether a tile's middle is in it, or within `margin`. A tile that only touches it counts.
    pub(super) fn holds(&self, point: DVec2, margin: f64) -> bool {
        let axis = self.centre - self.viewpoint;
        let share =
            ((point - self.viewpoint).dot(axis) / axis.length_squared().max(1.0)).clamp(0.0, 1.0);
        point.distance(self.viewpoint + axis * share) <= self.radius * share + Land::TILE + margin
    }
}

impl Bounded for Clearing {
    fn middle(&self) -> DVec2 {
        self.viewpoint.midpoint(self.centre)
    }

    fn radius(&self) -> f64 {
        self.viewpoint.distance(self.centre) / 2.0 + self.radius + Land::TILE
    }
}
