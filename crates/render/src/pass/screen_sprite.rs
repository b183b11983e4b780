//! Pictures that are placed on the screen and not on the ground: the clouds and the motorcycle.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::atlas::Picture;
use crate::pipeline::{Vertex, attributes};

/// Places are pixels right and up from the middle of the picture.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct ScreenSprite {
    anchor: Vec2,
    /// One sprite size to the picture's right, and up it.
    axes: [Vec2; 2],
    slot: u32,
    pub(super) opacity: f32,
    /// From 0 to 1, how much of its own light it gives.
    pub(super) backlight: f32,
}

impl Vertex for ScreenSprite {
    attributes!(0 => anchor: Float32x2, 1 => axes: Float32x4, 2 => slot: Uint32, 3 => opacity: Float32, 4 => backlight: Float32);
}

impl ScreenSprite {
    pub(super) fn new(picture: &Picture, anchor: Vec2, up: Vec2) -> Self {
        let slot = picture.slot(up.length()).into();
        Self { anchor, axes: [-up.perp(), up], slot, opacity: 1.0, backlight: 0.0 }
    }

    /// Made so many times as wide, and mirrored if that is below 0.
    pub(super) fn stretched(self, times: f32) -> Self {
        Self { axes: [self.axes[0] * times, self.axes[1]], ..self }
    }
}
