//! Pictures that are placed on the screen and not on the ground: the clouds and the motorcycle.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::stream::Stream;
use super::{AtlasBinding, Parts, Workshop};
use crate::atlas::Picture;

/// Places are pixels right and up from the middle of the picture.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Flat {
    anchor: Vec2,
    /// One sprite size to the picture's right, and up it.
    right: Vec2,
    up: Vec2,
    /// Its colour is its own times `gain`, plus `lift`.
    pub(super) gain: Vec3,
    pub(super) opacity: f32,
    pub(super) lift: Vec3,
    slot: f32,
}

impl Flat {
    pub(super) fn new(picture: &Picture, anchor: Vec2, up: Vec2) -> Self {
        let slot = picture.slot(up.length()).into();
        Self {
            anchor,
            right: -up.perp(),
            up,
            gain: Vec3::ONE,
            opacity: 1.0,
            lift: Vec3::ZERO,
            slot,
        }
    }

    /// Made so many times as wide, and mirrored if that is below 0.
    pub(super) fn stretched(self, times: f32) -> Self {
        Self { right: self.right * times, ..self }
    }

    pub(super) fn stream(workshop: &Workshop, atlas: &AtlasBinding) -> Stream<Self> {
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4];
        let parts = Parts::instanced::<Self>(&attributes);
        Stream::new(workshop, atlas.pipeline(workshop, safari_shaders::FLATS, parts))
    }
}
