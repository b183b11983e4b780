//! Route files, in TOML.

mod read;
mod write;

use crate::frame::Weather;
use crate::landscape::Landscape;
use crate::road::{Accent, Encounter, Landmark, Pigs};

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
    const WORDS: &[(&str, Self)] = &[("highland", Self::Highland), ("savanna", Self::Savanna)];
}

impl Word for Weather {
    const WORDS: &[(&str, Self)] = &[
        ("clear", Self::Clear),
        ("cloudy", Self::Cloudy),
        ("mist", Self::Mist),
        ("rain", Self::Rain),
        ("storm", Self::Storm),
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
