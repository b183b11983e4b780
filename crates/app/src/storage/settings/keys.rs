//! Key bindings. Keys are physical positions, named as on a US keyboard.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode::{self, *};

/// An action that a key or a button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Throttle,
    Brake,
    Left,
    Right,
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
    TakeOver,
    Rewind,
    Pause,
    Restart,
    Skip,
    Map,
    Camera,
    Shutter,
    ZoomOut,
    ZoomIn,
    Guide,
    Horn,
    Melon,
    Cruise,
    Engine,
}

impl Action {
    /// Every action in declaration order, with its label and default keys.
    const TABLE: &[(Self, &str, &[KeyCode])] = &[
        (Self::Throttle, "Throttle", &[KeyW, ArrowUp]),
        (Self::Brake, "Brake", &[KeyS, ArrowDown]),
        (Self::Left, "Lean left", &[KeyA, ArrowLeft]),
        (Self::Right, "Lean right", &[KeyD, ArrowRight]),
        (Self::LookLeft, "Look left", &[KeyQ]),
        (Self::LookRight, "Look right", &[KeyE]),
        (Self::LookUp, "Look up", &[KeyT]),
        (Self::LookDown, "Look down", &[KeyV]),
        (Self::TakeOver, "Autopilot on, off", &[Tab]),
        (Self::Rewind, "Rewind", &[Backspace]),
        (Self::Pause, "Pause", &[Space]),
        (Self::Restart, "Start over", &[KeyR]),
        (Self::Skip, "Skip to the next bend", &[KeyJ]),
        (Self::Map, "Map", &[KeyM]),
        (Self::Camera, "Camera", &[KeyC]),
        (Self::Shutter, "Take a photograph", &[KeyF]),
        (Self::ZoomOut, "Zoom out", &[KeyZ]),
        (Self::ZoomIn, "Zoom in", &[KeyX]),
        (Self::Guide, "Field guide", &[KeyG]),
        (Self::Horn, "Horn", &[KeyH]),
        (Self::Melon, "Toss a melon", &[KeyB]),
        (Self::Cruise, "Cruise control", &[KeyL]),
        (Self::Engine, "Engine off, on", &[KeyO]),
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::TABLE.iter().map(|&(action, ..)| action)
    }

    pub(crate) fn label(self) -> &'static str {
        Self::TABLE[self as usize].1
    }
}

/// The keys that can be bound. Escape, the function keys and shortcut modifiers are reserved.
#[rustfmt::skip]
const BINDABLE: &[KeyCode] = &[
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP,
    KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
    ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Home, End, PageUp, PageDown, Insert, Delete,
    Space, Tab, Enter, Backspace, ShiftLeft, ShiftRight, Backquote, Minus, Equal, BracketLeft,
    BracketRight, Backslash, IntlBackslash, Semicolon, Quote, Comma, Period, Slash,
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "String")]
pub(crate) struct Key(KeyCode);

impl Key {
    pub(crate) fn new(code: KeyCode) -> Option<Self> {
        BINDABLE.contains(&code).then_some(Self(code))
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        let name = format!("{:?}", key.0);
        ["Key", "Digit", "Arrow"]
            .iter()
            .find_map(|kind| name.strip_prefix(kind))
            .unwrap_or(&name)
            .into()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let is_named = |&key: &Key| String::from(key).eq_ignore_ascii_case(&name.replace(' ', ""));
        let found = BINDABLE.iter().copied().map(Self).find(is_named);
        found.ok_or_else(|| {
            let names = BINDABLE.iter().map(|&code| String::from(Self(code)));
            let similar: Vec<_> = names
                .filter(|known| !name.is_empty() && known.to_lowercase().starts_with(&name))
                .collect();
            let advice = if similar.is_empty() {
                String::new()
            } else {
                format!(". Try {}", similar.join(" or "))
            };
            format!("no key that can be bound is named `{name}`{advice}")
        })
    }
}

/// The keys of each action. No key is bound to two actions.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Bindings {
    pub(crate) fn action(&self, code: KeyCode) -> Option<Action> {
        Action::all().find(|action| self.0[action].contains(&Key(code)))
    }

    pub(crate) fn names(&self, action: Action) -> String {
        self.0[&action].iter().map(|&key| String::from(key)).collect::<Vec<_>>().join(", ")
    }

    /// The name of the action's first key.
    pub(crate) fn name(&self, action: Action) -> String {
        self.0[&action].first().map_or("no key".into(), |&key| key.into())
    }

    /// Replaces the action's first key with `key`. If another action had `key`, the two swap.
    pub(crate) fn bind(&mut self, action: Action, key: Key) {
        let old = self.0[&action].first().copied();
        for keys in self.0.values_mut() {
            *keys = keys
                .iter()
                .filter_map(|&bound| if bound == key { old } else { Some(bound) })
                .collect();
        }
        let keys = self.0.entry(action).or_default();
        keys.splice(..usize::from(old.is_some()), [key]);
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let keys =
            |&(action, _, codes): &(_, _, &[_])| (action, codes.iter().copied().map(Key).collect());
        Self(Action::TABLE.iter().map(keys).collect())
    }
}

/// An action that the file omits keeps its default keys, except any that the file binds elsewhere.
impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Bindings {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a [keys] table")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        let mut taken = vec![];
        while let Some(action) = map.next_key()? {
            let keys = map.next_value_seed(KeyListVisitor { taken: &taken })?;
            self.0.values_mut().for_each(|others| others.retain(|key| !keys.contains(key)));
            taken.extend(&keys);
            self.0.insert(action, keys);
        }
        Ok(self)
    }
}

/// Reads one action's keys. They are checked while their value is read, so that an error has its line.
struct KeyListVisitor<'a> {
    taken: &'a [Key],
}

impl<'de> DeserializeSeed<'de> for KeyListVisitor<'_> {
    type Value = Vec<Key>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<Key>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for KeyListVisitor<'_> {
    type Value = Vec<Key>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key's name in quotes, or a list of them")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Vec<Key>, E> {
        let key = Key::try_from(name.to_owned()).map_err(E::custom)?;
        match self.taken.contains(&key) {
            true => Err(E::custom(format!("the key {} has two uses", String::from(key)))),
            false => Ok(vec![key]),
        }
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut names: S) -> Result<Vec<Key>, S::Error> {
        let mut keys = vec![];
        while let Some(more) = names.next_element_seed(KeyListVisitor { taken: self.taken })? {
            keys.extend(more);
        }
        Ok(keys)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_a_key_that_is_in_use_swaps_the_two() {
        let mut keys = Bindings::default();
        keys.bind(Action::Throttle, Key(KeyM));
        assert_eq!([keys.names(Action::Throttle), keys.names(Action::Map)], ["M, Up", "W"]);
        keys.bind(Action::Throttle, Key(ArrowUp));
        assert_eq!(keys.names(Action::Throttle), "Up, M");
    }

    #[test]
    fn each_key_reads_back_from_its_name_and_each_action_has_its_row() {
        assert!(
            BINDABLE.iter().all(|&code| Key::try_from(String::from(Key(code))) == Ok(Key(code)))
        );
        assert!(Action::all().enumerate().all(|(row, action)| row == action as usize));
    }
}
