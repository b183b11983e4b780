//! What the game does about a menu's commands, and about what happens on the ride.

use std::time::SystemTime;

use anyhow::anyhow;
use safari_sim::{History, Route, Step};

use super::game::Game;
use super::menu::{Command, Page};
use super::session::{Seat, Session, Tidings};
use crate::map::Chart;
use crate::sound::Cue;
use crate::trip::Trip;
use crate::window::Screen;

/// A new road's seed is short enough to pass on by word of mouth.
const SEEDS: u128 = 1_000_000;
/// A ride that is being recorded is saved this often, in case the game is killed.
const STEPS_PER_SAVE: u32 = 30 * Step::PER_SECOND;

impl Game<'_> {
    pub(super) fn obey(&mut self, command: Command, was_on_the_title: bool) {
        if !was_on_the_title && !matches!(command, Command::Resume(_)) {
            self.record();
        }
        match command {
            Command::Resume(seat) => self.session.resume(seat),
            Command::Start(seat) => self.start_over(seat),
            Command::Title => {
                self.start_over(Seat::Passenger);
                self.open(Page::Title);
            }
            Command::NewRoad => {
                let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() % SEEDS;
                let trip = Trip::Tour(Route::generate(seed as u64));
                self.hud.report(self.safari.take_the_road(trip.route()));
                self.session =
                    Session::new(trip.clone(), History::new(trip.start()), self.session.seat());
                self.clear_the_ride();
                self.chart = self.chart.as_ref().map(|_| Chart::new());
            }
            Command::Quit => self.is_quitting = true,
        }
        self.hud.show_the_keys();
    }

    fn start_over(&mut self, seat: Seat) {
        self.session.start_over();
        self.session.resume(seat);
        self.session.tidings.clear();
        self.clear_the_ride();
    }

    fn clear_the_ride(&mut self) {
        self.safari.album.clear();
        self.hud.cards = Default::default();
    }

    pub(super) fn record(&mut self) {
        if self.safari.is_recording()
            && let Some(ride) = self.session.recording()
        {
            if ride.end() < self.session.ride().clock() {
                self.hud
                    .report(Err(anyhow!("the recording is full: it ends after a million steps")));
            }
            self.safari.record(ride);
        }
    }

    /// Answers the tidings of one tick.
    pub(super) fn answer(&mut self, screen: &Screen) {
        for tidings in std::mem::take(&mut self.session.tidings) {
            match tidings {
                Tidings::Crash => self.speaker.cue(Cue::Thump),
                Tidings::Sighting(sighting) => {
                    let is_news = self.safari.note(sighting, None);
                    self.speaker.cue(if is_news { Cue::Chime } else { Cue::Tick });
                    self.hud.cards.sighted(sighting, is_news);
                    self.menu.bookmark(sighting.kind);
                }
                Tidings::Shutter => self.take_a_photograph(screen),
                Tidings::Finish => {
                    self.session.recording().into_iter().for_each(|ride| self.safari.finish(ride));
                    self.speaker.cue(Cue::Chime);
                    self.open(Page::Finish);
                }
                Tidings::Left(ride) => {
                    self.safari.record(ride);
                    self.clear_the_ride();
                }
                Tidings::RestartAsked => self.open(Page::Restart(self.session.seat())),
            }
        }
        if !self.session.is_still() && self.session.ride().clock().0.is_multiple_of(STEPS_PER_SAVE)
        {
            self.record();
        }
    }

    fn take_a_photograph(&mut self, screen: &Screen) {
        let (ride, quality) = (self.session.ride(), self.quality(screen));
        let marks = ride.photograph();
        let picture = self.stage.photograph(screen, ride, quality);
        self.speaker.cue(Cue::Shutter);
        let best = marks
            .and_then(|marks| self.safari.guide.best(marks.subject.kind))
            .map(|print| print.score);
        self.hud.cards.photographed(marks, best);
        self.hud.report(picture.map(|picture| self.safari.develop(picture, marks)));
    }
}
