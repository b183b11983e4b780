//! The billboard pass: one instanced draw over the atlas.
//!
//! Sprites are sorted and blended, and test depth only against the terrain. A depth test with discard
//! needs no sort, but its hard edges shimmer and it loses thin trunks.

use std::ops::Range;

use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::{AtlasBinding, Indirect, SHADOW_MAP};
use crate::error::Error;
use crate::pipeline::{PipelineDesc, PipelineFactory, UploadBuffer, Vertex, attributes};
use crate::sprites::Instance;
use safari_shaders::Shader;

/// The GPU takes this many sprites as one instance. The four vertices of one alone would leave
/// most of a vertex shader's lanes idle, and Mesa starts its whole pipeline again for each instance.
const GROUP: u32 = 4;
/// Each sprite is two attributes: its place and size, and then the rest as four words.
#[repr(C)]
pub(super) struct Group {
    place_0: [f32; 4],
    packed_0: [u32; 4],
    place_1: [f32; 4],
    packed_1: [u32; 4],
    place_2: [f32; 4],
    packed_2: [u32; 4],
    place_3: [f32; 4],
    packed_3: [u32; 4],
}

const _: () = assert!(size_of::<Group>() == GROUP as usize * size_of::<Instance>());

impl Vertex for Group {
    attributes!(
        0 => place_0: Float32x4, 1 => packed_0: Uint32x4, 2 => place_1: Float32x4, 3 => packed_1: Uint32x4,
        4 => place_2: Float32x4, 5 => packed_2: Uint32x4, 6 => place_3: Float32x4, 7 => packed_3: Uint32x4
    );
}

const QUAD: [u16; 6] = [0, 1, 2, 2, 1, 3];
/// The indices of one group.
pub(super) const INDICES: u32 = GROUP * QUAD.len() as u32;

/// A frame's instances, from the CPU or from the GPU, which several pipelines draw.
#[derive(Debug)]
pub(crate) struct SpriteBuffer {
    instances: UploadBuffer<Instance>,
    indices: wgpu::Buffer,
    /// If the GPU has made them, what is drawn in their place.
    pub(crate) indirect: Option<Indirect>,
    /// Whether each sprite gets a draw call of its own.
    pub(crate) one_by_one: bool,
}

impl SpriteBuffer {
    /// A pipeline for a shader that uses `billboard.wgsl`.
    pub(super) fn pipeline(
        factory: &PipelineFactory,
        atlas: &AtlasBinding,
        shader: Shader,
        constants: &[(&str, f64)],
    ) -> wgpu::RenderPipeline {
        let desc = PipelineDesc {
            is_a_list: true,
            reads: &[SHADOW_MAP],
            constants: &[&Instance::SHADER_CONSTANTS, constants].concat(),
            ..PipelineDesc::instanced::<Group>()
        };
        atlas.pipeline(factory, shader, desc)
    }

    pub(crate) fn new(factory: &PipelineFactory) -> Self {
        let quads: Vec<_> = (0..GROUP as u16).map(|n| QUAD.map(|corner| 4 * n + corner)).collect();
        let triangles: Vec<[u16; 3]> =
            (0..GROUP as u16).map(|n| [0, 1, 2].map(|corner| 4 * n + corner)).collect();
        let indices = factory.device.create_buffer_init(&BufferInitDescriptor {
            label: Some("quads"),
            contents: bytemuck::cast_slice(
                &[quads.as_flattened(), triangles.as_flattened()].concat(),
            ),
            usage: wgpu::BufferUsages::INDEX,
        });
        Self {
            one_by_one: false,
            indirect: None,
            instances: UploadBuffer::new(factory, wgpu::BufferUsages::VERTEX),
            indices,
        }
    }

    /// What will be drawn, far to near.
    pub(crate) fn instances(&mut self) -> &mut Vec<Instance> {
        &mut self.instances.items
    }

    pub(crate) fn upload(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.indirect = None;
        self.instances.upload(encoder)
    }

    /// Draws so many indices for each sprite alone, and not in a group.
    pub(super) fn draw_each(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        indices: u32,
    ) {
        self.draw_with(pass, pipeline, |pass, count| pass.draw_indexed(0..indices, 0, 0..count));
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        self.draw_with(pass, pipeline, |pass, count| self.draw_groups(pass, 0, count));
    }

    /// As [`draw`](Self::draw), with a pipeline of its own for the far sprites that are all triangles.
    pub(super) fn draw_with_triangles(
        &self,
        pass: &mut wgpu::RenderPass,
        [pipeline, triangles]: &[wgpu::RenderPipeline; 2],
    ) {
        self.draw_with(pass, pipeline, |pass, count| {
            let far = self
                .instances
                .items
                .iter()
                .take_while(|instance| !self.one_by_one && instance.is_a_triangle());
            let groups = far.count() as u32 / GROUP;
            if groups > 0 {
                pass.set_pipeline(triangles);
                pass.draw_indexed(INDICES..INDICES + 3 * GROUP, 0, 0..groups);
                pass.set_pipeline(pipeline);
            }
            self.draw_groups(pass, groups, count);
        });
    }

    fn draw_with(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        direct: impl FnOnce(&mut wgpu::RenderPass, u32),
    ) {
        pass.set_pipeline(pipeline);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        if let Some(Indirect { instances, draw }) = &self.indirect {
            pass.set_vertex_buffer(0, instances.slice(..));
            pass.draw_indexed_indirect(draw, 0);
        } else {
            pass.set_vertex_buffer(0, self.instances.slice());
            direct(pass, self.instances.items.len() as u32);
        }
    }

    /// From the group `first`, up to the sprite `count`.
    fn draw_groups(&self, pass: &mut wgpu::RenderPass, first: u32, count: u32) {
        let mut draw = |members: Range<u32>, groups| {
            let [start, end] = [members.start, members.end].map(|n| n * QUAD.len() as u32);
            pass.draw_indexed(start..end, 0, groups);
        };

        if self.one_by_one {
            (0..count).for_each(|n| draw(n % GROUP..n % GROUP + 1, n / GROUP..n / GROUP + 1));
        } else {
            let whole = count / GROUP;
            draw(0..GROUP, first..whole);
            draw(0..count % GROUP, whole..count.div_ceil(GROUP));
        }
    }
}
