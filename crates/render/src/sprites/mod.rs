//! From a frame's sprites to the instance buffer: cull, sort, and pack.

mod cover;
mod footprint;
mod hiding;
mod instance;

use safari_sim::Sprite;

pub(crate) use instance::{Instance, MOST_SLOTS};

use crate::atlas::{Catalogue, Picture};
use crate::lens::Lens;
use crate::timing::{CpuTimes, Stopwatch};
use footprint::{InView, in_view};
use hiding::Hider;
use instance::Crop;

/// A sprite in view.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Smaller is further.
    key: u32,
    index: u32,
}

/// One frame's sprites, their pictures, and how they are seen.
pub(crate) struct Batch<'a> {
    pub(crate) sprites: &'a [Sprite],
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) lens: &'a Lens,
}

impl<'a> Batch<'a> {
    fn get(&self, index: u32) -> Option<(&'a Sprite, &'a Picture)> {
        let sprite = &self.sprites[index as usize];
        Some((sprite, self.catalogue.get(sprite.kind, sprite.pose)?))
    }

    #[inline(always)]
    fn each_in_view(&self, mut visit: impl FnMut(Entry, InView)) {
        for (sprite, index) in self.sprites.iter().zip(0..) {
            if let Some(picture) = self.catalogue.get(sprite.kind, sprite.pose)
                && let Some(seen) = in_view(sprite, picture, self.lens)
            {
                visit(Entry { key: !seen.distance.to_bits(), index }, seen);
            }
        }
    }

    fn pack(&self, pieces: impl Iterator<Item = (u32, Crop)>, instances: &mut Vec<Instance>) {
        instances.clear();
        instances.extend(pieces.filter_map(|(index, crop)| {
            self.get(index).map(|(sprite, picture)| Instance::new(sprite, picture, self.lens, crop))
        }));
    }
}

/// Keeps its buffers from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    entries: Vec<Entry>,
    hider: Hider,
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
        let shown = if cull_hidden {
            let shown = self.hider.run(batch, &mut watch, times);
            batch.pack(
                self.hider.pieces.iter().rev().map(|piece| (piece.index, piece.crop)),
                instances,
            );
            shown
        } else {
            self.entries.clear();
            batch.each_in_view(|entry, _| self.entries.push(entry));
            times.cull += watch.lap();
            radsort::sort_by_key(&mut self.entries, |entry| entry.key);
            times.sort += watch.lap();
            batch.pack(self.entries.iter().map(|entry| (entry.index, Crop::WHOLE)), instances);
            instances.len()
        };
        times.pack += watch.lap();
        shown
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
        let catalogue = Atlas::new(&Art::built_in(), 60).catalogue;
        let mut frame = Frame::default();
        Ride::new(Route::classic()).frame(&View::default(), &mut frame);
        let lens = Lens::new(&frame.camera, Vec2::new(960.0, 600.0));
        let batch = Batch { sprites: &frame.sprites, catalogue: &catalogue, lens: &lens };
        // With hidden sprites culled, each band of distance has a sort of its own.
        for (cull_hidden, sorts) in [(false, 1), (true, hiding::BANDS as u64)] {
            let (mut sorter, mut instances) = (Sorter::default(), vec![]);
            let mut run =
                || _ = sorter.run(&batch, cull_hidden, &mut instances, &mut CpuTimes::default());
            run();
            let allocated = allocation_counter::measure(run);
            assert!(allocated.count_total <= sorts && allocated.count_max == 1);
        }
    }
}
