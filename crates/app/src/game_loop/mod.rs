//! The game in its window. Each frame it takes input, ticks the ride, draws, and plays the sound.

mod auto_quality;
mod clock;
mod input_router;
mod modes;
mod soft_focus;
mod world_view;

use anyhow::{Result, anyhow};
use safari_render::Drawn;
use safari_sim::glam::DVec2;
use safari_sim::{Quality, Route, Step, View};
use web_time::{Duration, Instant};
use winit::event::WindowEvent;

use crate::audio::{AudioOutput, SoundEffect, Soundscape};
use crate::benchmark::results::{FrameTimes, milliseconds, min_gpu_ms};
use crate::benchmark::{FrameLog, Launcher};
use crate::cli::graphics::default_quality;
use crate::game::assignments::Assignment;
use crate::game::input::{Pad, TickInput};
use crate::game::{Preferences, Progress, Seat, Session, SessionEvent};
use crate::platform::window::{AcquireError, LoopAction, Screen, WindowHandler};
use crate::playback;
use crate::storage::Camp;
use crate::storage::settings::Settings;
use crate::ui::menu::{Command, Counts, Nav, Page};
use crate::ui::{FrameGraph, GameUi, GameView, Minimap};
use auto_quality::{AutoQuality, FrameCost, Level};
use clock::FrameClock;
use input_router::{InputContext, InputRouter, Request};

pub(crate) use world_view::WorldView;

/// A ride that is being recorded is saved this often, in case the game is killed.
const STEPS_PER_SAVE: u32 = 30 * Step::PER_SECOND;

/// The frames a second that automatic quality aims for on a software adapter, which is enough to hold 30.
const SOFTWARE_RATE: f64 = 33.0;

/// Owns the game's subsystems, and routes requests and events between them.
pub(crate) struct Game {
    session: Session,
    progress: Progress,
    preferences: Preferences,
    input: InputRouter,
    pub(crate) ui: GameUi,
    world: WorldView,
    audio: AudioOutput,
    clock: FrameClock,
    auto_quality: AutoQuality,
    /// The road to go back to after a safari.
    road_left: Option<Route>,
    /// The safari's open assignments.
    assignments: Vec<&'static Assignment>,
    pub(crate) frame_log: Option<FrameLog>,
    pub(crate) benchmark: Launcher,
    is_quitting: bool,
}

impl Game {
    pub(crate) fn new(
        screen: &Screen,
        session: Session,
        mut progress: Progress,
        preferences: Preferences,
        world: WorldView,
    ) -> Self {
        let mut ui = GameUi::new(screen);
        ui.hud.show_key_hints();
        ui.hud.report(progress.load_guide());
        ui.hud.report(progress.load_logbook());
        ui.hud.report(progress.set_route(session.ride().route()));
        let input = InputRouter::new(Pad::listen(screen.waker()));
        let (audio, clock) = (AudioOutput::open(), FrameClock::new());
        let quality = default_quality(&screen.gpu);
        let auto_quality = AutoQuality::new(
            quality,
            if screen.gpu.is_software() { quality } else { Quality::High },
        );
        Self {
            session,
            progress,
            preferences,
            input,
            ui,
            world,
            audio,
            clock,
            auto_quality,
            road_left: None,
            assignments: vec![],
            frame_log: None,
            benchmark: Launcher::default(),
            is_quitting: false,
        }
    }

