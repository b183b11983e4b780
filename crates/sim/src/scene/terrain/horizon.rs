//! Horizon culling: what the hills hide is left out of a frame.

use glam::{Vec2, Vec3};

use super::Surface;
use crate::frame::{Projection, TerrainMesh};

/// The rays that are marched across the view.
const COLUMNS: usize = 48;
/// Each is sampled four times for each doubling of depth, from this one on.
const NEAREST: f32 = 8.0;
const RINGS: usize = 38;
/// A float's exponent and its top two bits of fraction number its ring.
const RING_SHIFT: u32 = f32::MANTISSA_DIGITS - 3;
/// The steepest notch between two rays that is allowed for.
const NOTCH: f32 = 0.3;

pub(crate) struct Horizon {
    projection: Projection,
    /// The rightmost ray goes this far right for each metre of depth.
    spread: f32,
    /// For each ring and ray, the steepest that the ground rises from the eye up to there.
    slopes: [[f32; COLUMNS]; RINGS],
}

impl Horizon {
    pub(crate) fn new(surface: &mut Surface, projection: Projection) -> Self {
        let spread = projection.half_level.x / projection.focal_length;
        let (mut slopes, mut steepest) = ([[0.0; COLUMNS]; RINGS], [f32::MIN; COLUMNS]);
        for (ring, slopes) in (0..).zip(&mut slopes) {
            let depth = f32::from_bits(NEAREST.to_bits() + (ring << RING_SHIFT));
            for (column, steepest) in steepest.iter_mut().enumerate() {
                let right = spread * (2.0 * column as f32 / (COLUMNS - 1) as f32 - 1.0);
                let place = (projection.ahead + projection.right * right) * depth;
                if place.length() < TerrainMesh::REACH {
                    *steepest = steepest.max((surface.height(place) - projection.eye.z) / depth);
                }
            }
            *slopes = steepest;
        }
        Self { projection, spread, slopes }
    }

    /// Whether any of an upright cylinder of endless height may be in the picture.
    #[inline]
    pub(crate) fn may_see_column(&self, centre: Vec2, radius: f32) -> bool {
        self.projection.may_see_column(centre, radius)
    }

    /// Whether nearer ground hides all of an upright cylinder, whose top has this middle.
    #[inline]
    pub(crate) fn hides(&self, top: Vec3, radius: f32) -> bool {
        let offset = top - self.projection.eye;
        let [right, depth] =
            [self.projection.right, self.projection.ahead].map(|axis| axis.dot(offset.truncate()));
        if depth - radius < NEAREST {
            return false;
        }
        let ring = (((depth - radius).to_bits() - NEAREST.to_bits()) >> RING_SHIFT) as usize;
        let (near, far) = (1.0 / (depth - radius), 1.0 / (depth + radius));
        let per_column = 2.0 * self.spread / (COLUMNS - 1) as f32;
        let column = |right: f32| ((right + self.spread) / per_column) as usize;
        let first = column(((right - radius) * near).min((right - radius) * far)).min(COLUMNS - 1);
        let last =
            column(((right + radius) * near).max((right + radius) * far)).min(COLUMNS - 2) + 1;
        let slope = (offset.z * near).max(offset.z * far) + NOTCH * per_column;
        self.slopes[ring.min(RINGS - 1)][first..=last].iter().all(|&horizon| slope < horizon)
    }
}
