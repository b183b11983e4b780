//! The painted ranges, as columns under a crest.

use std::f64::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use safari_sim::{Frame, Projection, Ridge};

use super::noise::hash;
use crate::error::Error;
use crate::pipeline::{InstancedDraw, PipelineDesc, PipelineFactory, Vertex, attributes};

/// The widest that a column is, in radians, of a mountain and of smooth hills.
const COLUMN: (f64, f64) = (0.012, 0.03);
/// How far crags stand from the smooth crest of a mountain, set by eye.
const CRAG: f64 = 0.0065;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Column {
    left: [f32; 4],
    right: [f32; 4],
    range: [f32; 4],
    colour: [u8; 4],
}

impl Vertex for Column {
    attributes!(0 => left: Float32x4, 1 => right: Float32x4, 2 => range: Float32x4, 3 => colour: Unorm8x4);
}

#[derive(Debug)]
pub(super) struct SkylinePass {
    instanced: InstancedDraw<Column>,
    ranges: &'static [Ridge],
    columns: Vec<Column>,
}

impl SkylinePass {
    pub(super) fn new(factory: &PipelineFactory) -> Self {
        let pipeline =
            factory.pipeline(safari_shaders::SKYLINE, PipelineDesc::instanced::<Column>());
        Self { instanced: InstancedDraw::new(factory, pipeline), ranges: &[], columns: vec![] }
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        projection: &Projection,
    ) -> Result<(), Error> {
        let ranges = frame.skyline;
        if ranges != self.ranges {
            (self.ranges, self.columns) = (ranges, ranges.iter().flat_map(columns).collect());
        }
        let spread = projection.half_level.x / projection.focal_length;
        let is_in_view = |column: &Column| {
            [column.left, column.right].iter().any(|side| {
                let direction = Vec2::from_slice(side);
                direction.dot(projection.right).abs() < spread * direction.dot(projection.ahead)
            })
        };
        let sunk = |mut column: Column| {
            column.left[2] *= 1.0 - frame.skyline_sunk;
            column.right[2] *= 1.0 - frame.skyline_sunk;
            column
        };
        self.instanced
            .instances
            .fill(encoder, self.columns.iter().copied().filter(is_in_view).map(sunk))
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.instanced.draw(pass);
    }
}

fn columns(range: &Ridge) -> Vec<Column> {
    let rocky = range.half_width < PI;
    let count = (2.0 * range.half_width / if rocky { COLUMN.0 } else { COLUMN.1 }).ceil() as u32;
    let turn = |n: u32| range.half_width * (2.0 * f64::from(n) / f64::from(count) - 1.0);
    let rises = |n: u32| range.crest(turn(n + 1)) > range.crest(turn(n));
    let turning_points: Vec<_> =
        (1..count).filter(|&n| rises(n - 1) != rises(n)).map(turn).collect();

    let side = |n: u32| {
        let (direction, smooth) = ((range.centre + turn(n)).ahead(), range.crest(turn(n)));
        let crag = f64::from(hash([n, count, 0]) + hash([n / 2, count, 1]) - 1.0) * CRAG;
        let nearest = turning_points.iter().map(|at| (at - turn(n)).abs()).fold(PI, f64::min);
        let (crest, flank) = if rocky {
            (smooth + crag * (smooth * 20.0).min(1.0), if rises(n) { -nearest } else { nearest })
        } else {
            (smooth, -1.0)
        };
        [direction.x, direction.y, crest, flank].map(|value| value as f32)
    };
    let ([red, green, blue], snow_line) = (range.colour, range.snow_line.unwrap_or(PI));
    let column = |n: u32| Column {
        left: side(n),
        right: side(n + 1),
        range: [turn(n) as f32, turn(n + 1) as f32, snow_line as f32, range.haze],
        colour: [red, green, blue, 255],
    };
    (0..count).map(column).collect()
}
