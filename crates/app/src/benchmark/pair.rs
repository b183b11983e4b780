//! `pair`: launches two settings, adapters or builds in turn, so that the machine's drift cancels.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};

use super::compare::{Pairing, Side, VerdictFlags};
use super::process::launch;
use crate::platform::interrupt;
use crate::storage::output::Outputs;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  safari-ride pair cull off on -- --scene forest
  safari-ride pair adapter vulkan gl -- --scene ride
  safari-ride pair program old/safari-ride new/safari-ride --fail-over 5 -- --scene herd")]
pub(crate) struct Args {
    /// What differs: the name of one of `bench`'s flags, or `program` for two builds
    setting: String,
    /// Its value on the side to compare against
    a: OsString,
    /// Its value on the other side
    b: OsString,
    /// How many times each side is launched
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(2..=1000))]
    rounds: u32,
    #[command(flatten)]
    verdict: VerdictFlags,
    /// The flags of `bench` that both sides have. Each launch has one run, unless they say
    #[arg(last = true, value_name = "FLAGS")]
    flags: Vec<OsString>,
}

impl Args {
    fn is_of_builds(&self) -> bool {
        self.setting == "program"
    }

    /// The program and the flags of the side that has this value.
    fn command(&self, value: &OsString, adapter: Option<&str>) -> Result<(PathBuf, Vec<OsString>)> {
        let mut flags = self.flags.clone();
        flags.extend(adapter.into_iter().flat_map(|adapter| ["--adapter".into(), adapter.into()]));
        if !self.is_of_builds() {
            flags.extend([format!("--{}", self.setting).into(), value.clone()]);
        }
        let has = |name: &str| {
            flags.iter().any(|flag| flag.to_string_lossy().split('=').next() == Some(name))
        };
        ensure!(
            !["--json", "--hold", "--stress"].into_iter().any(has),
            "a paired run takes no --json, --hold or --stress for its launches"
        );
        if !has("--runs") {
            flags.extend(["--runs".into(), "1".into()]);
        }
        Ok((if self.is_of_builds() { value.into() } else { std::env::current_exe()? }, flags))
    }
}

pub(crate) fn run(args: &Args, adapter: Option<&str>) -> Result<()> {
    let commands = [args.command(&args.a, adapter)?, args.command(&args.b, adapter)?];
    let mut outputs = Outputs::new([]);
    let files = args.verdict.claim(&mut outputs)?;
    let title = |value: &OsString| format!("{} {}", args.setting, value.to_string_lossy());
    let mut sides = [&args.a, &args.b].map(|value| Side { title: title(value), launches: vec![] });
    let pairing = Pairing { is_in_rounds: true, allows_other_work: !args.is_of_builds() };

    let (folder, progress) = (
        tempfile::tempdir()?,
        ProgressBar::new(args.rounds.into()).with_finish(ProgressFinish::AndClear),
    );
    let wait = |time| {
        std::thread::sleep(time);
        interrupt::check().is_ok()
    };
    interrupt::catch()?;
    let outcome = progress.wrap_iter(0..args.rounds).try_for_each(|round| {
        // The order is AB, BA, AB and so on, which cancels any gain from going first.
        for index in if round % 2 == 0 { [0, 1] } else { [1, 0] } {
            let ((program, flags), side) = (&commands[index], &mut sides[index]);
            let report = launch(program, flags, &folder.path().join("launch.json"), wait);
            interrupt::check()?;
            side.launches
                .push(report.with_context(|| format!("the side with {} failed", side.title))?);
        }
        // Work that can't be compared is refused at once.
        if round == 0 {
            args.verdict.compare(&sides, pairing)?;
        }
        anyhow::Ok(())
    });
    let rounds = sides[0].launches.len().min(sides[1].launches.len());
    if rounds < 2 {
        return outcome;
    }
    sides.iter_mut().for_each(|side| side.launches.truncate(rounds));
    args.verdict.deliver(&args.verdict.compare(&sides, pairing)?, &files, &outputs, outcome)
}
