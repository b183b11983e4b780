//! The metric that two results are compared by.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::benchmark::results::{CaseResult, STAGE_TIMES, Stats, TOTAL_TIMES, Time};

type Statistic = fn(&Stats) -> Option<f64>;

const STATISTICS: [(&str, Statistic); 6] = [
    ("mean", |stats| Some(stats.mean)),
    ("p50", |stats| Some(stats.p50)),
    ("p95", |stats| stats.p95),
    ("p99", |stats| stats.p99),
    ("worst", |stats| Some(stats.worst)),
    // The mean time of the slowest 1%, so that less is better here too.
    ("low1", |stats| stats.low_1_percent_fps.map(|fps| 1000.0 / fps)),
];

/// A time and a statistic of it, such as `gpu_ms.p99`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metric {
    time: (&'static str, Time),
    statistic: (&'static str, Statistic),
}

impl Metric {
    pub(super) fn is_cpu_time(&self) -> bool {
        self.time.0.starts_with("cpu")
    }

    /// The metric's value in each complete run.
    pub(super) fn by_run(&self, case: &CaseResult) -> Result<Vec<f64>> {
        let of_run = |run| {
            let stats = Stats::of(&[run]).with_context(|| format!("{} is missing", self.time.0))?;
            let value = self.statistic.1(&stats)
                .with_context(|| format!("a run has too few frames for {self}"))?;
            ensure!(value > 0.0, "{self} is 0, as that stage has no work");
            Ok(value)
        };
        ensure!(case.complete_runs() > 0, "it was stopped before the end of a run");
        ensure!(case.sprites_drawn != Some(0), "it drew no sprite, so it has no rate");
        case.times(self.time.1).into_iter().take(case.complete_runs()).map(of_run).collect()
    }
}

impl FromStr for Metric {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase();
        let (time, statistic) = match text.split_once('.') {
            Some(both) => both,
            None if text.ends_with("_ms") => (&*text, "p50"),
            None => ("frame_ms", &*text),
        };
        let time = TOTAL_TIMES.into_iter().chain(STAGE_TIMES).find(|&(name, _)| name == time);
        let statistic = STATISTICS.into_iter().find(|&(name, _)| name == statistic);
        time.zip(statistic).map(|(time, statistic)| Self { time, statistic }).ok_or_else(|| {
            let times: Vec<_> =
                TOTAL_TIMES.iter().chain(&STAGE_TIMES).map(|&(name, _)| name).collect();
            format!(
                "a metric is one of {}, then a dot, then one of {}",
                times.join(", "),
                STATISTICS.map(|(name, _)| name).join(", ")
            )
        })
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.time.0, self.statistic.0)
    }
}
