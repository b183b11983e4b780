//! Collects keyboard, mouse and gamepad input for each tick.

mod pad;

use std::collections::BTreeSet;

use safari_sim::Hands;
use safari_sim::glam::DVec2;
use winit::keyboard::KeyCode;

use crate::storage::settings::{Action, Button};

pub(crate) use pad::{Pad, PadAxis, PadEvent};

/// The right button's drag for a full turn and a full tilt of the head, in widths of the window.
const FULL_DRAG: DVec2 = DVec2::new(0.25, -0.125);
/// The left stick also steers, so it zooms only when it is pushed this far up or down.
const ZOOM_DEAD_ZONE: f64 = 0.5;
/// The share of the head's full turn that a look key gives.
const KEY_LOOK: f64 = 0.6;
/// A notch of the wheel zooms as far as a key held for this many ticks.
const ZOOM_TICKS_PER_NOTCH: f64 = 4.0;

/// Where an action came from, so that letting go of one of its two keys doesn't end it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Key(KeyCode),
    Pad(Button),
    Mouse,
}

/// The player's input for one tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct TickInput {
    pub(crate) pressed: BTreeSet<Action>,
    /// A tap that is shorter than a tick counts as held for that tick.
    pub(crate) held: BTreeSet<Action>,
    pub(crate) hands: Hands,
    /// The zoom change, in ticks of a held zoom key. Positive zooms in.
    pub(crate) zoom: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Input {
    /// What multiplies the turn and the tilt of a look. With none, it is left as it is.
    pub(crate) sensitivity: Option<DVec2>,
    held: Vec<(Source, Action)>,
    pressed: BTreeSet<Action>,
    axes: [f64; PadAxis::COUNT],
    /// In widths of the window: where the pointer is, and where its right button went down.
    pointer: DVec2,
    drag_start: Option<DVec2>,
    notches: f64,
}

impl Input {
    pub(crate) fn press(&mut self, source: Source, action: Action) {
        self.held.push((source, action));
        let toggles = matches!(action, Action::Pause | Action::TakeOver | Action::Camera);
        if !self.pressed.insert(action) && toggles {
            self.pressed.remove(&action);
        }
    }

    pub(crate) fn release(&mut self, source: Source) {
        self.held.retain(|&(from, _)| from != source);
    }

    /// Sets an axis, and returns its previous value.
    pub(crate) fn set_axis(&mut self, axis: PadAxis, to: f64) -> f64 {
        std::mem::replace(&mut self.axes[axis as usize], to)
    }

    pub(crate) fn set_pointer(&mut self, pointer: DVec2) {
        self.pointer = pointer;
    }

    pub(crate) fn wheel(&mut self, notches: f64) {
        self.notches += notches;
    }

    pub(crate) fn drag(&mut self, is_down: bool) {
        self.drag_start = is_down.then_some(self.pointer);
    }

    /// Clears all input. No release events arrive after the focus is lost or a gamepad is
    /// unplugged.
    pub(crate) fn release_all(&mut self) {
        *self = Self { pointer: self.pointer, ..Self::default() };
    }

    /// Clears keys and buttons, but not axes, which are still tracked while a menu is open.
    pub(crate) fn release_buttons(&mut self) {
        *self = Self { pointer: self.pointer, axes: self.axes, ..Self::default() };
    }

    pub(crate) fn is_idle(&self) -> bool {
        let is_aiming = [PadAxis::Look, PadAxis::Tilt, PadAxis::Vertical]
            .iter()
            .any(|&axis| self.axes[axis as usize] != 0.0)
            || self.notches != 0.0
            || self.drag_start.is_some();
        self.held.is_empty() && self.pressed.is_empty() && !is_aiming
    }

