//! Where each key, click and button goes: to a menu if one is open, and otherwise to the ride.

use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::game::Game;
use super::input::{Button, PadEvent, Source};
use super::menu::{Nav, Page};
use super::meter::Meter;
use super::session::Seat;
use crate::map::Chart;
use crate::settings::Action;
use crate::window::Screen;

const PIXELS_PER_NOTCH: f64 = 40.0;

impl Game<'_> {
    pub(super) fn hear(&mut self, screen: &mut Screen, event: &WindowEvent) {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                self.key(screen, event);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } => {
                self.input
                    .point_at(position.x / f64::from(screen.window.inner_size().width.max(1)));
            }
            WindowEvent::MouseInput { state, button: MouseButton::Right, .. } => {
                self.input.drag(state.is_pressed());
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.click(state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } if !self.menu.is_open() => {
                self.input.wheel(match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                });
            }
            WindowEvent::MouseInput { state, button: MouseButton::Middle, .. }
                if state.is_pressed() =>
            {
                self.tap(Action::Camera);
            }
            WindowEvent::Focused(false) => self.lose_hold(),
            _ => {}
        }
    }

    pub(super) fn hear_the_pad(&mut self, screen: &mut Screen) {
        while let Some(event) = self.pad.next() {
            // A pad is heard whichever window it is meant for.
            if !screen.window.has_focus() {
                continue;
            }
            let nav = match event {
                PadEvent::Pressed(button) if self.menu.is_open() => Nav::of_button(button),
                PadEvent::Moved(lever, to) => {
                    Nav::of_stick(lever, self.input.move_lever(lever, to), to)
                }
                _ => None,
            };
            match event {
                PadEvent::Released(button) => self.input.release(Source::Pad(button)),
                PadEvent::Unplugged => self.lose_hold(),
                _ if self.menu.is_open() => {
                    nav.into_iter().for_each(|nav| self.navigate(screen, nav));
                }
                PadEvent::Pressed(Button::Start) => self.pause(),
                PadEvent::Pressed(button) => self.act(Source::Pad(button), button.action()),
                PadEvent::Moved(..) => {}
            }
        }
    }

    fn key(&mut self, screen: &mut Screen, event: &KeyEvent) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        if !event.state.is_pressed() {
            return self.input.release(Source::Key(key));
        }
        let nav = Nav::of_key(key).filter(|_| self.menu.is_open());
        if event.repeat
            && !matches!(nav, Some(Nav::Up | Nav::Down | Nav::Left | Nav::Right) if self.is_fresh_to_the_menu)
        {
            return;
        }
        self.is_fresh_to_the_menu = nav.is_some();
        // A shortcut goes by its letter, wherever the layout puts that.
        let is_q = match event.logical_key.to_text().filter(|text| text.is_ascii()) {
            Some(text) => text.eq_ignore_ascii_case("q"),
            None => key == KeyCode::KeyQ,
        };
        if self.modifiers.control_key() || self.modifiers.super_key() || self.modifiers.alt_key() {
            self.is_quitting |= is_q && !self.modifiers.alt_key();
            return;
        }
        if self.adjust(screen, |menu, settings| menu.bind(key, &mut settings.keys)) {
            return;
        }
        let is_asking = matches!(self.menu.root(), Some(Page::Restart(_)));
        match (key, nav) {
            _ if is_asking && self.settings.keys.action(key) == Some(Action::Restart) => {
                [Nav::Point(1), Nav::Accept].into_iter().for_each(|nav| self.navigate(screen, nav));
            }
            (KeyCode::F3, _) => self.meter = self.meter.is_none().then(Meter::default),
            (KeyCode::F11, _) => self.adjust(screen, |_, settings| settings.fullscreen ^= true),
            (_, Some(nav)) => self.navigate(screen, nav),
            _ if self.menu.is_open() => {}
            (KeyCode::Escape, _) => self.pause(),
            (KeyCode::F1, _) => self.open(Page::Help),
            _ => self.act(Source::Key(key), self.settings.keys.action(key)),
        }
    }

    /// The menu opens on the way up, so that the same click doesn't choose a row.
    fn click(&mut self, is_down: bool) {
        let is_riding = is_down && !self.menu.is_open();
        if is_riding && self.session.has_the_camera_up() {
            self.tap(Action::Shutter);
        } else if std::mem::replace(&mut self.is_clicking, is_riding) {
            self.has_clicked_it_open = true;
            self.pause();
        }
    }

    fn tap(&mut self, action: Action) {
        if !self.menu.is_open() {
            self.input.press(Source::Mouse, action);
            self.input.release(Source::Mouse);
        }
    }

    fn act(&mut self, source: Source, action: Option<Action>) {
        match action {
            Some(Action::Map) => self.chart = self.chart.is_none().then(Chart::new),
            Some(Action::Guide) => {
                self.hud.report(self.safari.read_the_guide());
                self.open(Page::Guide);
            }
            Some(action) => self.input.press(source, action),
            None => {}
        }
    }

    fn pause(&mut self) {
        if !self.menu.is_open() {
            self.open(Page::Pause(self.session.seat()));
        }
    }

    /// Nobody has the handlebars, so a ride in the saddle waits.
    fn lose_hold(&mut self) {
        self.input.release_all();
        if self.session.seat() == Seat::Saddle
            && self.session.is_playing()
            && self.last_drawn.is_some()
        {
            self.pause();
        }
    }
}
