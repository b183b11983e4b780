//! `compare`: the change between two benchmark results.

mod change;
mod metric;

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::results::{CaseResult, Method, Report, Workload, columns, mean};
use crate::platform::console::escape_controls;
use change::{Change, Drift, Runs, Verdict};
use metric::Metric;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// The result to compare against, from `bench --json`
    #[arg(value_name = "A.json")]
    before: PathBuf,
    /// The new result
    #[arg(value_name = "B.json")]
    after: PathBuf,
    /// What to compare, as TIME.STATISTIC: frame_ms, cpu_ms or gpu_ms, and mean, p50, p95, p99 or
    /// worst
    #[arg(long, default_value = "frame_ms.p50")]
    metric: Metric,
    /// Exit with 3 if a case is significantly slower by more than this, or with 1 if there is too
    /// little data to tell
    #[arg(long, value_name = "PERCENT", value_parser = percentage, allow_negative_numbers = true)]
    fail_over: Option<f64>,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent
        .filter(|percent| (0.0..f64::INFINITY).contains(percent))
        .ok_or("give a percentage of 0 or more")
}

/// The error for a new result that is slower than `--fail-over` allows.
#[derive(Debug)]
pub(crate) struct Regression(f64);

impl fmt::Display for Regression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B is slower than A by more than {}%", self.0)
    }
}

impl std::error::Error for Regression {}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (before, after) = (Report::read(&args.before)?, Report::read(&args.after)?);
    let changes = changes(&before, &after, args.metric)?;
    let printed =
        io::stdout().write_all(describe(&before, &after, args.metric, &changes).as_bytes());
    if let Some(limit) = args.fail_over {
        check_regression(&before, &after, &changes, limit)?;
    }
    Ok(printed?)
}

/// Fails if a case is too slow, or was measured too imprecisely to tell.
fn check_regression(before: &Report, after: &Report, changes: &[Change], limit: f64) -> Result<()> {
    if changes.iter().any(|change| change.verdict() == Verdict::Slower && change.percent > limit) {
        bail!(Regression(limit));
    }
    for (case, change) in before.cases.iter().zip(changes) {
        let reason = match change.interval {
            None => "it needs 2 runs or more on each side",
            Some((low, high)) if low <= 0.0 && high > limit.max(100.0) => {
                "its runs vary too much to rule out a doubling. Use more runs"
            }
            Some(_) => continue,
        };
        bail!("--fail-over can't judge {}: {reason}", case.workload);
    }
    let is_complete = !before.header.interrupted && !after.header.interrupted;
    ensure!(is_complete, "--fail-over can't judge a benchmark that was stopped early");
    Ok(())
}

/// The change in each case that both reports have.
fn changes(before: &Report, after: &Report, metric: Metric) -> Result<Vec<Change>> {
    let (a, b) = (before.cases.len(), after.cases.len());
    let was_stopped = if a < b { before } else { after }.header.interrupted;
    ensure!(
        a == b || was_stopped,
        "the results are of different work: A has {a} cases and B has {b}"
    );
    let machines = [before, after].map(|report| &report.header.machine);
    let change = |(a, b): (&CaseResult, &CaseResult)| {
        ensure!(
            a.workload == b.workload,
            "the results are of different work: {}",
            mismatch(&a.workload, &b.workload)
        );
        let has_reference = |case: &CaseResult| {
            case.reference_ms.len() == case.runs.len()
                && case.reference_ms.iter().all(|run| !run.is_empty())
        };
        let can_measure_drift =
            has_reference(a) && has_reference(b) && machines[0].has_same_cpu(machines[1]);
        let in_software = machines.map(|machine| machine.software);
        let drift = match can_measure_drift {
            true if in_software == [true; 2] && !metric.is_cpu_time() => Drift::ALL_CORES,
            true => Drift::UNKNOWN,
            false if in_software.contains(&true) || metric.is_cpu_time() => Drift::NO_REFERENCE_CPU,
            false => Drift::NO_REFERENCE_GPU,
        };
        let runs = |case: &CaseResult, side| -> Result<Runs> {
            let times = metric.by_run(case).with_context(|| format!("{} in {side}", a.workload))?;
            let references =
                case.reference_ms.iter().take(if can_measure_drift { times.len() } else { 0 });
            Ok(Runs { references: references.map(|run| mean(run)).collect(), times })
        };
        Ok(Change::between(&runs(a, "A")?, &runs(b, "B")?, drift))
    };
    // A case that was stopped within its first run has nothing to compare.
    let has_runs = |(number, (a, b)): &(usize, (&CaseResult, &CaseResult))| {
        *number == 0 || a.complete_runs().min(b.complete_runs()) > 0
    };
    before
        .cases
        .iter()
        .zip(&after.cases)
        .enumerate()
        .take_while(has_runs)
        .map(|(_, pair)| change(pair))
        .collect()
}

/// Describes the workload fields that differ, by their JSON keys.
fn mismatch(a: &Workload, b: &Workload) -> String {
    let [a, b] = [a, b].map(|workload| serde_json::json!(workload));
    let differing = a.as_object().into_iter().flatten().filter(|&(key, value)| *value != b[key]);
    differing
        .map(|(key, value)| format!("{key} is {value} in A and {} in B", b[key]))
        .collect::<Vec<_>>()
        .join(", ")
}

