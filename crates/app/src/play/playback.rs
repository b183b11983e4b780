//! The tour as a film: play, pause, wind either way, skip and start over.

use safari_sim::{Frame, History, Ride, View};

use super::keyboard::Keys;

/// The steps that an arrow winds in a tick while playing. Paused, it winds one.
const WINDING: u32 = 4;

#[derive(Debug)]
pub(super) struct Playback {
    history: History,
    /// What the last tick began with. The picture moves from that to the present.
    before: Ride,
    playing: bool,
}

impl Playback {
    pub(super) fn new(history: History) -> Self {
        Self { before: history.ride().clone(), history, playing: true }
    }

    pub(super) fn ride(&self) -> &Ride {
        self.history.ride()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playing
    }

    /// Whether the picture has stopped changing.
    pub(super) fn is_still(&self) -> bool {
        !self.playing && self.before.clock() == self.ride().clock()
    }

    /// The frame a `share` of the way through the present tick.
    pub(super) fn frame(&self, share: f64, view: &View, frame: &mut Frame) {
        self.before.frame_toward(self.ride(), share, view, frame);
    }

    pub(super) fn tick(&mut self, keys: Keys) {
        self.before.clone_from(self.history.ride());
        if keys.restart {
            self.playing = true;
            return self.start_over();
        }
        self.playing ^= keys.toggle_pause;
        let steps = if self.playing { WINDING } else { 1 };
        if keys.forward {
            self.forward(steps);
        } else if keys.back {
            self.history.rewind(steps);
        } else if self.playing {
            self.forward(1);
        }
        if keys.jump {
            let segment = |playback: &Self| playback.ride().rider().bike.place.segment;
            let leaving = segment(self);
            while self.step() && segment(self) == leaving && !self.ride().is_stranded() {}
            self.before.clone_from(self.history.ride());
        }
    }

    fn forward(&mut self, steps: u32) {
        (0..steps).all(|_| self.step());
    }

    /// False if the ride was at its end, and has started over instead.
    fn step(&mut self) -> bool {
        let finished = self.ride().is_finished();
        if finished {
            self.start_over();
        } else {
            self.history.step(self.ride().autopilot());
        }
        !finished
    }

    fn start_over(&mut self) {
        self.history.rewind(u32::MAX);
        self.before.clone_from(self.history.ride());
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::{Route, Step};

    use super::*;

    /// The step after each tick. A tick is the letters of its keys, with `_` for the space bar.
    fn steps(start: u32, ticks: &[&str]) -> Vec<u32> {
        let mut playback =
            Playback::new(crate::tour::ride_to(Route::classic(), Step(start)).unwrap());
        let tick = |keys: &&str| {
            let [restart, toggle_pause, forward, back, jump] =
                ['R', '_', '>', '<', 'J'].map(|key| keys.contains(key));
            playback.tick(Keys { restart, toggle_pause, forward, back, jump });
            playback.ride().clock().0
        };
        ticks.iter().map(tick).collect()
    }

    #[test]
    fn arrows_wind_four_steps_playing_and_one_paused() {
        assert_eq!(
            steps(10, &["", ">", "<", "<>", "_", "", ">", "<", "_"]),
            [11, 15, 11, 15, 15, 15, 16, 15, 16]
        );
        assert_eq!(steps(3, &["<", "<"]), [0, 0]);
    }

    #[test]
    fn r_starts_over_playing_and_nothing_else_happens_on_its_tick() {
        assert_eq!(steps(500, &["_", "R_>J", "", "<"]), [500, 0, 1, 0]);
    }

    #[test]
    fn j_rides_to_the_next_segment_and_keeps_history() {
        assert_eq!(steps(0, &["J", "_J", "<"]), [317, 636, 635]);
        assert_eq!(steps(6600, &["J"]), [0]);
    }

    #[test]
    fn the_end_starts_over_with_no_history() {
        assert_eq!(steps(6745, &["", "", "<", ""]), [6746, 0, 0, 1]);
    }
}
