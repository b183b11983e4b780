//! The program, run as a user runs it.

mod bench;
mod commands;
#[cfg(target_os = "linux")]
mod desktop;
mod films;
#[cfg(unix)]
mod outputs;
mod packs;
#[cfg(target_os = "linux")]
mod riding;
mod routes;
#[cfg(target_os = "linux")]
mod safari;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;
use std::process::Command;

/// The program with these arguments, in `folder`, with no display.
fn program(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_safari-ride"));
    command.args(args.split_whitespace()).current_dir(folder);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    // Saved data stays in `folder`, and no sound device is found.
    command.env("HOME", folder.join("home")).env("ALSA_CONFIG_PATH", "/dev/null");
    command.env_remove("XDG_CONFIG_HOME").env_remove("XDG_DATA_HOME");
    command.env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Runs a command that must succeed, and returns its standard output.
#[track_caller]
fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Runs a command that must fail with exactly one error, and returns its standard error.
#[track_caller]
fn error_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{:?}: {message}", output.status);
    assert_eq!(message.matches("error:").count(), 1, "{message}");
    message
}
