//! Rain, the headlamp's beam in it, the rainbow and lightning. Each shader makes its own vertices, from the scene alone.

use safari_sim::{Conditions, Quality};

use super::Shot;
use crate::pipeline::{Blend, PipelineDesc, PipelineFactory};

/// The drops of the heaviest rain, at low quality and above it.
const DROPS: [f32; 2] = [700.0, 3200.0];
const BOW_SEGMENTS: u32 = 96;
const BOLT_SEGMENTS: u32 = 40;
const BOLT_FORKS: u32 = 3;

#[derive(Debug)]
pub(super) struct WeatherPass {
    rain: wgpu::RenderPipeline,
    beam: wgpu::RenderPipeline,
    rainbow: wgpu::RenderPipeline,
    lightning: wgpu::RenderPipeline,
    conditions: Conditions,
    drops: u32,
    has_beam: bool,
}

impl WeatherPass {
    pub(super) fn new(factory: &PipelineFactory) -> Self {
        let desc = || PipelineDesc { blend: Blend::Over, ..Default::default() };
        let strip = |shader, segments: u32| {
            factory.pipeline(
                shader,
                PipelineDesc { constants: &[("SEGMENTS", segments.into())], ..desc() },
            )
        };
        Self {
            rain: factory
                .pipeline(safari_shaders::RAIN, PipelineDesc { is_a_list: true, ..desc() }),
            beam: factory.pipeline(safari_shaders::BEAM, desc()),
            rainbow: strip(safari_shaders::RAINBOW, BOW_SEGMENTS),
            lightning: strip(safari_shaders::LIGHTNING, BOLT_SEGMENTS),
            conditions: Conditions::default(),
            drops: 0,
            has_beam: false,
        }
    }

    pub(super) fn prepare(&mut self, &Shot { frame, .. }: &Shot) {
        self.conditions = frame.conditions;
        self.has_beam =
            frame.daylight.darkness * (frame.conditions.mist + frame.conditions.rain) > 0.0;
        self.drops = (frame.conditions.rain.min(1.0)
            * DROPS[usize::from(frame.quality != Quality::Low)]) as u32;
    }

    /// Draws what is behind the sprites.
    pub(super) fn draw_far(&self, pass: &mut wgpu::RenderPass) {
        if self.conditions.lightning.is_some() {
            pass.set_pipeline(&self.lightning);
            pass.draw(0..2 * (BOLT_SEGMENTS + 1), 0..1 + BOLT_FORKS);
        }
        if self.conditions.rainbow > 0.0 {
            pass.set_pipeline(&self.rainbow);
            pass.draw(0..2 * (BOW_SEGMENTS + 1), 0..1);
        }
    }

    /// Draws what is in front of them.
    pub(super) fn draw_near(&self, pass: &mut wgpu::RenderPass) {
        if self.has_beam {
            pass.set_pipeline(&self.beam);
            pass.draw(0..4, 0..1);
        }
        if self.drops > 0 {
            pass.set_pipeline(&self.rain);
            pass.draw(0..6 * self.drops, 0..1);
        }
    }
}
