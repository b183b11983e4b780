//! Ground that is kept open, so that what the route places is seen from the road.

use glam::DVec2;

use super::{Land, Water};
use crate::landform::Landform;
use crate::util::spatial_index::Bounded;

/// A circle, and the cone from a point on the road out to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clearing {
    pub(crate) viewpoint: DVec2,
    pub(crate) centre: DVec2,
    pub(crate) radius: f64,
    /// The even slope at which its ground rises from the road. With none, it is only kept free of trees.
    pub(crate) slope: Option<f64>,
    pub(crate) pond: Option<Water>,
}

impl Clearing {
    /// The slope nearest to the hills' own that leaves whatever stands at `centre` in view from the road.
    pub(crate) fn slope_to(landform: &Landform, centre: DVec2) -> f64 {
        const STEEPEST: f64 = 0.18;
        let nearest = landform.road.within(centre, 60.0).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(0.0, |(distance, place)| {
            let road =
                landform.profile.height(landform.road.legs[place.segment].start + place.along);
            ((landform.open_ground(centre) - road) / distance.max(10.0)).clamp(0.0, STEEPEST)
        })
    }

    /// Whether a tile's middle is in it, or within `margin`. A tile that only touches it counts.
    pub(super) fn holds(&self, point: DVec2, margin: f64) -> bool {
        self.distance(point) <= Land::TILE + margin
    }

    /// About how far a point is outside it, below 0 within.
    pub(super) fn distance(&self, point: DVec2) -> f64 {
        let axis = self.centre - self.viewpoint;
        let share = if axis == DVec2::ZERO {
            1.0
        } else {
            ((point - self.viewpoint).dot(axis) / axis.length_squared().max(1.0)).clamp(0.0, 1.0)
        };
        point.distance(self.viewpoint + axis * share) - self.radius * share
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
