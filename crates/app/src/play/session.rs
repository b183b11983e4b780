//! One ride, tick by tick: from the saddle or as a passenger, paused, wound or started over.

use safari_sim::{Controls, Frame, Hands, History, Recording, Ride, Sighting, View};

use super::input::Intent;
use super::viewfinder::Viewfinder;
use crate::settings::Action;
use crate::trip::Trip;

/// The steps that a passenger winds in a tick while playing. Paused, they wind one.
const WINDING: u32 = 4;
const REWINDING: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Seat {
    Passenger,
    Saddle,
}

/// What the player has done or met. Winding and replays pass things by, and tell of none.
#[derive(Debug)]
pub(super) enum Tidings {
    Crash,
    Sighting(Sighting),
    Shutter,
    Finish,
    /// The ride has started over, and this is what it was.
    Left(Recording),
}

#[derive(Debug)]
pub(super) struct Session {
    /// What a passenger is taken on.
    trip: Trip,
    /// The tour takes its place once the player has ridden, as a recording can't go on from there.
    has_ridden: bool,
    history: History,
    /// What the last tick began with. The picture moves from that to the present.
    before: Ride,
    seat: Seat,
    playing: bool,
    viewfinder: Viewfinder,
    has_photographed: bool,
    pub(super) tidings: Vec<Tidings>,
}

impl Session {
    pub(super) fn new(trip: Trip, history: History, seat: Seat) -> Self {
        let (before, viewfinder) = (history.ride().clone(), Viewfinder::default());
        Self {
            trip,
            history,
            before,
            seat,
            playing: true,
            viewfinder,
            has_ridden: false,
            has_photographed: false,
            tidings: vec![],
        }
    }

    pub(super) fn ride(&self) -> &Ride {
        self.history.ride()
    }

    pub(super) fn recording(&self) -> Option<Recording> {
        self.history.recording()
    }

    pub(super) fn seat(&self) -> Seat {
        self.seat
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playing
    }

    pub(super) fn has_the_camera_up(&self) -> bool {
        self.viewfinder.is_up()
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

    pub(super) fn tick(&mut self, intent: &Intent) {
        self.before.clone_from(self.history.ride());
        if intent.pressed.contains(&Action::Restart) {
            self.playing = true;
            return self.start_over();
        }
        self.playing ^= intent.pressed.contains(&Action::Pause);
        if intent.pressed.contains(&Action::TakeOver) {
            self.seat = if self.seat == Seat::Saddle { Seat::Passenger } else { Seat::Saddle };
        }
        if self.is_a_replay() {
            self.viewfinder = Viewfinder::default();
        }
        let hands = if self.is_a_replay() {
            Hands::default()
        } else {
            self.viewfinder.hands(intent, self.history.ride())
        };
        match self.seat {
            _ if intent.held.contains(&Action::Rewind) => self.history.rewind(REWINDING),
            Seat::Saddle if self.playing => {
                self.has_ridden = true;
                self.live(hands.controls(self.ride()));
            }
            Seat::Saddle => {}
            Seat::Passenger => self.be_driven(intent, hands),
        }
        if hands.shutter {
            self.has_photographed = true;
            self.tidings.insert(0, Tidings::Shutter);
        }
    }

    fn is_a_replay(&self) -> bool {
        matches!(self.trip, Trip::Recorded(_)) && !self.has_ridden && self.seat == Seat::Passenger
    }

    pub(super) fn start_over(&mut self) {
        self.tidings.extend(self.recording().map(Tidings::Left));
        self.history.rewind(u32::MAX);
        self.before.clone_from(self.history.ride());
        (self.viewfinder, self.has_ridden, self.has_photographed) = Default::default();
    }

    pub(super) fn resume(&mut self, seat: Seat) {
        (self.seat, self.playing) = (seat, true);
    }

    fn be_driven(&mut self, intent: &Intent, hands: Hands) {
        let steps = if self.playing { WINDING } else { 1 };
        let is_touring = !self.is_a_replay() && !self.ride().is_finished();
        if intent.held.contains(&Action::Right) {
            (0..steps).all(|_| self.pass_on());
        } else if intent.held.contains(&Action::Left) {
            self.history.rewind(steps);
        } else if self.playing && is_touring {
            self.live(hands.as_a_passenger(self.ride()));
        } else if self.playing {
            self.pass_on();
        }
        if intent.pressed.contains(&Action::Skip) {
            let segment = |session: &Self| session.ride().rider().bike.place.segment;
            let leaving = segment(self);
            while self.pass_on() && segment(self) == leaving {}
            self.before.clone_from(self.history.ride());
        }
    }

    fn live(&mut self, controls: Controls) {
        let events = self.history.step(controls);
        // A tour that the player took no part in just starts over.
        let has_taken_part = self.has_ridden || self.has_photographed;
        let tidings = [
            events.crash.map(|_| Tidings::Crash),
            events.sighting.map(Tidings::Sighting),
            (events.finish && has_taken_part).then_some(Tidings::Finish),
        ];
        self.tidings.extend(tidings.into_iter().flatten());
    }

    /// False if the trip went no further. From its end, it starts over.
    fn pass_on(&mut self) -> bool {
        let tour = self.has_ridden.then(|| Trip::Tour(self.ride().route().clone()));
        match tour.as_ref().unwrap_or(&self.trip).controls(self.ride()) {
            Ok(Some(controls)) => {
                self.history.step(controls);
                return true;
            }
            Ok(None) => self.start_over(),
            Err(_) => {}
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::{Route, Step};

    use super::*;

    fn session(start: u32) -> Session {
        let trip = Trip::Tour(Route::classic());
        Session::new(trip.clone(), trip.history_to(Step(start)).unwrap(), Seat::Passenger)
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
    fn a_replay_that_was_taken_over_is_a_replay_again_from_the_start() {
        let mut ridden = session(0);
        ["T", "", "", "", ""].iter().for_each(|keys| _ = tick(&mut ridden, keys));
        let trip = Trip::Recorded(ridden.recording().unwrap());
        let mut replay =
            Session::new(trip.clone(), trip.history_to(Step(0)).unwrap(), Seat::Passenger);
        ["", "T", "T", "R", "", "", "", "", ""].iter().for_each(|keys| _ = tick(&mut replay, keys));
        assert_eq!(replay.ride(), ridden.ride());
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
