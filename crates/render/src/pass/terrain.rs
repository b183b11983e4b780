//! The terrain and its water: one mesh, drawn once as the ground, and again, where it is wet, as the surface.
//!
//! The ground is drawn first and near to far, and is all that writes depth. So nothing behind a hill is shaded.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use safari_sim::{Frame, TerrainVertex};
use wgpu::{BufferUsages, CommandEncoder};

use super::shadow_map::MapProjection;
use super::{MIRROR, SHADOW_MAP};
use crate::error::Error;
use crate::pipeline::{
    Blend, PipelineDesc, PipelineFactory, UploadBuffer, Vertex, attributes, flag,
};

/// The plain that stands in for an empty mesh: its spokes, and its rings, each twice as wide as the last.
const SPOKES: u32 = 24;
const RINGS: u32 = 19;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct GroundVertex {
    /// With the water's depth last.
    place: [f32; 4],
    normal: Vec2,
    /// Dryness, wood, rock and snow.
    cover: [u8; 4],
}

impl Vertex for GroundVertex {
    attributes!(0 => place: Float32x4, 1 => normal: Float32x2, 2 => cover: Unorm8x4);
}

impl GroundVertex {
    fn new(vertex: &TerrainVertex) -> Self {
        let cover = Vec4::new(vertex.dryness, vertex.wood, vertex.rock, vertex.snow) * 255.0 + 0.5;
        Self {
            place: vertex.place.extend(vertex.depth).to_array(),
            normal: vertex.normal.truncate(),
            cover: cover.to_array().map(|share| share as u8),
        }
    }
}

#[derive(Debug)]
pub(super) struct TerrainPass {
    /// For the triangles that shadows may fall on, and for those beyond.
    ground: [wgpu::RenderPipeline; 2],
    water: wgpu::RenderPipeline,
    vertices: UploadBuffer<GroundVertex>,
    /// Those that face the eye, within the shadow map's reach and beyond it.
    triangles: [UploadBuffer<[u32; 3]>; 2],
    wet_triangles: UploadBuffer<[u32; 3]>,
}

impl TerrainPass {
    /// Draws the ground upside down, under the water.
    pub(super) fn mirrored_pipeline(factory: &PipelineFactory) -> wgpu::RenderPipeline {
        let desc = PipelineDesc {
            constants: &[flag("IN_WATER", true)],
            culls_back_faces: false,
            ..ground_desc()
        };
        factory.pipeline(safari_shaders::TERRAIN_LOW, desc)
    }

    pub(super) fn new(factory: &PipelineFactory) -> Self {
        let low = |is_near| {
            factory.pipeline(
                safari_shaders::TERRAIN_LOW,
                PipelineDesc { constants: &[flag("IS_NEAR", is_near)], ..ground_desc() },
            )
        };
        let fine =
            factory.is_fine().then(|| factory.pipeline(safari_shaders::TERRAIN, ground_desc()));
        let water = PipelineDesc {
            blend: Blend::Over,
            reads: &[SHADOW_MAP, MIRROR],
            constants: &[flag("HAS_MIRROR", factory.is_fine())],
            ..PipelineDesc::mesh::<GroundVertex>()
        };
        Self {
            ground: [true, false].map(|is_near| fine.clone().unwrap_or_else(|| low(is_near))),
            water: factory.pipeline(safari_shaders::WATER, water),
            vertices: UploadBuffer::new(factory, BufferUsages::VERTEX),
            triangles: [(); 2].map(|()| UploadBuffer::new(factory, BufferUsages::INDEX)),
            wet_triangles: UploadBuffer::new(factory, BufferUsages::INDEX),
        }
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: &Frame,
    ) -> Result<(), Error> {
        let (vertices, triangles) =
            (&frame.terrain.vertices, frame.terrain.triangles.iter().copied());
        if vertices.is_empty() {
            self.wet_triangles.items.clear();
            self.vertices.fill(encoder, plain_vertices(frame.camera.place.truncate()))?;
            self.triangles[1].items.clear();
            return self.triangles[0].fill(encoder, plain_triangles());
        }
        let is_wet =
            |&index: &u32| vertices.get(index as usize).is_some_and(|vertex| vertex.depth > -0.05);
        self.vertices.fill(encoder, vertices.iter().map(GroundVertex::new))?;
        self.wet_triangles
            .fill(encoder, triangles.clone().filter(|corners| corners.iter().any(is_wet)))?;
        let (eye, ahead) = (frame.camera.place, frame.camera.heading.ahead().as_vec2().extend(0.0));
        let reach = MapProjection::reach(frame.quality);
        self.triangles.iter_mut().for_each(|buffer| buffer.items.clear());
        for corners in triangles {
            let places =
                corners.map(|index| vertices.get(index as usize).map(|vertex| vertex.place - eye));
            if let [Some(a), Some(b), Some(c)] = places
                && (b - a).cross(c - a).dot(a) < 0.0
            {
                let is_far = [a, b, c].iter().all(|place| place.dot(ahead) > reach);
                self.triangles[usize::from(is_far)].items.push(corners);
            }
        }
        self.triangles.iter_mut().try_for_each(|buffer| buffer.upload(encoder))
    }

    pub(super) fn draw_ground(&self, pass: &mut wgpu::RenderPass) {
        for (triangles, pipeline) in self.triangles.iter().zip(&self.ground) {
            self.draw(pass, pipeline, triangles);
        }
    }

    pub(super) fn draw_mirrored(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
    ) {
        self.triangles.iter().for_each(|triangles| self.draw(pass, pipeline, triangles));
    }

    pub(super) fn draw_water(&self, pass: &mut wgpu::RenderPass) {
        self.draw(pass, &self.water, &self.wet_triangles);
    }

    fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        triangles: &UploadBuffer<[u32; 3]>,
    ) {
        if !triangles.items.is_empty() {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.vertices.slice());
            pass.set_index_buffer(triangles.slice(), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..3 * triangles.items.len() as u32, 0, 0..1);
        }
    }
}

fn ground_desc() -> PipelineDesc<'static> {
    PipelineDesc {
        writes_depth: true,
        reads: &[SHADOW_MAP],
        ..PipelineDesc::mesh::<GroundVertex>()
    }
}

/// The first ring is a point.
fn plain_vertices(centre: Vec2) -> impl Iterator<Item = GroundVertex> {
    (0..RINGS * SPOKES).map(move |number| {
        let (radius, angle) =
            ((1 << (number / SPOKES)) - 1, TAU * (number % SPOKES) as f32 / SPOKES as f32);
        GroundVertex::new(&TerrainVertex::new(
            (centre + Vec2::from_angle(angle) * radius as f32).extend(0.0),
        ))
    })
}

fn plain_triangles() -> impl Iterator<Item = [u32; 3]> {
    (0..(RINGS - 1) * SPOKES).flat_map(|inner| {
        let next = inner / SPOKES * SPOKES + (inner + 1) % SPOKES;
        [[inner, inner + SPOKES, next + SPOKES], [inner, next + SPOKES, next]]
    })
}
