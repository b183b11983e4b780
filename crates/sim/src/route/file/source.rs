//! Reading TOML so that a mistake is named with its line.
//!
//! It is parsed in lower case, which leaves every byte in its place. So `True` and `"Cat"` read as
//! people mean them, while names and messages quote what was typed.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Word;
use crate::route::RouteError;

/// A message quotes no more characters than this.
const LONGEST_QUOTE: usize = 60;

/// The file as it was typed.
#[derive(Clone, Copy)]
pub(super) struct Source<'a>(pub(super) &'a str);

impl<'a> Source<'a> {
    pub(super) fn error(self, at: usize, cause: String) -> RouteError {
        let number = 1 + self.0.bytes().take(at).filter(|&byte| byte == b'\n').count();
        RouteError::Line { number, cause }
    }

    /// Its first line, with nothing that a terminal would act on.
    pub(super) fn quote(self, span: Range<usize>) -> String {
        let line = self.0.get(span).and_then(|text| text.lines().next()).unwrap_or_default();
        line.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_QUOTE).collect()
    }

    pub(super) fn syntax(self, error: &toml::de::Error) -> RouteError {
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
    pub(super) fn fields(self, table: &'a DeTable<'a>) -> Vec<Field<'a>> {
        let mut fields: Vec<_> =
            table.iter().map(|(key, value)| Field { source: self, key, value }).collect();
        fields.sort_by_key(|field| field.key.span().start);
        fields
    }
}

/// A key and its value.
pub(super) struct Field<'a> {
    pub(super) source: Source<'a>,
    pub(super) key: &'a Spanned<DeString<'a>>,
    pub(super) value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Field<'a> {
    pub(super) fn key(&self) -> &str {
        self.key.get_ref()
    }

    pub(super) fn value(&self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub(super) fn unknown(&self, known: &str) -> RouteError {
        let key = self.source.quote(self.key.span());
        self.source
            .error(self.key.span().start, format!("unknown key `{key}`; the keys here are {known}"))
    }

    pub(super) fn not(&self, wanted: &str) -> RouteError {
        let cause = format!(
            "{} must be {wanted}, not {}",
            self.key(),
            self.source.quote(self.value.span())
        );
        self.source.error(self.value.span().start, cause)
    }

    /// In its own letter case.
    pub(super) fn text(&self) -> Result<String, RouteError> {
        let typed = DeValue::parse(&self.source.0[self.value.span()]).ok();
        let text = typed.as_ref().and_then(|value| value.get_ref().as_str());
        text.map(str::to_owned).ok_or_else(|| self.not("text in quotes"))
    }

    pub(super) fn number(&self) -> Result<f64, RouteError> {
        number(self.value()).ok_or_else(|| self.not("a number"))
    }

    pub(super) fn word<W: Word>(&self) -> Result<W, RouteError> {
        let typed = self.value().as_str().map(str::trim);
        W::WORDS.iter().find(|&&(word, _)| typed == Some(word)).map(|&(_, value)| value).ok_or_else(
            || {
                let words: Vec<_> = W::WORDS.iter().map(|(word, _)| format!("{word:?}")).collect();
                self.not(&format!("one of {}", words.join(", ")))
            },
        )
    }

    pub(super) fn flag(&self) -> Result<bool, RouteError> {
        self.value().as_bool().ok_or_else(|| self.not("true or false"))
    }

    /// The items of a list. One item may stand alone.
    pub(super) fn items(&self) -> Vec<Self> {
        let list = self
            .value()
            .as_array()
            .map(|items| items.iter().map(|value| Self { value, ..*self }).collect());
        list.unwrap_or_else(|| vec![Self { ..*self }])
    }

    /// The tables of a key that is written as `[[key]]`.
    pub(super) fn tables(&self) -> Result<Vec<Self>, RouteError> {
        let is_good =
            self.value().is_array() && self.items().iter().all(|item| item.value().is_table());
        let cause = || format!("begin each {0} with [[{0}]]", self.key());
        is_good
            .then(|| self.items())
            .ok_or_else(|| self.source.error(self.key.span().start, cause()))
    }

    /// The keys of a table.
    pub(super) fn fields(&self) -> Vec<Self> {
        self.value().as_table().map_or(vec![], |table| self.source.fields(table))
    }
}

pub(super) fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => {
            i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
        }
        DeValue::Float(decimal) => decimal.as_str().parse().ok(),
        _ => None,
    }
}

pub(super) fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    (number.fract() == 0.0).then(|| T::try_from(number as i64).ok())?
}
