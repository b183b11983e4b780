//! One ride in play, tick by tick: riding or as a passenger, pausing, seeking and restarting.

use safari_sim::{Camera, Events, Frame, History, Recording, Ride, Sighting, Step, View, Wish};

use super::input::TickInput;
use super::photo_camera::PhotoCamera;
use super::safari::Safari;
use crate::playback::Playback;
use crate::storage::settings::Action;

/// The steps that a passenger seeks per tick while playing. While paused it is one.
const SEEK_STEPS: u32 = 4;
const REWIND_STEPS: u32 = 2;
/// A safari's waits are rewound faster.
const WAITING_REWIND_STEPS: u32 = 16;
const COUNTDOWN: u32 = 3 * Step::PER_SECOND;
/// Below this speed, a rider who looks straight ahead counts as looking at what is there.
const WATCHING_SPEED: f64 = 0.25;
/// The least share of the picture's height at which an animal can be made out.
const LEGIBLE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Seat {
    Passenger,
    Saddle,
}

/// An event for the game loop to act on. Seeking and replays raise no crashes or sightings.
#[derive(Debug)]
pub(crate) enum SessionEvent {
    Crash,
    Scrape,
    /// A second of the countdown has begun, or with 0 the ride has.
    Count(u32),
    Sighting(Sighting),
    Shutter,
    Finish,
    /// The player pressed restart, and must confirm it as there is progress to lose.
    RestartRequested,
    /// The ride has restarted. This is the recording of the previous one.
    StartedOver(Recording),
}

#[derive(Debug)]
pub(crate) struct Session {
    /// The tour or recording that steers while the player is a passenger.
    playback: Playback,
    /// Once the player has steered, the autopilot replaces `playback`, as a recording no longer
    /// applies.
    has_ridden: bool,
    history: History,
    /// The state before the last tick. Frames interpolate from it to the current state.
    before: Ride,
    seat: Seat,
    playing: bool,
    photo_camera: PhotoCamera,
    has_photographed: bool,
    /// What the player has sighted, and when. `Ride::sightings` also counts skipped steps.
    sightings: Vec<(Step, Sighting)>,
    pub(crate) events: Vec<SessionEvent>,
    pub(crate) safari: Option<Safari>,
    /// In a time trial, the ticks that are left before the start.
    countdown: Option<u32>,
}

impl Session {
    pub(crate) fn new(playback: Playback, history: History, seat: Seat) -> Self {
        let (before, photo_camera) = (history.ride().clone(), PhotoCamera::default());
        Self {
            playback,
            history,
            before,
            seat,
            playing: true,
            photo_camera,
            has_ridden: false,
            has_photographed: false,
            sightings: vec![],
            events: vec![],
            safari: None,
            countdown: None,
        }
    }

    /// From now on, each start has a countdown, or none does.
    pub(crate) fn set_trial(&mut self, is_a_trial: bool) {
        self.countdown = is_a_trial.then_some(COUNTDOWN);
    }

    /// The whole seconds to the start of a time trial.
    pub(crate) fn seconds_to_go(&self) -> u32 {
        self.countdown.unwrap_or(0).div_ceil(Step::PER_SECOND)
    }

    pub(crate) fn wish_for(&mut self, wishes: &[Wish]) {
        self.history.wish_for(wishes);
    }

    pub(crate) fn ride(&self) -> &Ride {
        self.history.ride()
    }

    pub(crate) fn recording(&self) -> Option<Recording> {
        self.history.recording()
    }

    pub(crate) fn sightings(&self) -> &[(Step, Sighting)] {
        &self.sightings
    }

    pub(crate) fn seat(&self) -> Seat {
        self.seat
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playing
    }

    pub(crate) fn is_camera_up(&self) -> bool {
        self.photo_camera.is_up()
    }

    /// Whether the picture has stopped changing.
    pub(crate) fn is_still(&self) -> bool {
        !self.playing
            && self.before.clock() == self.ride().clock()
            && self.before.rider() == self.ride().rider()
    }

