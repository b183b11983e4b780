//! What drawing a sprite needs to know of its pose, once the texels are on the GPU.

use std::ops::Range;

use glam::Vec2;
use safari_sim::{Kind, Sprite, Variant};

use super::triangle::BoundingTriangle;
use super::{HALVINGS, Mask, Material};

#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Picture {
    /// Its top left and bottom right, in sprite sizes right and down from the sprite's place.
    pub(crate) as_drawn: [Vec2; 2],
    pub(crate) mirrored: [Vec2; 2],
    pub(crate) material: Material,
    /// The height of its widest row, in sprite sizes. For a tree, that is where its crown spreads.
    pub(crate) widest_at: f32,
    pub(crate) triangle: BoundingTriangle,
    pub(crate) texels_per_size: f32,
    /// The number of its largest slot, and how many follow that.
    pub(crate) first_slot: u16,
    pub(crate) smaller_slots: u16,
    /// The size in pixels above which its close-up serves.
    pub(crate) close_up_from: f32,
    /// Halving from the largest.
    pub(super) masks: Vec<Mask>,
}

impl Picture {
    /// A slot's number is its picture's, and then this many bits that say which of that picture's it is.
    pub(crate) const SLOT_BITS: u32 = 3;
    /// Which of them its close-up is. No chain is so long as to reach it.
    pub(crate) const CLOSE_UP: u16 = 5;
    /// The most that an atlas has.
    pub(crate) const MOST: u64 = 1 << (u16::BITS - Self::SLOT_BITS);

    pub(crate) fn first_slot(number: usize) -> u16 {
        (number as u16) << Self::SLOT_BITS
    }

    /// The size in pixels from which it is nearly as large as its texels.
    pub(crate) fn strained_from(&self) -> f32 {
        0.7 * self.texels_per_size
    }

    /// The slot whose mips suit a sprite that is this many pixels in size.
    pub(crate) fn slot(&self, pixels: f32) -> u16 {
        let halvings = halvings(self.texels_per_size / pixels) / HALVINGS;
        self.first_slot + (halvings as u16).min(self.smaller_slots)
    }

    /// That slot, or its close-up.
    pub(crate) fn sharpest_slot(&self, pixels: f32) -> u16 {
        if pixels > self.close_up_from {
            self.first_slot + Self::CLOSE_UP
        } else {
            self.slot(pixels)
        }
    }

    /// How far it reaches from the sprite's place, sideways and up or down, in sprite sizes.
    pub(crate) fn reach(&self) -> Vec2 {
        self.as_drawn[0].abs().max(self.as_drawn[1].abs())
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
#[derive(Debug, Default)]
pub(crate) struct PoseTable {
    /// For each kind's index and each variant, its first picture and how many it has.
    kinds: Vec<[(u32, u32); 4]>,
    /// `None` for one that the atlas doesn't hold just now.
    pub(crate) pictures: Vec<Option<Picture>>,
}

impl PoseTable {
    /// Numbers the poses of a variant. They serve for its kind's later variants too, until those are added.
    pub(super) fn add(&mut self, (kind, variant): (Kind, Variant), count: usize) -> Range<usize> {
        self.kinds.resize(kind.index() + 1, Default::default());
        let first = self.pictures.len();
        self.kinds[kind.index()][variant as usize..].fill((first as u32, count as u32));
        self.pictures.resize_with(first + count, || None);
        first..first + count
    }

    #[inline]
    pub(crate) fn of(&self, sprite: &Sprite) -> Option<&Picture> {
        self.pictures[self.number(sprite)?].as_ref()
    }

    pub(crate) fn get(&self, kind: Kind, pose: u8) -> Option<&Picture> {
        self.pictures[self.numbers(kind).nth(pose.into())?].as_ref()
    }

    /// The index among the pictures of a sprite's.
    #[inline]
    pub(crate) fn number(&self, sprite: &Sprite) -> Option<usize> {
        let &(first, count) = self.kinds.get(sprite.kind.index())?.get(sprite.variant as usize)?;
        (u32::from(sprite.pose) < count).then(|| first as usize + usize::from(sprite.pose))
    }

    /// Those of a kind's usual variant.
    pub(crate) fn numbers(&self, kind: Kind) -> Range<usize> {
        let (first, count) = self.kinds.get(kind.index()).map_or((0, 0), |variants| variants[0]);
        first as usize..(first + count) as usize
    }
}
