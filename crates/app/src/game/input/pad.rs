//! Gamepad input. Each event wakes the window, so that an idle one needs no polling.
#![cfg_attr(not(gamepad), allow(dead_code, reason = "no pad makes these events"))]

use std::sync::mpsc::{self, Receiver};

use crate::storage::settings::Button;

/// The share of an axis's travel that is ignored. On Linux, gilrs applies only the kernel's dead
/// zone, which is under 1% for many pads.
const STICK_DEAD_ZONE: f32 = 0.16;
const TRIGGER_DEAD_ZONE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadAxis {
    Throttle,
    Brake,
    /// The left stick's x and y.
    Lean,
    Vertical,
    /// The right stick's x and y.
    Look,
    Tilt,
}

impl PadAxis {
    pub(super) const COUNT: usize = Self::Tilt as usize + 1;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadEvent {
    Pressed(Button),
    Released(Button),
    Moved(PadAxis, f64),
    Unplugged,
}

/// The merged events of all gamepads, including any that are plugged in later.
pub(crate) struct Pad(Receiver<PadEvent>);

impl Pad {
    /// It calls `wake` after each event.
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
fn listen(on_event: impl Fn(PadEvent) + Send + 'static) {
    use gilrs::{Axis, MappingSource};
    // A pad that gilrs has no mapping for has its triggers on the Z axes, unless its right stick is there.
    let has_z_triggers = |pad: gilrs::Gamepad| {
        pad.mapping_source() != MappingSource::SdlMappings
            && pad.axis_code(Axis::RightStickX).is_some()
    };
    crate::platform::host::watch_gamepads(move |pads, gilrs::Event { id, event, .. }| {
        let event = match event {
            gilrs::EventType::AxisChanged(axis, to, _) => {
                axis_event(axis, to, has_z_triggers(pads.gamepad(id)))
            }
            event => translate(event),
        };
        event.map(&on_event);
    });
}

#[cfg(gamepad)]
fn axis_event(axis: gilrs::Axis, to: f32, has_z_triggers: bool) -> Option<PadEvent> {
    use gilrs::Axis;
    // On an axis, a trigger rests at −1.
    let (stick, trigger) = (
        apply_dead_zone(STICK_DEAD_ZONE, to),
        apply_dead_zone(TRIGGER_DEAD_ZONE, to.midpoint(1.0)),
    );
    let (axis, to) = match axis {
        Axis::LeftStickX => (PadAxis::Lean, stick),
        Axis::LeftStickY => (PadAxis::Vertical, stick),
        Axis::RightStickX => (PadAxis::Look, stick),
        Axis::RightStickY => (PadAxis::Tilt, stick),
        Axis::LeftZ if has_z_triggers => (PadAxis::Brake, trigger),
        Axis::RightZ if has_z_triggers => (PadAxis::Throttle, trigger),
        _ => return None,
    };
    Some(PadEvent::Moved(axis, to))
}

/// Removes the dead zone, and rescales the rest to run from −1 to 1.
fn apply_dead_zone(dead_zone: f32, travel: f32) -> f64 {
    ((travel.abs() - dead_zone).max(0.0) / (1.0 - dead_zone)).copysign(travel).into()
}

#[cfg(gamepad)]
fn translate(event: gilrs::EventType) -> Option<PadEvent> {
    use gilrs::{Button as GilrsButton, EventType};
    let map_button = |button| match button {
        GilrsButton::South => Some(Button::A),
        GilrsButton::East => Some(Button::B),
        GilrsButton::West => Some(Button::X),
        GilrsButton::North => Some(Button::Y),
        GilrsButton::LeftTrigger => Some(Button::LeftBumper),
        GilrsButton::RightTrigger => Some(Button::RightBumper),
        GilrsButton::LeftThumb => Some(Button::LeftStick),
        GilrsButton::RightThumb => Some(Button::RightStick),
        GilrsButton::Select => Some(Button::Back),
        GilrsButton::Start => Some(Button::Start),
        GilrsButton::DPadUp => Some(Button::Up),
        GilrsButton::DPadDown => Some(Button::Down),
        GilrsButton::DPadLeft => Some(Button::Left),
        GilrsButton::DPadRight => Some(Button::Right),
        _ => None,
    };
    let axis_event =
        |axis, to: f32| Some(PadEvent::Moved(axis, apply_dead_zone(TRIGGER_DEAD_ZONE, to)));
    match event {
        EventType::ButtonPressed(button, _) => map_button(button).map(PadEvent::Pressed),
        EventType::ButtonReleased(button, _) => map_button(button).map(PadEvent::Released),
        EventType::ButtonChanged(GilrsButton::RightTrigger2, to, _) => {
            axis_event(PadAxis::Throttle, to)
        }
        EventType::ButtonChanged(GilrsButton::LeftTrigger2, to, _) => {
            axis_event(PadAxis::Brake, to)
        }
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
            [0.15, -0.1, -1.0].map(|to| axis_event(Axis::RightStickX, to, false)),
            [0.0, 0.0, -1.0].map(|to| Some(PadEvent::Moved(PadAxis::Look, to)))
        );
    }

    #[test]
    fn an_unmapped_pads_z_axes_are_its_triggers() {
        assert_eq!(
            axis_event(Axis::RightZ, 1.0, true),
            Some(PadEvent::Moved(PadAxis::Throttle, 1.0))
        );
        assert_eq!(axis_event(Axis::LeftZ, -1.0, true), Some(PadEvent::Moved(PadAxis::Brake, 0.0)));
        assert_eq!(axis_event(Axis::RightZ, 0.0, false), None);
    }
}
