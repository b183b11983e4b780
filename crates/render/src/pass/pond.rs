//! Ponds. The shader finds the shore, so it is smooth from any angle with no mesh.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use safari_sim::Pond;

use crate::error::Error;
use crate::pipeline::{InstancedDraw, PipelineDesc, PipelineFactory, Vertex, attributes};

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Oval {
    centre: Vec2,
    radii: Vec2,
    /// The direction of its length.
    ahead: Vec2,
}

impl Vertex for Oval {
    attributes!(0 => centre: Float32x2, 1 => radii: Float32x2, 2 => ahead: Float32x2);
}

#[derive(Debug)]
pub(super) struct PondPass(InstancedDraw<Oval>);

impl PondPass {
    pub(super) fn new(factory: &PipelineFactory) -> Self {
        let pipeline = factory.pipeline(safari_shaders::POND, PipelineDesc::instanced::<Oval>());
        Self(InstancedDraw::new(factory, pipeline))
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        ponds: &[Pond],
    ) -> Result<(), Error> {
        self.0.fill(
            encoder,
            ponds.iter().map(|pond| Oval {
                centre: pond.centre,
                radii: pond.radii,
                ahead: pond.bearing.ahead().as_vec2(),
            }),
        )
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}