    fn on_request(&mut self, screen: &mut Screen, request: Request) {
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
                if self.ui.menu.page() != Some(Page::Benchmark) {
                    self.benchmark.stop();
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

    fn on_session_event(&mut self, screen: &Screen, event: SessionEvent) {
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

    fn open(&mut self, page: Page) {
        self.input.ride.release_buttons();
        self.ui.hud.clear_news();
        self.ui.menu.open(page);
    }

    fn pause(&mut self) {
        if !self.ui.menu.is_open() {
            if self.session.safari.is_some() {
                self.save_ride();
            }
            self.open(if self.session.safari.is_some() {
                Page::Camp
            } else {
                Page::Pause(self.session.seat())
            });
        }
    }

    fn start_over(&mut self, seat: Seat) {
        self.session.start_over();
        self.session.resume(seat);
        self.session.events.clear();
        self.clear_ride_state();
    }

    fn clear_ride_state(&mut self) {
        self.progress.album.clear();
        self.ui.hud.cards = Default::default();
    }

    /// Saves any recording, or the place that a safari has reached.
    fn save_ride(&mut self) {
        if self.session.safari.is_some() {
            let camp = self.camp();
            return self.progress.log(|entry| entry.camp = Some(camp));
        }
        if self.progress.is_recording()
            && let Some(ride) = self.session.recording()
        {
            if ride.end() < self.session.ride().clock() {
                self.ui
                    .hud
                    .report(Err(anyhow!("the recording is full: it ends after a million steps")));
            }
            self.progress.record(ride);
        }
    }

    fn is_on_title(&self) -> bool {
        self.ui.menu.root() == Some(Page::Title)
    }

    /// Whether the ride is simulated. It runs behind the title menu, and stops under any other, and for the benchmark.
    fn is_running(&self) -> bool {
        !self.ui.menu.is_open()
            || self.is_on_title() && self.ui.menu.page() != Some(Page::Benchmark)
    }

    fn is_ride_still(&self) -> bool {
        !self.is_running() || self.session.is_still()
    }

    /// The quality and the render scale that the next frame is drawn at.
    fn level(&self) -> Level {
        let settings = self.preferences.settings();
        let auto = self.auto_quality.level();
        let level = match settings.quality.quality() {
            Some(quality) => Level { quality, scale: 1.0 },
            // A still picture has no rate to hold.
            None if self.is_ride_still() => Level { scale: 1.0, ..auto },
            None => auto,
        };
        Level { scale: level.scale * settings.render_scale.share(), ..level }
    }

    /// Runs the ticks that have come due.
    fn update(&mut self, screen: &Screen, elapsed: Duration) {
        for _ in 0..self.clock.ticks(if self.is_running() { elapsed } else { Duration::ZERO }) {
            if self.is_on_title() {
                self.session.tick(&TickInput::default());
                self.session.events.clear();
            } else if self.is_running() {
                self.tick(screen);
            }
        }
        self.ui.hud.report(playback::check(self.session.ride()));
        let ghost = self.progress.ghost().filter(|_| self.session.seat() == Seat::Saddle);
        self.ui.hud.update(elapsed, self.session.ride(), ghost);
    }

    fn tick(&mut self, screen: &Screen) {
        let mode = |session: &Session| (session.seat(), session.is_camera_up());
        let before = mode(&self.session);
        let Settings { look_sensitivity, invert_look, .. } = *self.preferences.settings();
        self.input.ride.sensitivity =
            Some(DVec2::new(1.0, if invert_look { -1.0 } else { 1.0 }) * look_sensitivity.share());
        self.session.tick(&self.input.ride.take());
        // This keeps the seen tiles up to date, so that the map opens at once.
        _ = self.session.ride().has_seen(Default::default());
        self.update_safari();
        if mode(&self.session) != before {
            self.ui.hud.show_key_hints();
        }
        for event in std::mem::take(&mut self.session.events) {
            self.on_session_event(screen, event);
        }
        if !self.session.is_still() && self.session.ride().clock().0.is_multiple_of(STEPS_PER_SAVE)
        {
            self.save_ride();
        }
    }

    /// Draws the ride, for a frame that began at `start` and `elapsed` after the last.
    fn draw_world(
        &mut self,
        screen: &Screen,
        target: &wgpu::TextureView,
        start: Instant,
        elapsed: Option<Duration>,
    ) -> Result<Drawn> {
        let (settings, size) = (self.preferences.settings(), target.texture().size());
        let Level { quality, scale } = self.level();
        let mut view = View::new(size.width, size.height).with_quality(quality);
        (view.lightning, view.batches) = (settings.lightning, self.world.wants_batches(screen));
        [view.roll, view.pitch, view.widening] =
            [settings.roll, settings.pitch, settings.widening].map(|percent| percent.share());
        view.field_of_view = f64::from(settings.field_of_view.0).to_radians();
        self.session.frame(self.clock.share(), &view, &mut self.world.frame);
        if let Some(ghost) = self.progress.ghost().filter(|_| self.session.seat() == Seat::Saddle) {
            ghost.add_ghost(&mut self.world.frame);
        }
        let scene_time = start.elapsed();
        // A software adapter's work is all in the frame's time, and timing it would only add to that.
        let is_auto = settings.quality.quality().is_none();
        let time_gpu = self.ui.frame_graph.is_some()
            || self.frame_log.is_some()
            || is_auto && !screen.gpu.is_software();
        let drawn = self.world.draw(screen, (settings.units, scale), time_gpu, target)?;
        let min_ms =
            min_gpu_ms(size.width, size.height, screen.gpu.is_software()) * scale.min(1.0).powi(2);
        let arrived = self.world.gpu_times();
        let times = elapsed.map(|elapsed| {
            FrameTimes::new(elapsed, scene_time, &drawn, self.world.frame.sprite_count())
        });
        let is_ridden = !self.ui.menu.is_open() && !self.session.is_still();
        if let Some(log) = &mut self.frame_log {
            times
                .filter(|_| is_ridden)
                .into_iter()
                .for_each(|times| log.add(times, &drawn, screen, quality));
            arrived.iter().for_each(|times| log.add_gpu_times(times));
        }
        let gpu_times = arrived.into_iter().max_by_key(|times| times.number);
        let gpu_time =
            gpu_times.map(|times| times.whole.filter(|&time| milliseconds(time) >= min_ms));

        if let Some((graph, times)) = self.ui.frame_graph.as_mut().zip(times) {
            graph.add(times);
            graph.gpu_sprites = gpu_times.map_or(graph.gpu_sprites, |times| times.sprites_drawn);
            graph.gpu_ms = gpu_time.map_or(graph.gpu_ms, |time| time.map(milliseconds));
        }
        if let Some(interval) = elapsed.filter(|_| {
            is_auto && !self.is_ride_still() && !(drawn.is_sharpening && screen.gpu.is_software())
        }) {
            let work = gpu_time
                .flatten()
                .filter(|_| !screen.gpu.is_software())
                .map(|time| time.max(start.elapsed()));
            self.auto_quality
                .add(FrameCost { interval, work }, || frame_period(screen, settings.frame_cap.0));
        }
        Ok(drawn)
    }

    /// Draws the UI. Returns whether it needs another frame, and any menu navigation by the mouse.
    fn draw_ui(&mut self, screen: &Screen, target: &wgpu::TextureView) -> (bool, Vec<Nav>) {
        let view = GameView {
            session: &self.session,
            progress: &self.progress,
            settings: self.preferences.settings(),
            art: self.world.art(),
            quality: self.level().quality,
            position: self.world.frame.origin,
            assignments: &self.assignments,
            benchmark: &self.benchmark.status,
            is_on_a_pad: self.input.is_on_a_pad,
        };
        let (needs_repaint, mut navs) = self.ui.draw(screen, target, &view);
        if std::mem::take(&mut self.input.click_opened_menu) {
            navs.clear();
        }
        (needs_repaint || self.is_running() && self.ui.hud.cards.is_flashing(), navs)
    }

    /// Sends this frame's soundscape. A `frame_time` of `None` means that the ride is stopped, and
    /// silent.
    fn play_sound(&mut self, frame_time: Option<Duration>) {
        let (session, volume) = (&self.session, self.preferences.settings().volume.share());
        self.audio.play(frame_time.map_or(Soundscape::silent(volume), |time| {
            Soundscape::of(session.ride(), session.acceleration(), &self.world.frame, volume)
                .with_timeout(time)
        }));
    }

    /// Handles what has happened in the background: gamepads, saves, the benchmark, and leaving full screen.
    fn poll_background(&mut self, screen: &mut Screen) {
        if screen.has_left_fullscreen() {
            let mut settings = self.preferences.settings().clone();
            settings.fullscreen = false;
            self.preferences.replace(settings);
        }
        while let Some(event) = self.input.pad.next() {
            // Gamepad events arrive even when another window has the focus.
            let context = input_context(&self.ui, &self.preferences, &self.session);
            if screen.window.has_focus()
                && let Some(request) = self.input.on_pad_event(event, context)
            {
                self.on_request(screen, request);
            }
        }
        match self.progress.poll_saves() {
            Ok(notice) => self.ui.hud.notify(notice),
            Err(error) => self.ui.hud.report(Err(error)),
        }
        self.ui.hud.report(self.preferences.check());
        self.ui.hud.report(self.benchmark.poll());
        self.progress
            .thumbnail
            .take()
            .into_iter()
            .for_each(|picture| self.ui.hud.cards.on_thumbnail(picture));
    }

    fn go_idle(&mut self) -> LoopAction {
        self.play_sound(None);
        self.clock.go_idle();
        LoopAction::Wait
    }
}

fn input_context<'a>(
    ui: &'a GameUi,
    preferences: &'a Preferences,
    session: &Session,
) -> InputContext<'a> {
    let is_on_safari = session.safari.is_some() && session.seat() == Seat::Saddle;
    InputContext {
        menu: &ui.menu,
        settings: preferences.settings(),
        is_on_safari,
        is_camera_up: session.is_camera_up(),
    }
}

/// The time that a frame should take: the display's, unless a cap or a software adapter is slower.
fn frame_period(screen: &Screen, cap: u16) -> Duration {
    let rate = if screen.gpu.is_software() { SOFTWARE_RATE } else { screen.refresh_rate() };
    Duration::from_secs_f64(1.0 / if cap == 0 { rate } else { rate.min(cap.into()) })
}

impl WindowHandler for Game {
    fn event(&mut self, screen: &mut Screen, event: &WindowEvent) -> LoopAction {
        self.ui.on_window_event(screen, event);
        let context = input_context(&self.ui, &self.preferences, &self.session);
        if let Some(request) =
            self.input.on_window_event(event, || screen.window.inner_size().width, context)
        {
            self.on_request(screen, request);
        }
        LoopAction::Redraw
    }

