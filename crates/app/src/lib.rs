//! Safari Ride: a first-person motorcycle ride past animals, at any hour and in any weather.
//!
//! This library serves the `safari-ride` program and its tests, and promises nothing to other users.

mod audio;
mod benchmark;
mod cli;
mod commands;
mod game;
mod game_loop;
mod offscreen;
mod platform;
mod playback;
mod storage;
mod theme;
mod ui;

use std::process::ExitCode;

use benchmark::compare::Regression;
use commands::Cli;
use platform::{console, interrupt, process};

pub use ui::menu::{MenuRow, find_menu_row};

/// Runs the program with the process's arguments. Call it before any other thread is started.
pub fn main() -> ExitCode {
    process::prepare();
    let code = match commands::run(Cli::read()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if console::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::error(&error);
            ExitCode::from(if error.is::<Regression>() { 3 } else { 1 })
        }
    };
    interrupt::exit_if_caught();
    code
}

/// Runs the program in a web page, with its link for the arguments.
#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub async fn start() {
    platform::host::start(|words| commands::run(clap::Parser::try_parse_from(words)?)).await;
}

/// Answers a request in the page's worker.
#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn rasterise(request: &[u8]) -> Vec<u8> {
    safari_render::rasterise(request)
}
