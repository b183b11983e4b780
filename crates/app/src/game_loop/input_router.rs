//! Routes keyboard, mouse and gamepad input to the menu if one is open, and otherwise to the ride.

use safari_sim::glam::DVec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use crate::game::input::{Input, Pad, PadEvent, Source};
use crate::storage::settings::{Action, Button, Settings};
use crate::ui::menu::{Menu, Nav, Page};

const PIXELS_PER_NOTCH: f64 = 40.0;

/// An input that the game loop handles, as opposed to a riding control.
#[derive(Clone, Copy, Debug)]
pub(super) enum Request {
    Navigate(Nav),
    Bind(KeyCode),
    ConfirmRestart,
    Pause,
    OpenHelp,
    OpenGuide,
    ToggleMinimap,
    ToggleFrameGraph,
    ToggleFullscreen,
    /// The window has lost the focus, or a gamepad has been unplugged.
    InputLost,
    Quit,
}

/// The state that decides what an input means.
#[derive(Clone, Copy)]
pub(super) struct InputContext<'a> {
    pub(super) menu: &'a Menu,
    pub(super) settings: &'a Settings,
    pub(super) is_on_safari: bool,
    pub(super) is_camera_up: bool,
}

pub(super) struct InputRouter {
    /// The riding input since the last tick.
    pub(super) ride: Input,
    pub(super) pad: Pad,
    /// Whether a button has been pressed since the last key was.
    pub(super) is_on_a_pad: bool,
    modifiers: ModifiersState,
    /// Whether the left button went down outside a menu.
    is_clicking: bool,
    /// Whether a click has opened the menu since the last frame. It must not choose a row too.
    pub(super) click_opened_menu: bool,
    /// Whether the last key went down in a menu. A key held since riding must not auto-repeat there.
    key_may_repeat: bool,
}

impl InputRouter {
    pub(super) fn new(pad: Pad) -> Self {
        Self {
            ride: Input::default(),
            pad,
            modifiers: ModifiersState::empty(),
            is_clicking: false,
            is_on_a_pad: false,
            click_opened_menu: false,
            key_may_repeat: false,
        }
    }

    /// `width` is the window's, in pixels.
    pub(super) fn on_window_event(
        &mut self,
        event: &WindowEvent,
        width: impl Fn() -> u32,
        context: InputContext,
    ) -> Option<Request> {
        let is_riding = !context.menu.is_open();
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                return self.on_key(event, context);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } => {
                self.ride
                    .set_pointer(DVec2::new(position.x, position.y) / f64::from(width().max(1)));
            }
            WindowEvent::MouseInput { state, button, .. } => match button {
                MouseButton::Left => return self.on_left_button(state.is_pressed(), context),
                MouseButton::Right => self.ride.drag(state.is_pressed()),
                MouseButton::Middle if is_riding && state.is_pressed() => self.tap(Action::Camera),
                _ => {}
            },
            WindowEvent::MouseWheel { delta, .. } if is_riding => self.ride.wheel(match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
            }),
            WindowEvent::Focused(false) => return Some(Request::InputLost),
            _ => {}
        }
        None
    }

    pub(super) fn on_pad_event(
        &mut self,
        event: PadEvent,
        context: InputContext,
    ) -> Option<Request> {
        let in_menu = context.menu.is_open();
        self.is_on_a_pad |= matches!(event, PadEvent::Pressed(_));
        match event {
            PadEvent::Pressed(button) if in_menu => Nav::of_button(button).map(Request::Navigate),
            PadEvent::Pressed(Button::Start) => Some(Request::Pause),
            PadEvent::Pressed(button) => self.on_action(
                Source::Pad(button),
                context.settings.gamepad.action(button, context.is_on_safari)?,
            ),
            PadEvent::Released(button) => {
                self.ride.release(Source::Pad(button));
                None
            }
            PadEvent::Moved(axis, to) => {
                let from = self.ride.set_axis(axis, to);
                Nav::of_stick(axis, from, to).filter(|_| in_menu).map(Request::Navigate)
            }
            PadEvent::Unplugged => Some(Request::InputLost),
        }
    }

    fn on_key(
        &mut self,
        event: &KeyEvent,
        InputContext { menu, settings, .. }: InputContext,
    ) -> Option<Request> {
        let keys = &settings.keys;
        self.is_on_a_pad = false;
        let PhysicalKey::Code(key) = event.physical_key else { return None };
        if !event.state.is_pressed() {
            self.ride.release(Source::Key(key));
            return None;
        }
        let nav = Nav::of_key(key).filter(|_| menu.is_open());
        let is_arrow = matches!(nav, Some(Nav::Up | Nav::Down | Nav::Left | Nav::Right));
        if event.repeat && !(is_arrow && self.key_may_repeat) {
            return None;
        }
        self.key_may_repeat = nav.is_some();

        if self.modifiers.control_key() || self.modifiers.super_key() || self.modifiers.alt_key() {
            // Shortcuts match the logical key, so they follow the keyboard layout.
            let letter = event.logical_key.to_text().filter(|text| text.is_ascii());
            let is_q = letter.map_or(key == KeyCode::KeyQ, |text| text.eq_ignore_ascii_case("q"));
            return (is_q && !self.modifiers.alt_key()).then_some(Request::Quit);
        }
        let is_confirming = matches!(menu.root(), Some(Page::Restart(_)));
        match key {
            _ if menu.is_binding() => Some(Request::Bind(key)),
            _ if is_confirming && keys.action(key) == Some(Action::Restart) => {
                Some(Request::ConfirmRestart)
            }
            KeyCode::F1 if menu.page() == Some(Page::Help) => Some(Request::Navigate(Nav::Back)),
            KeyCode::F1 => Some(Request::OpenHelp),
            KeyCode::F3 => Some(Request::ToggleFrameGraph),
            KeyCode::F11 => Some(Request::ToggleFullscreen),
            _ if menu.is_open() => nav.map(Request::Navigate),
            KeyCode::Escape => Some(Request::Pause),
            _ => self.on_action(Source::Key(key), keys.action(key)?),
        }
    }

    /// The menu opens when the button comes up, so that the same click doesn't choose a row.
    fn on_left_button(&mut self, is_down: bool, context: InputContext) -> Option<Request> {
        let is_riding = is_down && !context.menu.is_open();
        if is_riding && context.is_camera_up {
            self.tap(Action::Shutter);
        } else if std::mem::replace(&mut self.is_clicking, is_riding) {
            self.click_opened_menu = true;
            return Some(Request::Pause);
        }
        None
    }

    fn on_action(&mut self, source: Source, action: Action) -> Option<Request> {
        match action {
            Action::Map => Some(Request::ToggleMinimap),
            Action::Guide => Some(Request::OpenGuide),
            _ => {
                self.ride.press(source, action);
                None
            }
        }
    }

    fn tap(&mut self, action: Action) {
        self.ride.press(Source::Mouse, action);
        self.ride.release(Source::Mouse);
    }
}