    pub(crate) fn take(&mut self) -> TickInput {
        let pressed = std::mem::take(&mut self.pressed);
        let held: BTreeSet<_> =
            self.held.iter().map(|&(_, action)| action).chain(pressed.clone()).collect();
        let key = |action| f64::from(held.contains(&action));
        let axis = |axis: PadAxis| self.axes[axis as usize];
        // The response curve gives finer control near the centre.
        let stick = |which| axis(which) * axis(which).abs().sqrt();
        let mut hands = Hands::default();
        hands.throttle = key(Action::Throttle).max(axis(PadAxis::Throttle));
        hands.brake = key(Action::Brake).max(axis(PadAxis::Brake));
        hands.lean = key(Action::Right) - key(Action::Left) + stick(PadAxis::Lean);
        let drag = self.drag_start.map_or(DVec2::ZERO, |start| (self.pointer - start) / FULL_DRAG);
        hands.tilt = KEY_LOOK * (key(Action::LookUp) - key(Action::LookDown))
            + stick(PadAxis::Tilt)
            + drag.y;
        hands.look = KEY_LOOK * (key(Action::LookRight) - key(Action::LookLeft))
            + stick(PadAxis::Look)
            + drag.x;
        (hands.horn, hands.melon) =
            (held.contains(&Action::Horn), pressed.contains(&Action::Melon));
        let sensitivity = self.sensitivity.unwrap_or(DVec2::ONE);
        (hands.look, hands.tilt) = (sensitivity.x * hands.look, sensitivity.y * hands.tilt);
        let vertical = axis(PadAxis::Vertical);
        let zoom = key(Action::ZoomIn) - key(Action::ZoomOut)
            + (vertical - vertical.clamp(-ZOOM_DEAD_ZONE, ZOOM_DEAD_ZONE)) / (1.0 - ZOOM_DEAD_ZONE)
            + ZOOM_TICKS_PER_NOTCH * std::mem::take(&mut self.notches);
        TickInput { pressed, held, hands, zoom }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const W: Source = Source::Key(KeyCode::KeyW);
    const UP: Source = Source::Key(KeyCode::ArrowUp);

    #[test]
    fn a_tap_between_two_ticks_counts_once() {
        let mut input = Input::default();
        input.press(W, Action::Throttle);
        input.release(W);
        assert_eq!([input.take().hands.throttle, input.take().hands.throttle], [1.0, 0.0]);
    }

    #[test]
    fn an_action_is_held_until_its_last_key_is_up_or_the_focus_is_lost() {
        let mut input = Input::default();
        input.press(W, Action::Throttle);
        input.press(UP, Action::Throttle);
        input.release(W);
        input.set_axis(PadAxis::Lean, 1.0);
        assert_eq!([input.take().hands.throttle, input.take().hands.throttle], [1.0, 1.0]);
        input.release_all();
        assert!(input.is_idle() && input.take().hands == Hands::default());
    }

    #[test]
    fn keys_and_the_right_stick_tilt_and_the_left_stick_zooms_only_when_pushed_far() {
        let mut input = Input::default();
        input.press(W, Action::LookUp);
        input.set_axis(PadAxis::Vertical, 0.4);
        let tick = input.take();
        assert_eq!((tick.hands.tilt, tick.zoom), (0.6, 0.0));
        input.release(W);
        input.set_axis(PadAxis::Tilt, -1.0);
        input.set_axis(PadAxis::Vertical, 1.0);
        let tick = input.take();
        assert_eq!((tick.hands.tilt, tick.zoom), (-1.0, 1.0));
    }

    #[test]
    fn a_pad_is_analogue_and_the_mouse_looks_only_while_its_right_button_is_held() {
        let mut input = Input::default();
        input.set_axis(PadAxis::Throttle, 0.4);
        input.set_axis(PadAxis::Lean, -0.25);
        input.set_pointer(DVec2::splat(0.5));
        input.drag(true);
        input.set_pointer(DVec2::new(0.625, 0.4375));
        let hands = input.take().hands;
        assert_eq!((hands.throttle, hands.lean, hands.look, hands.tilt), (0.4, -0.125, 0.5, 0.5));
        input.drag(false);
        assert_eq!(input.take().hands.look, 0.0);
    }
}
