//! Safari Ride: a first-person motorcycle ride past animals, from afternoon into night.

mod adapters;
mod atlas;
mod bench;
mod cli;
mod colours;
mod compare;
mod console;
mod easel;
mod export;
mod graphics;
mod host;
mod interrupt;
mod keepsakes;
mod map;
mod output;
mod pack;
mod play;
mod results;
mod road;
mod route;
mod settings;
mod shot;
mod size;
mod sound;
mod store;
mod studio;
mod trace;
mod trip;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

use cli::{Cli, Command};
use window::NoDisplay;

fn main() -> ExitCode {
    host::prepare();
    let code = match run(Cli::read()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::error(&error);
            ExitCode::from(if error.is::<compare::Regression>() { 3 } else { 1 })
        }
    };
    interrupt::exit_if_caught();
    code
}

fn run(cli: Cli) -> Result<()> {
    let adapter = cli.adapter.as_deref();
    match cli.command {
        Some(Command::Play(args)) => play::run(&args, adapter),
        Some(Command::Shot(args)) => shot::run(&args, adapter),
        Some(Command::Trace(args)) => trace::run(&args),
        Some(Command::Export(args)) => export::run(&args, adapter),
        Some(Command::Route(args)) => route::run(&args),
        Some(Command::Atlas(args)) => atlas::run(&args),
        Some(Command::Bench(args)) => bench::run(&args, adapter),
        Some(Command::Compare(args)) => compare::run(&args),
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

/// Whether the reader of our output has had enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
