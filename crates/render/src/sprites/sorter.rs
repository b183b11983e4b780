//! The CPU's cull and sort, which the GPU's is tested against.

use std::ops::ControlFlow;

use safari_sim::Sprite;

use super::footprint::in_view;
use super::occlusion::OcclusionCuller;
use super::sort_key::{BANDS, Entry};
use super::{Instance, Sprites};
use crate::atlas::triangle::SMALL;
use crate::timing::{CpuTimes, Stopwatch};

/// Hidden sprites are looked for once the boxes of those in view add up to the picture's area. A small one hides
/// almost nothing, and any other counts as this many times its box.
const WEIGHT_OF_A_LARGE_ONE: f32 = 20.0;

/// Keeps its buffers from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    bands: Vec<Vec<Entry>>,
    /// Instances in the order of the frame. Making them there reads the sprites only once.
    unsorted: Vec<Instance>,
    culler: OcclusionCuller,
}

impl Sorter {
    /// Replaces `instances` with what is to be drawn, far to near, and gives the count of sprites.
    pub(crate) fn run(
        &mut self,
        sprites: &Sprites,
        cull_hidden: bool,
        instances: &mut Vec<Instance>,
        times: &mut CpuTimes,
    ) -> usize {
        let mut watch = Stopwatch::start();
        instances.clear();
        let area = if cull_hidden {
            4.0 * sprites.projection.half_size.element_product()
        } else {
            f32::INFINITY
        };
        if self.gather(sprites, area).is_break() {
            let shown = self.culler.run(sprites, instances, &mut watch, times);
            instances.reverse();
            times.pack += watch.lap();
            return shown;
        }
        times.cull += watch.lap();
        for band in self.bands.iter_mut().rev() {
            radsort::sort_by_key(band, |entry| entry.key);
            times.sort += watch.lap();
            instances.extend(band.iter().map(|entry| self.unsorted[entry.index as usize]));
            times.pack += watch.lap();
        }
        instances.len()
    }

    /// Makes an instance of each sprite in view, or gives up once they weigh more than `area`.
    fn gather(&mut self, sprites: &Sprites, mut area: f32) -> ControlFlow<()> {
        self.bands.resize_with(BANDS, Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        self.unsorted.clear();
        for batch in &sprites.frame.batches {
            for sprite in batch.sprites() {
                self.add(&sprite, sprites, &mut area)?;
            }
        }
        sprites.frame.sprites.iter().try_for_each(|sprite| self.add(sprite, sprites, &mut area))
    }

    #[inline(always)]
    fn add(&mut self, sprite: &Sprite, sprites: &Sprites, area: &mut f32) -> ControlFlow<()> {
        if let Some(picture) = sprites.pose_table.of(sprite)
            && let Some(seen) = in_view(sprite, picture, sprites.projection)
        {
            let (band, entry) = Entry::banded(seen.distance, self.unsorted.len() as u32);
            self.bands[band].push(entry);
            self.unsorted.push(Instance::new(sprite, picture, &seen, sprites.projection));
            if let Some(footprint) = seen.footprint {
                let weight = if footprint.pixels < SMALL { 1.0 } else { WEIGHT_OF_A_LARGE_ONE };
                *area -= weight * (footprint.bottom_right - footprint.top_left).element_product();
            }
        }
        if *area < 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use safari_sim::{Frame, Projection, Ride, Route, View};

    use super::*;
    use crate::atlas::{AtlasCache, Demand};
    use crate::{Art, Atlas, Sharpen};

    #[test]
    fn a_steady_frame_allocates_only_the_sorts_scratch() {
        let mut cache = AtlasCache::new(&Atlas::new(&Art::built_in(), 60), 8192);
        cache
            .load(&Demand(vec![Some(0.0); cache.pose_table.pictures.len()]), Sharpen::Never)
            .unwrap();
        let mut frame = Frame::default();
        Ride::new(Route::classic()).frame(&View::default(), &mut frame);
        let projection = &Projection::new(&frame.camera, Vec2::new(960.0, 600.0));
        let sprites =
            Sprites { frame: &frame, indexes: &[], pose_table: &cache.pose_table, projection };
        for cull_hidden in [false, true] {
            let (mut sorter, mut instances) = (Sorter::default(), vec![]);
            let mut run =
                || _ = sorter.run(&sprites, cull_hidden, &mut instances, &mut CpuTimes::default());
            run();
            let allocated = allocation_counter::measure(run);
            // Each band from a metre to the limit of sight has a sort of its own.
            assert!(allocated.count_total <= 26 && allocated.count_max == 1);
        }
    }
}
