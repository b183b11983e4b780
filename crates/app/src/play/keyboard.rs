//! The keys of the tour, bound by their place on the keyboard.

use winit::keyboard::KeyCode;

/// What the keys ask of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Keys {
    pub(super) restart: bool,
    pub(super) toggle_pause: bool,
    pub(super) forward: bool,
    pub(super) back: bool,
    pub(super) jump: bool,
}

/// Gathers presses between ticks, so that a tap shorter than one still counts.
#[derive(Debug, Default)]
pub(super) struct Keyboard {
    held: Keys,
    pressed: Keys,
}

impl Keyboard {
    pub(super) fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::KeyR => self.pressed.restart = true,
            KeyCode::Space => self.pressed.toggle_pause ^= true,
            KeyCode::KeyJ => self.pressed.jump = true,
            KeyCode::ArrowRight => (self.pressed.forward, self.held.forward) = (true, true),
            KeyCode::ArrowLeft => (self.pressed.back, self.held.back) = (true, true),
            _ => {}
        }
    }

    pub(super) fn release(&mut self, key: KeyCode) {
        match key {
            KeyCode::ArrowRight => self.held.forward = false,
            KeyCode::ArrowLeft => self.held.back = false,
            _ => {}
        }
    }

    /// A window without the focus never hears that a key came up.
    pub(super) fn release_all(&mut self) {
        self.held = Keys::default();
    }

    pub(super) fn is_idle(&self) -> bool {
        self.held == Keys::default() && self.pressed == Keys::default()
    }

    pub(super) fn take(&mut self) -> Keys {
        let pressed = std::mem::take(&mut self.pressed);
        Keys {
            forward: pressed.forward || self.held.forward,
            back: pressed.back || self.held.back,
            ..pressed
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_ticks_counts_once() {
        let mut keyboard = Keyboard::default();
        keyboard.press(KeyCode::ArrowRight);
        keyboard.release(KeyCode::ArrowRight);
        assert_eq!([keyboard.take().forward, keyboard.take().forward], [true, false]);
    }

    #[test]
    fn an_arrow_is_held_until_the_focus_is_lost() {
        let mut keyboard = Keyboard::default();
        keyboard.press(KeyCode::ArrowLeft);
        assert!(keyboard.take().back && keyboard.take().back);
        keyboard.release_all();
        assert!(keyboard.is_idle());
    }
}
