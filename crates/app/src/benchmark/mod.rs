//! `bench`, which measures frame times, and the commands that read its results.

mod args;
mod case_timer;
mod check;
pub(crate) mod compare;
mod frame_log;
mod launcher;
pub(crate) mod pair;
mod plan;
mod reference;
pub(crate) mod report;
pub(crate) mod results;
mod runner;
mod scenes;
mod score;
mod sensors;

use anyhow::Result;

use crate::storage::output::Outputs;
use plan::Suite;
use results::{Hold, Provenance, Report};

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
    let run = if args.is_in_a_window() { runner::run_in_window } else { runner::run_offscreen };
    let outcome = run(args, &playback, &adapters, &mut run_results);
    let Some(machine) = run_results.machine.filter(|_| !run_results.cases.is_empty()) else {
        return outcome;
    };
    let mut report = Report::new(machine, run_results.cases);
    report.header.provenance = Some(provenance);
    report.header.interrupted = !run_results.is_complete;
    report.header.hold = args.hold.map(|fps| Hold::of(fps, &report.cases));
    if let Some(suite) = args.suite() {
        let has_software = report.cases.iter().any(|case| report.machine_of(case).software);
        report.header.suite = Some(format!("{suite:?}").to_lowercase());
        report.header.note = has_software.then(|| Suite::SOFTWARE_NOTE.to_owned());
        score::add(&mut report, args.is_standard());
    }
    files.save(&report, &run_results.last_frame, &outputs, outcome)
}
