//! The road. Its edges are found in the shader, as a mesh's own would crawl in the distance.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use safari_sim::{Projection, RoadPiece};

use super::scene::GROUND_PERIOD;
use super::{MIRROR, SHADOW_MAP};
use crate::error::Error;
use crate::pipeline::{
    Blend, InstancedDraw, PipelineDesc, PipelineFactory, Vertex, attributes, flag,
};

/// No piece is drawn wider than this from its centre line.
const WIDEST: f32 = 14.0;
/// Beyond this, a piece covers too few pixels for its depth pre-pass to pay.
const NEAR: f32 = 24.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Piece {
    centres: [Vec2; 2],
    edges: [Vec2; 2],
    distance: f32,
    /// The two heights, and then the two banks.
    heights: [[f32; 2]; 2],
}

impl Vertex for Piece {
    attributes!(0 => centres: Float32x4, 1 => edges: Float32x4, 2 => distance: Float32, 3 => heights: Float32x4);
}

#[derive(Debug)]
pub(super) struct RoadPass {
    pieces: InstancedDraw<Piece>,
    near_depth: InstancedDraw<Piece>,
}

impl RoadPass {
    pub(super) fn new(factory: &PipelineFactory) -> Self {
        let is_fine = factory.is_fine();
        let desc = PipelineDesc {
            reads: &[SHADOW_MAP, MIRROR],
            culls_back_faces: true,
            constants: &[
                ("HALF_WIDTH", RoadPiece::HALF_WIDTH.into()),
                flag("IS_FINE", is_fine),
                flag("HAS_MIRROR", is_fine),
            ],
            ..PipelineDesc::instanced::<Piece>()
        };
        let depth = PipelineDesc {
            blend: Blend::Replace,
            writes_depth: true,
            keeps_colour: true,
            culls_back_faces: true,
            ..PipelineDesc::instanced::<Piece>()
        };
        Self {
            pieces: InstancedDraw::new(factory, factory.pipeline(safari_shaders::ROAD, desc)),
            near_depth: InstancedDraw::new(
                factory,
                factory.pipeline(safari_shaders::ROAD_DEPTH, depth),
            ),
        }
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        road: &[RoadPiece],
        projection: &Projection,
    ) -> Result<(), Error> {
        let in_view = |piece: &&RoadPiece| {
            let [from, to] = piece.centre;
            projection.may_see(
                from.midpoint(to).extend(piece.height[0].midpoint(piece.height[1])),
                from.distance(to) / 2.0 + WIDEST,
            )
        };
        self.pieces.instances.fill(
            encoder,
            road.iter().filter(in_view).map(|piece| Piece {
                centres: piece.centre,
                edges: piece.edge,
                heights: [piece.height, piece.bank],
                distance: piece.distance.rem_euclid(GROUND_PERIOD) as f32,
            }),
        )?;
        let is_near = |piece: &Piece| piece.centres[0].distance(projection.eye.truncate()) < NEAR;
        self.near_depth
            .instances
            .fill(encoder, self.pieces.instances.items.iter().copied().filter(is_near))
    }

    /// Call it before the terrain is drawn.
    pub(super) fn draw_depth(&self, pass: &mut wgpu::RenderPass) {
        self.near_depth.draw(pass);
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.pieces.draw(pass);
    }
}
