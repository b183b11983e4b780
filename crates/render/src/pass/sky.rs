//! The sky and the sun. It is a grid, so that its gradient costs a vertex and not a pixel.

use crate::pipeline::{PipelineDesc, PipelineFactory};

const COLUMNS: u32 = 8;
const ROWS: u32 = 16;

#[derive(Debug)]
pub(super) struct SkyPass(wgpu::RenderPipeline);

impl SkyPass {
    pub(super) fn new(factory: &PipelineFactory) -> Self {
        let constants = &[("COLUMNS", COLUMNS.into()), ("ROWS", ROWS.into())];
        Self(
            factory.pipeline(safari_shaders::SKY, PipelineDesc { constants, ..Default::default() }),
        )
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.0);
        pass.draw(0..2 * (ROWS + 1), 0..COLUMNS);
    }
}
