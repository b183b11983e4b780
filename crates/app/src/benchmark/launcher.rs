//! Runs `bench` as another process, which gives it a device and a heap of its own.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};

use super::results::Report;
use crate::storage::output::make_folder;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs a build's `bench` with some flags, and reads the result that it saves at `json`.
///
/// `wait` should sleep for the time given. If it returns false, the process is killed.
pub(super) fn launch(
    program: &Path,
    flags: &[impl AsRef<OsStr>],
    json: &Path,
    wait: impl Fn(Duration) -> bool,
) -> Result<Report> {
    let mut log = tempfile::NamedTempFile::new()?;
    let mut command = Command::new(program);
    command.arg("bench").args(flags).arg("--json").arg(json);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log.reopen()?);
    let mut child = command.spawn().with_context(|| format!("can't run {}", program.display()))?;
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if wait(POLL_INTERVAL) => {}
            None => {
                child.kill()?;
                child.wait()?;
                bail!("it was stopped");
            }
        }
    };
    let mut printed = String::new();
    log.read_to_string(&mut printed)?;
    let cause = printed.lines().find_map(|line| line.strip_prefix("error: "));
    ensure!(status.success(), "{}", cause.map_or(status.to_string(), Into::into));
    Report::read(json)
}

/// The quick suite, for the game's menu.
#[derive(Default)]
pub(crate) struct Launcher {
    /// The `--adapter` that the game was given.
    pub(crate) adapter: Option<String>,
    pub(crate) status: Status,
    /// While it runs: what stops it by being dropped, and what brings the outcome.
    running: Option<(Sender<()>, Receiver<Result<Status>>)>,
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
    pub(crate) fn start(&mut self, folder: PathBuf, wake: impl Fn() + Send + 'static) {
        self.stop();
        let ((stop, stopped), (sender, outcome)) = (mpsc::channel(), mpsc::channel());
        let adapter = self.adapter.clone();
        let run = move || {
            make_folder(&folder)?;
            let name = folder.join(SystemTime::UNIX_EPOCH.elapsed()?.as_secs().to_string());
            let (json, page) = (name.with_extension("json"), name.with_extension("html"));
            let mut flags = vec!["--html".as_ref(), page.as_os_str()];
            flags.extend(adapter.iter().flat_map(|adapter| ["--adapter", adapter]).map(OsStr::new));
            let wait = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            let report = launch(&std::env::current_exe()?, &flags, &json, wait)?;
            anyhow::Ok(Status::Done(report.into(), page))
        };
        std::thread::spawn(move || {
            _ = sender.send(run().context("the benchmark failed"));
            wake();
        });
        (self.status, self.running) = (Status::Running, Some((stop, outcome)));
    }

    /// Takes the outcome, if it has come.
    pub(crate) fn poll(&mut self) -> Result<()> {
        if let Some(outcome) =
            self.running.as_ref().and_then(|(_, outcome)| outcome.try_recv().ok())
        {
            (self.status, self.running) = (Status::Idle, None);
            self.status = outcome?;
        }
        Ok(())
    }

    /// Kills it if it is running, and waits for that.
    pub(crate) fn stop(&mut self) {
        if let Some((stop, outcome)) = self.running.take() {
            drop(stop);
            self.status = outcome.recv().ok().and_then(Result::ok).unwrap_or_default();
        }
    }
}
