//! The game in its window. Each frame it takes input, ticks the ride, draws, and plays the sound.

mod clock;
mod input_router;
mod world_view;

use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, anyhow};
use safari_render::Drawn;
use safari_sim::{History, Quality, Route, Step, View};
use winit::event::WindowEvent;

use crate::audio::{Cue, Soundscape, Speaker};
use crate::benchmark::results::{FrameTimes, least_gpu_ms, milliseconds};
use crate::cli::graphics::suited_quality;
use crate::game::input::{Intent, Pad};
use crate::game::{Preferences, Progress, Seat, Session, SessionEvent};
use crate::platform::window::{Missed, Next, Screen, WindowHandler};
use crate::playback;
use crate::playback::Playback;
use crate::storage::settings::Settings;
use crate::ui::menu::{Command, Nav, Page};
use crate::ui::{FrameGraph, GameView, Interface, Minimap};
use clock::FrameClock;
use input_router::{InputContext, InputRouter, Request};
pub(crate) use world_view::WorldView;

/// A new road's seed is below this, so that it is short enough to tell a friend.
const SEEDS: u128 = 1_000_000;
/// A ride that is being recorded is saved this often, in case the game is killed.
const STEPS_PER_SAVE: u32 = 30 * Step::PER_SECOND;

/// The game's parts. It only passes requests and events between them.
pub(crate) struct Game<'a> {
    session: Session,
    progress: Progress,
    preferences: Preferences,
    input: InputRouter,
    pub(crate) ui: Interface,
    world: WorldView<'a>,
    speaker: Speaker,
    clock: FrameClock,
    is_quitting: bool,
}

impl<'a> Game<'a> {
    pub(crate) fn new(
        screen: &Screen,
        session: Session,
        mut progress: Progress,
        preferences: Preferences,
        world: WorldView<'a>,
    ) -> Self {
        let mut ui = Interface::new(screen);
        ui.hud.show_the_keys();
        ui.hud.report(progress.read_the_guide());
        ui.hud.report(progress.take_the_road(session.ride().route()));
        let input = InputRouter::new(Pad::listen(screen.waker()));
        let (speaker, clock) = (Speaker::open(), FrameClock::new());
        Self {
            session,
            progress,
            preferences,
            input,
            ui,
            world,
            speaker,
            clock,
            is_quitting: false,
        }
    }

    fn on_request(&mut self, screen: &mut Screen, request: Request) {
        let (ui, mut settings) = (&mut self.ui, self.preferences.settings().clone());
        match request {
            Request::Navigate(nav) => {
                let was_on_the_title = ui.menu.root() == Some(Page::Title);
                if let Some(command) = ui.menu.go(nav, &mut settings) {
                    self.on_menu_command(command, was_on_the_title);
                }
            }
            Request::Bind(key) => _ = ui.menu.bind(key, &mut settings.keys),
            Request::ConfirmRestart => {
                ui.menu.close();
                self.on_menu_command(Command::Start(self.session.seat()), false);
            }
            Request::Pause => self.pause(),
            Request::OpenHelp => self.open(Page::Help),
            Request::OpenGuide => {
                ui.hud.report(self.progress.read_the_guide());
                self.open(Page::Guide);
            }
            Request::ToggleMinimap => ui.minimap = ui.minimap.is_none().then(Minimap::new),
            Request::ToggleFrameGraph => {
                ui.frame_graph = ui.frame_graph.is_none().then(FrameGraph::default)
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
            self.speaker.cue(Cue::Chime);
        }
    }

    fn on_menu_command(&mut self, command: Command, was_on_the_title: bool) {
        if !was_on_the_title && !matches!(command, Command::Resume(_)) {
            self.save_recording();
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
                let tour = Playback::Tour(Route::generate(seed as u64));
                self.ui.hud.report(self.progress.take_the_road(tour.route()));
                self.session =
                    Session::new(tour.clone(), History::new(tour.start()), self.session.seat());
                self.forget_the_ride();
                self.ui.minimap = self.ui.minimap.as_ref().map(|_| Minimap::new());
            }
            Command::Quit => self.is_quitting = true,
        }
        self.ui.hud.show_the_keys();
    }

