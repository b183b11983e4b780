//! The shadow map: how shaded the ground is at each point of the plane. `shadow_map.wgsl` reads it.
//!
//! It holds no depth. Shadows are drawn on it as if the land were flat, and the terrain, the road and the
//! water look themselves up in it, so a shadow follows any slope. Quads on the terrain would cut into it.

use glam::{Vec2, Vec4};
use safari_sim::{Camera, Projection, Quality};

use crate::pipeline::SampledTarget;

/// Its width and height as shares of the picture's, at low quality and above it.
const SCALES: [Vec2; 2] = [Vec2::new(0.3, 0.28), Vec2::new(0.5, 0.64)];
/// It is a perspective view from this far behind the eye, or further for a longer lens.
const BEHIND: f32 = 24.0;

/// How the ground falls on the map. `map_from_offset` in `scene.wgsl` is its twin.
#[derive(Clone, Copy, Debug)]
pub(super) struct MapProjection {
    pub(super) behind: f32,
    /// The map's half-width for each metre from its apex.
    pub(super) spread: f32,
    size: Vec2,
    pub(super) reach: f32,
}

impl MapProjection {
    /// How far ahead of the eye the map ends.
    pub(super) fn reach(quality: Quality) -> f32 {
        if quality == Quality::Low { 90.0 } else { 480.0 }
    }

    pub(super) fn new(projection: &Projection, quality: Quality) -> Self {
        let resting = Camera::default().focal_length / Camera::FRAME_HEIGHT;
        let zoom = projection.focal_length / (2.0 * projection.half_size.y * resting);
        Self {
            behind: BEHIND * zoom.max(1.0),
            spread: projection.half_level.x / projection.focal_length,
            size: (2.0 * projection.half_size * SCALES[usize::from(quality != Quality::Low)])
                .ceil(),
            reach: Self::reach(quality),
        }
    }

    /// The map's y is `a + b / w`, which is −1 at the eye and 1 at the map's reach.
    pub(super) fn constants(&self) -> Vec4 {
        let b = -2.0 * self.behind * (self.reach + self.behind) / self.reach;
        Vec4::new(self.behind, 1.0 / self.spread, -1.0 - b / self.behind, b)
    }

    /// The rows of texels in a metre of depth, times the square of the distance from the map's apex.
    pub(super) fn rows(&self) -> f32 {
        -self.constants().w * self.size.y / 2.0
    }
}

#[derive(Debug)]
pub(super) struct ShadowMap(pub(super) SampledTarget);

impl ShadowMap {
    pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg8Unorm;

    pub(super) fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        Self(SampledTarget::new(device, "shadow map", size, Self::FORMAT))
    }

    /// Makes it anew if the picture's size has changed.
    pub(super) fn fit(&mut self, device: &wgpu::Device, projection: &MapProjection) {
        let (size, texture) =
            (projection.size.to_array().map(|side| side as u32), self.0.view.texture());
        if size != [texture.width(), texture.height()] {
            *self = Self::new(device, size);
        }
    }
}
