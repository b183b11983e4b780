//! Pictures that are placed on the screen and not on the ground: the clouds and the motorcycle.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::AtlasBinding;
use crate::atlas::Picture;
use crate::pipeline::{PipelineDesc, PipelineFactory, Vertex, attributes};

/// Places are pixels right and up from the middle of the picture.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct ScreenSprite {
    anchor: Vec2,
    /// One sprite size to the picture's right, and up it.
    axes: [Vec2; 2],
    /// Its colour is its own times `gain`, plus `lift`.
    pub(super) gain: Vec3,
    pub(super) opacity: f32,
    pub(super) lift: Vec3,
    slot: f32,
}

impl Vertex for ScreenSprite {
    attributes!(0 => anchor: Float32x2, 1 => axes: Float32x4, 2 => gain: Float32x4, 3 => lift: Float32x4);
}

impl ScreenSprite {
    pub(super) fn new(picture: &Picture, anchor: Vec2, up: Vec2) -> Self {
        let slot = picture.slot(up.length()).into();
        Self {
            anchor,
            axes: [-up.perp(), up],
            gain: Vec3::ONE,
            opacity: 1.0,
            lift: Vec3::ZERO,
            slot,
        }
    }

    /// Made so many times as wide, and mirrored if that is below 0.
    pub(super) fn stretched(self, times: f32) -> Self {
        Self { axes: [self.axes[0] * times, self.axes[1]], ..self }
    }

    /// Its pipeline, at a depth from 0 for behind everything to 1 for in front.
    pub(super) fn pipeline(
        factory: &PipelineFactory,
        atlas: &AtlasBinding,
        depth: f64,
    ) -> wgpu::RenderPipeline {
        let desc =
            PipelineDesc { constants: &[("DEPTH", depth)], ..PipelineDesc::instanced::<Self>() };
        atlas.pipeline(factory, safari_shaders::SCREEN_SPRITES, desc)
    }
}
