//! One pose at one size, and its place in the atlas.

use glam::Vec2;

use super::{BLOCK, Bitmap};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Slot {
    /// The top left of its gutter.
    pub(crate) corner: [u32; 2],
    /// The sprite's place, in texels from the top left of the picture.
    pub(crate) anchor: Vec2,
    pub(crate) texels_per_size: f32,
    /// The size of its last mip.
    blocks: [u32; 2],
}

impl Slot {
    /// One that has yet to be given its corner.
    pub(super) fn new(bitmap: &Bitmap, anchor: Vec2, texels_per_size: f32) -> Self {
        let blocks = [bitmap.width, bitmap.height].map(|side| side.div_ceil(BLOCK));
        Self { corner: [0, 0], anchor, texels_per_size, blocks }
    }

    /// The texels that it takes.
    pub(crate) fn with_gutters(&self) -> [u32; 2] {
        self.blocks.map(|blocks| (blocks + 2) * BLOCK)
    }
}
