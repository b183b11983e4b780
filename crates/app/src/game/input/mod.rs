//! The keyboard, the mouse and a gamepad, gathered into what each tick is asked for.

mod pad;

use std::collections::BTreeSet;

use safari_sim::Hands;
use winit::keyboard::KeyCode;

pub(crate) use pad::{Button, Lever, Pad, PadEvent};

use crate::storage::settings::Action;

/// The right button's drag for a full turn of the head, in widths of the window.
const FULL_DRAG: f64 = 0.25;
/// A key turns the head this far, of all that it can.
const GLANCE: f64 = 0.6;
/// A notch of the wheel zooms as far as a key held for this many ticks.
const NOTCH: f64 = 4.0;

/// Where an action came from, so that letting go of one of its two keys doesn't end it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Key(KeyCode),
    Pad(Button),
    Mouse,
}

/// What is asked of one tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intent {
    pub(crate) pressed: BTreeSet<Action>,
    /// A tap shorter than a tick is held for one.
    pub(crate) held: BTreeSet<Action>,
    pub(crate) hands: Hands,
    /// In ticks of a held key. In is positive.
    pub(crate) zoom: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Input {
    held: Vec<(Source, Action)>,
    pressed: BTreeSet<Action>,
    levers: [f64; Lever::COUNT],
    /// In widths of the window: where the pointer is, and where its right button went down.
    pointer: f64,
    drag_start: Option<f64>,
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

    /// Gives where it was.
    pub(crate) fn move_lever(&mut self, lever: Lever, to: f64) -> f64 {
        std::mem::replace(&mut self.levers[lever as usize], to)
    }

    pub(crate) fn point_at(&mut self, x: f64) {
        self.pointer = x;
    }

    pub(crate) fn wheel(&mut self, notches: f64) {
        self.notches += notches;
    }

    pub(crate) fn drag(&mut self, is_down: bool) {
        self.drag_start = is_down.then_some(self.pointer);
    }

    /// A window without the focus never hears that a key came up, nor does one whose pad is gone.
    pub(crate) fn release_all(&mut self) {
        *self = Self { pointer: self.pointer, ..Self::default() };
    }

    /// Sticks and triggers go on being heard under a menu, and keys and buttons don't.
    pub(crate) fn release_buttons(&mut self) {
        *self = Self { pointer: self.pointer, levers: self.levers, ..Self::default() };
    }

    pub(crate) fn is_idle(&self) -> bool {
        let is_aiming =
            [Lever::Look, Lever::Zoom].iter().any(|&lever| self.levers[lever as usize] != 0.0)
                || self.notches != 0.0
                || self.drag_start.is_some();
        self.held.is_empty() && self.pressed.is_empty() && !is_aiming
    }

    pub(crate) fn take(&mut self) -> Intent {
        let pressed = std::mem::take(&mut self.pressed);
        let held: BTreeSet<_> =
            self.held.iter().map(|&(_, action)| action).chain(pressed.clone()).collect();
        let key = |action| f64::from(held.contains(&action));
        let lever = |lever: Lever| self.levers[lever as usize];
        // A stick is finer near its middle.
        let stick = |which| lever(which) * lever(which).abs().sqrt();
        let mut hands = Hands::default();
        hands.throttle = key(Action::Throttle).max(lever(Lever::Throttle));
        hands.brake = key(Action::Brake).max(lever(Lever::Brake));
        hands.lean = key(Action::Right) - key(Action::Left) + stick(Lever::Lean);
        hands.look = GLANCE * (key(Action::LookRight) - key(Action::LookLeft))
            + stick(Lever::Look)
            + self.drag_start.map_or(0.0, |start| (self.pointer - start) / FULL_DRAG);
        let zoom = key(Action::ZoomIn) - key(Action::ZoomOut)
            + stick(Lever::Zoom)
            + NOTCH * std::mem::take(&mut self.notches);
        Intent { pressed, held, hands, zoom }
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
        input.move_lever(Lever::Lean, 1.0);
        assert_eq!([input.take().hands.throttle, input.take().hands.throttle], [1.0, 1.0]);
        input.release_all();
        assert!(input.is_idle() && input.take().hands == Hands::default());
    }

    #[test]
    fn a_pad_is_analogue_and_the_mouse_looks_only_while_its_right_button_is_held() {
        let mut input = Input::default();
        input.move_lever(Lever::Throttle, 0.4);
        input.move_lever(Lever::Lean, -0.25);
        input.point_at(0.5);
        input.drag(true);
        input.point_at(0.625);
        let hands = input.take().hands;
        assert_eq!((hands.throttle, hands.lean, hands.look), (0.4, -0.125, 0.5));
        input.drag(false);
        assert_eq!(input.take().hands.look, 0.0);
    }
}
