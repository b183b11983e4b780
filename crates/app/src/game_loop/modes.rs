//! What the menus' commands do: choosing a road, and starting, keeping up and leaving a safari or a trial.

use safari_sim::{History, Ride, Route};

use super::Game;
use crate::audio::SoundEffect;
use crate::benchmark::Status;
use crate::game::lessons::{GOOD_PHOTOGRAPH, LESSONS};
use crate::game::safari::{self, Kit, REWARDS, Safari};
use crate::game::{Seat, Session, assignments, roads};
use crate::platform::{self, window::Screen};
use crate::playback::Playback;
use crate::storage::{Camp, RoadKey, host, routes};
use crate::ui::menu::{Choice, Command, Page};

impl Game {
    pub(super) fn on_menu_command(
        &mut self,
        screen: &Screen,
        command: Command,
        was_on_title: bool,
    ) {
        if !was_on_title && !matches!(command, Command::Resume(_)) {
            self.save_ride();
        }
        let key = self.progress.road_key.unwrap_or_default();
        match command {
            Command::Resume(seat) => self.session.resume(seat),
            Command::Start(seat) => {
                self.start_over(seat);
                self.session.set_trial(seat == Seat::Saddle);
                let road = self.progress.road_key.filter(|&road| road != RoadKey::default());
                self.progress.log(|entry| entry.roads.extend(road));
            }
            Command::Safari => {
                self.ui.hud.report(self.progress.load_logbook());
                self.road_left = Some(self.session.ride().route().clone());
                self.start_safari(
                    self.progress.logbook.camp.unwrap_or(Camp { metres: 0, time: None }),
                );
            }
            Command::Wait(time) => self.start_safari(Camp { time, ..self.camp() }),
            Command::Title => {
                self.road_left.take().into_iter().for_each(|route| self.change_route(route));
                self.session.set_trial(false);
                self.start_over(Seat::Passenger);
                self.open(Page::Title);
            }
            Command::NewRoad => {
                self.change_road(RoadKey {
                    number: Some(roads::new_number()),
                    landscape: None,
                    ..key
                });
                self.session.set_trial(!was_on_title && self.session.seat() == Seat::Saddle);
            }
            Command::Number(number) => self.change_road(RoadKey { number: Some(number), ..key }),
            Command::Adjust(choice @ (Choice::Time | Choice::Weather), nav) => {
                let route = choice.adjusted_sky(self.session.ride().route(), nav);
                let key = self.progress.road_key;
                self.change_route(route);
                self.progress.road_key = key;
            }
            Command::Adjust(choice, nav) => {
                self.change_road(choice.adjusted_road(key, &self.progress.logbook, nav));
            }
            Command::Album => self.progress.list_photographs(),
            Command::ShowPhotograph => {
                let file = self.progress.photographs.get(self.ui.menu.album_page);
                self.ui.hud.report(host::show_in_folder(&self.progress.pictures, file));
            }
            Command::Benchmark => {
                let start = |data: std::path::PathBuf| {
                    self.benchmark.start(data.join("benchmarks"), &screen.gpu, screen.waker());
                };
                self.ui.hud.report(host::data_folder().map(start));
            }
            Command::ShowBenchmark => {
                if let Status::Done(_, page) = &self.benchmark.status {
                    self.ui.hud.report(host::show(page));
                }
            }
            Command::Quit => self.is_quitting = true,
        }
        self.ui.hud.show_key_hints();
    }

    /// It keeps the player's own species, and the time and weather if it is of the same sort as the last.
    fn change_road(&mut self, key: RoadKey) {
        let (old, mut route) = (self.session.ride().route(), key.route());
        if route.is_journey() == old.is_journey() {
            route = route.with_time(old.time()).with_weather(old.weather());
        }
        let changed = roads::with_species_of(route, old).map(|route| self.change_route(route));
        self.ui.hud.report(changed.map_err(Into::into));
        self.progress.road_key = Some(key);
    }

    fn change_route(&mut self, route: Route) {
        self.change_ride(Ride::new(route.clone()), self.session.seat());
        let flags = self.progress.road_key.map(|key| routes::flags(key, &route));
        platform::host::show_road(&flags.unwrap_or_default());
    }

