//! Which pixels of the level picture can still be seen through, as sprites are laid near to far.

use std::ops::Range;

use glam::Vec2;

use crate::lens::Lens;

/// A pixel that lets through no more than this many 255ths of the light behind it is closed.
const DARK: u8 = 2;

/// Whole pixels, from the top left of the level picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rect {
    pub(super) left: u16,
    pub(super) top: u16,
    pub(super) right: u16,
    pub(super) bottom: u16,
}

impl Rect {
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(super) fn area(self) -> u32 {
        u32::from(self.right - self.left) * u32::from(self.bottom - self.top)
    }

    pub(super) fn rows(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }

    pub(super) fn columns(self) -> Range<usize> {
        self.left.into()..self.right.into()
    }
}

#[derive(Debug, Default)]
pub(super) struct Cover {
    size: Vec2,
    /// Words in a row.
    stride: usize,
    /// A bit a pixel.
    open: Vec<u64>,
    /// How much of each pixel small sprites have taken between them, in 255ths.
    taken: Vec<u8>,
}

impl Cover {
    /// Opens the pixels that the rolled picture shows, and no others.
    pub(super) fn reset(&mut self, lens: &Lens) {
        self.size = (2.0 * lens.half_level).ceil();
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        self.stride = width.div_ceil(64);
        self.open.clear();
        self.open.resize(self.stride * height, 0);
        self.taken.clear();
        self.taken.resize(self.stride * 64 * height, 0);
        for y in 0..height {
            let across = lens.level_row(lens.half_level.y - y as f32 - 0.5);
            let [left, right] =
                [across.start, across.end + 1.0].map(|x| (x + lens.half_level.x) as usize);
            for (word, bits) in words(left..right.min(width)) {
                self.open[y * self.stride + word] = bits;
            }
        }
    }

    /// The pixels that a box touches.
    pub(super) fn rect(&self, top_left: Vec2, bottom_right: Vec2) -> Rect {
        let (from, to) = (top_left.min(self.size), (bottom_right + 1.0).min(self.size));
        Rect { left: from.x as u16, top: from.y as u16, right: to.x as u16, bottom: to.y as u16 }
    }

    pub(super) fn any_open(&self, rect: Rect) -> bool {
        words(rect.columns())
            .any(|(word, bits)| rect.rows().any(|y| self.open[y * self.stride + word] & bits != 0))
    }

    /// From the first open pixel of these to the last.
    pub(super) fn open_within(&self, y: usize, columns: Range<usize>) -> Option<Range<usize>> {
        let mut open = words(columns)
            .map(|(word, bits)| (word * 64, self.open[y * self.stride + word] & bits))
            .filter(|&(_, bits)| bits != 0);
        let first = open.next()?;
        let last = open.next_back().unwrap_or(first);
        Some(
            first.0 + first.1.trailing_zeros() as usize
                ..last.0 + 64 - last.1.leading_zeros() as usize,
        )
    }

    pub(super) fn close(&mut self, y: usize, columns: Range<usize>) {
        for (word, bits) in words(columns) {
            self.open[y * self.stride + word] &= !bits;
        }
    }

    /// Lays `alpha`, from 0 to 255, over the open pixels, and closes those that it leaves dark.
    pub(super) fn dim(&mut self, y: usize, columns: Range<usize>, alpha: impl Fn(usize) -> f32) {
        for (word, bits) in words(columns) {
            let open = &mut self.open[y * self.stride + word];
            let taken = &mut self.taken[(y * self.stride + word) * 64..][..64];
            let mut rest = *open & bits;
            while rest != 0 {
                let bit = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                let light = f32::from(!taken[bit]) * (1.0 - alpha(word * 64 + bit) / 255.0);
                let light = (light + 0.5) as u8;
                taken[bit] = !light;
                *open &= !(u64::from(light <= DARK) << bit);
            }
        }
    }
}

/// Each word that some columns touch, with their bits in it.
fn words(columns: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, u64)> {
    let Range { start, end } = columns;
    let touched = if start < end { start / 64..end.div_ceil(64) } else { 0..0 };
    touched.map(move |word| {
        let (before, after) =
            (start.saturating_sub(word * 64), (word * 64 + 64).saturating_sub(end));
        (word, (u64::MAX << before) & (u64::MAX >> after))
    })
}

#[cfg(test)]
mod tests {
    use safari_sim::Camera;

    use super::*;

    fn cover(roll: f32) -> Cover {
        let mut camera = Camera::default();
        camera.roll = roll;
        let mut cover = Cover::default();
        cover.reset(&Lens::new(&camera, Vec2::new(200.0, 100.0)));
        cover
    }

    #[test]
    fn closing_narrows_what_is_open_across_words() {
        let mut cover = cover(0.0);
        cover.close(5, 10..64);
        cover.close(5, 129..150);
        assert_eq!(cover.open_within(5, 10..150), Some(64..129));
        assert_eq!(cover.open_within(5, 20..64), None);
        assert!(!cover.any_open(Rect { left: 20, top: 5, right: 64, bottom: 6 }));
        assert!(cover.any_open(Rect { left: 20, top: 5, right: 64, bottom: 7 }));
    }

    #[test]
    fn enough_thin_things_close_a_pixel() {
        let mut cover = cover(0.0);
        for _ in 0..7 {
            assert_eq!(cover.open_within(5, 70..71), Some(70..71));
            cover.dim(5, 70..71, |_| 128.0);
        }
        assert_eq!(cover.open_within(5, 70..71), None);
    }

    #[test]
    fn the_corners_that_a_rolled_picture_leaves_out_are_closed() {
        let cover = cover(0.5);
        assert!(!cover.any_open(cover.rect(Vec2::ZERO, Vec2::splat(10.0))));
        assert!(cover.any_open(cover.rect(Vec2::splat(90.0), Vec2::splat(91.0))));
    }
}
