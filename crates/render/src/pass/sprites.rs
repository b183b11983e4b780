//! The billboard pass: one instanced draw over the atlas.
//!
//! Sprites are sorted and blended. A depth test with discard needs no sort, but its hard edges
//! shimmer and it loses thin trunks.

use super::stream::Stream;
use super::{AtlasBinding, Workshop};
use crate::Error;
use crate::sprites::Instance;

#[derive(Debug)]
pub(crate) struct SpritePass {
    stream: Stream<Instance>,
}

impl SpritePass {
    pub(crate) fn new(workshop: &Workshop, atlas: &AtlasBinding) -> Self {
        let pipeline =
            atlas.pipeline::<Instance>(workshop, safari_shaders::SPRITES, &Instance::ATTRIBUTES);
        Self { stream: Stream::new(workshop, pipeline) }
    }

    /// What will be drawn, far to near.
    pub(crate) fn instances(&mut self) -> &mut Vec<Instance> {
        &mut self.stream.instances
    }

    pub(crate) fn upload(&mut self) -> Result<(), Error> {
        self.stream.upload()
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, one_by_one: bool) {
        if one_by_one {
            self.stream.bind(pass);
            (0..self.stream.instances.len() as u32).for_each(|n| pass.draw(0..4, n..n + 1));
        } else {
            self.stream.draw(pass);
        }
    }
}