    /// The change of speed in the last tick.
    pub(crate) fn acceleration(&self) -> f64 {
        self.ride().rider().bike.speed - self.before.rider().bike.speed
    }

    /// The frame a `share` of the way through the present tick.
    pub(crate) fn frame(&self, share: f64, view: &View, frame: &mut Frame) {
        self.before.frame_toward(self.ride(), share, view, frame);
    }

    pub(crate) fn tick(&mut self, tick_input: &TickInput) {
        self.before.clone_from(self.history.ride());
        if let Some(ticks) = self.countdown.as_mut().filter(|ticks| **ticks > 0) {
            if ticks.is_multiple_of(Step::PER_SECOND) || *ticks == 1 {
                self.events.push(SessionEvent::Count(*ticks / Step::PER_SECOND));
            }
            *ticks -= 1;
            return;
        }
        if tick_input.pressed.contains(&Action::Restart) && self.safari.is_none() {
            if self.has_played() {
                return self.events.push(SessionEvent::RestartRequested);
            }
            self.playing = true;
            return self.start_over();
        }
        self.playing ^= tick_input.pressed.contains(&Action::Pause);
        if tick_input.pressed.contains(&Action::TakeOver) {
            self.seat = if self.seat == Seat::Saddle { Seat::Passenger } else { Seat::Saddle };
        }
        if self.is_replay() {
            self.photo_camera = PhotoCamera::default();
        }
        let is_seeking = self.seat == Seat::Passenger
            && [Action::Left, Action::Right].iter().any(|action| tick_input.held.contains(action));
        if tick_input.held.contains(&Action::Rewind) {
            let is_waiting = self.safari.is_some() && self.ride().rider().bike.speed == 0.0;
            self.rewind(if is_waiting { WAITING_REWIND_STEPS } else { REWIND_STEPS });
        } else if is_seeking {
            self.seek(tick_input.held.contains(&Action::Right));
        } else if self.is_replay() || self.playing && self.ride().is_finished() {
            _ = self.playing && self.seat == Seat::Passenger && self.step_playback();
        } else {
            self.step_with_input(tick_input);
        }
        if self.seat == Seat::Passenger && tick_input.pressed.contains(&Action::Skip) {
            let segment = |session: &Self| session.ride().rider().bike.place.segment;
            let start_segment = segment(self);
            while self.step_playback() && segment(self) == start_segment {}
            self.before.clone_from(self.history.ride());
        }
    }

    /// Applies the player's input: looking and the camera, and in the saddle steering too.
    fn step_with_input(&mut self, tick_input: &TickInput) {
        let ride = self.history.ride();
        self.safari.inspect(|safari| {
            (self.photo_camera.longest_zoom, self.photo_camera.is_assisted) =
                (safari.kit.longest_zoom, true);
        });
        let hands = self.photo_camera.hands(tick_input, ride);
        let controls = match (self.seat, &mut self.safari) {
            (Seat::Saddle, Some(safari)) => safari.controls(hands, tick_input, ride),
            (Seat::Saddle, None) => hands.controls(ride),
            (Seat::Passenger, Some(safari)) => {
                safari.is_engine_off = false;
                safari.equipped(hands).as_a_passenger(ride)
            }
            (Seat::Passenger, None) => hands.as_a_passenger(ride),
        };
        let is_looking = hands.look != 0.0
            || self.is_camera_up()
            || self.seat == Seat::Saddle && ride.rider().bike.speed < WATCHING_SPEED;
        let before = self.ride().clock();
        let events =
            if self.playing { self.history.step(controls) } else { self.history.aim(controls) };
        self.has_ridden |= self.seat == Seat::Saddle && self.ride().clock() > before;
        if hands.shutter {
            self.has_photographed = true;
            self.events.push(SessionEvent::Shutter);
        }
        let is_legible = |seen: &Sighting| {
            let ride = self.history.ride();
            let scale = ride.focal_length() / f64::from(Camera::FRAME_HEIGHT);
            ride.animals().any(|it| {
                it.kind == seen.kind
                    && scale * it.height >= LEGIBLE * it.place.truncate().distance(ride.position())
            })
        };
        let is_new = |seen: &Sighting| self.sightings.iter().all(|(_, earlier)| earlier != seen);
        if let Some(sighting) =
            events.watching.filter(|seen| is_looking && is_new(seen) && is_legible(seen))
        {
            self.sightings.push((self.ride().clock(), sighting));
            self.events.push(SessionEvent::Sighting(sighting));
        }
        if self.ride().rider().is_scraping && self.playing {
            self.events.push(SessionEvent::Scrape);
        }
        self.events.extend(events.crash.map(|_| SessionEvent::Crash));
        self.report_finish(events);
    }

