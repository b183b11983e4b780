//! The road. Its edges are found in the shader, as a mesh's own would crawl in the distance.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use safari_sim::{Projection, RoadPiece};

use super::scene::GROUND_PERIOD;
use crate::error::Error;
use crate::pipeline::{InstancedDraw, PipelineDesc, PipelineFactory, Vertex, attributes};

/// No piece is drawn wider than this from its centre line.
const WIDEST: f32 = 14.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Piece {
    centres: [Vec2; 2],
    edges: [Vec2; 2],
    distance: f32,
}

impl Vertex for Piece {
    attributes!(0 => centres: Float32x4, 1 => edges: Float32x4, 2 => distance: Float32);
}

#[derive(Debug)]
pub(super) struct RoadPass(InstancedDraw<Piece>);

impl RoadPass {
    pub(super) fn new(factory: &PipelineFactory) -> Self {
        let pipeline = factory.pipeline(
            safari_shaders::ROAD,
            PipelineDesc {
                constants: &[("HALF_WIDTH", RoadPiece::HALF_WIDTH.into())],
                ..PipelineDesc::instanced::<Piece>()
            },
        );
        Self(InstancedDraw::new(factory, pipeline))
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        road: &[RoadPiece],
        projection: &Projection,
    ) -> Result<(), Error> {
        let in_view = |piece: &&RoadPiece| {
            let [from, to] = piece.centre;
            projection.may_see(from.midpoint(to).extend(0.0), from.distance(to) / 2.0 + WIDEST)
        };
        self.0.fill(
            encoder,
            road.iter().filter(in_view).map(|piece| Piece {
                centres: piece.centre,
                edges: piece.edge,
                distance: piece.distance.rem_euclid(GROUND_PERIOD) as f32,
            }),
        )
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}
