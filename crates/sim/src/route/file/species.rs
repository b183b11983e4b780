//! A species as text: a file of its own, or a table of a route's.

use toml::de::DeTable;

use super::source::{Field, Source, number, whole};
use super::write::{lines, list, quoted};
use super::{During, Habit, Word};
use crate::route::RouteError;
use crate::species::{Call, Fauna, Species};

const KEYS: &str = "title, height, radius, reach, walk, walk_stride, run, run_stride, landscapes, home, hours, \
    abundance, group, young, sexes_differ, shyness, hearing, habits, prey, likes_melons, rare, rare_seconds, \
    rare_during, call_pitches, call_seconds, call_repeats, call_formant, call_noisiness, hint and notes";

/// What a call has until its keys say otherwise.
const BLEAT: Call = Call::new([300.0, 400.0, 280.0], 0.4, 2, [700.0, 1400.0], 0.2);

impl Species {
    /// This species, with the fields that the text of a species file gives.
    ///
    /// It needs the `toml` feature.
    ///
    /// # Errors
    /// If the text has a mistake, or the species is past its limits. The error names the cause and its line.
    pub fn with_toml(self, text: &str) -> Result<Self, RouteError> {
        let (source, lower) = (Source(text), text.to_ascii_lowercase());
        let table = DeTable::parse(&lower).map_err(|error| source.syntax(&error))?;
        self.with_fields(&source.fields(table.get_ref()))
    }

    fn with_fields(mut self, fields: &[Field]) -> Result<Self, RouteError> {
        fields.iter().try_for_each(|field| self.set(field))?;
        self.check().map_err(|(key, cause)| {
            match fields.iter().find(|field| field.key() == key) {
                Some(field) => field.source.error(field.key.span().start, cause),
                None => RouteError::Species {
                    name: self.name().escape_default().take(40).collect(),
                    cause,
                },
            }
        })?;
        Ok(self)
    }

    fn set(&mut self, field: &Field) -> Result<(), RouteError> {
        match field.key() {
            "title" => self.title = field.text()?,
            "height" => self.height = field.number()?,
            "radius" => self.radius = field.number()?,
            "reach" => self.reach = field.number()?,
            "walk" => self.walk.speed = field.number()?,
            "walk_stride" => self.walk.stride = field.number()?,
            "run" => self.run.speed = field.number()?,
            "run_stride" => self.run.stride = field.number()?,
            "landscapes" => self.landscapes = field.each(Field::word)?,
            "home" => self.home = field.word()?,
            "hours" => self.hours = field.word()?,
            "abundance" => self.abundance = field.number()?,
            "group" => {
                self.group = match field.each(Field::count)?[..] {
                    [count] => count..=count,
                    [least, most] => least..=most,
                    _ => {
                        return Err(
                            field.not("a number, or the least and the most, such as [2, 5]")
                        );
                    }
                }
            }
            "young" => self.young = field.number()?,
            "sexes_differ" => self.sexes_differ = field.flag()?,
            "shyness" => self.shyness = field.number()?,
            "hearing" => self.hearing = field.number()?,
            "habits" => self.habits = field.each(|item| item.word().map(|Habit(habit)| habit))?,
            "prey" => self.prey = Some(field.text()?.trim().to_lowercase()),
            "likes_melons" => self.likes_melons = field.flag()?,
            "rare" => self.rare.name = field.text()?,
            "rare_seconds" => self.rare.seconds = field.number()?,
            "rare_during" => self.rare.during = field.word::<During>()?.0,
            "call_pitches" => self.call.get_or_insert(BLEAT).pitches = field.numbers()?,
            "call_seconds" => self.call.get_or_insert(BLEAT).seconds = field.number()?,
            "call_repeats" => self.call.get_or_insert(BLEAT).repeats = field.count()?,
            "call_formant" => self.call.get_or_insert(BLEAT).formant = field.numbers()?,
            "call_noisiness" => self.call.get_or_insert(BLEAT).noisiness = field.number()?,
            "hint" => self.hint = field.text()?,
            "notes" => self.notes = field.text()?,
            _ => return Err(field.unknown(KEYS)),
        }
        Ok(())
    }

