//! Occlusion culling of sprites, on the CPU.
//!
//! Sprites are walked near to far against a [`CoverageBuffer`]. Each is cropped to strips round the pixels
//! where it still shows, and then closes the pixels where it is solid. They are taken in bands of
//! distance, and a band's hidden ones are dropped before it is sorted. A batch's are dropped a cluster at a
//! time, so a deep wood costs little more than what shows of it. A depth pre-pass on the GPU would still pay for
//! each vertex.

use glam::Vec2;
use safari_sim::{Batch, Sprite};

use super::Sprites;
use super::coverage::{CoverageBuffer, Rect};
use super::footprint::{Footprint, MARGIN, distance, in_view};
use super::instance::Instance;
use super::sort_key::{BANDS, Entry};
use super::strips::Layer;
use crate::atlas::{Picture, triangle};
use crate::timing::{CpuTimes, Stopwatch};

// Tuned on a software rasteriser.
/// A far sprite is too thin to be solid anywhere, so its alpha is accumulated per pixel. Under roll
/// that errs along its edges, so it is done only up to this share of the picture's height.
const SOLID_FROM: f32 = 0.18;
/// Per-pixel alpha is accumulated only above this overdraw, as it takes many sprites to hide one.
const MIN_OVERDRAW: u64 = 16;
/// The smallest sprite whose alpha is accumulated, in pixels.
const ACCUMULATED_FROM: f32 = 6.0;

/// A smaller batch is quicker to read straight through than by its clusters.
const CLUSTERED_FROM: usize = 20_000;

#[derive(Clone, Copy, Debug)]
struct Candidate {
    entry: Entry,
    rect: Rect,
}

/// A cluster of a batch, whose sprites have yet to be looked at.
#[derive(Clone, Copy, Debug)]
struct Cluster {
    batch: u32,
    number: u32,
    rect: Rect,
}

/// The sprites within one range of distances, and the clusters that begin in it.
#[derive(Debug, Default)]
struct Band {
    candidates: Vec<Candidate>,
    clusters: Vec<Cluster>,
    /// The box round its billboards, and the sum of their areas.
    bounds: Option<Rect>,
    area: u64,
}

#[derive(Debug, Default)]
pub(super) struct OcclusionCuller {
    bands: Vec<Band>,
    /// A band's sprites, near to far. Fetching them in a loop of their own overlaps the cache misses.
    queue: Vec<(Sprite, Rect)>,
    coverage: CoverageBuffer,
}

impl OcclusionCuller {
    /// Adds the instances that show, near to far, and gives the number of sprites that they are of.
    pub(super) fn run(
        &mut self,
        sprites: &Sprites,
        instances: &mut Vec<Instance>,
        watch: &mut Stopwatch,
        times: &mut CpuTimes,
    ) -> usize {
        self.coverage.reset(sprites.projection);
        self.gather(sprites);
        times.cull += watch.lap();

        let mut shown = 0;
        let accumulates = self.bands.iter().any(Band::has_deep_overdraw);
        for band in 0..BANDS {
            self.open_clusters(band, sprites);
            let candidates = &mut self.bands[band].candidates;
            candidates.retain(|candidate| self.coverage.any_open(candidate.rect));
            times.hide += watch.lap();
            radsort::sort_by_key(candidates, |candidate| candidate.entry.key);
            // Clusters give their sprites in another order than the frame's.
            for tied in candidates.chunk_by_mut(|a, b| a.entry.key == b.entry.key) {
                tied.sort_unstable_by_key(|candidate| candidate.entry.index);
            }
            times.sort += watch.lap();
            let fetch = |&Candidate { entry, rect }| Some((sprites.get(entry.index)?, rect));
            self.queue.clear();
            self.queue.extend(candidates.iter().rev().filter_map(fetch));
            for (sprite, rect) in &self.queue {
                let before = instances.len();
                add_visible_strips(
                    sprite,
                    *rect,
                    sprites,
                    accumulates,
                    &mut self.coverage,
                    instances,
                );
                shown += usize::from(instances.len() > before);
            }
        }
        times.hide += watch.lap();
        shown
    }

