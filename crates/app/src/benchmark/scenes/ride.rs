//! The ride's frames: short clips, from all along the tour.
//!
//! Isolated frames would each have to generate a whole view of plants, which never happens in a
//! real ride. So each clip has its own `Frame`, whose plant cache is filled before the timing.

use anyhow::Result;
use safari_sim::{Frame, Ride, Route, View};

use crate::benchmark::plan::Case;
use crate::playback;

const MAX_CLIPS: u32 = 40;
/// The length of a clip. It loops if more frames are needed.
const CLIP_STEPS: usize = 15;

/// Of a journey, which lasts for hours, only the first day is used.
const JOURNEY_STEPS: usize = 43_200;

pub(super) struct Clips {
    clips: Vec<(Vec<Ride>, Frame)>,
    frames: u32,
    view: View,
}

impl Clips {
    pub(super) fn new(case: &Case, route: &Route, batches: bool) -> Result<Self> {
        let tour = || {
            Ride::new(route.clone()).tour().take(if route.is_journey() {
                JOURNEY_STEPS
            } else {
                usize::MAX
            })
        };
        let steps = tour().try_fold(0, |steps, ride| playback::check(&ride).map(|()| steps + 1))?;
        let mut view = View::new(case.size.width, case.size.height).with_quality(case.quality);
        view.batches = batches;
        let (mut tour, count) = (tour().peekable(), case.frames.min(MAX_CLIPS) as usize);
        // Each begins in the middle of an equal share of the tour.
        let clips = (0..count).filter_map(|number| {
            let step = (2 * number + 1) * steps / (2 * count);
            while tour.next_if(|ride| (ride.clock().0 as usize) < step).is_some() {}
            let (first, mut frame) = (tour.peek()?.clone(), Frame::default());
            first.frame(&view, &mut frame);
            Some((first.tour().take(CLIP_STEPS).collect(), frame))
        });
        Ok(Self { clips: clips.collect(), frames: case.frames, view })
    }

    /// Any other frame repeats one of these.
    pub(super) fn distinct_frames(&self) -> Vec<u32> {
        let start = |clip: usize| (clip * self.frames as usize).div_ceil(self.clips.len()) as u32;
        (0..self.clips.len())
            .flat_map(|clip| (start(clip)..start(clip + 1)).take(CLIP_STEPS))
            .collect()
    }

    pub(super) fn frame(&mut self, number: u32) -> &mut Frame {
        let (scaled, count) = (number as usize * self.clips.len(), self.clips.len());
        let (clip, offset) = (scaled / self.frames as usize, scaled % self.frames as usize / count);
        let (rides, frame) = &mut self.clips[clip];
        rides[offset % rides.len()].frame(&self.view, frame);
        frame
    }
}