    fn on_session_event(&mut self, screen: &Screen, event: SessionEvent) {
        match event {
            SessionEvent::Crash => self.speaker.cue(Cue::Thump),
            SessionEvent::Sighting(sighting) => {
                let is_new = self.progress.note(sighting, None);
                self.speaker.cue(if is_new { Cue::Chime } else { Cue::Tick });
                self.ui.hud.cards.sighted(sighting, is_new);
                self.ui.menu.bookmark(sighting.kind);
            }
            SessionEvent::Shutter => self.take_a_photograph(screen),
            SessionEvent::Finish => {
                self.session.recording().into_iter().for_each(|ride| self.progress.finish(ride));
                self.speaker.cue(Cue::Chime);
                self.open(Page::Finish);
            }
            SessionEvent::StartedOver(old) => {
                self.progress.record(old);
                self.forget_the_ride();
            }
            SessionEvent::RestartAsked => self.open(Page::Restart(self.session.seat())),
        }
    }

    fn take_a_photograph(&mut self, screen: &Screen) {
        let (ride, quality) = (self.session.ride(), self.quality(screen));
        let marks = ride.photograph();
        let picture = self.world.photograph(screen, ride, quality);
        self.speaker.cue(Cue::Shutter);
        let best = marks.and_then(|marks| self.progress.guide.best(marks.subject.kind));
        self.ui.hud.cards.photographed(marks, best.map(|best| best.score));
        self.ui.hud.report(picture.map(|picture| self.progress.develop(picture, marks)));
    }

    fn open(&mut self, page: Page) {
        self.input.ride.release_buttons();
        self.ui.menu.open(page);
    }

    fn pause(&mut self) {
        if !self.ui.menu.is_open() {
            self.open(Page::Pause(self.session.seat()));
        }
    }

    fn start_over(&mut self, seat: Seat) {
        self.session.start_over();
        self.session.resume(seat);
        self.session.events.clear();
        self.forget_the_ride();
    }

    fn forget_the_ride(&mut self) {
        self.progress.album.clear();
        self.ui.hud.cards = Default::default();
    }

