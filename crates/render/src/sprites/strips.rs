//! Covers a billboard's rows, and cuts it down to strips round those where it still shows.

use std::ops::Range;

use glam::Vec2;

use super::coverage::{CoverageBuffer, Rect, pixel};
use super::footprint::{Footprint, MARGIN};
use super::instance::{Crop, Instance};
use crate::atlas::{Mask, Picture};

/// Strips are made of groups of this many rows.
const GROUP: u16 = 8;
/// A further instance costs about as much as filling this many pixels of a software rasteriser.
const INSTANCE_COST: u32 = 128;

/// A billboard, with what it takes to go between its mask's texels and pixels.
pub(super) struct Layer<'a> {
    mask: &'a Mask,
    footprint: Footprint,
    rect: Rect,
    accumulates: bool,
    sway: f32,
    /// The pixel that a row's texels start from, and the pixels in one, below 0 if mirrored.
    edge: f32,
    texel: f32,
    texels_per_pixel: f32,
}

impl<'a> Layer<'a> {
    pub(super) fn new(
        footprint: Footprint,
        picture: &'a Picture,
        rect: Rect,
        accumulates: bool,
    ) -> Self {
        let (mask, sway) = (picture.mask(footprint.pixels), picture.material.sway_share());
        let Footprint { top_left, bottom_right, pixels, mirrored } = footprint;
        let (edge, way) = if mirrored { (bottom_right.x, -1.0) } else { (top_left.x, 1.0) };
        let texel = way * pixels / mask.texels_per_size;

        Self {
            mask,
            footprint,
            rect,
            accumulates,
            sway,
            edge,
            texel,
            texels_per_pixel: 1.0 / texel,
        }
    }

    /// The pixels, with fractions, that a span of texels runs between.
    fn ends(&self, span: &Range<f32>) -> (f32, f32) {
        let (a, b) = (self.edge + self.texel * span.start, self.edge + self.texel * span.end);
        if self.footprint.mirrored { (b, a) } else { (a, b) }
    }

    /// How far the wind may have moved a row either way, in pixels.
    fn slack(&self, y: u16) -> f32 {
        self.sway * (self.footprint.bottom_right.y - f32::from(y)).abs()
    }

    /// Covers what it hides, and adds the strips of it that show.
    pub(super) fn add_strips(
        &self,
        whole: Instance,
        coverage: &mut CoverageBuffer,
        instances: &mut Vec<Instance>,
    ) {
        let rect = self.rect;
        let parts = (rect.top..rect.bottom).step_by(GROUP.into()).filter_map(|top| {
            let group = Rect { top, bottom: rect.bottom.min(top + GROUP), ..rect };
            coverage.any_open(group).then(|| {
                group.rows().filter_map(|y| self.cover_row(y, coverage)).reduce(Rect::union)
            })?
        });
        let mut add = |strip| instances.push(whole.cropped(self.crop(strip)));
        let last = parts.reduce(|strip, part| {
            if strip.union(part).area() <= strip.area() + part.area() + INSTANCE_COST {
                return strip.union(part);
            }
            add(strip);
            part
        });
        last.map(add);
    }

    /// Covers one row, and gives the part of it where the sprite shows.
    #[inline(always)]
    fn cover_row(&self, y: u16, coverage: &mut CoverageBuffer) -> Option<Rect> {
        let down = (f32::from(y) + 0.5 - self.footprint.top_left.y) * self.texels_per_pixel.abs();
        let row = self.mask.row(down);
        let ((left, right), slack) = (self.ends(&row.outer), self.slack(y));
        let open = coverage.open_within(
            y,
            pixel(left - slack).max(self.rect.left)
                ..pixel(right + slack + 1.0).min(self.rect.right),
        )?;
        for (left, right) in row.solid.iter().map(|span| self.ends(span)) {
            coverage.close(
                y,
                pixel(left + slack + 1.0).max(open.start)..pixel(right - slack).min(open.end),
            );
        }
        if self.accumulates {
            coverage.accumulate(y, open.clone(), |x| {
                row.alpha((f32::from(x) + 0.5 - self.edge) * self.texels_per_pixel)
            });
        }
        Some(Rect { left: open.start, top: y, right: open.end, bottom: y + 1 })
    }

    fn crop(&self, strip: Rect) -> Crop {
        let origin = self.footprint.top_left - MARGIN;
        let size = self.footprint.bottom_right + MARGIN - origin;
        let slack = self.slack(strip.top);
        let share = |x: f32, y: u16| (Vec2::new(x, y.into()) - origin) / size;
        Crop::new(
            share(f32::from(strip.left) - slack, strip.top),
            share(f32::from(strip.right) + slack, strip.bottom),
            self.footprint.mirrored,
        )
    }
}
