//! One ride, tick by tick: from the saddle or as a passenger, paused, wound or started over.

use safari_sim::{Events, Frame, History, Ride, View};

use super::input::Intent;
use crate::settings::Action;

/// The steps that a passenger winds in a tick while playing. Paused, they wind one.
const WINDING: u32 = 4;
const REWINDING: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Seat {
    Passenger,
    Saddle,
}

#[derive(Debug)]
pub(super) struct Session {
    history: History,
    /// What the last tick began with. The picture moves from that to the present.
    before: Ride,
    pub(super) seat: Seat,
    playing: bool,
}

impl Session {
    pub(super) fn new(history: History, seat: Seat) -> Self {
        Self { before: history.ride().clone(), history, seat, playing: true }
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

    /// The change of speed in the last tick.
    pub(super) fn acceleration(&self) -> f64 {
        self.ride().rider().bike.speed - self.before.rider().bike.speed
    }

    /// The frame a `share` of the way through the present tick.
    pub(super) fn frame(&self, share: f64, view: &View, frame: &mut Frame) {
        self.before.frame_toward(self.ride(), share, view, frame);
    }

    pub(super) fn tick(&mut self, intent: &Intent) -> Events {
        self.before.clone_from(self.history.ride());
        if intent.pressed.contains(&Action::Restart) {
            self.playing = true;
            self.start_over();
            return Events::default();
        }
        self.playing ^= intent.pressed.contains(&Action::Pause);
        if intent.pressed.contains(&Action::TakeOver) {
            self.seat = if self.seat == Seat::Saddle { Seat::Passenger } else { Seat::Saddle };
        }
        match self.seat {
            _ if intent.held.contains(&Action::Rewind) => self.history.rewind(REWINDING),
            Seat::Saddle if self.playing => {
                return self.history.step(intent.hands.controls(self.ride()));
            }
            Seat::Saddle => {}
            Seat::Passenger => self.be_driven(intent),
        }
        Events::default()
    }

    pub(super) fn start_over(&mut self) {
        self.history.rewind(u32::MAX);
        self.before.clone_from(self.history.ride());
    }

    pub(super) fn resume(&mut self) {
        self.playing = true;
    }

    fn be_driven(&mut self, intent: &Intent) {
        let steps = if self.playing { WINDING } else { 1 };
        if intent.held.contains(&Action::Right) {
            (0..steps).all(|_| self.tour_on());
        } else if intent.held.contains(&Action::Left) {
            self.history.rewind(steps);
        } else if self.playing {
            self.tour_on();
        }
        if intent.pressed.contains(&Action::Skip) {
            let segment = |session: &Self| session.ride().rider().bike.place.segment;
            let leaving = segment(self);
            while self.tour_on() && segment(self) == leaving && !self.ride().is_stranded() {}
            self.before.clone_from(self.history.ride());
        }
    }

    /// False if the ride was at its end, and has started over instead.
    fn tour_on(&mut self) -> bool {
        let finished = self.ride().is_finished();
        if finished {
            self.start_over();
        } else {
            self.history.step(self.ride().autopilot());
        }
        !finished
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::{Route, Step};

    use super::*;

    fn session(start: u32) -> Session {
        Session::new(crate::tour::ride_to(Route::classic(), Step(start)).unwrap(), Seat::Passenger)
    }

    /// A tick is the letters of its keys, with `_` for the space bar, T for Tab and B for Backspace.
    fn tick(session: &mut Session, keys: &str) -> u32 {
        use Action::{Left, Pause, Restart, Rewind, Right, Skip, TakeOver};
        let actions = "R_><JTB".chars().zip([Restart, Pause, Right, Left, Skip, TakeOver, Rewind]);
        let held: std::collections::BTreeSet<_> =
            actions.filter(|&(key, _)| keys.contains(key)).map(|(_, action)| action).collect();
        session.tick(&Intent { pressed: held.clone(), held, ..Intent::default() });
        session.ride().clock().0
    }

    /// The step after each tick.
    fn steps(start: u32, ticks: &[&str]) -> Vec<u32> {
        let mut session = session(start);
        ticks.iter().map(|keys| tick(&mut session, keys)).collect()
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

    #[test]
    fn in_the_saddle_space_r_and_backspace_work_and_the_passengers_keys_do_not() {
        assert_eq!(
            steps(100, &["T", ">", "<", "J", "B", "B", "", "_", "", "B", "R", "J"]),
            [101, 102, 103, 104, 102, 100, 101, 101, 101, 99, 0, 1]
        );
    }

    #[test]
    fn taking_over_and_handing_back_in_a_corner_gives_no_jolt() {
        let mut session = session(322);
        for keys in ["T", "", "", "T", "", "T", "T", ""] {
            let before = session.ride().rider().bike;
            tick(&mut session, keys);
            let after = session.ride().rider().bike;
            assert!(
                (after.lean - before.lean).abs() < 0.045
                    && (after.speed - before.speed).abs() < 0.07
            );
        }
    }
}
