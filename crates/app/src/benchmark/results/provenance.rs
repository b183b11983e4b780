//! When a result was measured, and by what command. It names no user, machine or path.

use std::any::TypeId;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use web_time::SystemTime;

use crate::platform::console::escape_controls;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Provenance {
    /// In UTC, as RFC 3339 has it.
    date: String,
    pub(crate) label: Option<String>,
    /// It ends in `-dirty` if the source had changed since. A build from a package has none.
    pub(crate) commit: Option<String>,
    /// Each path in it is replaced by `FILE`.
    command: Vec<String>,
}

impl Provenance {
    /// `Flags` are those of the command that this process was given.
    pub(crate) fn now<Flags: clap::Args>(label: Option<String>) -> Self {
        let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        Self::of_command::<Flags>(words, label)
    }

    /// The same for a command that this process runs itself. `words` follow the program's name.
    pub(crate) fn of_command<Flags: clap::Args>(
        words: impl Iterator<Item = String>,
        label: Option<String>,
    ) -> Self {
        Self {
            date: humantime::format_rfc3339_seconds(
                UNIX_EPOCH + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            )
            .to_string(),
            label,
            commit: Some(env!("COMMIT").to_owned()).filter(|commit| !commit.is_empty()),
            command: without_paths(words, &Flags::augment_args(clap::Command::new("flags"))),
        }
    }

    pub(super) fn properties(&self) -> impl Iterator<Item = (&'static str, String)> {
        let properties = [
            ("commit", self.commit.clone()),
            ("date", Some(self.date.clone())),
            ("label", self.label.clone()),
            ("command", Some(self.command.join(" "))),
        ];
        properties.into_iter().filter_map(|(label, value)| Some((label, escape_controls(&value?))))
    }
}

fn without_paths(words: impl Iterator<Item = String>, flags: &clap::Command) -> Vec<String> {
    let takes_a_path = |word: &str| {
        let mut paths = flags
            .get_arguments()
            .filter(|flag| flag.get_value_parser().type_id() == TypeId::of::<PathBuf>());
        paths.any(|flag| flag.get_long().is_some() && flag.get_long() == word.strip_prefix("--"))
    };
    let mut command = vec![env!("CARGO_PKG_NAME").to_owned()];
    for word in words {
        command.push(match word.split_once('=') {
            _ if command.last().is_some_and(|last| takes_a_path(last)) => "FILE".into(),
            Some((flag, _)) if takes_a_path(flag) => format!("{flag}=FILE"),
            _ => word,
        });
    }
    command
}
