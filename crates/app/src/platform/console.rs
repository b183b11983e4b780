//! Messages on the terminal. What they quote of a file can't act on it.

use std::io::{self, Write};

pub(crate) fn error(error: &anyhow::Error) {
    say(&format!("error: {error:#}"));
}

/// Tells of a fault that the program goes on after.
pub(crate) fn warn(message: &str) {
    say(&format!("warning: {message}"));
}

/// Prints to standard error.
pub(crate) fn say(message: &str) {
    for line in message.lines() {
        _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

/// One line, with each control character written as an escape.
pub(crate) fn printable(text: &str) -> String {
    let shown = |letter: char| match letter.is_control() {
        true => letter.escape_default().to_string(),
        false => letter.into(),
    };
    text.chars().map(shown).collect()
}

/// Whether the reader of our output has had enough, as `head` does.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
