//! From a frame's sprites to the instance buffer: cull, sort, and pack.

mod coverage;
mod footprint;
mod instance;
mod occlusion;
mod sort_key;

use safari_sim::{Facing, Projection, Sprite};

pub(crate) use footprint::SMALLEST;
pub(crate) use instance::{Instance, MAX_SLOTS};

use crate::atlas::{Picture, PoseTable};
use crate::timing::{CpuTimes, Stopwatch};
use footprint::{InView, in_view};
use occlusion::OcclusionCuller;
use sort_key::{BANDS, Entry};

/// One frame's sprites, their pictures, and how they are seen.
pub(crate) struct Batch<'a> {
    pub(crate) sprites: &'a [Sprite],
    pub(crate) pose_table: &'a PoseTable,
    pub(crate) projection: &'a Projection,
}

impl Batch<'_> {
    /// The number of the picture of each billboard or card in view, and its size in pixels.
    pub(crate) fn each_size(&self, mut visit: impl FnMut(usize, f32)) {
        self.each_in_view(|_, sprite, _, _| {
            if !matches!(sprite.facing, Facing::Rod(_))
                && let Some(number) = self.pose_table.number(sprite.kind, sprite.pose)
            {
                visit(number, self.projection.pixels(sprite.size, sprite.place));
            }
        });
    }

    #[inline(always)]
    fn each_in_view(&self, mut visit: impl FnMut(u32, &Sprite, &Picture, InView)) {
        for (sprite, index) in self.sprites.iter().zip(0..) {
            if let Some(picture) = self.pose_table.get(sprite.kind, sprite.pose)
                && let Some(seen) = in_view(sprite, picture, self.projection)
            {
                visit(index, sprite, picture, seen);
            }
        }
    }
}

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
        batch: &Batch,
        cull_hidden: bool,
        instances: &mut Vec<Instance>,
        times: &mut CpuTimes,
    ) -> usize {
        let mut watch = Stopwatch::start();
        instances.clear();
        if cull_hidden {
            let shown = self.culler.run(batch, instances, &mut watch, times);
            instances.reverse();
            times.pack += watch.lap();
            return shown;
        }
        self.bands.resize_with(BANDS, Vec::new);
        self.unsorted.clear();
        batch.each_in_view(|_, sprite, picture, seen| {
            let (band, entry) = Entry::banded(seen.distance, self.unsorted.len() as u32);
            self.bands[band].push(entry);
            self.unsorted.push(Instance::new(sprite, picture, &seen, batch.projection));
        });
        times.cull += watch.lap();
        for band in self.bands.iter_mut().rev() {
            radsort::sort_by_key(band, |entry| entry.key);
            times.sort += watch.lap();
            instances.extend(band.drain(..).map(|entry| self.unsorted[entry.index as usize]));
            times.pack += watch.lap();
        }
        instances.len()
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use safari_sim::{Frame, Ride, Route, View};

    use super::*;
    use crate::{Art, Atlas};

    #[test]
    fn a_steady_frame_allocates_only_the_sorts_scratch() {
        let pose_table = Atlas::new(&Art::built_in(), 60).pose_table;
        let mut frame = Frame::default();
        Ride::new(Route::classic()).frame(&View::default(), &mut frame);
        let projection = Projection::new(&frame.camera, Vec2::new(960.0, 600.0));
        let batch =
            Batch { sprites: &frame.sprites, pose_table: &pose_table, projection: &projection };
        for cull_hidden in [false, true] {
            let (mut sorter, mut instances) = (Sorter::default(), vec![]);
            let mut run =
                || _ = sorter.run(&batch, cull_hidden, &mut instances, &mut CpuTimes::default());
            run();
            let allocated = allocation_counter::measure(run);
            // Each band from a metre to the limit of sight has a sort of its own.
            assert!(allocated.count_total <= 26 && allocated.count_max == 1);
        }
    }
}
