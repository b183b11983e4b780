//! The quick suite, as the game's menu runs it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use clap::{Args as _, FromArgMatches};
use safari_render::Gpu;

use super::args::Args;
use super::results::{self, Provenance, Report};
use super::{process, runner};
use crate::platform::{Worker, host};
use crate::storage::files;

#[derive(Default)]
pub(crate) struct Launcher {
    /// The `--adapter` that the game was given.
    pub(crate) adapter: Option<String>,
    pub(crate) status: Status,
    /// While it runs: the flag that stops it, and what brings the outcome.
    running: Option<(Arc<AtomicBool>, Worker<Status>)>,
}

#[derive(Default)]
pub(crate) enum Status {
    #[default]
    Idle,
    Running,
    /// The result, and its page.
    Done(Box<Report>, PathBuf),
}

impl Launcher {
    /// Saves the result and its page in a folder, and calls `wake` when it has ended.
    pub(crate) fn start(
        &mut self,
        folder: PathBuf,
        gpu: &Gpu,
        wake: impl Fn() + Send + Sync + 'static,
    ) {
        self.stop();
        let (stop, worker) = (Arc::<AtomicBool>::default(), Worker::new(wake));
        let (is_stopped, adapter, gpu) = (Arc::clone(&stop), self.adapter.clone(), gpu.clone());
        worker.submit(async move || {
            let may_go_on = || !is_stopped.load(Ordering::Relaxed);
            let report = if host::IS_A_PROCESS {
                in_a_process(adapter, may_go_on)
            } else {
                on_this_gpu(gpu, may_go_on).await
            };
            if !may_go_on() {
                return Ok(None);
            }
            let report = report.context("the benchmark failed")?;
            let save = |extension, text: String| {
                files::save_timestamped(&folder, "benchmark", extension, text.as_bytes())
            };
            save("json", report.json())?;
            let page = save("html", results::html(&report))?;
            Ok(Some(Status::Done(report.into(), page)))
        });
        (self.status, self.running) = (Status::Running, Some((stop, worker)));
    }

    /// Takes the outcome, if it has come.
    pub(crate) fn poll(&mut self) -> Result<()> {
        if let Some(outcome) = self.running.as_ref().and_then(|(_, worker)| worker.poll()) {
            (self.status, self.running) = (Status::Idle, None);
            self.status = outcome?;
        }
        Ok(())
    }

    /// Stops it, if it is running.
    pub(crate) fn stop(&mut self) {
        if let Some((stop, _worker)) = self.running.take() {
            stop.store(true, Ordering::Relaxed);
            self.status = Status::Idle;
        }
    }
}

fn in_a_process(adapter: Option<String>, may_go_on: impl Fn() -> bool) -> Result<Report> {
    let (json, flags) = (
        tempfile::NamedTempFile::new()?.into_temp_path(),
        adapter.map(|adapter| format!("--adapter={adapter}")),
    );
    process::launch(&std::env::current_exe()?, flags.as_slice(), &json, |time| {
        std::thread::sleep(time);
        may_go_on()
    })
}

async fn on_this_gpu(gpu: Gpu, may_go_on: impl Fn() -> bool) -> Result<Report> {
    let words = [vec!["bench".into()], host::benchmark_flags()].concat();
    let command = Args::augment_args(clap::Command::new("bench"));
    let args = Args::from_arg_matches(&command.try_get_matches_from(&words)?)?;
    args.check(None)?;
    let provenance = Provenance::of_command::<Args>(words.into_iter(), None);
    let go_on = || {
        ensure!(may_go_on(), "it was stopped");
        Ok(())
    };
    let mut results = runner::RunResults::default();
    runner::run_offscreen(&args, &args.playback.playback()?, &[gpu], go_on, &mut results).await?;
    results.take_report(&args, provenance).context("it ran no case")
}
