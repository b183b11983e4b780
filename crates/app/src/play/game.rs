//! The game's parts, and one frame of it: input, ticks, sound, the picture and what is over it.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use anyhow::Result;
use safari_sim::{Frame, Quality, View};
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;

use super::hud::Hud;
use super::input::{Input, Intent, Pad};
use super::menu::{Gallery, Matter, Menu, Nav, Page};
use super::meter::Meter;
use super::pace::{self, Pace};
use super::safari::Safari;
use super::session::{Seat, Session};
use super::stage::Stage;
use crate::graphics::{only_landscape, suited_quality};
use crate::keepsakes::Scribe;
use crate::map::Chart;
use crate::results::{FrameTimes, least_gpu_ms, milliseconds};
use crate::settings::{Settings, SettingsFile, Units};
use crate::sound::{Cue, Soundscape, Speaker};
use crate::trip;
use crate::window::{Missed, Next, Overlay, Screen, Show};

/// A pointer that has lain still for this many seconds is hidden.
const POINTER_SHOWN: f32 = 2.0;

pub(super) struct Game<'a> {
    pub(super) session: Session,
    pub(super) safari: Safari,
    pub(super) settings: Settings,
    pub(super) input: Input,
    pub(super) modifiers: ModifiersState,
    pub(super) pad: Pad,
    pub(super) menu: Menu,
    pub(super) hud: Hud,
    pub(super) meter: Option<Meter>,
    pub(super) chart: Option<Chart>,
    pub(super) is_quitting: bool,
    /// Whether the left button went down outside a menu.
    pub(super) is_clicking: bool,
    /// Whether a click has opened the menu since the last picture. It must not choose a row too.
    pub(super) has_clicked_it_open: bool,
    /// Whether the last key went down in a menu. One that is held from the ride must not repeat there.
    pub(super) is_fresh_to_the_menu: bool,
    file: SettingsFile,
    scribe: Scribe<Infallible>,
    pace: Pace,
    /// When the last picture was drawn, unless the window has rested since, and when the next is due.
    pub(super) last_drawn: Option<Instant>,
    due: Instant,
    /// Between the last two pictures.
    frame_time: Duration,
    was_sharpening: bool,
    frame: Frame,
    pub(super) stage: Stage<'a>,
    overlay: Overlay,
    gallery: Gallery,
    pub(super) speaker: Speaker,
}

impl<'a> Game<'a> {
    pub(super) fn new(
        screen: &Screen,
        session: Session,
        mut safari: Safari,
        stage: Stage<'a>,
        settings: Settings,
        file: SettingsFile,
    ) -> Self {
        let mut hud = Hud::default();
        hud.show_the_keys();
        hud.report(safari.read_the_guide());
        hud.report(safari.take_the_road(session.ride().route()));
        Self {
            session,
            safari,
            gallery: Gallery::default(),
            settings,
            input: Input::default(),
            modifiers: ModifiersState::empty(),
            pad: Pad::listen(screen.waker()),
            menu: Menu::default(),
            hud,
            meter: None,
            chart: None,
            is_quitting: false,
            is_clicking: false,
            has_clicked_it_open: false,
            is_fresh_to_the_menu: false,
            file,
            scribe: Scribe::new(screen.waker()),
            pace: Pace::default(),
            last_drawn: None,
            due: Instant::now(),
            frame_time: Duration::ZERO,
            was_sharpening: false,
            frame: Frame::default(),
            stage,
            overlay: Overlay::new(screen),
            speaker: Speaker::open(),
        }
    }

    /// Puts whatever `change` does to the settings into effect, and into their file.
    pub(super) fn adjust<T>(
        &mut self,
        screen: &mut Screen,
        change: impl FnOnce(&mut Menu, &mut Settings) -> T,
    ) -> T {
        let before = self.settings.clone();
        let outcome = change(&mut self.menu, &mut self.settings);
        if self.settings.fullscreen != before.fullscreen {
            screen.set_fullscreen(self.settings.fullscreen);
        }
        if self.settings.vsync != before.vsync {
            screen.set_vsync(self.settings.vsync);
        }
        if self.settings.volume != before.volume {
            self.speaker.cue(Cue::Chime);
        }
        if self.settings != before {
            let (file, after) = (self.file.clone(), self.settings.clone());
            self.scribe.assign(move || file.save_change(&before, &after).map(|()| None));
        }
        outcome
    }