    fn gather(&mut self, sprites: &Sprites) {
        self.bands.resize_with(BANDS, Band::default);
        for band in &mut self.bands {
            band.candidates.clear();
            (band.bounds, band.area) = (None, 0);
        }
        for (sprite, number) in sprites.frame.sprites.iter().zip(sprites.first_listed()..) {
            self.add(sprite, number, sprites);
        }
        let is_large = |batch: &Batch| batch.stored.sprites.len() >= CLUSTERED_FROM;
        for (batch, first, _) in sprites.batches().filter(|(batch, ..)| !is_large(batch)) {
            for index in 0..batch.stored.sprites.len() {
                batch
                    .sprite(index)
                    .inspect(|sprite| self.add(sprite, first + index as u32, sprites));
            }
        }
        let everywhere = self.coverage.everywhere();
        for band in &mut self.bands {
            let rects = band
                .candidates
                .iter()
                .map(|candidate| candidate.rect)
                .filter(|&rect| rect != everywhere);
            (band.bounds, band.area) =
                (rects.clone().reduce(Rect::union), rects.map(|rect| u64::from(rect.area())).sum());
        }
        for ((batch, _, index), batch_number) in
            sprites.batches().zip(0..).filter(|((batch, ..), _)| is_large(batch))
        {
            let extent = index.extent(sprites.pose_table);
            for ((bounds, members), number) in index.clusters(batch).zip(0..) {
                let distance = bounds.distance(batch.offset, sprites.projection).max(0.0);
                let band = &mut self.bands[Entry::banded(distance * distance, 0).0];
                let rect = if bounds.is_upright && batch.ring.is_none() {
                    let Some(([top_left, bottom_right], scale)) =
                        bounds.in_picture(batch.offset, extent, sprites.projection)
                    else {
                        continue;
                    };
                    let rect =
                        self.coverage.rect(top_left - 2.0 * MARGIN, bottom_right + 2.0 * MARGIN);
                    let each =
                        ((extent[1] - extent[0]) * bounds.tallest * scale).element_product() as u64;
                    band.bounds = Some(band.bounds.map_or(rect, |all| all.union(rect)));
                    band.area += each.min(rect.area().into()) * members.len() as u64 / 2;
                    rect
                } else {
                    everywhere
                };
                band.clusters.push(Cluster { batch: batch_number, number, rect });
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, sprite: &Sprite, number: u32, sprites: &Sprites) {
        let Some(picture) = sprites.pose_table.of(sprite) else { return };
        let Some(seen) = in_view(sprite, picture, sprites.projection) else { return };
        let rect = seen.footprint.map_or(self.coverage.everywhere(), |footprint| {
            swept(footprint, picture, &self.coverage)
        });
        let (band, entry) = Entry::banded(seen.distance, number);
        self.bands[band].candidates.push(Candidate { entry, rect });
    }

    /// Adds the sprites of those of a band's clusters that aren't hidden.
    fn open_clusters(&mut self, band: usize, sprites: &Sprites) {
        while let Some(Cluster { batch, number, rect }) = self.bands[band].clusters.pop() {
            if self.coverage.any_open(rect) {
                let (batch, (first, index)) =
                    (&sprites.frame.batches[batch as usize], &sprites.indexes[batch as usize]);
                let extent =
                    (rect != self.coverage.everywhere()).then(|| index.extent(sprites.pose_table));
                for member in index.members(batch, number as usize) {
                    let number = first + member.index;
                    // Most turn out to be hidden, so a billboard isn't fetched yet.
                    if let Some(extent) = extent {
                        let [top_left, bottom_right] =
                            member.in_picture(batch.offset, extent, sprites.projection);
                        let (band, entry) = Entry::banded(
                            distance(member.place + batch.offset, sprites.projection),
                            number,
                        );
                        self.bands[band].candidates.push(Candidate {
                            entry,
                            rect: self.coverage.rect(top_left - MARGIN, bottom_right + MARGIN),
                        });
                    } else if let Some(sprite) = batch.sprite(member.index as usize) {
                        self.add(&sprite, number, sprites);
                    }
                }
            }
        }
    }
}

impl Band {
    fn has_deep_overdraw(&self) -> bool {
        self.bounds.is_some_and(|all| self.area > MIN_OVERDRAW * u64::from(all.area()))
    }
}

/// The pixels that a billboard may touch, however the wind bends it.
#[inline(always)]
fn swept(footprint: Footprint, picture: &Picture, coverage: &CoverageBuffer) -> Rect {
    let margin = Vec2::new(MARGIN + picture.material.sway_share() * footprint.pixels, MARGIN);
    coverage.rect(footprint.top_left - margin, footprint.bottom_right + margin)
}

/// Adds the strips of a sprite that show, and covers what it hides.
fn add_visible_strips(
    sprite: &Sprite,
    rect: Rect,
    sprites: &Sprites,
    accumulates: bool,
    coverage: &mut CoverageBuffer,
    instances: &mut Vec<Instance>,
) {
    if !coverage.any_open(rect) {
        return;
    }
    let Some(picture) = sprites.pose_table.of(sprite) else { return };
    let Some(seen) = in_view(sprite, picture, sprites.projection) else { return };
    let whole = Instance::new(sprite, picture, &seen, sprites.projection);
    let footprint = match seen.footprint {
        // A small sprite is drawn whole, and occludes nothing.
        Some(small)
            if small.pixels < if accumulates { ACCUMULATED_FROM } else { triangle::SMALL } =>
        {
            return instances.push(whole);
        }
        // So is one that is fading, as the joins of its strips would show.
        Some(footprint) if sprite.tint[3] == u8::MAX => footprint,
        _ => return instances.push(whole),
    };

    let accumulates =
        accumulates && footprint.pixels < SOLID_FROM * 2.0 * sprites.projection.half_size.y;
    Layer::new(footprint, picture, swept(footprint, picture, coverage), accumulates)
        .add_strips(whole, coverage, instances);
}
