//! Summary statistics of frame times.

use serde::{Deserialize, Serialize};

/// Times are in milliseconds. A statistic is `None` if there are too few frames for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stats {
    /// The number of samples.
    pub(crate) frames: usize,
    pub(crate) mean: f64,
    pub(crate) p50: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) p95: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) p99: Option<f64>,
    pub(crate) worst: f64,
    pub(crate) fps: f64,
    /// The frame rate over the slowest 1% of frames.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) low_1_percent_fps: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) low_0_1_percent_fps: Option<f64>,
    /// The standard deviation of the runs' means, as a percentage of their mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) spread_percent: Option<f64>,
}

impl Stats {
    /// The statistics of all runs together, or `None` if they are empty.
    pub(crate) fn of(runs: &[Vec<f64>]) -> Option<Self> {
        let mut times = runs.concat();
        times.sort_by(f64::total_cmp);
        let (frames, worst) = (times.len(), *times.last()?);
        // A tail needs at least one whole frame in it.
        let tail = |one_in: usize| Some(frames / one_in).filter(|&slow| slow > 0);
        let percentile = |one_in| tail(one_in).map(|slow| times[frames - 1 - slow]);
        let low = |one_in| tail(one_in).map(|slow| 1000.0 / mean(&times[frames - slow..]));
        let means: Vec<_> =
            runs.iter().filter(|run| !run.is_empty()).map(|run| mean(run)).collect();
        Some(Self {
            frames,
            mean: mean(&times),
            p50: percentile(2).unwrap_or(worst),
            p95: percentile(20),
            p99: percentile(100),
            worst,
            fps: 1000.0 / mean(&times),
            low_1_percent_fps: low(100),
            low_0_1_percent_fps: low(1000),
            spread_percent: variance(&means).map(|variance| 100.0 * variance.sqrt() / mean(&means)),
        })
    }
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample variance, or `None` for fewer than two values.
pub(crate) fn variance(values: &[f64]) -> Option<f64> {
    let centre = mean(values);
    let squares: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
    (values.len() > 1).then(|| squares / (values.len() - 1) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting_to(count: u32) -> Stats {
        Stats::of(&[(1..=count).rev().map(f64::from).collect()]).unwrap()
    }

    #[test]
    fn one_slow_frame_in_a_hundred() {
        let stats = Stats::of(&[[vec![10.0; 99], vec![30.0]].concat()]).unwrap();
        assert_eq!(
            format!("{:.2} {:.1}", stats.fps, stats.low_1_percent_fps.unwrap()),
            "98.04 33.3"
        );
        assert_eq!((stats.p50, stats.p99, stats.worst), (10.0, Some(10.0), 30.0));
    }

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let stats = counting_to(1000);
        assert_eq!((stats.p50, stats.p95, stats.p99), (500.0, Some(950.0), Some(990.0)));
        assert_eq!(stats.low_1_percent_fps, Some(1000.0 / 995.5));
        assert_eq!((counting_to(3).p50, counting_to(30).p95), (2.0, Some(29.0)));
    }

    #[test]
    fn a_statistic_with_too_few_frames_is_left_out() {
        let given = |count| {
            let stats = counting_to(count);
            [stats.p95, stats.p99, stats.low_1_percent_fps, stats.low_0_1_percent_fps]
                .iter()
                .flatten()
                .count()
        };
        assert_eq!([1, 19, 20, 99, 100, 999, 1000].map(given), [0, 0, 1, 1, 3, 3, 4]);
        assert_eq!((counting_to(1).p50, counting_to(1).spread_percent), (1.0, None));
        assert_eq!(Stats::of(&[vec![], vec![]]), None);
    }

    #[test]
    fn the_spread_is_between_the_means_of_runs() {
        let stats = Stats::of(&[vec![8.0, 10.0], vec![10.0, 10.0], vec![2.0, 20.0]]).unwrap();
        assert_eq!(stats.spread_percent, Some(10.0));
    }
}