    pub(super) fn navigate(&mut self, screen: &mut Screen, nav: Nav) {
        let was_on_the_title = self.is_on_the_title();
        if let Some(command) = self.adjust(screen, |menu, settings| menu.go(nav, settings)) {
            self.obey(command, was_on_the_title);
        }
    }

    pub(super) fn open(&mut self, page: Page) {
        self.input.release_buttons();
        self.menu.open(page);
    }

    pub(super) fn is_on_the_title(&self) -> bool {
        self.menu.root() == Some(Page::Title)
    }

    pub(super) fn quality(&self, screen: &Screen) -> Quality {
        self.settings.quality.quality().unwrap_or_else(|| suited_quality(&screen.gpu))
    }

    /// The tour goes on behind the title, and any other menu stops the ride.
    fn is_running(&self) -> bool {
        !self.menu.is_open() || self.is_on_the_title()
    }

    fn tick(&mut self, screen: &Screen) {
        if self.is_on_the_title() {
            self.session.tick(&Intent::default());
            return self.session.tidings.clear();
        }
        let stance = |session: &Session| (session.seat(), session.has_the_camera_up());
        let before = stance(&self.session);
        self.session.tick(&self.input.take());
        if stance(&self.session) != before {
            self.hud.show_the_keys();
        }
        self.answer(screen);
    }

    /// Brings the ride up to `now`, and draws it. Gives whether a sharper picture is to come.
    fn draw_ride(
        &mut self,
        screen: &Screen,
        now: Instant,
        target: &wgpu::TextureView,
    ) -> Result<bool> {
        let elapsed = self.last_drawn.replace(now).map(|last| now - last);
        self.frame_time = elapsed.unwrap_or_default();
        let running = elapsed.filter(|_| self.is_running()).unwrap_or_default();
        for _ in 0..self.pace.advance(running) {
            if self.is_running() {
                self.tick(screen);
            }
        }
        let ride = self.session.ride();
        self.hud.report(trip::check(ride));
        self.hud.age(elapsed.unwrap_or_default(), ride);
        let mut view = View::new(target.texture().width(), target.texture().height())
            .with_quality(self.quality(screen));
        view.roll = self.settings.roll.share();
        view.widening = self.settings.widening.share();
        self.session.frame(self.pace.share(), &view, &mut self.frame);
        if let Some(ghost) = self.safari.ghost().filter(|_| self.session.seat() == Seat::Saddle) {
            ghost.add_ghost(&mut self.frame);
        }
        let building = now.elapsed();

        let landscape = only_landscape(ride.route());
        let options = &mut self.stage.renderer(screen, landscape)?.options;
        options.time_gpu = self.meter.is_some();
        options.dial_in_mph = self.settings.units == Units::Imperial;
        let drawn = self.stage.draw(
            screen,
            (&self.frame, landscape),
            self.settings.render_scale.share(),
            target,
        )?;
        if let Some((meter, elapsed)) = self.meter.as_mut().zip(elapsed) {
            meter.add(FrameTimes::new(elapsed, building, &drawn, self.frame.sprites.len()));
            if let Some(times) =
                self.stage.renderer(screen, landscape)?.gpu_times().max_by_key(|times| times.number)
            {
                let least = least_gpu_ms(
                    target.texture().width(),
                    target.texture().height(),
                    screen.gpu.is_software(),
                ) * self.settings.render_scale.share().min(1.0).powi(2);
                meter.gpu_ms = times.whole.map(milliseconds).filter(|&ms| ms >= least);
            }
        }
        Ok(drawn.is_sharpening)
    }

