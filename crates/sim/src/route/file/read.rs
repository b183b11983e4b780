//! The text of a file as a route.

use toml::de::{DeTable, DeValue};

use super::source::{Field, Source, number, whole};
use crate::frame::{Kind, TimeOfDay};
use crate::land::LandParams;
use crate::road::{Crossing, Cue, Segment};
use crate::route::{Route, RouteError, Sky, check};
use crate::species::Fauna;
use crate::util::units::Attention;

impl Route {
    /// The most bytes that a route file may have.
    pub const LARGEST_FILE: usize = 4 << 20;

    /// Reads the text of a route file.
    ///
    /// It needs the `toml` feature.
    ///
    /// # Errors
    /// If it is not a route, or is past the limits. The error names the cause, and its line or segment.
    pub fn from_toml(text: &str) -> Result<Self, RouteError> {
        if text.len() > Self::LARGEST_FILE {
            return Err(RouteError::TooLarge);
        }
        Self::parse(text)
    }

    /// As [`from_toml`](Self::from_toml), for text whose size has a limit of its own.
    pub(crate) fn parse(text: &str) -> Result<Self, RouteError> {
        let (source, lower) = (Source(text), text.to_ascii_lowercase());
        let table = DeTable::parse(&lower).map_err(|error| source.syntax(&error))?;
        let (mut name, mut params, mut segments) = (None, LandParams::default(), vec![]);
        let (mut sky, mut is_journey, mut fauna) = (Sky::default(), false, Fauna::default());
        for field in source.fields(table.get_ref()) {
            match field.key() {
                "name" => name = Some(field.text()?),
                "seed" => params.seed = field.seed()?,
                "landscape" => params.landscape = field.word()?,
                "relief" => params.relief = field.relief()?,
                "time" => sky.time = Some(field.time()?),
                "weather" => sky.weather = field.word()?,
                "journey" => is_journey = field.flag()?,
                "species" => fauna = field.fauna()?,
                "segment" => segments = field.segments()?,
                _ => {
                    return Err(field
                        .unknown("name, seed, landscape, relief, time, weather, journey, [[species]] and [[segment]]"));
                }
            }
        }
        let route = Self::checked(&segments, params, is_journey)?.with_sky(sky).with_fauna(fauna);
        Ok(name.map_or_else(|| route.clone(), |name| route.with_name(&name)))
    }
}

impl Field<'_> {
    fn segment(&self, number: usize) -> Result<Segment, RouteError> {
        let mut segment = Segment::default();
        for field in self.fields() {
            match field.key() {
                "length" => segment.length = field.number()?,
                "bend" => segment.bend_degrees = Some(field.number()?),
                "radius" => segment.radius = Some(field.number()?),
                "climb" => segment.climb = Some(field.number()?),
                "encounter" => segment.encounter = field.word()?,
                "pigs" => segment.pigs = field.word()?,
                "accent" => segment.accent = field.word()?,
                "bull" => segment.bull = field.flag()?,
                "landscape" => segment.landscape = Some(field.word()?),
                "migration" => segment.migration = field.flag()?,
                "landmark" => segment.landmark = field.word()?,
                "crossing" => segment.crossing = Some(field.crossing()?),
                key @ ("name" | "seed" | "relief" | "time" | "weather" | "journey") => {
                    let cause = format!("{key} belongs above the first [[segment]]");
                    return Err(self.source.error(field.key.span().start, cause));
                }
                _ => {
                    return Err(field.unknown(
                        "length, bend, radius, climb, encounter, pigs, accent, bull, landmark, landscape, migration and crossing",
                    ));
                }
            }
        }
        let missing = || RouteError::Segment { number, cause: "it has no length".into() };
        self.value().get("length").map(|_| segment).ok_or_else(missing)
    }

    fn relief(&self) -> Result<f64, RouteError> {
        let relief =
            number(self.value()).filter(|relief| (0.0..=Route::MAX_RELIEF).contains(relief));
        // Adding 0 makes a -0 plain.
        relief
            .map(|relief| relief + 0.0)
            .ok_or_else(|| self.not(&format!("a number from 0 to {}", Route::MAX_RELIEF)))
    }

    /// In quotes, or as TOML's own kind of time.
    fn time(&self) -> Result<TimeOfDay, RouteError> {
        let typed = self.value().as_str().unwrap_or(&self.source.0[self.value.span()]);
        typed.parse().map_err(|_| self.not("from 00:00 to 23:59, such as \"06:30\""))
    }

    fn crossing(&self) -> Result<Crossing, RouteError> {
        let table =
            self.value().as_table().ok_or_else(|| self.not("a [segment.crossing] table"))?;
        let (mut kind, mut height, mut attention, mut cues) = (None, None, 0.0, None);
        for field in self.source.fields(table) {
            match field.key() {
                "kind" => kind = Some(field.kind()?),
                "height" => height = Some(field.number()?),
                "attention" => attention = field.number()?,
                "cues" => cues = Some(field.cues()?),
                _ => return Err(field.unknown("kind, height, attention and cues")),
            }
        }
        let (Some(kind), Some(height), Some(cues)) = (kind, height, cues) else {
            let cause = "a crossing needs its kind, height and cues".into();
            return Err(self.source.error(self.key.span().start, cause));
        };
        Ok(Crossing::new(kind, height, Attention(attention), cues))
    }

    fn kind(&self) -> Result<Kind, RouteError> {
        let name = self.value().as_str().map(str::trim);
        let built_in = Kind::BUILT_IN.iter().copied().find(|kind| name == Some(kind.name()));
        built_in
            .or_else(|| whole(number(self.value())?).map(Kind::custom))
            .ok_or_else(|| self.not("a kind's name, such as \"fox\", or a custom kind's number"))
    }

    fn cues(&self) -> Result<Vec<Cue>, RouteError> {
        let cue = |value: &DeValue| {
            let [pose, along, across, lift] = &value.as_array()?[..] else { return None };
            let [pose, along, across, lift] =
                [pose, along, across, lift].map(|value| number(value.get_ref()));
            Some(Cue::new(whole(pose?)?, along?, across?, lift?))
        };
        let rows = self.value().as_array().ok_or_else(|| self.not("a list"))?;
        let read = |value| {
            let row = Field { value, ..*self };
            cue(row.value()).ok_or_else(|| row.not("lists of [pose, along, across, lift]"))
        };
        rows.iter().map(read).collect()
    }

    fn seed(&self) -> Result<u64, RouteError> {
        let seed = match self.value() {
            DeValue::Integer(whole) => u64::from_str_radix(whole.as_str(), whole.radix()).ok(),
            DeValue::Float(decimal) => decimal
                .as_str()
                .trim_end_matches('0')
                .strip_suffix('.')
                .and_then(|whole| whole.parse().ok()),
            DeValue::String(digits) => digits.trim().parse().ok(),
            _ => None,
        };
        seed.ok_or_else(|| self.not(&format!("a whole number from 0 to {}", u64::MAX)))
    }

    fn segments(&self) -> Result<Vec<Segment>, RouteError> {
        let tables = self.tables()?;
        check::count(tables.len())?;
        tables.iter().zip(1..).map(|(table, number)| table.segment(number)).collect()
    }
}
