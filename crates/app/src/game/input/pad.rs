//! Gamepads. A thread of their own waits on them, so that a window at rest needs no polling.
#![cfg_attr(not(gamepad), allow(dead_code, reason = "no pad makes these events"))]

use std::sync::mpsc::{self, Receiver};

use crate::platform::console;
use crate::storage::settings::Action;

/// The share of its travel that a lever may rest at. On Linux gilrs allows only the kernel's, which is
/// under 1% for many pads.
const STICK_DEAD_ZONE: f32 = 0.16;
const TRIGGER_DEAD_ZONE: f32 = 0.05;

/// Named as on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Button {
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
    pub(crate) fn action(self) -> Option<Action> {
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
pub(crate) enum Lever {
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
pub(crate) enum PadEvent {
    Pressed(Button),
    Released(Button),
    Moved(Lever, f64),
    Unplugged,
}

/// Every gamepad that is or comes to be plugged in, as one.
pub(crate) struct Pad(Receiver<PadEvent>);

impl Pad {
    /// Each event calls `wake`.
    pub(crate) fn listen(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, events) = mpsc::channel();
        listen(move |event| {
            _ = sender.send(event);
            wake();
        });
        Self(events)
    }

    pub(crate) fn next(&self) -> Option<PadEvent> {
        self.0.try_recv().ok()
    }
}

#[cfg(not(gamepad))]
fn listen(_: impl Fn(PadEvent)) {}

#[cfg(gamepad)]
fn listen(hear: impl Fn(PadEvent) + Send + 'static) {
    use gilrs::{Axis, MappingSource};
    // A pad that gilrs has no mapping for has its triggers on the Z axes, unless its right stick is there.
    let has_z_triggers = |pad: gilrs::Gamepad| {
        pad.mapping_source() != MappingSource::SdlMappings
            && pad.axis_code(Axis::RightStickX).is_some()
    };
    std::thread::spawn(move || match gilrs::Gilrs::new() {
        Ok(mut pads) => loop {
            let Some(gilrs::Event { id, event, .. }) = pads.next_event_blocking(None) else {
                continue;
            };
            let event = match event {
                gilrs::EventType::AxisChanged(axis, to, _) => {
                    moved(axis, to, has_z_triggers(pads.gamepad(id)))
                }
                event => translate(event),
            };
            event.map(&hear);
        },
        Err(error) => console::warn(&format!("gamepads can't be used: {error}")),
    });
}

#[cfg(gamepad)]
fn moved(axis: gilrs::Axis, to: f32, has_z_triggers: bool) -> Option<PadEvent> {
    use gilrs::Axis;
    // On an axis, a trigger rests at −1.
    let (stick, trigger) = (past(STICK_DEAD_ZONE, to), past(TRIGGER_DEAD_ZONE, to.midpoint(1.0)));
    let (lever, to) = match axis {
        Axis::LeftStickX => (Lever::Lean, stick),
        Axis::LeftStickY => (Lever::Rise, stick),
        Axis::RightStickX => (Lever::Look, stick),
        Axis::RightStickY => (Lever::Zoom, stick),
        Axis::LeftZ if has_z_triggers => (Lever::Brake, trigger),
        Axis::RightZ if has_z_triggers => (Lever::Throttle, trigger),
        _ => return None,
    };
    Some(PadEvent::Moved(lever, to))
}

/// A lever's travel beyond its dead zone, still from −1 to 1.
fn past(dead_zone: f32, travel: f32) -> f64 {
    ((travel.abs() - dead_zone).max(0.0) / (1.0 - dead_zone)).copysign(travel).into()
}

#[cfg(gamepad)]
fn translate(event: gilrs::EventType) -> Option<PadEvent> {
    use gilrs::{Button as Theirs, EventType};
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
    let moved = |lever, to: f32| Some(PadEvent::Moved(lever, past(TRIGGER_DEAD_ZONE, to)));
    match event {
        EventType::ButtonPressed(button, _) => ours(button).map(PadEvent::Pressed),
        EventType::ButtonReleased(button, _) => ours(button).map(PadEvent::Released),
        EventType::ButtonChanged(Theirs::RightTrigger2, to, _) => moved(Lever::Throttle, to),
        EventType::ButtonChanged(Theirs::LeftTrigger2, to, _) => moved(Lever::Brake, to),
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}

#[cfg(all(test, gamepad))]
mod tests {
    use gilrs::Axis;

    use super::*;

    #[test]
    fn a_worn_stick_rests_at_0_and_still_reaches_its_end() {
        assert_eq!(
            [0.15, -0.1, -1.0].map(|to| moved(Axis::RightStickX, to, false)),
            [0.0, 0.0, -1.0].map(|to| Some(PadEvent::Moved(Lever::Look, to)))
        );
    }

    #[test]
    fn an_unmapped_pads_z_axes_are_its_triggers() {
        assert_eq!(moved(Axis::RightZ, 1.0, true), Some(PadEvent::Moved(Lever::Throttle, 1.0)));
        assert_eq!(moved(Axis::LeftZ, -1.0, true), Some(PadEvent::Moved(Lever::Brake, 0.0)));
        assert_eq!(moved(Axis::RightZ, 0.0, false), None);
    }
}
