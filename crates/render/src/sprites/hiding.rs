//! Not drawing what nearer sprites hide.
//!
//! Sprites are walked near to far against a [`Cover`]. Each is cropped to strips round the pixels
//! where it still shows, and then closes the pixels where it is solid. They are taken in bands of
//! distance, and a band's hidden ones are dropped before it is sorted, so a deep wood costs little
//! more than one look at each tree. A depth pre-pass on the GPU would still pay for each vertex.

use std::ops::Range;

use glam::Vec2;
use safari_sim::Facing;

use super::cover::{Cover, Rect};
use super::footprint::{Footprint, MARGIN, in_view};
use super::instance::Crop;
use super::{Batch, Entry};
use crate::atlas::Picture;
use crate::timing::{CpuTimes, Stopwatch};

/// Each band is √2 times as far as the last, from a metre out.
pub(super) const BANDS: usize = 26;
// Sizes in pixels, tuned on a software rasteriser.
/// A smaller sprite is drawn whole or not at all, and hides nothing.
const WORTH_CROPPING: f32 = 12.0;
/// A smaller sprite's trunk is too thin to be solid anywhere, so its every pixel is weighed.
const SOLID_FROM: f32 = 160.0;
/// Strips are made of groups of this many rows.
const GROUP: usize = 8;
/// A further instance costs about as much as filling this many pixels.
const INSTANCE_COST: u32 = 256;

#[derive(Clone, Copy, Debug)]
struct Suspect {
    entry: Entry,
    rect: Rect,
}

/// A sprite, or one strip of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) index: u32,
    pub(super) crop: Crop,
}

#[derive(Debug, Default)]
pub(super) struct Hider {
    bands: [Vec<Suspect>; BANDS],
    cover: Cover,
    /// What shows, near to far.
    pub(super) pieces: Vec<Piece>,
}

impl Hider {
    /// Finds the pieces, and gives the number of sprites that they are of.
    pub(super) fn run(
        &mut self,
        batch: &Batch,
        watch: &mut Stopwatch,
        times: &mut CpuTimes,
    ) -> usize {
        self.cover.reset(batch.lens);
        self.gather(batch);
        times.cull += watch.lap();

        self.pieces.clear();
        let mut shown = 0;
        for band in &mut self.bands {
            let all = band.iter().map(|suspect| suspect.rect).reduce(Rect::union);
            if all.is_none_or(|all| !self.cover.any_open(all)) {
                continue;
            }
            band.retain(|suspect| self.cover.any_open(suspect.rect));
            times.hide += watch.lap();
            radsort::sort_by_key(band, |suspect| suspect.entry.key);
            times.sort += watch.lap();
            for suspect in band.iter().rev() {
                let before = self.pieces.len();
                lay(suspect, batch, &mut self.cover, &mut self.pieces);
                shown += usize::from(self.pieces.len() > before);
            }
        }
        times.hide += watch.lap();
        shown
    }

    fn gather(&mut self, batch: &Batch) {
        self.bands.iter_mut().for_each(Vec::clear);
        let everywhere = self.cover.rect(Vec2::ZERO, Vec2::MAX);
        batch.each_in_view(|entry, seen| {
            let rect = seen.footprint.map_or(everywhere, |footprint| {
                self.cover.rect(footprint.top_left - MARGIN, footprint.bottom_right + MARGIN)
            });
            let band = (seen.distance as u32).max(1).ilog2() as usize;
            self.bands[band.min(BANDS - 1)].push(Suspect { entry, rect });
        });
    }
}

/// Adds the pieces of a sprite that show, and covers what it hides.
fn lay(suspect: &Suspect, batch: &Batch, cover: &mut Cover, pieces: &mut Vec<Piece>) {
    let (index, rect) = (suspect.entry.index, suspect.rect);
    if !cover.any_open(rect) {
        return;
    }
    let Some(layer) = Layer::new(suspect, batch) else {
        return pieces.push(Piece { index, crop: Crop::WHOLE });
    };
    let mut strip: Option<Rect> = None;
    let mut add = |strip| pieces.push(Piece { index, crop: layer.crop(strip) });
    for top in rect.rows().step_by(GROUP) {
        let rows = top..rect.rows().end.min(top + GROUP);
        let Some(group) = rows.filter_map(|y| layer.lay_row(y, cover)).reduce(Rect::union) else {
            continue;
        };
        strip = Some(match strip {
            Some(strip)
                if strip.union(group).area() > strip.area() + group.area() + INSTANCE_COST =>
            {
                add(strip);
                group
            }
            Some(strip) => strip.union(group),
            None => group,
        });
    }
    strip.map(add);
}

/// A billboard that is worth cropping.
struct Layer<'a> {
    picture: &'a Picture,
    footprint: Footprint,
    rect: Rect,
    mirrored: bool,
}

impl<'a> Layer<'a> {
    /// A sprite that is fading hides nothing, and the joins of its strips would show.
    fn new(suspect: &Suspect, batch: &Batch<'a>) -> Option<Self> {
        if f32::from(suspect.rect.bottom - suspect.rect.top) < WORTH_CROPPING {
            return None;
        }
        let (sprite, picture) = batch.get(suspect.entry.index)?;
        let footprint = in_view(sprite, picture, batch.lens)?.footprint?;
        let mirrored = sprite.facing == Facing::Left;
        (sprite.tint[3] == u8::MAX).then_some(Self {
            picture,
            footprint,
            rect: suspect.rect,
            mirrored,
        })
    }

    /// Covers one row, and gives the part of it where the sprite shows.
    #[inline]
    fn lay_row(&self, y: usize, cover: &mut Cover) -> Option<Rect> {
        let Footprint { top_left, bottom_right, pixels } = self.footprint;
        let mask = self.picture.mask(pixels);
        let (texel, per_pixel) = (pixels / mask.texels_per_size, mask.texels_per_size / pixels);
        let (edge, way) = if self.mirrored { (bottom_right.x, -1.0) } else { (top_left.x, 1.0) };
        let in_pixels = |span: &Range<f32>| {
            let (a, b) = (edge + way * texel * span.start, edge + way * texel * span.end);
            if self.mirrored { (b, a) } else { (a, b) }
        };

        let row = mask.row((y as f32 + 0.5 - top_left.y) * per_pixel);
        let (left, right) = in_pixels(&row.outer);
        let touched = (left as usize).max(self.rect.left.into())
            ..(right as usize + 1).min(self.rect.right.into());
        let open = cover.open_within(y, touched).filter(|_| !row.outer.is_empty())?;
        for (left, right) in row.solid.iter().map(in_pixels) {
            cover.close(y, ((left + 1.0) as usize).max(open.start)..(right as usize).min(open.end));
        }
        if pixels < SOLID_FROM {
            cover.dim(y, open.clone(), |x| row.alpha((x as f32 + 0.5 - edge) * way * per_pixel));
        }
        let (left, right, top) = (open.start as u16, open.end as u16, y as u16);
        Some(Rect { left, top, right, bottom: top + 1 })
    }

    fn crop(&self, strip: Rect) -> Crop {
        let origin = self.footprint.top_left - MARGIN;
        let size = self.footprint.bottom_right + MARGIN - origin;
        let share = |x: u16, y: u16| (Vec2::new(x.into(), y.into()) - origin) / size;
        Crop::new(share(strip.left, strip.top), share(strip.right, strip.bottom), self.mirrored)
    }
}
