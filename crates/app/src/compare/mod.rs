//! `compare`: the change between two benchmark results.

mod change;
mod metric;

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::results::{CaseResult, Report, Workload, columns};
use change::{Change, Verdict};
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
    /// frame_ms, cpu_ms or gpu_ms, then a dot, then mean, p50, p95, p99 or worst
    #[arg(long, default_value = "frame_ms.p50")]
    metric: Metric,
    /// Exit with 3 if a case is slower for sure, and by more than this
    #[arg(long, value_name = "PERCENT", value_parser = percentage, allow_negative_numbers = true)]
    fail_over: Option<f64>,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent
        .filter(|percent| (0.0..f64::INFINITY).contains(percent))
        .ok_or("give a percentage of 0 or more")
}

/// The results were compared, and the new one is too slow.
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
    let over =
        |limit: &f64| changes.iter().any(|c| c.verdict() == Verdict::Slower && c.percent > *limit);
    match args.fail_over.filter(over) {
        Some(limit) => bail!(Regression(limit)),
        None => Ok(printed?),
    }
}

fn changes(before: &Report, after: &Report, metric: Metric) -> Result<Vec<Change>> {
    let (a, b) = (before.cases.len(), after.cases.len());
    ensure!(a == b, "the results are of different work: A has {a} cases and B has {b}");
    let change = |(a, b): (&CaseResult, &CaseResult)| {
        ensure!(
            a.workload == b.workload,
            "the results are of different work: {}",
            mismatch(&a.workload, &b.workload)
        );
        let by_run =
            |case, side| metric.by_run(case).with_context(|| format!("{} in {side}", a.workload));
        Ok(Change::between(&by_run(a, "A")?, &by_run(b, "B")?))
    };
    before.cases.iter().zip(&after.cases).map(change).collect()
}

/// The keys of the workload that differ, as the files name them.
fn mismatch(a: &Workload, b: &Workload) -> String {
    let [a, b] = [a, b].map(|workload| serde_json::json!(workload));
    let differing = a.as_object().into_iter().flatten().filter(|&(key, value)| *value != b[key]);
    differing
        .map(|(key, value)| format!("{key} is {value} in A and {} in B", b[key]))
        .collect::<Vec<_>>()
        .join(", ")
}

fn describe(before: &Report, after: &Report, metric: Metric, changes: &[Change]) -> String {
    let heading =
        [&metric.to_string(), "A", "B", "change", "95% interval", "verdict"].map(str::to_owned);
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
        ]
    }));

    let [a, b] = [before, after].map(|report| {
        let method = &report.cases[0].method;
        report.header.machine.facts().into_iter().chain([
            ("present mode", method.present_mode.clone().unwrap_or_default()),
            ("frames in flight", method.frames_in_flight.to_string()),
        ])
    });
    let differing = a.zip(b).filter(|(a, b)| a != b);
    let differences: String = differing
        .map(|((label, a), (_, b))| format!("  {label}\n    A: {a}\n    B: {b}\n"))
        .collect();
    let machines = if differences.is_empty() {
        "Nothing differs between the machines."
    } else {
        "The machines differ in:"
    };
    let software = before.header.machine.software && after.header.machine.software;
    let software = if software { "Both were drawn by a software rasteriser.\n" } else { "" };
    format!("{}\n{software}{machines}\n{differences}", columns(&rows))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::made_up::report;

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
        let text = compared(&report(&[9.9, 10.0, 10.1]), &after, "mean");
        assert!(
            ["frame_ms.mean", "+20.0%", "slower", "driver", "B: new", "frames in flight"]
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
}
