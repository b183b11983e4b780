//! Normals for a flat picture, as if its outline were blown up like a balloon.
//!
//! The balloon's height is the root of a solution to Poisson's equation. That makes a trunk a cylinder and
//! a crown a dome, where a distance transform would leave a crease down the middle of each.

use glam::Vec2;

use super::Bitmap;

/// A picture's normals are a square of this many, stretched over it. They only give broad form.
pub(crate) const SIDE: usize = 32;
/// The clear cells on each side of the picture, and the cells across it.
const BORDER: usize = 2;
const INNER: usize = SIDE - 2 * BORDER;
/// Successive over-relaxation has all but converged after this many sweeps.
const SWEEPS: usize = 24;
const RELAXATION: f32 = 1.7;
/// A cell that is this opaque counts as solid, so that sparse leaves make one crown.
const SOLID: f32 = 0.4;

/// Right and up, from 0 to 255, in rows from the top.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Normals(pub(crate) Vec<[u8; 2]>);

impl Normals {
    /// The share of the square's side that the picture covers.
    pub(crate) const COVERED: f32 = INNER as f32 / SIDE as f32;

    /// From a picture's mips.
    pub(super) fn new(chain: &[Bitmap]) -> Self {
        let size = Vec2::new(chain[0].width as f32, chain[0].height as f32);
        let cell = size / size.max_element();
        let (solid, weights) = (solidity(chain, size), (cell * cell).recip());
        let mut lift = [0.0; SIDE * SIDE];
        for _ in 0..SWEEPS {
            for n in (0..SIDE * SIDE).filter(|&n| solid[n] > 0.0) {
                let round = Vec2::new(lift[n - 1] + lift[n + 1], lift[n - SIDE] + lift[n + SIDE]);
                let balanced =
                    solid[n] * (round.dot(weights) + 1.0) / (2.0 * weights.element_sum());
                lift[n] += RELAXATION * (balanced - lift[n]);
            }
        }
        let at = |n: usize| lift.get(n).copied().unwrap_or(0.0_f32);
        let normal = |n: usize| {
            let fall = Vec2::new(
                at(n.wrapping_sub(1)) - at(n + 1),
                at(n + SIDE) - at(n.wrapping_sub(SIDE)),
            );
            let normal =
                (fall / (2.0 * cell)).extend((1.2 * lift[n].max(0.0)).sqrt()).normalize_or_zero();
            (normal.truncate() * 127.5 + 128.0).to_array().map(|part| part as u8)
        };
        Self((0..SIDE * SIDE).map(normal).collect())
    }
}

/// From 0 to 1 for each cell.
fn solidity(chain: &[Bitmap], size: Vec2) -> [f32; SIDE * SIDE] {
    let level = ((size.min_element() / INNER as f32).max(1.0) as u32).ilog2();
    let mip = &chain[level as usize];
    let alpha = |cell: Vec2| {
        let texel = (cell / INNER as f32 * size).as_ivec2() >> level;
        f32::from(mip.texels[(texel.y * mip.width as i32 + texel.x) as usize][3]) / 255.0
    };
    let mut solid = [0.0; SIDE * SIDE];
    for (x, y) in (0..INNER).flat_map(|y| (0..INNER).map(move |x| (x, y))) {
        let samples = [(0.125, 0.375), (0.375, 0.875), (0.625, 0.125), (0.875, 0.625)];
        let sum: f32 =
            samples.iter().map(|(dx, dy)| alpha(Vec2::new(x as f32 + dx, y as f32 + dy))).sum();
        solid[(y + BORDER) * SIDE + x + BORDER] = (sum / 4.0 / SOLID).min(1.0);
    }
    solid
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_bulges_toward_each_of_its_sides() {
        let block = Bitmap { width: 60, height: 90, texels: vec![[255; 4]; 5400] };
        let Normals(normals) = Normals::new(&block.halvings().take(4).collect::<Vec<_>>());
        let way =
            |x: usize, y: usize| normals[y * SIDE + x].map(|part| (i32::from(part) - 128) / 64);
        assert_eq!(
            [way(16, 16), way(2, 16), way(29, 16), way(16, 2), way(16, 29)],
            [[0, 0], [-1, 0], [1, 0], [0, 1], [0, -1]]
        );
    }
}
