//! What the game does when the player asks for something, and when something happens in the ride.

use super::Game;
use super::input_router::Request;
use crate::audio::SoundEffect;
use crate::cli::graphics::default_quality;
use crate::game::{Seat, SessionEvent};
use crate::platform::window::Screen;
use crate::storage::Camp;
use crate::storage::settings::Settings;
use crate::ui::menu::{Command, Counts, Page};
use crate::ui::{FrameGraph, Minimap};

impl Game {
    pub(super) fn on_request(&mut self, screen: &mut Screen, request: Request) {
        let (ui, mut settings) = (&mut self.ui, self.preferences.settings().clone());
        match request {
            Request::Navigate(nav) => {
                let was_on_title = ui.menu.root() == Some(Page::Title);
                let counts = Counts {
                    species: self.session.ride().route().species().count(),
                    photographs: self.progress.photographs.len(),
                };
                if let Some(command) = ui.menu.navigate(nav, &mut settings, counts) {
                    self.on_menu_command(screen, command, was_on_title);
                }
            }
            Request::Bind(key) => _ = ui.menu.bind(key, &mut settings.keys),
            Request::ConfirmRestart => {
                ui.menu.close();
                self.on_menu_command(screen, Command::Start(self.session.seat()), false);
            }
            Request::Pause => self.pause(),
            Request::OpenHelp => self.open(Page::Help),
            Request::OpenGuide => {
                ui.hud.report(self.progress.load_guide());
                self.open(Page::Guide);
            }
            Request::ToggleMinimap => ui.minimap = ui.minimap.is_none().then(Minimap::new),
            Request::ToggleFrameGraph => {
                ui.frame_graph = ui.frame_graph.is_none().then(FrameGraph::default);
            }
            Request::ToggleFullscreen => settings.fullscreen ^= true,
            Request::InputLost => {
                self.input.ride.release_all();
                let is_steering = self.session.seat() == Seat::Saddle && self.session.is_playing();
                if is_steering && !self.clock.is_idle() {
                    self.pause();
                }
            }
            Request::Quit => self.is_quitting = true,
        }
        if self.ui.menu.page() != Some(Page::Benchmark) {
            self.benchmark.stop();
        }
        self.apply(screen, settings);
    }

    /// Puts settings into effect, and saves those that have changed.
    fn apply(&mut self, screen: &mut Screen, settings: Settings) {
        let (old, new) = (self.preferences.replace(settings), self.preferences.settings());
        if new.fullscreen != old.fullscreen {
            screen.set_fullscreen(new.fullscreen);
        }
        if new.vsync != old.vsync {
            screen.set_vsync(new.vsync);
        }
        if new.volume != old.volume {
            self.audio.play_effect(SoundEffect::Chime);
        }
    }

    pub(super) fn on_session_event(&mut self, screen: &Screen, event: SessionEvent) {
        match event {
            SessionEvent::Crash => self.audio.play_effect(SoundEffect::Thump),
            SessionEvent::Scrape => self.audio.play_effect(SoundEffect::Scrape),
            SessionEvent::Count(0) => self.audio.play_effect(SoundEffect::Chime),
            SessionEvent::Count(_) => self.audio.play_effect(SoundEffect::Tick),
            SessionEvent::Sighting(sighting) => {
                let route = self.session.ride().route();
                let Some((page, species)) =
                    route.species().enumerate().find(|(_, it)| it.kind() == sighting.kind)
                else {
                    return;
                };
                let is_new = self.progress.add_sighting(species, sighting.behaviour, None);
                self.audio.play_effect(if is_new { SoundEffect::Chime } else { SoundEffect::Tick });
                self.ui.hud.cards.on_sighting(sighting, is_new);
                self.ui.menu.set_guide_page(page);
            }
            SessionEvent::Shutter => {
                self.take_photograph(screen);
                self.hand_in_photograph();
            }
            SessionEvent::Finish if self.session.safari.is_some() => {
                self.start_safari(Camp { metres: 0, ..self.camp() });
            }
            SessionEvent::Finish => {
                self.session.recording().into_iter().for_each(|ride| self.progress.finish(ride));
                self.audio.play_effect(SoundEffect::Chime);
                self.open(Page::Finish);
            }
            SessionEvent::StartedOver(old) => {
                self.progress.record(old);
                self.clear_ride_state();
            }
            SessionEvent::RestartRequested => self.open(Page::Restart(self.session.seat())),
        }
    }

    fn take_photograph(&mut self, screen: &Screen) {
        let chosen = self.preferences.settings().quality.quality();
        let (ride, quality) =
            (self.session.ride(), chosen.unwrap_or_else(|| default_quality(&screen.gpu)));
        let photograph = ride.photograph();
        let picture = self.world.photograph(screen, ride, quality, photograph);
        self.audio.play_effect(SoundEffect::Shutter);
        let species =
            photograph.and_then(|photograph| ride.route().species_of(photograph.subject.kind));
        let best = species.and_then(|species| self.progress.guide.best(species));
        self.ui.hud.cards.on_photograph(photograph, best.map(|best| best.score));
        self.ui.hud.report(picture.map(|picture| {
            self.progress.save_photo(picture, photograph.zip(species.cloned()));
        }));
    }
}
