//! The text of a file as a route.
//!
//! It is parsed in lower case, which leaves every byte in its place. So `True` and `"Cat"` read as
//! people mean them, while the name and the messages quote what was typed.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Word;
use crate::frame::{Kind, TimeOfDay};
use crate::land::LandParams;
use crate::road::{Crossing, Cue, Segment};
use crate::route::{Route, RouteError, Sky, check};
use crate::util::units::Attention;

/// A message quotes no more characters than this.
const LONGEST_QUOTE: usize = 60;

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
        let mut sky = Sky::default();
        for field in source.fields(table.get_ref()) {
            match field.key() {
                "name" => name = Some(field.text()?),
                "seed" => params.seed = field.seed()?,
                "landscape" => params.landscape = field.word()?,
                "relief" => params.relief = field.relief()?,
                "time" => sky.time = Some(field.time()?),
                "weather" => sky.weather = field.word()?,
                "segment" => segments = field.segments()?,
                _ => {
                    return Err(field
                        .unknown("name, seed, landscape, relief, time, weather and [[segment]]"));
                }
            }
        }
        let route = Self::checked(segments, params)?.with_sky(sky);
        Ok(name.map_or_else(|| route.clone(), |name| route.with_name(&name)))
    }
}

/// The file as it was typed.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl<'a> Source<'a> {
    fn error(self, at: usize, cause: String) -> RouteError {
        let number = 1 + self.0.bytes().take(at).filter(|&byte| byte == b'\n').count();
        RouteError::Line { number, cause }
    }

    /// Its first line, with nothing that a terminal would act on.
    fn quote(self, span: Range<usize>) -> String {
        let line = self.0.get(span).and_then(|text| text.lines().next()).unwrap_or_default();
        line.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_QUOTE).collect()
    }

    fn syntax(self, error: &toml::de::Error) -> RouteError {
        let at = error.span().map_or(0, |span| span.start);
        let start =
            self.0.bytes().take(at).rposition(|byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = self.quote(start..self.0.len());
        // TOML takes `400m` for a word, and would ask for quotes round it.
        let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
        let is_a_bad_number = value
            .starts_with(|first: char| first.is_ascii_digit() || "+-.−".contains(first))
            && !line.to_ascii_lowercase().starts_with("name")
            && DeTable::parse(&line).is_err();
        let cause = if is_a_bad_number && line.to_ascii_lowercase().starts_with("time") {
            "write the time in quotes, such as \"06:30\""
        } else if is_a_bad_number {
            "write a plain number such as 400.5, with no unit, comma or space"
        } else {
            error.message()
        };
        self.error(at, format!("{cause}, in `{line}`"))
    }

    /// In the order of the file, so that the first mistake is the one named.
    fn fields(self, table: &'a DeTable<'a>) -> Vec<Field<'a>> {
        let mut fields: Vec<_> =
            table.iter().map(|(key, value)| Field { source: self, key, value }).collect();
        fields.sort_by_key(|field| field.key.span().start);
        fields
    }

    fn segment(self, table: &'a DeTable<'a>, number: usize) -> Result<Segment, RouteError> {
        let mut segment = Segment::default();
        for field in self.fields(table) {
            match field.key() {
                "length" => segment.length = field.number()?,
                "bend" => segment.bend_degrees = Some(field.number()?),
                "radius" => segment.radius = Some(field.number()?),
                "climb" => segment.climb = Some(field.number()?),
                "encounter" => segment.encounter = field.word()?,
                "pigs" => segment.pigs = field.word()?,
                "accent" => segment.accent = field.word()?,
                "bull" => {
                    segment.bull =
                        field.value().as_bool().ok_or_else(|| field.not("true or false"))?;
                }
                "landmark" => segment.landmark = field.word()?,
                "crossing" => segment.crossing = Some(field.crossing()?),
                key @ ("name" | "seed" | "landscape" | "relief" | "time" | "weather") => {
                    let cause = format!("{key} belongs above the first [[segment]]");
                    return Err(self.error(field.key.span().start, cause));
                }
                _ => {
                    return Err(field.unknown(
                        "length, bend, radius, climb, encounter, pigs, accent, bull, landmark and crossing",
                    ));
                }
            }
        }
        let missing = || RouteError::Segment { number, cause: "it has no length".into() };
        table.contains_key("length").then_some(segment).ok_or_else(missing)
    }
}

/// A key and its value.
struct Field<'a> {
    source: Source<'a>,
    key: &'a Spanned<DeString<'a>>,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Field<'a> {
    fn key(&self) -> &str {
        self.key.get_ref()
    }

    fn value(&self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    fn unknown(&self, known: &str) -> RouteError {
        let key = self.source.quote(self.key.span());
        self.source
            .error(self.key.span().start, format!("unknown key `{key}`; the keys here are {known}"))
    }

    fn not(&self, wanted: &str) -> RouteError {
        let cause = format!(
            "{} must be {wanted}, not {}",
            self.key(),
            self.source.quote(self.value.span())
        );
        self.source.error(self.value.span().start, cause)
    }

    /// In its own letter case.
    fn text(&self) -> Result<String, RouteError> {
        let typed = DeValue::parse(&self.source.0[self.value.span()]).ok();
        let text = typed.as_ref().and_then(|value| value.get_ref().as_str());
        text.map(str::to_owned).ok_or_else(|| self.not("text in quotes"))
    }

    fn number(&self) -> Result<f64, RouteError> {
        number(self.value()).ok_or_else(|| self.not("a number"))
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

    fn word<W: Word>(&self) -> Result<W, RouteError> {
        let typed = self.value().as_str().map(str::trim);
        W::WORDS.iter().find(|&&(word, _)| typed == Some(word)).map(|&(_, value)| value).ok_or_else(
            || {
                let words: Vec<_> = W::WORDS.iter().map(|(word, _)| format!("{word:?}")).collect();
                self.not(&format!("one of {}", words.join(", ")))
            },
        )
    }

    fn segments(&self) -> Result<Vec<Segment>, RouteError> {
        let mistaken = || {
            self.source.error(self.key.span().start, "begin each segment with [[segment]]".into())
        };
        let tables = self.value().as_array().ok_or_else(mistaken)?;
        check::count(tables.len())?;
        let segment = |(table, number): (&'a Spanned<DeValue<'a>>, usize)| {
            self.source.segment(table.get_ref().as_table().ok_or_else(mistaken)?, number)
        };
        tables.iter().zip(1..).map(segment).collect()
    }
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => {
            i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
        }
        DeValue::Float(decimal) => decimal.as_str().parse().ok(),
        _ => None,
    }
}

fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    (number.fract() == 0.0).then(|| T::try_from(number as i64).ok())?
}
