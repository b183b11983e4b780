//! A small tiling texture of noise. One read of it is far cheaper than octaves in a shader, and its
//! mips keep the far ground from shimmering.

use glam::{FloatExt, IVec2, Vec2};

use rayon::prelude::*;

use crate::pipeline::binding::{filled, sampled};

const SIDE: u32 = 256;
const MIPS: u32 = SIDE.ilog2() + 1;

/// For each channel, the cells across each of its octaves: broad patches, fine grain, clouds, and
/// their billows.
const OCTAVES: [&[u32]; 4] = [&[16, 32, 64], &[64, 128], &[4, 7, 13], &[16, 32]];
const BILLOWS: u32 = 3;

pub(super) fn texture(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let channels: [Vec<_>; 4] = std::array::from_fn(|channel| {
        OCTAVES[channel].iter().map(|&cells| Octave::new(cells, channel as u32)).collect()
    });
    let texel = |side: u32, texel: u32| {
        let at = Vec2::new((texel % side) as f32 + 0.5, (texel / side) as f32 + 0.5) / side as f32;
        channels.each_ref().map(|octaves| fractal(at, octaves, side))
    };
    let mip =
        |mip: u32| (0..(SIDE >> mip).pow(2)).into_par_iter().map(move |n| texel(SIDE >> mip, n));
    let texels: Vec<[u8; 4]> = (0..MIPS).into_par_iter().flat_map(mip).collect();
    let descriptor = sampled("noise", [SIDE, SIDE, 1], wgpu::TextureFormat::Rgba8Unorm);
    filled(
        device,
        queue,
        &wgpu::TextureDescriptor { mip_level_count: MIPS, ..descriptor },
        texels.as_flattened(),
    )
}

/// An octave too fine for a mip of this side gives its mean.
fn fractal(at: Vec2, octaves: &[Octave], side: u32) -> u8 {
    let of = |octave: &Octave| if 2 * octave.cells <= side { octave.at(at) } else { 0.5 };
    let sum: f32 = octaves.iter().map(|octave| octave.weight * of(octave)).sum();
    (sum / octaves.iter().map(|octave| octave.weight).sum::<f32>() * 255.0).round() as u8
}

struct Octave {
    cells: u32,
    weight: f32,
    is_domed: bool,
    /// Two random numbers for each cell, with one more cell all round that repeats the far side's.
    lattice: Vec<Vec2>,
}

impl Octave {
    fn new(cells: u32, seed: u32) -> Self {
        let cell = |n: u32| {
            let [x, y] = [n % (cells + 2), n / (cells + 2)].map(|n| (n + cells - 1) % cells);
            Vec2::new(hash([x, y, cells + seed]), hash([y, x, cells]))
        };
        let lattice = (0..(cells + 2).pow(2)).map(cell).collect();
        Self { cells, weight: (cells as f32).powf(-0.8), is_domed: seed == BILLOWS, lattice }
    }

    fn at(&self, at: Vec2) -> f32 {
        let point = at * self.cells as f32;
        let (cell, within) = (point.as_ivec2() + 1, point - point.as_ivec2().as_vec2());
        let random = |dx: i32, dy: i32| {
            self.lattice[((cell.y + dy) * (self.cells as i32 + 2) + cell.x + dx) as usize]
        };
        if self.is_domed {
            // A dome round one point of each cell. Any level cut through them has scalloped edges.
            let to_a_dome = |[dx, dy]: [i32; 2]| {
                within.distance_squared(IVec2::new(dx, dy).as_vec2() + random(dx, dy))
            };
            return (0.85
                - 1.5 * (0..9).map(|n| to_a_dome([n % 3 - 1, n / 3 - 1])).fold(1.0, f32::min))
            .max(0.0);
        }
        let eased = within * within * (3.0 - 2.0 * within);
        let row = |dy| random(0, dy).x.lerp(random(1, dy).x, eased.x);
        row(0).lerp(row(1), eased.y)
    }
}

/// From 0 to 1.
pub(super) fn hash(numbers: [u32; 3]) -> f32 {
    let mix = |state: u32, number: &u32| {
        let mixed = (state ^ number).wrapping_mul(0x9E37_79B1);
        (mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA77).rotate_left(13)
    };
    numbers.iter().chain(&[0]).fold(0x2545_F491, mix) as f32 / u32::MAX as f32
}
