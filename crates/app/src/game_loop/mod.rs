//! The game in its window. Each frame it takes input, ticks the ride, draws, and plays the sound.

mod auto_quality;
mod clock;
mod events;
mod input_router;
mod modes;
mod soft_focus;
mod timing;
mod world_view;

use anyhow::{Result, anyhow};
use safari_render::Drawn;
use safari_sim::glam::DVec2;
use safari_sim::{Quality, Route, Step, View};
use web_time::{Duration, Instant};
use winit::event::WindowEvent;

use crate::audio::{AudioOutput, Soundscape};
use crate::benchmark::{FrameLog, Launcher};
use crate::cli::graphics::default_quality;
use crate::game::assignments::Assignment;
use crate::game::input::{Pad, TickInput};
use crate::game::{Preferences, Progress, Seat, Session};
use crate::platform::window::{AcquireError, LoopAction, Screen, WindowHandler};
use crate::playback;
use crate::storage::settings::Settings;
use crate::ui::menu::{Nav, Page};
use crate::ui::{GameUi, GameView};
use auto_quality::{AutoQuality, Level};
use clock::FrameClock;
use input_router::{InputContext, InputRouter, Request};
use timing::FrameSpan;

pub(crate) use world_view::WorldView;

/// A ride that is being recorded is saved this often, in case the game is killed.
const STEPS_PER_SAVE: u32 = 30 * Step::PER_SECOND;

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
        let drawn =
            self.world.draw(screen, (settings.units, scale), self.times_the_gpu(screen), target)?;
        self.note_times(screen, &drawn, size, FrameSpan { start, scene_time, elapsed });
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
