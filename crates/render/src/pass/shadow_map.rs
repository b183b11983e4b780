//! The shadow map: how shaded the ground is at each point of the plane. `shadow_map.wgsl` reads it.
//!
//! It holds no depth. Shadows are drawn on it as if the land were flat, and the terrain, the road and the
//! water look themselves up in it, so a shadow follows any slope. Quads on the terrain would cut into it.

use glam::{Vec2, Vec4};
use safari_shaders::Shader;
use safari_sim::{Camera, Projection, Quality};
use wgpu::{BindingResource, TextureUsages, TextureViewDimension};

use crate::pipeline::binding::{FILTERING, attachment, bind, texture, trilinear};
use crate::pipeline::{PipelineDesc, PipelineFactory};

/// Its width and height as shares of the picture's, at low quality and above it.
const SCALES: [Vec2; 2] = [Vec2::new(0.33, 0.36), Vec2::new(0.5, 0.64)];
/// It is a perspective view from this far behind the eye, or further for a longer lens.
const BEHIND: f32 = 24.0;

/// How the ground falls on the map. `map_from_offset` in `scene.wgsl` is its twin.
#[derive(Clone, Copy, Debug)]
pub(super) struct MapProjection {
    behind: f32,
    /// The map's half-width for each metre from its apex.
    spread: f32,
    size: Vec2,
}

impl MapProjection {
    /// The map ends this far ahead of the eye.
    pub(super) const REACH: f32 = 480.0;

    pub(super) fn new(projection: &Projection, quality: Quality) -> Self {
        let resting = Camera::default().focal_length / Camera::FRAME_HEIGHT;
        let zoom = projection.focal_length / (2.0 * projection.half_size.y * resting);
        Self {
            behind: BEHIND * zoom.max(1.0),
            spread: projection.half_level.x / projection.focal_length,
            size: (2.0 * projection.half_size * SCALES[usize::from(quality != Quality::Low)])
                .ceil(),
        }
    }

    /// The map's y is `a + b / w`, which is −1 at the eye and 1 at the map's reach.
    pub(super) fn constants(&self) -> Vec4 {
        let b = -2.0 * self.behind * (Self::REACH + self.behind) / Self::REACH;
        Vec4::new(self.behind, 1.0 / self.spread, -1.0 - b / self.behind, b)
    }

    /// The rows of texels in a metre of depth, at a depth.
    pub(super) fn rows_per_metre(&self, depth: f32) -> f32 {
        let w = depth.max(0.0) + self.behind;
        -self.constants().w / (w * w) * self.size.y / 2.0
    }

    /// Whether any of a circle, so many metres right of and ahead of the eye, may be in the picture.
    pub(super) fn may_hold(&self, right: f32, depth: f32, radius: f32) -> bool {
        depth > -radius && right.abs() - radius < (depth + radius) * self.spread
    }
}

#[derive(Debug)]
pub(crate) struct ShadowMap {
    pub(super) layout: wgpu::BindGroupLayout,
    pub(crate) group: wgpu::BindGroup,
    pub(crate) view: wgpu::TextureView,
}

impl ShadowMap {
    pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;

    pub(super) fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        let view =
            attachment(device, "shadow map", size, Self::FORMAT, TextureUsages::TEXTURE_BINDING);
        let sampler = trilinear(device, wgpu::AddressMode::ClampToEdge);
        let (layout, group) = bind(
            device,
            [
                (texture(TextureViewDimension::D2, true), BindingResource::TextureView(&view)),
                (FILTERING, BindingResource::Sampler(&sampler)),
            ],
        );
        Self { layout, group, view }
    }

    /// Makes it anew if the picture's size has changed.
    pub(super) fn fit(&mut self, device: &wgpu::Device, projection: &MapProjection) {
        let (size, texture) =
            (projection.size.to_array().map(|side| side as u32), self.view.texture());
        if size != [texture.width(), texture.height()] {
            *self = Self::new(device, size);
        }
    }
}

/// A pipeline that draws the ground, in the two forms that `TEXTURED` in `shadow_map.wgsl` gives it.
#[derive(Debug)]
pub(super) struct GroundPipeline([wgpu::RenderPipeline; 2]);

impl GroundPipeline {
    pub(super) fn new(
        factory: &PipelineFactory,
        shadows: &ShadowMap,
        shader: Shader,
        desc: &PipelineDesc,
    ) -> Self {
        Self([0.0, 1.0].map(|textured| {
            let constants = &[desc.constants, &[("TEXTURED", textured)]].concat();
            factory.pipeline(
                shader,
                PipelineDesc { shadow_map: Some(&shadows.layout), constants, ..desc.clone() },
            )
        }))
    }

    pub(super) fn at(&self, quality: Quality) -> &wgpu::RenderPipeline {
        &self.0[usize::from(quality != Quality::Low)]
    }
}