    fn has_played(&self) -> bool {
        self.has_ridden || self.has_photographed || self.safari.is_some()
    }

    /// Raises `Finish` only if the player rode or took a photograph. Otherwise the tour just
    /// restarts.
    fn report_finish(&mut self, events: Events) {
        if events.finish && self.has_played() {
            self.events.push(SessionEvent::Finish);
        }
    }

    fn rewind(&mut self, steps: u32) {
        self.history.rewind(steps);
        self.sightings.retain(|&(step, _)| step <= self.history.ride().clock());
    }

    fn is_replay(&self) -> bool {
        matches!(self.playback, Playback::Recorded(_))
            && !self.has_ridden
            && self.seat == Seat::Passenger
    }

    pub(crate) fn start_over(&mut self) {
        self.events.extend(self.recording().map(SessionEvent::StartedOver));
        self.rewind(u32::MAX);
        self.set_trial(self.countdown.is_some());
        self.before.clone_from(self.history.ride());
        (self.photo_camera, self.has_ridden, self.has_photographed) = Default::default();
    }

    pub(crate) fn resume(&mut self, seat: Seat) {
        (self.seat, self.playing) = (seat, true);
    }

    fn seek(&mut self, is_forward: bool) {
        let steps = if self.playing { SEEK_STEPS } else { 1 };
        if is_forward {
            (0..steps).all(|_| self.step_playback());
        } else {
            self.rewind(steps);
        }
    }

