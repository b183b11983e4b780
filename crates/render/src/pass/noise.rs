//! A small tiling texture of noise. One read of it is far cheaper than octaves in a shader, and its
//! mips keep the far ground from shimmering.

use glam::{FloatExt, IVec2, Vec2};

use crate::pipeline::binding::{filled, sampled};

const SIDE: u32 = 256;
const MIPS: u32 = SIDE.ilog2() + 1;

/// For each channel, the cells across each of its octaves: broad patches, fine grain, clouds, and
/// their billows.
const OCTAVES: [&[u32]; 4] = [&[16, 32, 64], &[64, 128], &[4, 7, 13], &[16, 32]];
const BILLOWS: u32 = 3;

pub(super) fn texture(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let mut bytes = Vec::new();
    for side in (0..MIPS).map(|mip| SIDE >> mip) {
        for texel in 0..side * side {
            let at = [texel % side, texel / side].map(|n| (n as f32 + 0.5) / side as f32);
            bytes
                .extend((0..).zip(OCTAVES).map(|(seed, octaves)| fractal(at, octaves, side, seed)));
        }
    }
    let descriptor = sampled("noise", [SIDE, SIDE, 1], wgpu::TextureFormat::Rgba8Unorm);
    filled(device, queue, &wgpu::TextureDescriptor { mip_level_count: MIPS, ..descriptor }, &bytes)
}

/// An octave too fine for a mip of this side gives its mean.
fn fractal(at: [f32; 2], octaves: &[u32], side: u32, seed: u32) -> u8 {
    let (mut sum, mut total) = (0.0, 0.0);
    for &cells in octaves {
        let weight = (cells as f32).powf(-0.8);
        let octave = if seed == BILLOWS { domes } else { value };
        sum += weight * if 2 * cells <= side { octave(at, cells, seed) } else { 0.5 };
        total += weight;
    }
    (sum / total * 255.0).round() as u8
}

fn value(at: [f32; 2], cells: u32, seed: u32) -> f32 {
    let [x, y] = at.map(|n| n * cells as f32);
    let ease = |t: f32| t * t * (3.0 - 2.0 * t);
    let lattice_value =
        |dx, dy| hash([(x as u32 + dx) % cells, (y as u32 + dy) % cells, cells + seed]);
    let row = |dy| lattice_value(0, dy).lerp(lattice_value(1, dy), ease(x.fract()));
    row(0).lerp(row(1), ease(y.fract()))
}

/// A dome round one random point of each cell. Any level cut through them has scalloped edges.
fn domes(at: [f32; 2], cells: u32, seed: u32) -> f32 {
    let point = Vec2::from(at) * cells as f32;
    let squared_distance = |neighbour: i32| {
        let cell = point.as_ivec2() + IVec2::new(neighbour % 3, neighbour / 3) - 1;
        let [x, y] = cell.rem_euclid(IVec2::splat(cells as i32)).to_array().map(|n| n as u32);
        let within = Vec2::new(hash([x, y, cells + seed]), hash([y, x, cells]));
        point.distance_squared(cell.as_vec2() + within)
    };
    (0.85 - 1.5 * (0..9).map(squared_distance).fold(1.0, f32::min)).max(0.0)
}

/// From 0 to 1.
pub(super) fn hash(numbers: [u32; 3]) -> f32 {
    let mix = |state: u32, number: &u32| {
        let mixed = (state ^ number).wrapping_mul(0x9E37_79B1);
        (mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA77).rotate_left(13)
    };
    numbers.iter().chain(&[0]).fold(0x2545_F491, mix) as f32 / u32::MAX as f32
}
