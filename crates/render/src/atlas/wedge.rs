//! A triangle round a picture that tapers to its top, such as a conifer.
//!
//! A rasteriser shades whole blocks of pixels, and shades those on a quad's diagonal twice. For a
//! sprite a few pixels tall that is a third of its cost, which one triangle doesn't pay.

use glam::Vec2;

use super::Bitmap;

/// A sprite under this many pixels may be drawn as its wedge.
pub(crate) const SMALL: f32 = 20.0;
/// No wedge reaches further outside its picture than this, in sprite sizes.
pub(super) const OVERHANG: f32 = 0.35;
/// How far the apex is above the picture, as a share of its height.
const LIFT: f32 = 0.06;
/// A wedge with more than this many times the picture's area is not worth having.
const LOOSEST: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wedge {
    /// Its base's left and right and its apex's x and y, in 65,535ths of a span from −1 to 2, where
    /// the picture runs from 0 at its lower left to 1.
    pub(crate) form: [u16; 4],
}

impl Wedge {
    pub(super) fn round(bitmap: &Bitmap, texels_per_size: f32) -> Option<Self> {
        let (width, height) = (bitmap.width as f32, bitmap.height as f32);
        let mut spans = bitmap
            .texels
            .chunks(bitmap.width as usize)
            .enumerate()
            .filter_map(|(y, row)| {
                let (first, last) =
                    (row.iter().position(|t| t[3] > 0)?, row.iter().rposition(|t| t[3] > 0)?);
                Some((y as f32 / height, first as f32 / width, (last + 1) as f32 / width))
            })
            .peekable();
        let apex =
            spans.peek().map(|&(_, left, right)| Vec2::new(left.midpoint(right), 1.0 + LIFT))?;
        let (left, right) = spans.fold((apex.x, apex.x), |(left, right), (down, from, to)| {
            let at_the_base = |x: f32| apex.x + (x - apex.x) * apex.y / (down + LIFT);
            (at_the_base(from).min(left), at_the_base(to).max(right))
        });
        let overhang = ((-left).max(right - 1.0) * width).max(LIFT * height) / texels_per_size;
        let near = overhang <= OVERHANG && left >= -1.0 && right <= 2.0;
        let form = [left, right, apex.x, apex.y]
            .map(|share| ((share + 1.0) / 3.0 * 65_535.0).round() as u16);
        (near && (right - left) * apex.y / 2.0 <= LOOSEST).then_some(Self { form })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wedge(half_width: impl Fn(u32) -> u32) -> Option<Wedge> {
        let texel = |n: u32| [u8::from((n % 50).abs_diff(25) <= half_width(n / 50)) * 255; 4];
        Wedge::round(
            &Bitmap { width: 50, height: 100, texels: (0..5000).map(texel).collect() },
            100.0,
        )
    }

    #[test]
    fn a_cone_has_a_close_wedge_and_a_block_has_none() {
        let [left, right, ..] =
            wedge(|down| down / 4).unwrap().form.map(|n| f32::from(n) / 21_845.0 - 1.0);
        assert!((-0.02..0.03).contains(&left) && (0.99..1.03).contains(&right));
        assert_eq!(wedge(|_| 25), None);
    }
}