    fn change_ride(&mut self, ride: Ride, seat: Seat) {
        self.ui.hud.report(self.progress.set_route(ride.route()));
        self.session = Session::new(Playback::Tour(ride.route().clone()), History::new(ride), seat);
        self.assignments.clear();
        self.clear_ride_state();
        self.ui.minimap = self.ui.minimap.as_ref().map(|_| crate::ui::Minimap::new());
    }

    pub(super) fn start_safari(&mut self, camp: Camp) {
        match roads::with_species_of(
            safari::route().with_time(camp.time),
            self.session.ride().route(),
        ) {
            Ok(route) => {
                self.change_ride(Ride::starting_at(route, camp.metres.into()), Seat::Saddle);
                self.session.safari = Some(Safari::new());
                self.update_safari();
            }
            Err(error) => self.ui.hud.report(Err(error.into())),
        }
    }

    /// Where and when the ride is.
    pub(super) fn camp(&self) -> Camp {
        let ride = self.session.ride();
        Camp { metres: ride.distance() as u32, time: ride.route().time_at(ride.clock().0.into()) }
    }

    /// Brings a safari's kit, lesson and assignments up to date.
    pub(super) fn update_safari(&mut self) {
        let Some(safari) = &mut self.session.safari else { return };
        let logbook = &self.progress.logbook;
        safari.kit = Kit::earned(assignments::done(logbook));
        safari.has_steering_help = self.preferences.settings().steering_help;
        let (open, lesson) = (assignments::open(logbook, self.session.ride()), logbook.lessons);
        let ride = self.session.ride();
        let ahead = open
            .iter()
            .filter_map(|assignment| assignment.nearest(ride))
            .map(|animal| animal.place.truncate() - ride.position());
        let gap = ahead
            .filter(|way| way.dot(ride.heading().ahead()) > 0.0)
            .map(|way| way.length())
            .reduce(f64::min);
        self.session.safari.iter_mut().for_each(|safari| safari.gap_to_wanted = gap);
        if open != self.assignments {
            self.session
                .wish_for(&open.iter().map(|assignment| assignment.wish).collect::<Vec<_>>());
            self.assignments = open;
        }
        if LESSONS.get(lesson).is_some_and(|lesson| (lesson.is_learnt)(&self.session)) {
            self.progress.log(|entry| entry.lessons = lesson + 1);
            self.audio.play_effect(SoundEffect::Tick);
        }
    }

    /// On a safari, sees whether the photograph that has just been taken ends the lessons or meets an assignment.
    pub(super) fn hand_in_photograph(&mut self) {
        let ride = self.session.ride();
        let Some(photograph) = ride.photograph().filter(|_| self.session.safari.is_some()) else {
            return;
        };
        let (mut news, is_in_lessons) = (vec![], self.progress.logbook.lessons < LESSONS.len());
        if is_in_lessons && photograph.score() >= GOOD_PHOTOGRAPH {
            self.progress.log(|entry| entry.lessons = LESSONS.len());
            news.push("A good photograph! Now for your assignments. Yellow signs by the road lead to them.".into());
        }
        for assignment in &self.assignments {
            match assignment.judge(ride) {
                Some(Ok(())) => {
                    self.progress.log(|entry| entry.assignments = [assignment.id.into()].into());
                    self.audio.play_effect(SoundEffect::Chime);
                    let done = assignments::done(&self.progress.logbook);
                    news.push(format!(
                        "Assignment done: {}. That is {done} of {}.",
                        assignment.text,
                        assignments::ASSIGNMENTS.len()
                    ));
                    news.extend(
                        REWARDS
                            .iter()
                            .filter(|&&(after, _)| after == done)
                            .map(|(_, it)| format!("You have earned {it}.")),
                    );
                }
                Some(Err(why)) if !is_in_lessons => {
                    news.push(format!("Not yet \"{}\": {why}.", assignment.text));
                }
                _ => {}
            }
        }
        self.ui.hud.notify((!news.is_empty()).then(|| news.join("\n")));
    }
}
