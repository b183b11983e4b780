//! The sky with its sun, and the layer of cloud over it. Each is a grid, so that its gradients cost a
//! vertex and not a pixel.

use super::Shot;
use crate::pipeline::{Blend, PipelineDesc, PipelineFactory, flag};

/// The grid's columns and rows, at low quality and above it.
const GRIDS: [(u32, u32); 2] = [(8, 16), (32, 48)];

#[derive(Debug)]
pub(super) struct SkyPass {
    sky: wgpu::RenderPipeline,
    overcast: wgpu::RenderPipeline,
    is_fine: bool,
    has_overcast: bool,
}

impl SkyPass {
    pub(super) fn new(factory: &PipelineFactory) -> Self {
        let is_fine = factory.is_fine();
        let (columns, rows) = GRIDS[usize::from(is_fine)];
        let constants =
            &[("COLUMNS", columns.into()), ("ROWS", rows.into()), flag("IS_FINE", is_fine)];
        Self {
            sky: factory.pipeline(
                safari_shaders::SKY,
                PipelineDesc { constants: &constants[..2], ..Default::default() },
            ),
            overcast: factory.pipeline(
                safari_shaders::OVERCAST,
                PipelineDesc { constants, blend: Blend::Over, ..Default::default() },
            ),
            is_fine,
            has_overcast: false,
        }
    }

    pub(super) fn prepare(&mut self, shot: &Shot) {
        self.has_overcast = shot.frame.conditions.cloud > 0.0;
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.draw_grid(pass, &self.sky);
    }

    pub(super) fn draw_overcast(&self, pass: &mut wgpu::RenderPass) {
        if self.has_overcast {
            self.draw_grid(pass, &self.overcast);
        }
    }

    fn draw_grid(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        let (columns, rows) = GRIDS[usize::from(self.is_fine)];
        pass.set_pipeline(pipeline);
        pass.draw(0..2 * (rows + 1), 0..columns);
    }
}
