//! Gamepads. A thread of their own waits on them, so that a window at rest needs no polling.
#![cfg_attr(not(gamepad), allow(dead_code, reason = "no pad makes these events"))]

use std::sync::mpsc::{self, Receiver};

use crate::settings::Action;

/// Named as on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum Button {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    Back,
    Start,
    Up,
    Down,
    Left,
    Right,
}

impl Button {
    /// What it does outside a menu.
    pub(in crate::play) fn action(self) -> Option<Action> {
        match self {
            Self::Y => Some(Action::TakeOver),
            Self::B => Some(Action::Rewind),
            Self::Back => Some(Action::Map),
            Self::Up => Some(Action::Skip),
            Self::Down => Some(Action::Pause),
            Self::Left => Some(Action::Left),
            Self::Right => Some(Action::Right),
            Self::LeftBumper => Some(Action::Camera),
            Self::A | Self::RightBumper => Some(Action::Shutter),
            Self::X => Some(Action::Guide),
            Self::Start => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum Lever {
    Throttle,
    Brake,
    /// The left stick, across and up.
    Lean,
    Rise,
    /// The right stick, likewise.
    Look,
    Zoom,
}

impl Lever {
    pub(super) const COUNT: usize = Self::Zoom as usize + 1;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum PadEvent {
    Pressed(Button),
    Released(Button),
    Moved(Lever, f64),
    Unplugged,
}

/// Every gamepad that is or comes to be plugged in, as one.
pub(in crate::play) struct Pad(Receiver<PadEvent>);

impl Pad {
    /// Each event calls `wake`.
    pub(in crate::play) fn listen(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, events) = mpsc::channel();
        listen(move |event| {
            _ = sender.send(event);
            wake();
        });
        Self(events)
    }

    pub(in crate::play) fn next(&self) -> Option<PadEvent> {
        self.0.try_recv().ok()
    }
}

#[cfg(not(gamepad))]
fn listen(_: impl Fn(PadEvent)) {}

#[cfg(gamepad)]
fn listen(hear: impl Fn(PadEvent) + Send + 'static) {
    std::thread::spawn(move || match gilrs::Gilrs::new() {
        Ok(mut pads) => loop {
            pads.next_event_blocking(None).and_then(|event| translate(event.event)).map(&hear);
        },
        Err(error) => crate::warn(&format!("gamepads can't be used: {error}")),
    });
}

#[cfg(gamepad)]
fn translate(event: gilrs::EventType) -> Option<PadEvent> {
    use gilrs::{Axis, Button as Theirs, EventType};
    let ours = |button| match button {
        Theirs::South => Some(Button::A),
        Theirs::East => Some(Button::B),
        Theirs::West => Some(Button::X),
        Theirs::North => Some(Button::Y),
        Theirs::LeftTrigger => Some(Button::LeftBumper),
        Theirs::RightTrigger => Some(Button::RightBumper),
        Theirs::Select => Some(Button::Back),
        Theirs::Start => Some(Button::Start),
        Theirs::DPadUp => Some(Button::Up),
        Theirs::DPadDown => Some(Button::Down),
        Theirs::DPadLeft => Some(Button::Left),
        Theirs::DPadRight => Some(Button::Right),
        _ => None,
    };
    let moved = |lever, to: f32| Some(PadEvent::Moved(lever, to.into()));
    match event {
        EventType::ButtonPressed(button, _) => ours(button).map(PadEvent::Pressed),
        EventType::ButtonReleased(button, _) => ours(button).map(PadEvent::Released),
        EventType::ButtonChanged(Theirs::RightTrigger2, to, _) => moved(Lever::Throttle, to),
        EventType::ButtonChanged(Theirs::LeftTrigger2, to, _) => moved(Lever::Brake, to),
        EventType::AxisChanged(Axis::LeftStickX, to, _) => moved(Lever::Lean, to),
        EventType::AxisChanged(Axis::LeftStickY, to, _) => moved(Lever::Rise, to),
        EventType::AxisChanged(Axis::RightStickX, to, _) => moved(Lever::Look, to),
        EventType::AxisChanged(Axis::RightStickY, to, _) => moved(Lever::Zoom, to),
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}