fn describe(before: &Report, after: &Report, metric: Metric, changes: &[Change]) -> String {
    let heading = [&metric.to_string(), "A", "B", "change", "95% interval", "verdict", "drift"]
        .map(str::to_owned);
    let mut rows = vec![heading.to_vec()];
    rows.extend(before.cases.iter().zip(changes).map(|(case, change)| {
        vec![
            case.workload.to_string(),
            format!("{:.3}", change.before),
            format!("{:.3}", change.after),
            format!("{:+.1}%", change.percent),
            change
                .interval
                .map_or("needs 2 runs".into(), |(low, high)| format!("{low:+.1}% to {high:+.1}%")),
            format!("{:?}", change.verdict()).to_lowercase(),
            change.drift.map_or("unknown".into(), |drift| format!("{drift:+.1}%")),
        ]
    }));

    let methods = before.cases.iter().zip(&after.cases).map(|(a, b)| [&a.method, &b.method]);
    let warm_ups = methods.map(warm_ups).find(|[a, b]| a != b).unwrap_or_default();
    let [a, b] = [(before, &warm_ups[0]), (after, &warm_ups[1])].map(|(report, warm_up)| {
        let method = &report.cases[0].method;
        report.header.machine.properties().into_iter().chain([
            ("present mode", escape_controls(method.present_mode.as_deref().unwrap_or_default())),
            ("frames in flight", method.frames_in_flight.to_string()),
            ("warm-up", warm_up.clone()),
            (
                "sort",
                report
                    .cases
                    .iter()
                    .map(|case| case.method.sort.to_string())
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
        ])
    });
    let differing = a.zip(b).filter(|(a, b)| a != b);
    let differences: String = differing
        .map(|((label, a), (_, b))| format!("  {label}\n    A: {a}\n    B: {b}\n"))
        .collect();
    let machines = if differences.is_empty() {
        "Nothing differs between the machines, or in the method."
    } else {
        "The machines or the methods differ in:"
    };
    let software = before.header.machine.software && after.header.machine.software;
    let software = if software { "Both were drawn by a software rasteriser.\n" } else { "" };
    let drift = match changes.iter().all(|change| change.drift.is_some()) {
        true => {
            "Drift is how much longer a fixed workload took the CPU in B. The verdict allows for it."
        }
        false => "These results can't show drift between launches, so the interval is made wider.",
    };
    let stopped = before.header.interrupted || after.header.interrupted;
    let stopped =
        if stopped { "A benchmark was stopped early, so only its whole runs count.\n" } else { "" };
    format!("{}\n{drift}\n{stopped}{software}{machines}\n{differences}", columns(&rows))
}

/// Describes both warm-ups. Timed ones are given in seconds, as their frame counts vary between
/// launches.
fn warm_ups(methods: [&Method; 2]) -> [String; 2] {
    match methods.map(|method| method.warmup_seconds) {
        [Some(a), Some(b)] => [a, b].map(|seconds| format!("{seconds} s")),
        _ => methods.map(|method| format!("{} frames", method.warmup_frames)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::benchmark::results::fixtures::report;

    fn compared(before: &Report, after: &Report, metric: &str) -> String {
        let metric = metric.parse().unwrap();
        match changes(before, after, metric) {
            Ok(changes) => describe(before, after, metric, &changes),
            Err(error) => format!("{error:#}"),
        }
    }

    #[test]
    fn it_names_the_metric_and_what_differed_between_the_machines() {
        let mut after = report(&[11.9, 12.0, 12.1]);
        after.header.machine.driver = "new".into();
        after.cases[0].method.frames_in_flight = 2;
        after.cases[0].method.warmup_frames = 9;
        let text = compared(&report(&[9.9, 10.0, 10.1]), &after, "mean");
        assert!(
            [
                "frame_ms.mean",
                "+20.0%",
                "slower",
                "driver",
                "B: new",
                "frames in flight",
                "B: 9 frames"
            ]
            .iter()
            .all(|word| text.contains(word))
        );
        assert!(!text.contains("adapter"));
        assert!(compared(&after, &after, "cpu_ms").contains("inconclusive"));
    }

    #[test]
    fn different_work_and_missing_figures_are_refused() {
        let (usual, mut other) = (report(&[10.0]), report(&[10.0]));
        other.cases[0].workload.scene_version = 2;
        assert!(compared(&usual, &other, "p50").ends_with("scene_version is 1 in A and 2 in B"));
        assert!(compared(&usual, &usual, "gpu_ms.p50").ends_with("gpu_ms is missing"));
        assert!(compared(&usual, &usual, "p99").ends_with("too few frames for frame_ms.p99"));
    }

    #[test]
    fn control_characters_in_a_result_are_escaped() {
        let (mut before, mut after) = (report(&[10.0]), report(&[10.0]));
        after.header.machine.adapter = "\x1B[2Jfast\ner".into();
        after.cases[0].method.present_mode = Some("\u{9B}31m".into());
        for report in [&mut before, &mut after] {
            report.cases[0].workload.scene = "\x1B]0;x\x07".into();
        }
        let text = compared(&before, &after, "p50");
        assert!(
            text.contains(r"\u{1b}[2Jfast\ner")
                && !text.replace('\n', "").contains(char::is_control)
        );
    }

    #[test]
    fn a_regression_check_with_too_little_data_is_an_error() {
        let outcome = |before: &[f64], after: &[f64]| {
            let (before, after) = (report(before), report(after));
            let changes = changes(&before, &after, "p50".parse().unwrap()).unwrap();
            check_regression(&before, &after, &changes, 5.0)
                .map_or_else(|error| error.to_string(), |()| "passed".into())
        };
        assert!(outcome(&[10.0], &[100.0]).contains("needs 2 runs"));
        assert!(outcome(&[10.0, 10.1], &[70.0, 140.0]).contains("vary too much"));
        assert!(outcome(&[10.0, 10.1], &[100.0, 101.0]).contains("slower"));
        assert_eq!(outcome(&[10.0, 10.1], &[10.1, 10.2]), "passed");
    }
}