    /// Its table in a route file. Every key is written, so that no change of a default can change it.
    pub(super) fn table(&self) -> String {
        let (number, text) =
            (|value: f64| Some(format!("{value:?}")), |text: &str| Some(quoted(text)));
        let numbers = |values: &[f64]| list(values.iter().map(|value| format!("{value:?}")));
        "\n[[species]]\n".to_owned()
            + &lines([
                ("name", text(self.name())),
                ("poses", list(self.poses().iter().map(|pose| quoted(pose)))),
                ("title", text(&self.title)),
                ("height", number(self.height)),
                ("radius", number(self.radius)),
                ("reach", number(self.reach)),
                ("walk", number(self.walk.speed)),
                ("walk_stride", number(self.walk.stride)),
                ("run", number(self.run.speed)),
                ("run_stride", number(self.run.stride)),
                ("landscapes", list(self.landscapes.iter().map(|it| quoted(it.word())))),
                ("home", text(self.home.word())),
                ("hours", text(self.hours.word())),
                ("abundance", number(self.abundance)),
                ("group", Some(format!("[{}, {}]", self.group.start(), self.group.end()))),
                ("young", number(self.young)),
                ("sexes_differ", Some(self.sexes_differ.to_string())),
                ("shyness", number(self.shyness)),
                ("hearing", number(self.hearing)),
                ("habits", list(self.habits.iter().map(|habit| quoted(habit.name())))),
                ("prey", self.prey.as_deref().and_then(text)),
                ("likes_melons", Some(self.likes_melons.to_string())),
                ("rare", text(&self.rare.name)),
                ("rare_seconds", number(self.rare.seconds)),
                ("rare_during", text(self.rare.during.name())),
                ("call_pitches", self.call.and_then(|call| numbers(&call.pitches))),
                ("call_seconds", self.call.and_then(|call| number(call.seconds))),
                ("call_repeats", self.call.map(|call| call.repeats.to_string())),
                ("call_formant", self.call.and_then(|call| numbers(&call.formant))),
                ("call_noisiness", self.call.and_then(|call| number(call.noisiness))),
                ("hint", text(&self.hint)),
                ("notes", text(&self.notes)),
            ])
    }
}

impl Field<'_> {
    fn each<T>(&self, read: impl Fn(&Self) -> Result<T, RouteError>) -> Result<Vec<T>, RouteError> {
        self.items().iter().map(read).collect()
    }

    fn count(&self) -> Result<u32, RouteError> {
        let count = number(self.value()).and_then(|count| whole(count.min(u32::MAX.into())));
        count.ok_or_else(|| self.not("a whole number"))
    }

    fn numbers<const N: usize>(&self) -> Result<[f64; N], RouteError> {
        self.each(Self::number)?.try_into().map_err(|_| self.not(&format!("a list of {N} numbers")))
    }

    /// A route file's `[[species]]` tables.
    pub(super) fn fauna(&self) -> Result<Fauna, RouteError> {
        self.tables()?.iter().try_fold(Fauna::default(), |fauna, table| {
            let mistake = |cause| self.source.error(table.value.span().start, cause);
            let (given, rest): (Vec<_>, Vec<_>) = table
                .fields()
                .into_iter()
                .partition(|field| matches!(field.key(), "name" | "poses"));
            let texts = |key| {
                let field = given.iter().find(|field| field.key() == key);
                field
                    .ok_or_else(|| mistake(format!("a species needs its {key}")))?
                    .each(Field::text)
            };
            let (name, poses) = (texts("name")?.concat().to_lowercase(), texts("poses")?);
            let poses: Vec<_> = poses.iter().map(|pose| pose.to_lowercase()).collect();
            let species =
                Species::new(&name, &poses.iter().map(String::as_str).collect::<Vec<_>>());
            fauna.with(species.with_fields(&rest)?).map_err(mistake)
        })
    }
}
