//! What drawing a sprite needs to know of its pose, once the texels are on the GPU.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec2;
use safari_sim::Kind;

use super::triangle::BoundingTriangle;
use super::{HALVINGS, Mask, Material};

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    /// Its top left and bottom right, in sprite sizes right and down from the sprite's place.
    pub(crate) as_drawn: [Vec2; 2],
    pub(crate) mirrored: [Vec2; 2],
    pub(crate) material: Material,
    /// The height of its widest row, in sprite sizes. For a tree, that is where its crown spreads.
    pub(crate) widest_at: f32,
    pub(crate) triangle: BoundingTriangle,
    pub(super) texels_per_size: f32,
    pub(super) slots: RangeInclusive<u16>,
    /// The slot that is kept for its close-up, and the size in pixels above which that serves.
    pub(crate) close_up: u16,
    pub(super) close_up_from: f32,
    /// Halving from the largest.
    pub(super) masks: Arc<[Mask]>,
}

impl Picture {
    /// The slot whose mips suit a sprite that is this many pixels in size.
    pub(crate) fn slot(&self, pixels: f32) -> u16 {
        let halvings = halvings(self.texels_per_size / pixels) / HALVINGS;
        (self.slots.start() + halvings as u16).min(*self.slots.end())
    }

    /// That slot, or its close-up.
    pub(crate) fn sharpest_slot(&self, pixels: f32) -> u16 {
        if pixels > self.close_up_from { self.close_up } else { self.slot(pixels) }
    }

    /// The [`slot`](Self::slot), and the mip of it with a texel for each pixel.
    pub(crate) fn mip(&self, pixels: f32) -> (u16, f32) {
        let slot = self.slot(pixels);
        let level = (self.texels_per_size / pixels).log2()
            - f32::from(slot - self.slots.start()) * HALVINGS as f32;
        (slot, level.clamp(0.0, HALVINGS as f32))
    }

    /// The coarser of the two mips that the GPU may read for a sprite of this many pixels.
    pub(crate) fn mask(&self, pixels: f32) -> &Mask {
        let halvings = halvings(2.0 * self.masks[0].texels_per_size / pixels);
        &self.masks[halvings.min(self.masks.len() - 1)]
    }
}

/// How many times a ratio can be halved before it is under 2.
fn halvings(ratio: f32) -> usize {
    (ratio.to_bits() >> (f32::MANTISSA_DIGITS - 1)).saturating_sub(f32::MAX_EXP as u32 - 1) as usize
}

/// Every picture, by kind and pose.
#[derive(Clone, Debug, Default)]
pub(crate) struct PoseTable {
    /// For each kind's index, its first picture and how many it has.
    pub(super) kinds: Vec<(u32, u32)>,
    pub(crate) pictures: Vec<Picture>,
}

impl PoseTable {
    pub(crate) fn get(&self, kind: Kind, pose: u8) -> Option<&Picture> {
        self.number(kind, pose).map(|number| &self.pictures[number])
    }

    /// A pose's index among the pictures.
    pub(crate) fn number(&self, kind: Kind, pose: u8) -> Option<usize> {
        let &(first, count) = self.kinds.get(kind.index())?;
        (u32::from(pose) < count).then(|| first as usize + usize::from(pose))
    }
}
