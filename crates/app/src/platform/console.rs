//! Terminal messages. Control characters are escaped, so that text from a file can't control the
//! terminal.

use std::io;

use super::host;

pub(crate) fn error(error: &anyhow::Error) {
    print_stderr(&format!("error: {error:#}"));
}

/// Prints a warning about a non-fatal error.
pub(crate) fn warn(message: &str) {
    print_stderr(&format!("warning: {message}"));
}

/// Prints to standard error.
pub(crate) fn print_stderr(message: &str) {
    for line in message.lines() {
        host::print_error_line(&escape_controls(line));
    }
}

/// One line, with each control character written as an escape.
pub(crate) fn escape_controls(text: &str) -> String {
    let escape = |character: char| match character.is_control() {
        true => character.escape_default().to_string(),
        false => character.into(),
    };
    text.chars().map(escape).collect()
}

/// Whether the error is a broken pipe, as when the output is piped to `head`.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