    /// Advances the playback by one step, or restarts it at its end. Returns whether it can
    /// continue.
    fn step_playback(&mut self) -> bool {
        let tour = self.has_ridden.then(|| Playback::Tour(self.ride().route().clone()));
        match tour.as_ref().unwrap_or(&self.playback).controls(self.ride()) {
            Ok(Some(controls)) => {
                let events = self.history.step(controls);
                self.report_finish(events);
                return !(events.finish && self.has_played());
            }
            Ok(None) => self.start_over(),
            Err(_) => {}
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::Route;

    use super::*;

    fn session(start: u32) -> Session {
        let playback = Playback::Tour(Route::classic());
        Session::new(playback.clone(), playback.history_to(Step(start)).unwrap(), Seat::Passenger)
    }

    /// Runs a tick and returns the step. `keys` has a letter per key, with `_` for Space, T for Tab
    /// and B for Backspace.
    fn tick(session: &mut Session, keys: &str) -> u32 {
        use Action::{
            Camera, Left, Pause, Restart, Rewind, Right, Shutter, Skip, TakeOver, ZoomIn,
        };
        let actions = "R_><JTBCFX"
            .chars()
            .zip([Restart, Pause, Right, Left, Skip, TakeOver, Rewind, Camera, Shutter, ZoomIn]);
        let held: std::collections::BTreeSet<_> =
            actions.filter(|&(key, _)| keys.contains(key)).map(|(_, action)| action).collect();
        let zoom = f64::from(held.contains(&ZoomIn));
        let mut tick_input =
            TickInput { pressed: held.clone(), held, zoom, ..TickInput::default() };
        tick_input.hands.look = f64::from(keys.contains('E'));
        session.tick(&tick_input);
        session.ride().clock().0
    }

    /// The step after each tick.
    fn steps(start: u32, ticks: &[&str]) -> Vec<u32> {
        let mut session = session(start);
        ticks.iter().map(|keys| tick(&mut session, keys)).collect()
    }

    #[test]
    fn arrows_seek_four_steps_playing_and_one_paused() {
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
    fn in_the_saddle_space_and_backspace_work_and_the_passengers_keys_do_not() {
        assert_eq!(
            steps(100, &["T", ">", "<", "J", "B", "B", "", "_", "", "B", "R", "J"]),
            [101, 102, 103, 104, 102, 100, 101, 101, 101, 99, 99, 99]
        );
    }

    #[test]
    fn a_replay_that_was_taken_over_is_a_replay_again_from_the_start() {
        let mut ridden = session(0);
        ["T", "", "", "", ""].iter().for_each(|keys| _ = tick(&mut ridden, keys));
        let playback = Playback::Recorded(ridden.recording().unwrap());
        let mut replay =
            Session::new(playback.clone(), playback.history_to(Step(0)).unwrap(), Seat::Passenger);
        ["", "T", "T"].iter().for_each(|keys| _ = tick(&mut replay, keys));
        replay.start_over();
        [""; 5].iter().for_each(|keys| _ = tick(&mut replay, keys));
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

    #[test]
    fn a_time_trial_counts_down_three_seconds_at_each_start() {
        let mut session = session(0);
        session.set_trial(true);
        for _ in 0..2 {
            assert!(session.seconds_to_go() == 3 && (0..90).all(|_| tick(&mut session, "") == 0));
            assert_eq!((tick(&mut session, ""), session.seconds_to_go()), (1, 0));
            session.start_over();
        }
    }

    #[test]
    fn r_asks_first_if_the_player_has_ridden() {
        let mut session = session(100);
        assert_eq!(["T", "R"].map(|keys| tick(&mut session, keys)), [101, 101]);
        assert!(matches!(session.events.last(), Some(SessionEvent::RestartRequested)));
    }

    #[test]
    fn seeking_to_the_end_finishes_a_players_ride() {
        let mut session = session(6600);
        ["T", "T", "J"].iter().for_each(|keys| _ = tick(&mut session, keys));
        assert!(session.ride().is_finished());
        assert!(matches!(session.events.last(), Some(SessionEvent::Finish)));
    }

    #[test]
    fn the_camera_works_while_paused_and_the_view_does_not_jump_afterwards() {
        for seat in ["_", "_T"] {
            let mut session = session(1000);
            let staring = session.ride().clone();
            [seat, "", ""].iter().for_each(|keys| _ = tick(&mut session, keys));
            assert!(session.is_still() && session.ride() == &staring);
            let keys = [&["C"][..], &["EX"; 9], &[""; 30]].concat();
            keys.iter().for_each(|keys| _ = tick(&mut session, keys));
            let aimed = session.ride().rider().eyes;
            assert!(
                aimed.zoom > 3.5
                    && aimed.gaze > staring.rider().eyes.gaze + 0.2
                    && session.is_still()
            );
            assert_eq!(tick(&mut session, "F"), 1000);
            let recorded =
                Playback::Recorded(session.recording().unwrap()).ride_to(Step(1000)).unwrap();
            assert!(recorded.rider().eyes.shutter && &recorded == session.ride());
            assert_eq!(tick(&mut session, "_"), 1001);
            let eyes = session.ride().rider().eyes;
            assert_eq!((eyes.gaze, eyes.zoom), (aimed.gaze, aimed.zoom));
        }
    }

    #[test]
    fn only_what_the_player_watched_is_sighted_though_skipped_steps_had_it() {
        let mut session = session(1000);
        let skipped = session.ride().sightings().to_vec();
        assert!(session.sightings().is_empty());
        (0..20).for_each(|_| _ = tick(&mut session, ""));
        assert!(session.sightings().is_empty(), "the tour's own look doesn't count");
        ["C", "", ""].iter().for_each(|keys| _ = tick(&mut session, keys));
        assert!(
            session
                .sightings()
                .iter()
                .any(|(_, seen)| skipped.iter().any(|it| it.kind == seen.kind))
        );
        (0..10).for_each(|_| _ = tick(&mut session, "B"));
        assert!(session.sightings().is_empty());
    }
}
