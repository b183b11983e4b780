//! `compare`: the change between benchmark results.

mod change;
mod comparison;
mod metric;
mod output;

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::report::Files;
use super::results::Report;
use crate::storage::output::{FileKind, Outputs};
use change::Verdict;
use comparison::Comparison;
use metric::Metric;

pub(super) use comparison::{Pairing, Side};

/// Each side has a letter.
const MAX_SIDES: usize = 26;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// Results of `bench --json`. Each is compared against the first
    #[arg(value_name = "RESULT.json", required = true)]
    results: Vec<PathBuf>,
    /// Launches of the second side. The results before it are then all launches of the first
    #[arg(long, value_name = "RESULT.json", num_args = 1..)]
    vs: Vec<PathBuf>,
    /// Compare results of different work, such as two qualities, and say what differs
    #[arg(long)]
    across: bool,
    #[command(flatten)]
    verdict: VerdictFlags,
}

/// How to judge a comparison, and where to write it.
#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct VerdictFlags {
    /// What to compare, as TIME.STATISTIC: frame_ms, cpu_ms, gpu_ms or one pass such as gpu_sprites_ms, and mean, p50, p95, p99, worst or low1
    #[arg(long, default_value = "frame_ms.p50")]
    metric: Metric,
    /// Exit with 3 if a case is significantly slower by more than this, or with 1 if there is too
    /// little data to tell
    #[arg(long, value_name = "PERCENT", value_parser = percentage, allow_negative_numbers = true)]
    fail_over: Option<f64>,
    /// Save the comparison as Markdown. For any of these files, - means standard output
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Save it as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Save it as a page of charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent
        .filter(|percent| (0.0..f64::INFINITY).contains(percent))
        .ok_or("give a percentage of 0 or more")
}

/// The error for a new result that is slower than `--fail-over` allows.
#[derive(Debug)]
pub(crate) struct Regression(char, f64);

impl fmt::Display for Regression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is slower than A by more than {}%", self.0, self.1)
    }
}

impl std::error::Error for Regression {}

pub(crate) fn run(args: &Args) -> Result<()> {
    let groups: Vec<_> = if args.vs.is_empty() {
        args.results.chunks(1).collect()
    } else {
        vec![&args.results, &args.vs]
    };
    ensure!(groups.len() > 1, "give two results or more. `report` shows one");
    ensure!(
        groups.len() <= MAX_SIDES,
        "that is {} results, and the limit is {MAX_SIDES}",
        groups.len()
    );
    let mut outputs = Outputs::new(groups.concat());
    let files = args.verdict.claim(&mut outputs)?;
    let side = |paths: &[PathBuf]| {
        let launches: Vec<_> =
            paths.iter().map(|path| Report::read(path)).collect::<Result<_>>()?;
        let label =
            launches[0].header.provenance.as_ref().and_then(|provenance| provenance.label.clone());
        let title = label
            .unwrap_or_else(|| paths[0].file_name().unwrap_or_default().to_string_lossy().into());
        Ok(Side { title, launches })
    };
    let sides: Vec<_> = groups.into_iter().map(side).collect::<Result<_>>()?;
    let comparison = args
        .verdict
        .compare(&sides, Pairing { is_in_rounds: false, allows_other_work: args.across })?;
    args.verdict.deliver(&comparison, &files, &outputs, Ok(()))
}

impl VerdictFlags {
    pub(super) fn claim(&self, outputs: &mut Outputs) -> Result<Files> {
        let wanted = [
            (&self.markdown, FileKind::ComparisonMarkdown),
            (&self.json, FileKind::ComparisonJson),
            (&self.html, FileKind::ComparisonHtml),
        ];
        Files::claim(outputs, wanted.map(|(path, kind)| (path.as_deref(), kind)))
    }

    pub(super) fn compare<'a>(
        &self,
        sides: &'a [Side],
        pairing: Pairing,
    ) -> Result<Comparison<'a>> {
        Comparison::new(sides, self.metric, pairing)
    }

    /// Prints and saves a comparison, and then judges it. `outcome` is that of the work that made it.
    pub(super) fn deliver(
        &self,
        comparison: &Comparison,
        files: &Files,
        outputs: &Outputs,
        outcome: Result<()>,
    ) -> Result<()> {
        let write = |kind| match kind {
            FileKind::ComparisonMarkdown => output::markdown(comparison),
            FileKind::ComparisonJson => output::json(comparison),
            _ => output::html(comparison),
        };
        let is_partial = outcome.is_err();
        let outcome = outcome.and_then(|()| {
            self.fail_over.map_or(Ok(()), |limit| check_regression(comparison, limit))
        });
        files.write(
            outputs,
            &output::text(comparison),
            |kind| Ok(write(kind).into()),
            is_partial,
            outcome,
        )
    }
}

