//! The frame's map of the hills all round, put together from cached chunks.

use glam::IVec2;

use crate::frame::{ChunkKey, Frame, HeightMap};
use crate::land::{Heights, Land};
use crate::util::math::floor;

/// The heights along a chunk's side, and the chunks along the map's.
const CHUNK: usize = 8;
const CHUNKS: usize = HeightMap::SIDE / CHUNK;
const CELL: f64 = HeightMap::CELL as f64;
const CHUNK_SIDE: f64 = CHUNK as f64 * CELL;

pub(super) fn fill(frame: &mut Frame, land: &Land) {
    let Frame { hills, hill_cache, origin, elevation, .. } = frame;
    let first = floor(*origin / CHUNK_SIDE) - CHUNKS as i32 / 2;
    hills.corner = (first.as_dvec2() * CHUNK_SIDE - *origin).as_vec2();
    hills.heights.resize(HeightMap::SIDE * HeightMap::SIDE, 0.0);
    hill_cache.use_land(&land.identity);
    for (y, rows) in (0..).zip(hills.heights.chunks_mut(CHUNK * HeightMap::SIDE)) {
        for x in 0..CHUNKS {
            let chunk = first + IVec2::new(x as i32, y);
            let key = ChunkKey { table: 0, side: CHUNKS as i32, chunk };
            let heights = hill_cache.get(key, |_, heights| generate(land, chunk, heights));
            for (row, heights) in rows.chunks_mut(HeightMap::SIDE).zip(heights.chunks(CHUNK)) {
                for (to, height) in row[x * CHUNK..].iter_mut().zip(heights) {
                    *to = height - *elevation as f32;
                }
            }
        }
    }
}

fn generate(land: &Land, chunk: IVec2, heights: &mut Vec<f32>) {
    let corner = chunk.as_dvec2() * CHUNK_SIDE;
    let ground = Heights::new(&land.generator, corner + CHUNK_SIDE / 2.0, 0.75 * CHUNK_SIDE, CELL);
    heights.extend((0..CHUNK * CHUNK).map(|n| {
        let cell = IVec2::new((n % CHUNK) as i32, (n / CHUNK) as i32);
        let sample = ground.sample(corner + cell.as_dvec2() * CELL);
        (sample.ground + sample.depth.max(0.0)) as f32
    }));
}
