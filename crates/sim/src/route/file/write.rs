//! A route as the text of a file.

use super::Word;
use crate::land::LandParams;
use crate::road::{Crossing, Cue, Segment};
use crate::route::{Route, Sky};
use crate::species::{Fauna, Species};
use crate::util::checksum::checksum;

impl Route {
    /// A number that two routes share if their [files](Self::to_toml) are the same but for the name,
    /// the time, the weather and any species of your own.
    ///
    /// It is the same on every machine and in every version. It needs the `toml` feature.
    pub fn fingerprint(&self) -> u64 {
        checksum(
            self.with_name("")
                .with_sky(Sky::default())
                .with_fauna(Fauna::default())
                .to_toml()
                .as_bytes(),
        )
    }

    /// The text of a route file, which [reads](Self::from_toml) back as exactly this route, if it is
    /// within [`LARGEST_FILE`](Self::LARGEST_FILE). Only tens of thousands of [cues](crate::Cue) pass that.
    ///
    /// It needs the `toml` feature.
    pub fn to_toml(&self) -> String {
        let seed = self.seed();
        let header = lines([
            ("name", self.name().map(quoted)),
            (
                "seed",
                Some(
                    i64::try_from(seed)
                        .map_or_else(|_| format!("\"{seed}\""), |seed| seed.to_string()),
                ),
            ),
            ("landscape", Some(quoted(self.landscape().word()))),
            (
                "relief",
                (self.relief() != LandParams::default().relief).then(|| self.relief().to_string()),
            ),
            ("time", self.time().map(|time| quoted(&time.to_string()))),
            ("weather", unless_default(self.weather())),
            ("journey", self.is_journey().then(|| true.to_string())),
        ]);
        let header = header + &self.fauna().own.iter().map(Species::table).collect::<String>();
        self.segments().fold(header, |text, segment| text + "\n[[segment]]\n" + &keys(segment))
    }
}

fn keys(segment: &Segment) -> String {
    lines([
        ("length", Some(segment.length.to_string())),
        ("bend", segment.bend_degrees.map(|bend| bend.to_string())),
        ("radius", segment.radius.map(|radius| radius.to_string())),
        ("climb", segment.climb.map(|climb| climb.to_string())),
        ("encounter", unless_default(segment.encounter)),
        ("pigs", unless_default(segment.pigs)),
        ("accent", unless_default(segment.accent)),
        ("bull", segment.bull.then(|| true.to_string())),
        ("landmark", unless_default(segment.landmark)),
        ("landscape", segment.landscape.map(|landscape| quoted(landscape.word()))),
        ("migration", segment.migration.then(|| true.to_string())),
    ]) + &segment.crossing.as_ref().map(crossing).unwrap_or_default()
}

fn crossing(crossing: &Crossing) -> String {
    let crosser = &crossing.cast[0];
    let kind = crosser.kind.custom_number();
    let cue = |Cue { pose, spot, lift }: &Cue| {
        format!("  [{pose}, {:?}, {:?}, {lift:?}],\n", spot.along, spot.across)
    };
    "\n[segment.crossing]\n".to_owned()
        + &lines([
            (
                "kind",
                Some(kind.map_or_else(|| quoted(crosser.kind.name()), |kind| kind.to_string())),
            ),
            ("height", Some(format!("{:?}", crosser.size))),
            ("attention", Some(format!("{:?}", crossing.peak_attention.0))),
            ("cues", Some(format!("[\n{}]", crosser.frames.iter().map(cue).collect::<String>()))),
        ])
}

fn unless_default<W: Word + Default>(value: W) -> Option<String> {
    (value != W::default()).then(|| quoted(value.word()))
}

pub(super) fn list(items: impl Iterator<Item = String>) -> Option<String> {
    Some(format!("[{}]", items.collect::<Vec<_>>().join(", ")))
}

pub(super) fn quoted(text: &str) -> String {
    toml_writer::ToTomlValue::to_toml_value(text)
}

pub(super) fn lines<const N: usize>(pairs: [(&str, Option<String>); N]) -> String {
    pairs.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}