    /// Gives whether it is still changing, and the moves that the mouse made in a menu.
    fn draw_overlay(
        &mut self,
        screen: &mut Screen,
        target: &wgpu::TextureView,
    ) -> (bool, Vec<Nav>) {
        let (ride, quality, mut moves) = (self.session.ride(), self.quality(screen), vec![]);
        let is_unsettled = self.overlay.draw(screen, target, |ui| {
            if !self.menu.is_open() {
                self.hud.show(ui, &self.session, &self.settings, self.safari.ghost());
                self.chart.iter_mut().for_each(|chart| chart.show(ui, ride, self.frame.origin));
            }
            let matter = Matter {
                ride,
                sightings: self.session.sightings(),
                settings: &self.settings,
                safari: &self.safari,
                art: self.stage.art(),
            };
            moves.extend(self.menu.show(ui, &matter, &mut self.gallery));
            if self.menu.is_open() {
                self.hud.show_notice(ui, &mut Default::default());
            }
            self.meter.iter().for_each(|meter| meter.show(ui, screen, quality));
            if !self.menu.is_open()
                && ui.input(|input| input.pointer.time_since_last_movement()) > POINTER_SHOWN
            {
                ui.ctx().set_cursor_icon(egui::CursorIcon::None);
            }
        });
        if std::mem::take(&mut self.has_clicked_it_open) {
            moves.clear();
        }
        (is_unsettled || self.is_running() && self.hud.cards.is_flashing(), moves)
    }

    fn sound(&mut self, is_moving: bool) {
        let volume = self.settings.volume.share();
        self.speaker.play(if is_moving {
            Soundscape::of(self.session.ride(), self.session.acceleration(), &self.frame, volume)
                .lasting(self.frame_time)
        } else {
            Soundscape::hush(volume)
        });
    }

    fn rest(&mut self) -> Next {
        self.sound(false);
        self.last_drawn = None;
        Next::Wait
    }
}

impl Show for Game<'_> {
    fn event(&mut self, screen: &mut Screen, event: &WindowEvent) -> Next {
        self.overlay.event(screen, event);
        self.hear(screen, event);
        Next::Redraw
    }

    fn redraw(&mut self, screen: &mut Screen) -> Result<Next> {
        self.hear_the_pad(screen);
        match self.safari.collect() {
            Ok(notice) => self.hud.tell(notice),
            Err(error) => self.hud.report(Err(error)),
        }
        self.hud.report(self.scribe.news().transpose().map(drop));
        let now = Instant::now();
        if self.is_quitting {
            return Ok(Next::Quit);
        } else if screen.is_hidden() {
            return Ok(self.rest());
        } else if now < self.due {
            return Ok(Next::RedrawAt(self.due));
        }
        self.due = pace::next_due(self.due, now, self.settings.frame_cap.0);
        let texture = match screen.acquire()? {
            Ok(texture) => texture,
            Err(Missed::TryAgain) => return Ok(Next::Redraw),
            Err(Missed::Hidden) => return Ok(self.rest()),
        };
        let target = texture.texture.create_view(&Default::default());
        let is_sharpening = self.draw_ride(screen, Instant::now(), &target)?;
        if std::mem::replace(&mut self.was_sharpening, is_sharpening) && !is_sharpening {
            std::thread::spawn(crate::host::return_freed_memory);
        }
        let (is_unsettled, moves) = self.draw_overlay(screen, &target);
        screen.present(texture);
        moves.iter().for_each(|&nav| self.navigate(screen, nav));

        self.sound(self.is_running() && self.session.is_playing());
        let is_still = !self.is_running()
            || self.session.is_still() && self.input.is_idle() && !self.menu.is_open();
        let is_settled = !is_sharpening && !is_unsettled && moves.is_empty();
        let may_rest = is_still && is_settled && self.meter.is_none();
        Ok(if may_rest { self.rest() } else { Next::Redraw })
    }
}

/// However the game ends, its settings and a ride that is being recorded are kept.
impl Drop for Game<'_> {
    fn drop(&mut self) {
        if !self.is_on_the_title() {
            self.record();
        }
        self.scribe.finish();
        while let Some(outcome) = self.scribe.news() {
            self.hud.report(outcome.map(drop));
        }
    }
}