    fn save_recording(&mut self) {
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

    fn is_on_the_title(&self) -> bool {
        self.ui.menu.root() == Some(Page::Title)
    }

    /// The tour goes on behind the title, and any other menu stops the ride.
    fn is_running(&self) -> bool {
        !self.ui.menu.is_open() || self.is_on_the_title()
    }

    fn quality(&self, screen: &Screen) -> Quality {
        self.preferences.settings().quality.quality().unwrap_or_else(|| suited_quality(&screen.gpu))
    }

    /// Runs the ticks that have come due.
    fn update(&mut self, screen: &Screen, elapsed: Duration) {
        for _ in 0..self.clock.ticks(if self.is_running() { elapsed } else { Duration::ZERO }) {
            if self.is_on_the_title() {
                self.session.tick(&Intent::default());
                self.session.events.clear();
            } else if self.is_running() {
                self.tick(screen);
            }
        }
        self.ui.hud.report(playback::check(self.session.ride()));
        self.ui.hud.age(elapsed, self.session.ride());
    }

    fn tick(&mut self, screen: &Screen) {
        let mode = |session: &Session| (session.seat(), session.has_the_camera_up());
        let before = mode(&self.session);
        self.session.tick(&self.input.ride.take());
        if mode(&self.session) != before {
            self.ui.hud.show_the_keys();
        }
        for event in std::mem::take(&mut self.session.events) {
            self.on_session_event(screen, event);
        }
        if !self.session.is_still() && self.session.ride().clock().0.is_multiple_of(STEPS_PER_SAVE)
        {
            self.save_recording();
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
        let mut view = View::new(size.width, size.height).with_quality(self.quality(screen));
        (view.roll, view.widening) = (settings.roll.share(), settings.widening.share());
        self.session.frame(self.clock.share(), &view, &mut self.world.frame);
        if let Some(ghost) = self.progress.ghost().filter(|_| self.session.seat() == Seat::Saddle) {
            ghost.add_ghost(&mut self.world.frame);
        }
        let (building, route) = (start.elapsed(), self.session.ride().route());
        let drawn =
            self.world.draw(screen, route, settings, self.ui.frame_graph.is_some(), target)?;

        if let Some((graph, elapsed)) = self.ui.frame_graph.as_mut().zip(elapsed) {
            graph.add(FrameTimes::new(elapsed, building, &drawn, self.world.frame.sprites.len()));
            if let Some(times) = self.world.gpu_times() {
                let least = least_gpu_ms(size.width, size.height, screen.gpu.is_software())
                    * settings.render_scale.share().min(1.0).powi(2);
                graph.gpu_ms = times.whole.map(milliseconds).filter(|&ms| ms >= least);
            }
        }
        Ok(drawn)
    }

    /// Gives whether it is still changing, and the moves that the mouse made in a menu.
    fn draw_interface(&mut self, screen: &Screen, target: &wgpu::TextureView) -> (bool, Vec<Nav>) {
        let view = GameView {
            session: &self.session,
            progress: &self.progress,
            settings: self.preferences.settings(),
            art: self.world.art(),
            quality: self.quality(screen),
            position: self.world.frame.origin,
        };
        let (is_unsettled, mut moves) = self.ui.draw(screen, target, &view);
        if std::mem::take(&mut self.input.click_opened_menu) {
            moves.clear();
        }
        (is_unsettled || self.is_running() && self.ui.hud.cards.is_flashing(), moves)
    }

    /// With no frame time, the ride is still, and falls silent.
    fn play_sound(&mut self, frame_time: Option<Duration>) {
        let (session, volume) = (&self.session, self.preferences.settings().volume.share());
        self.speaker.play(frame_time.map_or(Soundscape::hush(volume), |time| {
            Soundscape::of(session.ride(), session.acceleration(), &self.world.frame, volume)
                .lasting(time)
        }));
    }

    /// Takes in what the gamepad's thread and the saving threads have sent.
    fn poll_threads(&mut self, screen: &mut Screen) {
        while let Some(event) = self.input.pad.next() {
            // A pad's events come whichever window they are meant for.
            if screen.window.has_focus()
                && let Some(request) = self.input.on_pad_event(event, self.ui.menu.is_open())
            {
                self.on_request(screen, request);
            }
        }
        match self.progress.collect() {
            Ok(notice) => self.ui.hud.tell(notice),
            Err(error) => self.ui.hud.report(Err(error)),
        }
        self.ui.hud.report(self.preferences.check());
    }

    fn go_idle(&mut self) -> Next {
        self.play_sound(None);
        self.clock.go_idle();
        Next::Wait
    }
}

impl WindowHandler for Game<'_> {
    fn event(&mut self, screen: &mut Screen, event: &WindowEvent) -> Next {
        self.ui.on_window_event(screen, event);
        let context = InputContext {
            menu: &self.ui.menu,
            keys: &self.preferences.settings().keys,
            is_camera_up: self.session.has_the_camera_up(),
        };
        if let Some(request) =
            self.input.on_window_event(event, || screen.window.inner_size().width, context)
        {
            self.on_request(screen, request);
        }
        Next::Redraw
    }

    fn redraw(&mut self, screen: &mut Screen) -> Result<Next> {
        self.poll_threads(screen);
        if self.is_quitting {
            return Ok(Next::Quit);
        } else if screen.is_hidden() {
            return Ok(self.go_idle());
        } else if let Err(due) =
            self.clock.take_turn(Instant::now(), self.preferences.settings().frame_cap.0)
        {
            return Ok(Next::RedrawAt(due));
        }
        let texture = match screen.acquire()? {
            Ok(texture) => texture,
            Err(Missed::TryAgain) => return Ok(Next::Redraw),
            Err(Missed::Hidden) => return Ok(self.go_idle()),
        };
        let (target, start) = (texture.texture.create_view(&Default::default()), Instant::now());
        let elapsed = self.clock.begin_frame(start);
        self.update(screen, elapsed.unwrap_or_default());
        let drawn = self.draw_world(screen, &target, start, elapsed)?;
        let (is_unsettled, moves) = self.draw_interface(screen, &target);
        screen.present(texture);
        moves.iter().for_each(|&nav| self.on_request(screen, Request::Navigate(nav)));
        let is_moving = self.is_running() && self.session.is_playing();
        self.play_sound(is_moving.then(|| elapsed.unwrap_or_default()));

        let is_still = !self.is_running()
            || self.session.is_still() && self.input.ride.is_idle() && !self.ui.menu.is_open();
        let is_settled = !drawn.is_sharpening && !is_unsettled && moves.is_empty();
        let may_idle = is_still && is_settled && self.ui.frame_graph.is_none();
        Ok(if may_idle { self.go_idle() } else { Next::Redraw })
    }
}

/// However the game ends, its settings and a ride that is being recorded are kept.
impl Drop for Game<'_> {
    fn drop(&mut self) {
        if !self.is_on_the_title() {
            self.save_recording();
        }
        self.preferences.finish_saving();
        while let Err(error) = self.preferences.check() {
            self.ui.hud.report(Err(error));
        }
    }
}
