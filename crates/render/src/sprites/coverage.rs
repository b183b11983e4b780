//! Which pixels of the level picture are still open, as sprites are added near to far.

use std::ops::Range;

use glam::{Vec2, Vec4};
use safari_sim::Projection;

/// A pixel that lets through no more than this many 255ths of the light behind it is closed.
const DARK: u32 = 4;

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

    pub(super) fn rows(self) -> Range<u16> {
        self.top..self.bottom
    }
}

#[derive(Debug, Default)]
pub(super) struct CoverageBuffer {
    size: Vec2,
    height: usize,
    /// A bit a pixel, in columns one word wide, so that a sprite's rows lie together.
    open: Vec<u64>,
    /// The accumulated alpha of small sprites at each pixel, in 255ths. Most frames need none.
    taken: Vec<[u8; 64]>,
}

impl CoverageBuffer {
    /// Opens the pixels that the rolled picture shows, and no others.
    pub(super) fn reset(&mut self, projection: &Projection) {
        self.size = (2.0 * projection.half_level).ceil();
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        self.height = height;
        self.open.clear();
        self.open.resize(width.div_ceil(64) * height, 0);
        self.taken.clear();
        for y in 0..height as u16 {
            let across = level_row(projection, projection.half_level.y - f32::from(y) - 0.5);
            let [left, right] =
                [across.start, across.end + 1.0].map(|x| pixel(x + projection.half_level.x));
            for (word, bits) in words(left..right.min(width as u16)) {
                self.open[word * self.height + usize::from(y)] = bits;
            }
        }
    }

    pub(super) fn everywhere(&self) -> Rect {
        self.rect(Vec2::ZERO, Vec2::MAX)
    }

    /// The pixels that a box touches.
    #[inline(always)]
    pub(super) fn rect(&self, top_left: Vec2, bottom_right: Vec2) -> Rect {
        let corners = Vec4::from((top_left, bottom_right + 1.0));
        let [left, top, right, bottom] =
            corners.min((self.size, self.size).into()).to_array().map(pixel);
        Rect { left, top, right, bottom }
    }

    #[inline(always)]
    pub(super) fn any_open(&self, rect: Rect) -> bool {
        words(rect.left..rect.right).any(|(word, bits)| {
            let column = &self.open[word * self.height..][rect.top.into()..rect.bottom.into()];
            column.iter().fold(0, |open, row| open | row) & bits != 0
        })
    }

    /// From the first open pixel of these to the last.
    #[inline(always)]
    pub(super) fn open_within(&self, y: u16, columns: Range<u16>) -> Option<Range<u16>> {
        let (mut first, mut last) = (u32::MAX, 0);
        for (word, bits) in words(columns) {
            let open = self.open[word * self.height + usize::from(y)] & bits;
            if open != 0 {
                first = first.min(word as u32 * 64 + open.trailing_zeros());
                last = word as u32 * 64 + 64 - open.leading_zeros();
            }
        }
        (last > 0).then_some(first as u16..last as u16)
    }

    #[inline(always)]
    pub(super) fn close(&mut self, y: u16, columns: Range<u16>) {
        for (word, bits) in words(columns) {
            self.open[word * self.height + usize::from(y)] &= !bits;
        }
    }

    /// Lays `alpha`, in 256ths, over the open pixels, and closes those that it leaves dark.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, y: u16, columns: Range<u16>, alpha: impl Fn(u16) -> u32) {
        self.taken.resize(self.open.len(), [0; 64]);
        for (word, bits) in words(columns) {
            let index = word * self.height + usize::from(y);
            let taken = &mut self.taken[index];
            let (mut rest, mut dark) = (self.open[index] & bits, 0);
            while rest != 0 {
                let bit = rest.trailing_zeros() as usize % 64;
                rest &= rest - 1;
                let light =
                    (u32::from(!taken[bit]) * (256 - alpha((word * 64 + bit) as u16)) + 128) >> 8;
                taken[bit] = !(light as u8);
                dark |= u64::from(light <= DARK) << bit;
            }
            self.open[index] &= !dark;
        }
    }
}

/// The part of a level row that is in the rolled picture, or within a pixel of it.
fn level_row(projection: &Projection, y: f32) -> Range<f32> {
    let between = |slope: f32, offset: f32, half: f32| {
        let [a, b] = [-half - 1.0, half + 1.0].map(|side| (side - offset) / slope);
        a.min(b)..a.max(b)
    };
    let (cos, sin) = projection.roll.into();
    let (sides, ends) = (
        between(cos, -y * sin, projection.half_size.x),
        between(sin, y * cos, projection.half_size.y),
    );
    sides.start.max(ends.start)..sides.end.min(ends.end).min(projection.half_level.x)
}

/// The pixel that a coordinate is in, or the nearest. Adding 2²³ leaves the whole part in a float's
/// low bits, which is several times quicker than a cast that must allow for any value.
#[inline(always)]
pub(super) fn pixel(coordinate: f32) -> u16 {
    ((coordinate - 0.5).clamp(0.0, 65_535.0) + 8_388_608.0).to_bits() as u16
}

/// Each word that some columns touch, with their bits in it.
#[inline(always)]
fn words(columns: Range<u16>) -> impl Iterator<Item = (usize, u64)> {
    let (start, end) = (usize::from(columns.start), usize::from(columns.end));
    let (first, past) = (start / 64, if start < end { end.div_ceil(64) } else { 0 });
    (first..past).map(move |word| {
        let from = if word == first { u64::MAX << (start % 64) } else { u64::MAX };
        let to = if word + 1 == past { u64::MAX >> (end.wrapping_neg() % 64) } else { u64::MAX };
        (word, from & to)
    })
}

#[cfg(test)]
mod tests {
    use safari_sim::Camera;

    use super::*;

    fn cover(roll: f32) -> CoverageBuffer {
        let mut camera = Camera::default();
        camera.roll = roll;
        let mut cover = CoverageBuffer::default();
        cover.reset(&Projection::new(&camera, Vec2::new(200.0, 100.0)));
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
        for _ in 0..6 {
            assert_eq!(cover.open_within(5, 70..71), Some(70..71));
            cover.accumulate(5, 70..71, |_| 128);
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
