//! The road. Its edges are found in the shader, as a mesh's own would crawl in the distance.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use safari_sim::RoadPiece;

use super::scene::GROUND_PERIOD;
use super::stream::Stream;
use super::{Parts, Workshop};
use crate::Error;
use crate::lens::Lens;

/// No piece is drawn wider than this from its centre line.
const WIDEST: f32 = 14.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
struct Piece {
    centre: [Vec2; 2],
    edge: [Vec2; 2],
    distance: f32,
}

#[derive(Debug)]
pub(super) struct RoadPass(Stream<Piece>);

impl RoadPass {
    pub(super) fn new(workshop: &Workshop) -> Self {
        let attributes = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32];
        let pipeline =
            workshop.pipeline(safari_shaders::ROAD, Parts::instanced::<Piece>(&attributes));
        Self(Stream::new(workshop, pipeline))
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        road: &[RoadPiece],
        lens: &Lens,
    ) -> Result<(), Error> {
        let in_view = |piece: &&RoadPiece| {
            let [from, to] = piece.centre;
            lens.may_see(from.midpoint(to).extend(0.0), from.distance(to) / 2.0 + WIDEST)
        };
        self.0.fill(
            encoder,
            road.iter().filter(in_view).map(|piece| Piece {
                centre: piece.centre,
                edge: piece.edge,
                distance: piece.distance.rem_euclid(GROUND_PERIOD) as f32,
            }),
        )
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}
