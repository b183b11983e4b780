//! The command line. Each command's own flags are beside its code.

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{atlas, bench, compare, export, play, route, shot, trip};

/// A first-person motorcycle ride past animals, from afternoon into night.
#[derive(Debug, Parser)]
#[command(version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) play: play::Args,
    /// The GPU to use: its number in `adapters`, or part of its name or backend
    #[arg(long, global = true, value_name = "GPU")]
    pub(crate) adapter: Option<String>,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Ride in a window (the default)
    Play(play::Args),
    /// Save one step as a PNG, with no window
    Shot(shot::Args),
    /// Print the ride as CSV, a row a step, with no GPU
    Trace(trip::Args),
    /// Render a tour or a recording as a film, or as numbered PNGs
    Export(export::Args),
    /// Print a route as a file, check one, or draw its map
    Route(route::Args),
    /// Save a labelled sheet of every pose, and the art as a pack
    Atlas(atlas::Args),
    /// Measure frame times
    Bench(bench::Args),
    /// Compare two benchmark results
    Compare(compare::Args),
    /// List the GPUs and backends, best first
    Adapters,
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub(crate) fn completions(shell: clap_complete::Shell) -> String {
        // Given a name with a hyphen, the script for bash completes no command's flags.
        let (mut script, stand_in) = (vec![], "safariride");
        clap_complete::generate(shell, &mut Self::command(), stand_in, &mut script);
        String::from_utf8_lossy(&script).replace(stand_in, env!("CARGO_PKG_NAME"))
    }

    /// Reads the program's arguments, or exits with a message.
    pub(crate) fn read() -> Self {
        let cli = Self::parse();
        if cli.command.is_some() && cli.play != Default::default() {
            let message = "a command's options go after its name";
            Self::command().error(ErrorKind::ArgumentConflict, message).exit();
        }
        cli
    }
}
