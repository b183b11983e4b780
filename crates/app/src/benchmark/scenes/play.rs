//! An unbroken ride. Each frame steps the sim and streams the land as the game's does at 60 frames a second.

use anyhow::{Result, ensure};
use safari_sim::{Frame, Ride, View};

use super::ride::JOURNEY_STEPS;
use crate::playback::Playback;
use crate::storage::routes::{self, RouteId};

const FRAMES_PER_STEP: u32 = 2;

pub(super) struct Unbroken {
    playback: Playback,
    /// The step that it begins on.
    first: u32,
    /// The states before and after the latest frame.
    rides: [Ride; 2],
    frame: Frame,
    view: View,
}

impl Unbroken {
    pub(super) fn new(playback: Playback, view: View) -> Self {
        Self {
            first: playback.start().clock().0,
            rides: [playback.start(), playback.start()],
            playback,
            frame: Frame::default(),
            view,
        }
    }

    /// To go back, it starts afresh.
    pub(super) fn frame(&mut self, number: u32) -> &mut Frame {
        let step = self.first + number / FRAMES_PER_STEP;
        if step < self.rides[0].clock().0 {
            *self = Self::new(self.playback.clone(), self.view);
        }
        let [before, after] = &mut self.rides;
        for _ in after.clock().0..=step {
            before.clone_from(after);
            // `play_frames` has ridden this far with no error.
            _ = self.playback.step(after);
        }
        let share = f64::from(number % FRAMES_PER_STEP) / f64::from(FRAMES_PER_STEP);
        before.frame_toward(after, share, &self.view, &mut self.frame);
        &mut self.frame
    }
}

/// The frames of a whole ride, up to a journey's first day.
pub(crate) fn play_frames(playback: &Playback) -> Result<u32> {
    let (mut ride, mut steps) = (playback.start(), 0);
    while (steps as usize) < JOURNEY_STEPS && playback.step(&mut ride)? {
        steps += 1;
    }
    ensure!(steps > 0, "the recording has no steps");
    Ok(FRAMES_PER_STEP * steps)
}

/// What a result calls a tour or a recording. Two have one name only if they are the same work.
pub(crate) fn road_name(playback: &Playback) -> String {
    match playback {
        Playback::Tour(route) => RouteId::of(route).to_string() + &routes::sky_flags(route),
        // A recording's file ends with its checksum.
        Playback::Recorded(recording) => {
            format!(
                "recording {:016x}",
                recording.to_bytes().last_chunk().copied().map_or(0, u64::from_le_bytes)
            )
        }
    }
}
