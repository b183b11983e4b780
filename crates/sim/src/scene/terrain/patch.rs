//! A patch: a square of the terrain at one level of detail, whose cells are twice as large at each level.

use glam::{DVec2, IVec2, Vec3};

use crate::frame::TerrainVertex;
use crate::land::{Heights, Land};
use crate::landform::FINEST_CELL;

/// The cells along a patch's side.
pub(super) const CELLS: i32 = 8;

/// A vertex as it is at its own level, and where it lies on the next coarser level's triangles.
///
/// Of its place, only the height is set, and that is from the world's zero.
pub(super) type Morph = [TerrainVertex; 2];

pub(super) fn cell_side(level: usize) -> f64 {
    FINEST_CELL * f64::from(1 << level)
}

/// It saves a division.
pub(super) fn cells_per_metre(level: usize) -> f64 {
    f64::from(256 >> level) * (1.0 / (256.0 * FINEST_CELL))
}

pub(crate) fn side(level: usize) -> f64 {
    cell_side(level) * f64::from(CELLS)
}

/// A vertex's index among its patch's.
pub(super) fn index(vertex: IVec2) -> usize {
    (vertex.y * (CELLS + 1) + vertex.x) as usize
}

/// Generates a patch's vertices. Those of the coarsest level have no parent.
pub(super) fn generate(
    land: &Land,
    level: usize,
    patch: IVec2,
    parent: Option<&[Morph]>,
    vertices: &mut Vec<Morph>,
) {
    // There is one more sample all round, for the normals.
    const SAMPLES: usize = CELLS as usize + 3;
    let (cell, corner) = (cell_side(level), patch.as_dvec2() * side(level));
    let heights =
        Heights::new(&land.generator, corner + side(level) / 2.0, 0.9 * side(level), cell);
    let point = |x: usize, y: usize| corner + (DVec2::new(x as f64, y as f64) - 1.0) * cell;
    let samples: [[_; SAMPLES]; SAMPLES] =
        std::array::from_fn(|y| std::array::from_fn(|x| heights.sample(point(x, y))));
    vertices.reserve_exact((SAMPLES - 2) * (SAMPLES - 2));
    for (x, y) in (1..SAMPLES - 1).flat_map(|y| (1..SAMPLES - 1).map(move |x| (x, y))) {
        let (sample, ground) = (samples[y][x], |x: usize, y: usize| samples[y][x].ground);
        let slope =
            DVec2::new(ground(x + 1, y) - ground(x - 1, y), ground(x, y + 1) - ground(x, y - 1))
                / (2.0 * cell);
        let cover = land.generator.cover(point(x, y), &sample, slope.length(), &heights);
        let own = TerrainVertex {
            place: Vec3::Z * sample.ground as f32,
            normal: (-slope).extend(1.0).normalize().as_vec3(),
            depth: sample.depth as f32,
            dryness: cover.dryness as f32,
            wood: cover.wood as f32,
            rock: cover.rock as f32,
            snow: cover.snow as f32,
        };
        // Every cell is split from its south-west corner to its north-east, so an odd vertex is half way
        // along an edge of the parent's.
        let within = (patch & 1) * CELLS + IVec2::new(x as i32, y as i32) - 1;
        let coarse = parent.map_or(own, |parent| {
            parent[index(within >> 1)][0].lerp(&parent[index((within + 1) >> 1)][0], 0.5)
        });
        vertices.push([own, coarse]);
    }
}
