//! Parses the command line and runs a command. Each command's flags are in its own module.

mod adapters;
mod atlas;
mod export;
mod play;
mod route;
mod shot;
mod trace;

use std::io::{self, Write};

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::benchmark::{self, compare, pair, report};
use crate::cli::PlaybackFlags;
use crate::platform::window::NoDisplay;

/// A first-person motorcycle ride past animals, at any hour and in any weather.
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
    /// Save a screenshot of one step as a PNG, without opening a window
    Shot(shot::Args),
    /// Print the ride as CSV, one row per step (needs no GPU)
    Trace(PlaybackFlags),
    /// Render a tour or a recording as a film, or as numbered PNGs
    Export(export::Args),
    /// Print a route as TOML, check a route file, or draw a route's map
    Route(route::Args),
    /// Save a labelled sheet of every sprite, and the built-in art as a sprite pack
    Atlas(atlas::Args),
    /// Measure frame times, and score the GPU
    Bench(benchmark::Args),
    /// Compare benchmark results
    Compare(compare::Args),
    /// Measure two settings, adapters or builds in turn, and compare them
    Pair(pair::Args),
    /// Show a saved benchmark result, or write it as a page or for another tool
    Report(report::Args),
    /// List the GPUs and backends, best first
    Adapters,
    /// Print a shell completion script
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub(crate) fn completions(shell: clap_complete::Shell) -> String {
        // The bash script completes no subcommand's flags if the program's name has a hyphen.
        let (mut script, placeholder) = (vec![], "safariride");
        clap_complete::generate(shell, &mut Self::command(), placeholder, &mut script);
        String::from_utf8_lossy(&script).replace(placeholder, env!("CARGO_PKG_NAME"))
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

pub(crate) fn run(cli: Cli) -> Result<()> {
    let adapter = cli.adapter.as_deref();
    match cli.command {
        Some(Command::Play(args)) => play::run(&args, adapter),
        Some(Command::Shot(args)) => shot::run(&args, adapter),
        Some(Command::Trace(args)) => trace::run(&args),
        Some(Command::Export(args)) => export::run(&args, adapter),
        Some(Command::Route(args)) => route::run(&args),
        Some(Command::Atlas(args)) => atlas::run(&args),
        Some(Command::Bench(args)) => benchmark::run(&args, adapter),
        Some(Command::Compare(args)) => compare::run(&args),
        Some(Command::Pair(args)) => pair::run(&args, adapter),
        Some(Command::Report(args)) => report::run(&args),
        Some(Command::Adapters) => adapters::run(),
        Some(Command::Completions { shell }) => {
            Ok(io::stdout().write_all(Cli::completions(shell).as_bytes())?)
        }
        None => match play::run(&cli.play, adapter) {
            Err(error) if error.is::<NoDisplay>() && cli.play == Default::default() => {
                shot::highlights(adapter)
            }
            result => result,
        },
    }
}
