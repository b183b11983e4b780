//! One mip of a pose's alpha, in the form that the occlusion culler reads.

use std::ops::Range;

use super::Bitmap;

/// A texel this opaque hides what is behind it.
const SOLID: u8 = 253;
/// No larger mip gets a mask. A coarser one serves, and errs toward drawing.
pub(super) const TALLEST: u32 = 600;

/// Rows and spans allow for filtering, which mixes each texel with its neighbours.
#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mask {
    pub(crate) texels_per_size: f32,
    /// A row for each line between two rows of texels, holding the lesser of them. Each begins and
    /// ends with a clear texel.
    alpha: Vec<u8>,
    stride: usize,
    rows: Vec<Outline>,
    solid: Vec<Range<f32>>,
}

#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
struct Outline {
    outer: Range<f32>,
    solid: Range<usize>,
}

/// One row of a mask. Distances are texels from the picture's left.
pub(crate) struct Row<'a> {
    /// Outside this, nothing shows.
    pub(crate) outer: Range<f32>,
    /// Within these, nothing shows through.
    pub(crate) solid: &'a [Range<f32>],
    alpha: &'a [u8],
}

impl Row<'_> {
    /// In 256ths.
    #[inline(always)]
    pub(crate) fn alpha(&self, x: f32) -> u32 {
        let x = ((x + 0.5) * 256.0) as i32 as u32;
        let (left, share) = (x as usize >> 8, x & 255);
        match self.alpha.get(left..left + 2) {
            Some(&[a, b]) => (u32::from(a) * (256 - share) + u32::from(b) * share) / 255,
            _ => 0,
        }
    }
}

impl Mask {
    pub(super) fn new(bitmap: &Bitmap, texels_per_size: f32) -> Self {
        let (stride, height) = (bitmap.width as usize + 2, bitmap.height as usize + 2);
        let mut alpha = vec![0; stride * height];
        let rows = bitmap.texels.chunks(bitmap.width as usize);
        for (to, from) in alpha.chunks_mut(stride).skip(1).zip(rows) {
            to[1..].iter_mut().zip(from).for_each(|(alpha, texel)| *alpha = texel[3]);
        }

        let mut solid = Vec::new();
        let outline = |y: usize| {
            let column = |x: usize| {
                [y.saturating_sub(1), y, (y + 1).min(height - 1)].map(|y| alpha[y * stride + x])
            };
            let shows = |&x: &usize| column(x) != [0; 3];
            let (first, last) = ((0..stride).find(shows), (0..stride).rfind(shows));
            let hides = |x: usize| column(x).iter().all(|&alpha| alpha >= SOLID);
            let (start, mut run) = (solid.len(), 0);
            for x in 0..stride {
                if hides(x) {
                    run += 1;
                } else if let run @ 3.. = std::mem::take(&mut run) {
                    solid.push((x - run) as f32 - 0.5..x as f32 - 1.5);
                }
            }
            let outer = first.zip(last).map_or(0.0..0.0, |(a, b)| a as f32 - 1.5..b as f32 + 0.5);
            Outline { outer, solid: start..solid.len() }
        };
        let rows = (0..height).map(outline).collect();
        let alpha =
            alpha.iter().zip(&alpha[stride..]).map(|(&above, &below)| above.min(below)).collect();
        Self { texels_per_size, alpha, stride, rows, solid }
    }

    /// The row this many texels below the picture's top.
    #[inline(always)]
    pub(crate) fn row(&self, y: f32) -> Row<'_> {
        let line = usize::from((y + 0.5) as u16).min(self.rows.len() - 2);
        let y = usize::from((y + 1.0) as u16).min(self.rows.len() - 1);
        Row {
            outer: self.rows[y].outer.clone(),
            solid: &self.solid[self.rows[y].solid.clone()],
            alpha: &self.alpha[line * self.stride..][..self.stride],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_stop_where_filtering_does() {
        let row = [0, 100, 255, 255, 255, 255, 0].map(|alpha| [0, 0, 0, alpha]);
        let mask = Mask::new(&Bitmap { width: 7, height: 3, texels: row.repeat(3) }, 1.0);
        let middle = mask.row(1.5);
        assert_eq!((&middle.outer, middle.solid), (&(0.5..6.5), std::slice::from_ref(&(2.5..5.5))));
        assert_eq!([0.5, 1.0, 1.5, 3.0, 99.0].map(|x| middle.alpha(x)), [0, 50, 100, 256, 0]);
        assert!(mask.row(0.5).solid.is_empty(), "the top row is mixed with the clear above it");
    }
}
