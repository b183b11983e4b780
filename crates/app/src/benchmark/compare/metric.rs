//! The figure that two results are compared by.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::benchmark::results::{CaseResult, Figures, Time, WHOLES};

type Figure = fn(&Figures) -> Option<f64>;

const FIGURES: [(&str, Figure); 5] = [
    ("mean", |figures| Some(figures.mean)),
    ("p50", |figures| Some(figures.p50)),
    ("p95", |figures| figures.p95),
    ("p99", |figures| figures.p99),
    ("worst", |figures| Some(figures.worst)),
];

/// A time and a figure of it, such as `gpu_ms.p99`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metric {
    time: (&'static str, Time),
    figure: (&'static str, Figure),
}

impl Metric {
    pub(super) fn is_of_the_cpu(&self) -> bool {
        self.time.0 == "cpu_ms"
    }

    /// Its value in each whole run.
    pub(super) fn by_run(&self, case: &CaseResult) -> Result<Vec<f64>> {
        let of_run = |run| {
            let figures =
                Figures::of(&[run]).with_context(|| format!("{} is missing", self.time.0))?;
            self.figure.1(&figures).with_context(|| format!("a run has too few frames for {self}"))
        };
        ensure!(case.whole_runs() > 0, "it was stopped before the end of a run");
        ensure!(case.sprites_drawn > 0, "it drew no sprite, so it has no rate");
        case.times(self.time.1).into_iter().take(case.whole_runs()).map(of_run).collect()
    }
}

impl FromStr for Metric {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase();
        let (time, figure) = match text.split_once('.') {
            Some(both) => both,
            None if text.ends_with("_ms") => (&*text, "p50"),
            None => ("frame_ms", &*text),
        };
        let time = WHOLES.into_iter().find(|&(name, _)| name == time);
        let figure = FIGURES.into_iter().find(|&(name, _)| name == figure);
        time.zip(figure).map(|(time, figure)| Self { time, figure }).ok_or(
            "a metric is frame_ms, cpu_ms or gpu_ms, then a dot, then mean, p50, p95, p99 or worst",
        )
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.time.0, self.figure.0)
    }
}
