//! Route files, in TOML.

mod read;
mod source;
mod species;
mod write;

use crate::frame::Weather;
use crate::landscape::Landscape;
use crate::road::{Accent, Encounter, Landmark, Pigs};
use crate::species::{Behaviour, Home, Hours};

/// A value that a file gives as one of a few words.
trait Word: Copy + PartialEq + 'static {
    const WORDS: &[(&str, Self)];

    fn word(self) -> &'static str {
        let (word, _) =
            Self::WORDS.iter().find(|&&(_, value)| value == self).expect("each has a word");
        word
    }
}

impl Word for Landscape {
    const WORDS: &[(&str, Self)] =
        &[("highland", Self::Highland), ("savanna", Self::Savanna), ("wetland", Self::Wetland)];
}

impl Word for Weather {
    const WORDS: &[(&str, Self)] = &[
        ("clear", Self::Clear),
        ("cloudy", Self::Cloudy),
        ("mist", Self::Mist),
        ("rain", Self::Rain),
        ("storm", Self::Storm),
        ("changing", Self::Changing),
    ];
}

impl Word for Accent {
    const WORDS: &[(&str, Self)] =
        &[("green", Self::Green), ("red", Self::Red), ("gold", Self::Gold)];
}

impl Word for Option<Encounter> {
    const WORDS: &[(&str, Self)] = &[
        ("cat", Some(Encounter::Cat)),
        ("bird", Some(Encounter::Bird)),
        ("zebras", Some(Encounter::Zebras)),
        ("elephant", Some(Encounter::Elephant)),
        ("none", None),
    ];
}

impl Word for Option<Pigs> {
    const WORDS: &[(&str, Self)] = &[
        ("small", Some(Pigs::Small)),
        ("big", Some(Pigs::Big)),
        ("watched", Some(Pigs::Watched)),
        ("none", None),
    ];
}

impl Word for Option<Landmark> {
    const WORDS: &[(&str, Self)] = &[
        ("elephants", Some(Landmark::Elephants)),
        ("giraffes", Some(Landmark::Giraffes)),
        ("rhinos", Some(Landmark::Rhinos)),
        ("zebras", Some(Landmark::Zebras)),
        ("pond", Some(Landmark::Pond)),
        ("none", None),
    ];
}

impl Word for Home {
    const WORDS: &[(&str, Self)] =
        &[("land", Self::Land), ("shallows", Self::Shallows), ("water", Self::Water)];
}

impl Word for Hours {
    const WORDS: &[(&str, Self)] =
        &[("day", Self::Day), ("night", Self::Night), ("always", Self::Always)];
}

/// One of a species' habits.
#[derive(Clone, Copy, PartialEq)]
struct Habit(Behaviour);

impl Word for Habit {
    const WORDS: &[(&str, Self)] = &[
        ("drinking", Self(Behaviour::Drinking)),
        ("sparring", Self(Behaviour::Sparring)),
        ("dust-bathing", Self(Behaviour::DustBathing)),
        ("sleeping", Self(Behaviour::Sleeping)),
        ("wheeling", Self(Behaviour::Wheeling)),
        ("migrating", Self(Behaviour::Migrating)),
    ];
}

/// What a species is doing when it has its rare moment.
#[derive(Clone, Copy, PartialEq)]
struct During(Behaviour);

impl Word for During {
    const WORDS: &[(&str, Self)] = &[
        ("resting", Self(Behaviour::Resting)),
        ("swimming", Self(Behaviour::Swimming)),
        ("flying", Self(Behaviour::Flying)),
    ];
}
