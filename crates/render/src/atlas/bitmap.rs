//! A rectangle of texels, and its halving into mips.

use std::sync::LazyLock;

use glam::{Vec2, Vec4};

use crate::srgb::{linear_from_srgb, srgb_from_linear};

/// sRGB times alpha, and alpha.
pub(crate) type Texel = [u8; 4];

const CLEAR: Texel = [0; 4];

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bitmap {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) texels: Vec<Texel>,
}

impl Bitmap {
    /// The row with the most opacity, counted from the top.
    pub(super) fn widest_row(&self) -> usize {
        let cover = |row: &[[u8; 4]]| row.iter().map(|texel| u32::from(texel[3])).sum::<u32>();
        let rows = self.texels.chunks(self.width as usize).enumerate();
        rows.max_by_key(|(_, row)| cover(row)).map_or(0, |(y, _)| y)
    }

    /// The left, top, right and bottom texels that show, in some rows. `None` if all are clear.
    pub(super) fn bounds(width: u32, texels: &[Texel]) -> Option<[usize; 4]> {
        let rows = texels.chunks(width as usize);
        let shows = |texel: &Texel| texel[3] > 0;
        Some([
            rows.clone().filter_map(|row| row.iter().position(shows)).min()?,
            rows.clone().position(|row| row.iter().any(shows))?,
            rows.clone().filter_map(|row| row.iter().rposition(shows)).max()?,
            rows.clone().rposition(|row| row.iter().any(shows))?,
        ])
    }

    /// The smallest part of some rows that holds all that shows, and its top left corner in them.
    pub(super) fn trimmed(width: u32, texels: &[Texel]) -> (Self, Vec2) {
        let rows = texels.chunks(width as usize);
        let [left, top, right, bottom] = Self::bounds(width, texels).unwrap_or_default();
        let kept: Vec<_> = rows.take(bottom + 1).skip(top).map(|row| &row[left..=right]).collect();
        let (width, height) = ((right + 1 - left) as u32, kept.len() as u32);
        (Self { width, height, texels: kept.concat() }, Vec2::new(left as f32, top as f32))
    }

    /// On a clear ground of this size, `border` texels from its top and its left.
    pub(super) fn framed(&self, border: u32, [width, height]: [u32; 2]) -> Self {
        let mut texels = vec![CLEAR; (width * height) as usize];
        let rows = texels.chunks_mut(width as usize).skip(border as usize);
        for (to, from) in rows.zip(self.texels.chunks(self.width as usize)) {
            to[border as usize..][..from.len()].copy_from_slice(from);
        }
        Self { width, height, texels }
    }

    /// Itself, and then its mips without end.
    pub(super) fn halvings(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |last| Some(last.halved()))
    }

    /// The next mip. An odd side is first made even with clear texels, so the scale is exactly half.
    fn halved(&self) -> Self {
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let mut texels = Vec::with_capacity((width * height) as usize);
        for rows in self.texels.chunks(2 * self.width as usize) {
            let (upper, lower) = rows.split_at(self.width as usize);
            let at = |row: &[Texel], x: usize| row.get(x).copied().unwrap_or(CLEAR);
            texels.extend(
                (0..upper.len()).step_by(2).map(|x| {
                    mean([at(upper, x), at(upper, x + 1), at(lower, x), at(lower, x + 1)])
                }),
            );
        }
        Self { width, height, texels }
    }
}

const LINEAR_STEPS: usize = 4096;
static TO_LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|srgb| linear_from_srgb(srgb as f32 / 255.0)));
static TO_SRGB: LazyLock<[f32; LINEAR_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| srgb_from_linear(step as f32 / LINEAR_STEPS as f32))
});

/// Averages in linear light and by coverage. Any other way darkens edges or thins leaves.
fn mean(texels: [Texel; 4]) -> Texel {
    if texels.iter().all(|&texel| texel == texels[0]) {
        return texels[0];
    }
    let mut sum = Vec4::ZERO;
    for texel in texels.iter().filter(|texel| texel[3] > 0) {
        let alpha = f32::from(texel[3]);
        let linear =
            |n: usize| TO_LINEAR[usize::from((f32::from(texel[n]) * 255.0 / alpha + 0.5) as u8)];
        sum += Vec4::new(linear(0), linear(1), linear(2), 1.0) * alpha;
    }
    let alpha = (sum.w / 4.0).round_ties_even();
    let channel = |n: usize| TO_SRGB[(sum[n] / sum.w * LINEAR_STEPS as f32 + 0.5) as usize] * alpha;
    [channel(0), channel(1), channel(2), alpha].map(|value| (value + 0.5) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHITE: Texel = [255; 4];
    const BLACK: Texel = [0, 0, 0, 255];

    #[test]
    fn colours_average_in_linear_light_and_clear_texels_add_none() {
        assert_eq!(mean([WHITE, BLACK, BLACK, WHITE]), [188, 188, 188, 255]);
        assert_eq!(mean([WHITE, CLEAR, CLEAR, CLEAR]), [64; 4]);
    }

    #[test]
    fn trimming_keeps_all_that_shows() {
        let (bitmap, corner) = Bitmap::trimmed(3, &[CLEAR, CLEAR, CLEAR, CLEAR, WHITE, BLACK]);
        assert_eq!(bitmap, Bitmap { width: 2, height: 1, texels: vec![WHITE, BLACK] });
        assert_eq!(corner, Vec2::ONE);
    }
}