    fn redraw(&mut self, screen: &mut Screen) -> Result<LoopAction> {
        self.poll_background(screen);
        if self.is_quitting {
            return Ok(LoopAction::Quit);
        } else if screen.is_hidden() {
            return Ok(self.go_idle());
        } else if let Err(due) =
            self.clock.try_start_frame(Instant::now(), self.preferences.settings().frame_cap.0)
        {
            return Ok(LoopAction::RedrawAt(due));
        }
        let texture = match screen.acquire()? {
            Ok(texture) => texture,
            Err(AcquireError::TryAgain) => return Ok(LoopAction::Redraw),
            Err(AcquireError::Hidden) => return Ok(self.go_idle()),
        };
        let (target, start) = (texture.texture.create_view(&Default::default()), Instant::now());
        let elapsed = self.clock.begin_frame(start);
        self.update(screen, elapsed.unwrap_or_default());
        let drawn = self.draw_world(screen, &target, start, elapsed)?;
        let (needs_repaint, navs) = self.draw_ui(screen, &target);
        screen.present(texture);
        navs.iter().for_each(|&nav| self.on_request(screen, Request::Navigate(nav)));
        let is_moving = self.is_running() && self.session.is_playing();
        self.play_sound(is_moving.then(|| elapsed.unwrap_or_default()));

        let is_still = !self.is_running()
            || self.session.is_still() && self.input.ride.is_idle() && !self.ui.menu.is_open();
        let is_settled = !drawn.is_sharpening && !needs_repaint && navs.is_empty();
        let may_idle = is_still && is_settled && self.ui.frame_graph.is_none();
        Ok(if may_idle { self.go_idle() } else { LoopAction::Redraw })
    }
}

/// Saves the settings and any recording, however the game ends.
impl Drop for Game {
    fn drop(&mut self) {
        if !self.is_on_title() {
            self.save_ride();
        }
        self.benchmark.stop();
        self.ui.hud.report(self.frame_log.take().map_or(Ok(()), FrameLog::save));
        self.preferences.finish_saving();
        while let Err(error) = self.preferences.check() {
            self.ui.hud.report(Err(error));
        }
    }
}
