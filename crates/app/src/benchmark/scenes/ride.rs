//! Short clips, from all along a tour.
//!
//! Isolated frames would each have to generate a whole view of plants, which never happens in a
//! real ride. So each clip has its own `Frame`, whose plant cache is filled before the timing.

use std::ops::Range;

use anyhow::Result;
use safari_sim::{Frame, Landscape, Ride, Route, TimeOfDay, View, Weather};

use crate::playback;

const MAX_CLIPS: u32 = 40;
/// The length of a clip. It loops if more frames are needed.
const CLIP_STEPS: usize = 15;

/// Of a journey, which lasts for hours, only the first day is used.
pub(super) const JOURNEY_STEPS: usize = 43_200;

/// The terrain scene's road, and how far off it has sprites.
const TERRAIN_SEED: u64 = 3;
const TERRAIN_SPRITES: f32 = 120.0;

/// The migration's road, and the steps in which the rider watches it cross.
const MIGRATION: &str = "journey = true\nlandscape = 'savanna'\ntime = '16:00'\nweather = 'clear'\n[[segment]]\nlength = 200\n[[segment]]\nlength = 400\nmigration = true";
const CROSSING: Range<usize> = 800..1300;

pub(super) struct Clips {
    clips: Vec<(Vec<Ride>, Frame)>,
    frames: u32,
    view: View,
    /// If it is set, sprites beyond this are left out.
    sprite_reach: Option<f32>,
}

impl Clips {
    pub(super) fn of_a_tour(route: &Route, frames: u32, view: View) -> Result<Self> {
        let most = if route.is_journey() { JOURNEY_STEPS } else { usize::MAX };
        let mut tour = Ride::new(route.clone()).tour().take(most);
        let steps = tour.try_fold(0, |steps, ride| playback::check(&ride).map(|()| steps + 1))?;
        Ok(Self::new(route, 0..steps, frames, view))
    }

    pub(super) fn of_terrain(frames: u32, mut view: View) -> Result<Self> {
        let route = Route::generate(TERRAIN_SEED).with_land(Landscape::Highland, TERRAIN_SEED);
        let route = route.with_time(TimeOfDay::new(12, 30)).with_weather(Weather::Cloudy);
        view.batches = false;
        Ok(Self { sprite_reach: Some(TERRAIN_SPRITES), ..Self::of_a_tour(&route, frames, view)? })
    }

    pub(super) fn of_a_migration(frames: u32, view: View) -> Result<Self> {
        Ok(Self::new(&Route::from_toml(MIGRATION)?, CROSSING, frames, view))
    }

    fn new(route: &Route, steps: Range<usize>, frames: u32, view: View) -> Self {
        let (mut tour, count) =
            (Ride::new(route.clone()).tour().peekable(), frames.min(MAX_CLIPS) as usize);
        // Each begins in the middle of an equal share of the tour.
        let clips = (0..count).filter_map(|number| {
            let step = steps.start + (2 * number + 1) * steps.len() / (2 * count);
            while tour.next_if(|ride| (ride.clock().0 as usize) < step).is_some() {}
            let (first, mut frame) = (tour.peek()?.clone(), Frame::default());
            first.frame(&view, &mut frame);
            Some((first.tour().take(CLIP_STEPS).collect(), frame))
        });
        Self { clips: clips.collect(), frames, view, sprite_reach: None }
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
        if let Some(reach) = self.sprite_reach {
            frame.sprites.retain(|sprite| sprite.place.truncate().length() < reach);
        }
        frame
    }
}
