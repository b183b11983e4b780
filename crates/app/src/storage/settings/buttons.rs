//! Gamepad bindings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Action;

/// Named as on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Button {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftStick,
    RightStick,
    Back,
    /// It always opens the menu, and so a file can't name it.
    #[serde(skip)]
    #[allow(dead_code, reason = "only a build that reads a gamepad can press it")]
    Start,
    Up,
    Down,
    Left,
    Right,
}

impl Button {
    pub(crate) fn label(self) -> &'static str {
        [
            "A",
            "B",
            "X",
            "Y",
            "LB",
            "RB",
            "Left stick",
            "Right stick",
            "Back",
            "Start",
            "D-pad up",
            "D-pad down",
            "D-pad left",
            "D-pad right",
        ][self as usize]
    }
}

const DEFAULTS: [(Button, Action); 13] = [
    (Button::A, Action::Shutter),
    (Button::B, Action::Rewind),
    (Button::X, Action::Guide),
    (Button::Y, Action::TakeOver),
    (Button::LeftBumper, Action::Camera),
    (Button::RightBumper, Action::Shutter),
    (Button::LeftStick, Action::Horn),
    (Button::RightStick, Action::Melon),
    (Button::Back, Action::Map),
    (Button::Up, Action::Skip),
    (Button::Down, Action::Pause),
    (Button::Left, Action::Left),
    (Button::Right, Action::Right),
];

/// What each button does outside a menu. One that a file leaves out keeps its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Button, Action>")]
pub(crate) struct Buttons(BTreeMap<Button, Action>);

impl Buttons {
    pub(crate) fn all() -> impl Iterator<Item = Button> {
        DEFAULTS.into_iter().map(|(button, _)| button)
    }

    /// A pad has no buttons to spare, so on a safari two work the cruise control and the engine instead.
    pub(crate) fn action(&self, button: Button, is_on_safari: bool) -> Option<Action> {
        Some(match *self.0.get(&button)? {
            Action::Skip if is_on_safari => Action::Cruise,
            Action::Rewind if is_on_safari => Action::Engine,
            action => action,
        })
    }

    pub(crate) fn bind(&mut self, button: Button, action: Action) {
        self.0.insert(button, action);
    }

    /// The label of a button that does this, if one does.
    pub(crate) fn name(&self, action: Action, is_on_safari: bool) -> Option<&'static str> {
        Self::all()
            .find(|&button| self.action(button, is_on_safari) == Some(action))
            .map(Button::label)
    }
}

impl Default for Buttons {
    fn default() -> Self {
        BTreeMap::new().into()
    }
}

impl From<BTreeMap<Button, Action>> for Buttons {
    fn from(given: BTreeMap<Button, Action>) -> Self {
        Self(DEFAULTS.into_iter().chain(given).collect())
    }
}
