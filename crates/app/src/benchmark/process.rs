//! Runs `bench` as another process, which gives it a device and a heap of its own.

use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::results::Report;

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
