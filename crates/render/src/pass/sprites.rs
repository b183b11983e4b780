//! The billboard pass: one instanced draw over the atlas.
//!
//! Sprites are sorted and blended. A depth test with discard needs no sort, but its hard edges
//! shimmer and it loses thin trunks.

use std::ops::Range;

use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::stream::Stream;
use super::{AtlasBinding, Parts, Workshop};
use crate::Error;
use crate::sprites::Instance;

/// The GPU takes this many sprites as one instance. The four vertices of one alone would leave
/// most of a vertex shader's lanes idle, and Mesa starts its whole pipeline again for each instance.
const GROUP: u32 = 4;
type Group = [Instance; GROUP as usize];

const ATTRIBUTES: [wgpu::VertexAttribute; 2 * GROUP as usize] = wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Uint32x4, 2 => Float32x4, 3 => Uint32x4,
    4 => Float32x4, 5 => Uint32x4, 6 => Float32x4, 7 => Uint32x4,
];
const QUAD: [u16; 6] = [0, 1, 2, 2, 1, 3];

#[derive(Debug)]
pub(crate) struct SpritePass {
    stream: Stream<Instance>,
    indices: wgpu::Buffer,
}

impl SpritePass {
    pub(crate) fn new(workshop: &Workshop, atlas: &AtlasBinding) -> Self {
        let parts = Parts { indexed: true, ..Parts::instanced::<Group>(&ATTRIBUTES) };
        let pipeline = atlas.pipeline(workshop, safari_shaders::SPRITES, parts);
        let quads: Vec<_> = (0..GROUP as u16).map(|n| QUAD.map(|corner| 4 * n + corner)).collect();
        let indices = workshop.device.create_buffer_init(&BufferInitDescriptor {
            label: Some("quads"),
            contents: bytemuck::cast_slice(&quads),
            usage: wgpu::BufferUsages::INDEX,
        });
        Self { stream: Stream::new(workshop, pipeline), indices }
    }

    /// What will be drawn, far to near.
    pub(crate) fn instances(&mut self) -> &mut Vec<Instance> {
        &mut self.stream.instances
    }

    pub(crate) fn upload(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.stream.upload(encoder)
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, one_by_one: bool) {
        self.stream.bind(pass);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        let mut draw = |members: Range<u32>, groups| {
            let [start, end] = [members.start, members.end].map(|n| n * QUAD.len() as u32);
            pass.draw_indexed(start..end, 0, groups);
        };
        let count = self.stream.instances.len() as u32;
        if one_by_one {
            (0..count).for_each(|n| draw(n % GROUP..n % GROUP + 1, n / GROUP..n / GROUP + 1));
        } else {
            let whole = count / GROUP;
            draw(0..GROUP, 0..whole);
            draw(0..count % GROUP, whole..count.div_ceil(GROUP));
        }
    }
}
