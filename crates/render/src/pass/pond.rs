//! Ponds. The shader finds the shore, so it is smooth from any angle with no mesh.

use glam::Vec2;
use safari_sim::Pond;

use super::stream::Stream;
use super::{Parts, Workshop};
use crate::Error;

/// The centre, the radii, and the way that it lies.
type Instance = [Vec2; 3];

#[derive(Debug)]
pub(super) struct PondPass(Stream<Instance>);

impl PondPass {
    pub(super) fn new(workshop: &Workshop) -> Self {
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2];
        let pipeline =
            workshop.pipeline(safari_shaders::POND, Parts::instanced::<Instance>(&attributes));
        Self(Stream::new(workshop, pipeline))
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        ponds: &[Pond],
    ) -> Result<(), Error> {
        self.0.fill(
            encoder,
            ponds.iter().map(|pond| [pond.centre, pond.radii, pond.bearing.ahead().as_vec2()]),
        )
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}
