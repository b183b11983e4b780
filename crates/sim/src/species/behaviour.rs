//! What an animal can be seen doing.

use crate::frame::Kind;

use Behaviour::{Calling, Feeding, Flying, Leaping, Resting, Running, Swimming, Walking, Watching};

/// What a pose shows an animal doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Behaviour {
    Resting,
    Feeding,
    Watching,
    Walking,
    Running,
    Leaping,
    Flying,
    Swimming,
    Calling,
}

impl Behaviour {
    /// All that a built-in kind can be seen doing. It is empty if that is not an animal.
    pub fn all_of(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::COW | Kind::BULL | Kind::PIG | Kind::WARTHOG => {
                &[Resting, Feeding, Watching, Walking, Running]
            }
            Kind::ZEBRA | Kind::GIRAFFE | Kind::ELEPHANT | Kind::RHINO => Self::all_of(Kind::COW),
            Kind::FOX | Kind::MEERKAT | Kind::HERON | Kind::FLAMINGO => {
                &[Resting, Feeding, Watching]
            }
            Kind::CAT => &[Resting, Watching, Walking, Leaping],
            Kind::CRANE => &[Resting, Flying],
            Kind::DUCK => &[Feeding, Swimming],
            Kind::FINCH => &[Flying],
            Kind::OWL => &[Resting, Watching, Calling],
            _ => &[],
        }
    }

    /// Its name in lower case, which never changes.
    pub fn name(self) -> &'static str {
        [
            "resting", "feeding", "watching", "walking", "running", "leaping", "flying",
            "swimming", "calling",
        ][self as usize]
    }

    pub(crate) fn of(kind: Kind, pose: u8) -> Self {
        let name = kind.poses().get(usize::from(pose)).and_then(|name| name.split('-').next());
        match name.unwrap_or_default() {
            "graze" | "feed" | "dabble" => Feeding,
            "alert" | "frozen" => Watching,
            "walk" | "stride" => Walking,
            "run" => Running,
            "coil" | "flight" | "land" => Leaping,
            "side" | "behind" | "dive" | "up" | "level" | "down" => Flying,
            "swim" | "paddle" => Swimming,
            "call" => Calling,
            _ => Resting,
        }
    }

    /// How hard it is to catch, from 0 to 1. Set by feel.
    pub(crate) fn rarity(self) -> f64 {
        match self {
            Resting => 0.3,
            Feeding | Swimming => 0.45,
            Walking | Watching => 0.6,
            Running | Flying | Calling => 0.8,
            Leaping => 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_behaviour_of_a_kind_is_one_of_its_poses() {
        for &kind in Kind::BUILT_IN {
            let shows = |&behaviour: &Behaviour| {
                (0..kind.poses().len() as u8).any(|pose| Behaviour::of(kind, pose) == behaviour)
            };
            assert!(Behaviour::all_of(kind).iter().all(shows), "{}", kind.name());
        }
    }
}
