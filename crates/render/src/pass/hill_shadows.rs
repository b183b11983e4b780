//! The shadows of the hills: for each place round the camera, the height below which the key light is hidden.
//!
//! One sweep away from the light finds them all. Whatever is drawn compares its own height with that, so a
//! treetop keeps the sun after the valley has lost it. A depth map would need the terrain that is out of view.

use glam::Vec2;
use half::f16;
use half::slice::HalfFloatSliceExt;
use safari_sim::HeightMap;

use crate::lighting::Lighting;
use crate::pipeline::binding::sampled;

const SIDE: usize = HeightMap::SIDE;
/// The light's slope counts as the first more, and the second times as steep, or no valley would have a
/// golden hour.
const STEEPER: (f32, f32) = (0.1, 1.5);
/// Hills sink by up to this height toward the map's edge, from this distance, so that no shadow pops in.
const SINKING: (f32, f32) = (500.0, 1100.0);
const UNSHADED: f32 = -2000.0;

#[derive(Debug)]
pub(super) struct HillShadows {
    pub(super) view: wgpu::TextureView,
    heights: Vec<f32>,
    texels: Vec<f16>,
}

impl HillShadows {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let descriptor =
            sampled("hill shadows", [SIDE as u32, SIDE as u32, 1], wgpu::TextureFormat::R16Float);
        let view = device.create_texture(&descriptor).create_view(&Default::default());
        Self { view, heights: vec![0.0; SIDE * SIDE], texels: vec![f16::ZERO; SIDE * SIDE] }
    }

    pub(super) fn upload(&mut self, queue: &wgpu::Queue, hills: &HeightMap, lighting: &Lighting) {
        if hills.heights.len() == self.heights.len() {
            let slope = STEEPER.0 + STEEPER.1 * lighting.elevation.max(0.0).tan();
            sweep(hills, lighting.toward, slope, &mut self.heights);
        } else {
            self.heights.fill(UNSHADED);
        }
        self.texels.convert_from_f32_slice(&self.heights);
        let bytes_per_row = Some((SIDE * size_of::<f16>()) as u32);
        let texture = self.view.texture();
        queue.write_texture(
            texture.as_image_copy(),
            bytemuck::cast_slice(&self.texels),
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            texture.size(),
        );
    }
}

/// Goes through the rows or the columns, whichever lie more across the light, from the nearest to it.
fn sweep(hills: &HeightMap, toward: Vec2, slope: f32, shadows: &mut [f32]) {
    let by_rows = toward.y.abs() > toward.x.abs();
    let (forward, aside) = if by_rows { (toward.y, toward.x) } else { (toward.x, toward.y) };
    let (shift, drop) = (aside / forward.abs(), slope * HeightMap::CELL / forward.abs());
    // The last line's hills or shadows, whichever are higher, with a spare cell at each end.
    let mut tops = [UNSHADED; SIDE + 2];
    for count in 0..SIDE {
        let line = if forward > 0.0 { SIDE - 1 - count } else { count };
        let last = tops;
        for cell in 0..SIDE {
            let (x, y) = if by_rows { (cell, line) } else { (line, cell) };
            let neighbour = last[if shift > 0.0 { cell + 2 } else { cell }];
            let shadow = last[cell + 1] + (neighbour - last[cell + 1]) * shift.abs() - drop;
            let sunk = sunk(hills.corner + Vec2::new(x as f32, y as f32) * HeightMap::CELL);
            shadows[y * SIDE + x] = (shadow - sunk).max(UNSHADED);
            tops[cell + 1] = shadow.max(hills.heights[y * SIDE + x] - sunk);
        }
    }
}

fn sunk(place: Vec2) -> f32 {
    let [from, to] = [SINKING.1, HeightMap::REACH].map(|distance| distance * distance);
    let share = ((place.length_squared() - from) / (to - from)).max(0.0);
    SINKING.0 * share * share
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hill_shades_the_ground_behind_it_as_far_as_its_height_over_the_slope() {
        let mut hills = HeightMap::default();
        hills.corner = Vec2::splat(-64.0 * HeightMap::CELL);
        let height = |n: usize| {
            if (n % SIDE).abs_diff(64) <= 3 && (n / SIDE).abs_diff(64) <= 3 { 64.0 } else { 0.0 }
        };
        hills.heights = (0..SIDE * SIDE).map(height).collect();
        for toward in [Vec2::X, Vec2::NEG_Y, Vec2::new(-0.6, 0.8)] {
            let mut shadows = vec![0.0; SIDE * SIDE];
            sweep(&hills, toward, 0.2, &mut shadows);
            let is_shaded = |cells: f32| {
                let cell = (toward * cells + 64.0).round().as_ivec2();
                shadows[cell.y as usize * SIDE + cell.x as usize] > 0.0
            };
            assert_eq!([6.0, -6.0, -11.0, -16.0].map(is_shaded), [false, true, true, false]);
        }
    }
}
