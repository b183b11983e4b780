//! Shadows, on the shadow map. `shadows.wgsl` gives each caster its shapes.

use glam::Vec2;
use safari_sim::Quality;

use super::shadow_map::{MapProjection, ShadowMap};
use super::{AtlasBinding, Shot, SpriteBuffer};
use crate::lighting::{Lighting, ramp};
use crate::pipeline::{
    Blend, PassDesc, PipelineDesc, PipelineFactory, Recorder, Vertex, attributes,
};
use crate::sprites::{Casting, Instance};
use crate::timing::Stamp;

// Set by eye.
const OPACITY: f32 = 0.95;
/// The longest shadow, in heights.
const LONGEST: f32 = 6.5;
/// The light's elevations in degrees between which shadows fade in, and between which crowns' discs do.
const LOW_SUN: (f32, f32) = (-2.5, 1.0);
const HIGH_SUN: (f32, f32) = (8.0, 22.0);
/// At low quality, a thing this tall has no pool, which would be large.
const TALL: f32 = 5.0;
/// On a plain, a thing that is higher than this has no shadow.
const GROUNDED: f32 = 0.5;

/// Those of a caster's three quads.
pub(super) const INDICES: u32 = 18;

/// An [`Instance`], as its shader takes it.
#[repr(C)]
pub(super) struct Caster {
    place: [f32; 4],
    packed: [u32; 4],
}

impl Vertex for Caster {
    attributes!(0 => place: Float32x4, 1 => packed: Uint32x4);
}

#[derive(Debug)]
pub(super) struct ShadowPass {
    pipeline: wgpu::RenderPipeline,
    map: ShadowMap,
}

impl ShadowPass {
    pub(super) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Self {
        let desc = PipelineDesc {
            blend: Blend::Screen,
            is_a_list: true,
            constants: &Instance::SHADER_CONSTANTS,
            ..PipelineDesc::instanced::<Caster>()
        };
        Self {
            pipeline: atlas.pipeline(
                &factory.without_depth(ShadowMap::FORMAT),
                safari_shaders::SHADOWS,
                desc,
            ),
            map: ShadowMap::new(factory.device, [1, 1]),
        }
    }

    pub(super) fn prepare(&mut self, device: &wgpu::Device, shot: &Shot) {
        self.map.fit(device, &MapProjection::new(shot.projection, shot.frame.quality));
    }

    /// Draws the shadow map, and gives it. The background's time begins here.
    pub(super) fn record(
        &self,
        recorder: &mut Recorder,
        casters: &SpriteBuffer,
    ) -> &wgpu::BindGroup {
        let desc = PassDesc {
            label: "shadows",
            begins: Some(Stamp::BackgroundBegins),
            ..Default::default()
        };
        casters.draw_each(&mut recorder.begin(&self.map.0.view, desc), &self.pipeline, INDICES);
        &self.map.0.group
    }
}

/// Where a shadow's tip lies, for one height.
fn tip(lighting: &Lighting) -> Vec2 {
    -lighting.toward / lighting.elevation.tan().max(1.0 / LONGEST)
}

pub(crate) fn casting(&Shot { frame, projection, lighting, .. }: &Shot) -> Casting {
    let map = MapProjection::new(projection, frame.quality);
    Casting {
        stretch: tip(lighting).length(),
        spread: map.spread,
        behind: map.behind,
        rows: map.rows(),
        reach: map.reach,
        highest: if frame.terrain.vertices.is_empty() { GROUNDED } else { f32::MAX },
    }
}

/// The scene's `shadow_cast` and `shadow_limits`.
pub(super) fn uniforms(shot: &Shot) -> ([f32; 4], [f32; 4]) {
    let (Casting { rows, reach, .. }, tip) = (casting(shot), tip(shot.lighting));
    let [low, high] = [LOW_SUN, HIGH_SUN]
        .map(|(from, to)| OPACITY * ramp(shot.lighting.elevation.to_degrees(), from, to));
    let tallest = if shot.frame.quality == Quality::Low { TALL } else { f32::MAX };
    ([tip.x, tip.y, low, high], [rows, reach, tallest, 0.0])
}