/// Fails if a case is too slow, or was measured too imprecisely to tell.
fn check_regression(comparison: &Comparison, limit: f64) -> Result<()> {
    if let Some(row) = comparison
        .rows
        .iter()
        .find(|row| row.change.verdict() == Verdict::Slower && row.change.percent > limit)
    {
        bail!(Regression(comparison::letter(row.side), limit));
    }
    for row in &comparison.rows {
        let reason = match row.change.interval {
            None => "it needs 2 runs or more on each side",
            Some((low, high)) if low <= 0.0 && high > limit.max(100.0) => {
                "its runs vary too much to rule out a doubling. Use more runs"
            }
            Some(_) => continue,
        };
        bail!("--fail-over can't judge {}: {reason}", row.name);
    }
    ensure!(
        !comparison.was_stopped(),
        "--fail-over can't judge a benchmark that was stopped early"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::benchmark::results::fixtures::report;

    fn sides(launches: [&[Report]; 2]) -> [Side; 2] {
        launches.map(|launches| Side { title: "x".into(), launches: launches.into() })
    }

    fn described(sides: &[Side], metric: &str, allows_other_work: bool) -> String {
        let comparison = Comparison::new(
            sides,
            metric.parse().unwrap(),
            Pairing { is_in_rounds: false, allows_other_work },
        );
        comparison.map_or_else(|error| format!("{error:#}"), |comparison| output::text(&comparison))
    }

    fn compared(before: &Report, after: &Report, metric: &str) -> String {
        described(&sides([before, after].map(std::slice::from_ref)), metric, false)
    }

    #[test]
    fn different_work_is_compared_when_asked_and_the_difference_is_named() {
        let mut culled = report(&[5.0, 5.1]);
        culled.cases[0].workload.cull = true;
        let sides = sides([&[report(&[10.0, 10.1])], &[culled]]);
        assert!(
            described(&sides, "p50", false)
                .contains("cull is false in A and true in B. Add --across")
        );
        let text = described(&sides, "p50", true);
        assert!(
            text.contains("faster") && text.contains("  cull\n    A: false\n    B: true"),
            "{text}"
        );
    }

    #[test]
    fn an_older_suite_is_compared_where_the_work_is_the_same() {
        let (mut old, mut new) = (report(&[10.0, 10.1]), report(&[10.0, 10.1]));
        for (report, scenes) in
            [(&mut old, &[("ride", 1)][..]), (&mut new, &[("ride", 2), ("sort", 1)])]
        {
            for &(scene, version) in scenes {
                report.cases.insert(0, report.cases[0].clone());
                (report.cases[0].workload.scene, report.cases[0].workload.scene_version) =
                    (scene.into(), version);
            }
        }
        let text = compared(&old, &new, "p50");
        assert!(
            text.matches("inconclusive").count() == 1
                && text.contains("Left out")
                && text.contains("sort 1000"),
            "{text}"
        );
    }

    #[test]
    fn with_several_launches_a_side_their_spread_is_what_counts() {
        let launches = |times: [f64; 3]| times.map(|time| report(&[time, time, time]));
        let verdict = |after| {
            described(&sides([&launches([10.0, 10.2, 10.1]), &launches(after)]), "p50", false)
        };
        assert!(
            verdict([12.0, 12.2, 12.1]).contains("slower")
                && verdict([9.0, 12.0, 16.0]).contains("inconclusive")
        );
    }

    #[test]
    fn the_low_and_a_single_pass_are_metrics() {
        let [a, b] = [30.0, 60.0].map(|hitch| {
            let mut report = report(&[10.0; 25]);
            let case = &mut report.cases[0];
            (case.runs, case.workload.frames) = (vec![case.runs.concat()], 100);
            case.runs[0][7].frame_ms = hitch;
            case.runs[0].iter_mut().for_each(|frame| frame.gpu_post_ms = Some(90.0 - hitch));
            report
        });
        assert!(
            compared(&a, &b, "low1").contains("+100.0%")
                && compared(&a, &b, "gpu_post_ms").contains("-50.0%")
        );
        assert!(compared(&a, &b, "cpu_hide_ms").contains("is 0"));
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
        assert!(compared(&usual, &other, "p50").contains("scene_version is 1 in A and 2 in B"));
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
            let sides = sides([&[report(before)], &[report(after)]]);
            check_regression(
                &Comparison::new(&sides, "p50".parse().unwrap(), Pairing::default()).unwrap(),
                5.0,
            )
            .map_or_else(|error| error.to_string(), |()| "passed".into())
        };
        assert!(outcome(&[10.0], &[100.0]).contains("needs 2 runs"));
        assert!(outcome(&[10.0, 10.1], &[70.0, 140.0]).contains("vary too much"));
        assert!(outcome(&[10.0, 10.1], &[100.0, 101.0]).contains("slower"));
        assert_eq!(outcome(&[10.0, 10.1], &[10.1, 10.2]), "passed");
    }
}
