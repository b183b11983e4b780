//! `bench`, which measures frame times, and the commands that read its results.

mod args;
mod case_timer;
mod check;
pub(crate) mod compare;
mod frame_log;
mod launcher;
pub(crate) mod pair;
mod plan;
mod process;
mod reference;
pub(crate) mod report;
pub(crate) mod results;
mod runner;
mod scenes;
mod score;

use anyhow::Result;
use safari_render::Gpu;

use crate::platform::interrupt;
use crate::storage::output::Outputs;
use results::Provenance;

pub(crate) use args::Args;
pub(crate) use frame_log::FrameLog;
pub(crate) use launcher::{Launcher, Status};

pub(crate) fn run(args: &Args, adapter: Option<&str>) -> Result<()> {
    let adapters = args.check(adapter)?;
    let playback = args.playback.playback()?;
    let mut outputs = Outputs::new(args.playback.files());
    let files = args.files.claim(&mut outputs, args.shot.as_deref())?;
    let provenance = Provenance::now::<Args>(args.label.clone());

    let mut run_results = runner::RunResults::default();
    let outcome = if args.is_in_a_window() {
        runner::run_in_window(args, &playback, adapters[0], &mut run_results)
    } else {
        let gpus: Vec<_> = adapters.into_iter().map(Gpu::headless).collect::<Result<_, _>>()?;
        interrupt::catch()?;
        let go_on = || Ok(interrupt::check()?);
        pollster::block_on(runner::run_offscreen(args, &playback, &gpus, go_on, &mut run_results))
    };
    let Some(report) = run_results.take_report(args, provenance) else { return outcome };
    files.save(&report, &run_results.last_frame, &outputs, outcome)
}
