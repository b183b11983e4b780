//! The change in a time between two sets of runs, with its confidence interval.

use crate::benchmark::results::{mean, variance};

/// Student's t for a 95% interval, from 1 degree of freedom up. The last entry also serves for
/// more.
#[rustfmt::skip]
const STUDENT_T: [f64; 30] = [
    12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160, 2.145, 2.131,
    2.120, 2.110, 2.101, 2.093, 2.086, 2.080, 2.074, 2.069, 2.064, 2.060, 2.056, 2.052, 2.048, 2.045, 2.042,
];

/// Of paired launches, this share at each end is trimmed, since a stall can spoil any one.
const TRIMMED: f64 = 0.2;
/// What two launches in turn may differ by with no change in the work, as a log ratio.
const PAIRED_RESIDUAL: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Slower,
    Faster,
    Inconclusive,
}

/// For each run of one result, or each launch of several: the metric's value, and the reference workload's time around it.
#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    pub(super) times: Vec<f64>,
    pub(super) references: Vec<f64>,
}

/// How a metric scales with the machine's speed. The values are calibrated with
/// `scripts/check-compare`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Drift {
    /// The metric scales as the reference time to this exponent: the minimum, the likeliest and the
    /// maximum.
    exponents: [f64; 3],
    /// The remaining variation between two launches of the same work, as a log ratio.
    residual: f64,
}

impl Drift {
    /// A software rasteriser, like the reference, keeps every core busy.
    pub(super) const ALL_CORES: Self = Self { exponents: [0.75, 1.0, 1.15], residual: 0.08 };
    /// A GPU, or a single thread, may be unaffected by CPU load.
    pub(super) const UNKNOWN: Self = Self { exponents: [0.0, 0.0, 1.0], residual: 0.02 };
    /// With no reference times, only a large change in CPU time is significant.
    pub(super) const NO_REFERENCE_CPU: Self = Self { exponents: [0.0; 3], residual: 0.3 };
    pub(super) const NO_REFERENCE_GPU: Self = Self { exponents: [0.0; 3], residual: 0.03 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Change {
    /// The geometric mean over each side's runs, as measured.
    pub(super) before: f64,
    pub(super) after: f64,
    /// The change, corrected for the likeliest drift.
    pub(super) percent: f64,
    /// The confidence interval, at 95% or more. It needs two runs or more on each side.
    pub(super) interval: Option<(f64, f64)>,
    /// How much longer the reference took, as a percentage, if both sides have it.
    pub(super) drift: Option<f64>,
}

impl Change {
    /// Compares one value per run, as consecutive frames are not independent samples.
    ///
    /// The interval covers Welch's intervals for both the minimum and the maximum drift exponent.
    pub(super) fn between(before: &Runs, after: &Runs, drift: Drift) -> Self {
        let [min, likeliest, max] =
            drift.exponents.map(|exponent| welch(&before.logs(exponent), &after.logs(exponent)));
        let interval = min.1.zip(max.1).map(|margins| {
            let [a, b] = [margins.0, margins.1].map(|margin| margin.hypot(drift.residual));
            (percent((min.0 - a).min(max.0 - b)), percent((min.0 + a).max(max.0 + b)))
        });
        let has_references = !before.references.is_empty() && !after.references.is_empty();
        Self {
            before: log_mean(&before.times).exp(),
            after: log_mean(&after.times).exp(),
            percent: percent(likeliest.0),
            interval,
            drift: has_references
                .then(|| percent(log_mean(&after.references) - log_mean(&before.references))),
        }
    }

    /// Compares launches that were made in pairs, by the trimmed mean of their ratios, with Yuen's interval.
    pub(super) fn paired(before: &[f64], after: &[f64]) -> Self {
        let mut ratios: Vec<_> = before.iter().zip(after).map(|(a, b)| (b / a).ln()).collect();
        ratios.sort_by(f64::total_cmp);
        let cut = (TRIMMED * ratios.len() as f64) as usize;
        let kept = &ratios[cut..ratios.len() - cut];
        let winsorised: Vec<_> =
            ratios.iter().map(|ratio| ratio.clamp(kept[0], kept[kept.len() - 1])).collect();
        let margin = variance(&winsorised).map(|variance| {
            let [all, kept] = [ratios.len(), kept.len()].map(|count| count as f64);
            (student_t(kept - 1.0) * (variance * (all - 1.0) / (kept * (kept - 1.0))).sqrt())
                .hypot(PAIRED_RESIDUAL)
        });
        Self {
            before: log_mean(before).exp(),
            after: log_mean(after).exp(),
            percent: percent(mean(kept)),
            interval: margin
                .map(|margin| (percent(mean(kept) - margin), percent(mean(kept) + margin))),
            drift: None,
        }
    }

    pub(super) fn verdict(&self) -> Verdict {
        match self.interval {
            Some((low, _)) if low > 0.0 => Verdict::Slower,
            Some((_, high)) if high < 0.0 => Verdict::Faster,
            _ => Verdict::Inconclusive,
        }
    }
}

impl Runs {
    /// For each run, `ln(time / reference^exponent)`.
    fn logs(&self, exponent: f64) -> Vec<f64> {
        let references = self.references.iter().chain(std::iter::repeat(&1.0));
        self.times
            .iter()
            .zip(references)
            .map(|(time, reference)| time.ln() - exponent * reference.ln())
            .collect()
    }
}

fn percent(log_ratio: f64) -> f64 {
    100.0 * log_ratio.exp_m1()
}

pub(super) fn log_mean(values: &[f64]) -> f64 {
    mean(&values.iter().map(|value| value.ln()).collect::<Vec<_>>())
}

fn student_t(freedom: f64) -> f64 {
    STUDENT_T[((freedom + 1e-9) as usize).clamp(1, STUDENT_T.len()) - 1]
}

/// The difference of two samples' means, and the half-width of its 95% interval.
fn welch(before: &[f64], after: &[f64]) -> (f64, Option<f64>) {
    let error = |runs: &[f64]| Some((variance(runs)? / runs.len() as f64, runs.len() as f64 - 1.0));
    let margin = error(before).zip(error(after)).map(|((a, a_freedom), (b, b_freedom))| {
        let freedom = (a + b).powi(2) / (a * a / a_freedom + b * b / b_freedom);
        student_t(freedom) * (a + b).sqrt()
    });
    (mean(after) - mean(before), margin)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEADY: Drift = Drift { exponents: [0.0; 3], residual: 0.0 };

    fn runs(times: &[f64], reference: f64) -> Runs {
        Runs { times: times.into(), references: vec![reference; times.len()] }
    }

    #[test]
    fn a_known_regression_is_found_with_its_interval() {
        let before = [9.9, 10.0, 10.1];
        let change = Change::between(
            &runs(&before, 1.0),
            &runs(&before.map(|time| time * 1.2), 1.0),
            STEADY,
        );
        let (low, high) = change.interval.unwrap();
        assert_eq!(format!("{:.1} {low:.1} {high:.1}", change.percent), "20.0 17.3 22.8");
    }

    #[test]
    fn pairs_find_a_tenth_through_a_drift_of_double_and_a_stall() {
        let before: Vec<_> = (0..20).map(|round| 10.0 + f64::from(round) / 2.0).collect();
        let verdict = |slowing: f64| {
            let mut after: Vec<_> = before
                .iter()
                .zip([0.97, 1.03].repeat(10))
                .map(|(time, noise)| time * noise * slowing)
                .collect();
            after[7] *= 3.0;
            Change::paired(&before, &after).verdict()
        };
        assert_eq!(
            [0.9, 1.0, 1.1].map(verdict),
            [Verdict::Faster, Verdict::Inconclusive, Verdict::Slower]
        );
    }

    #[test]
    fn a_busy_machine_is_no_regression_and_hides_no_doubling() {
        let verdict = |slowing: f64, load: f64, drift| {
            let before = [9.9, 10.0, 10.1];
            Change::between(
                &runs(&before, 5.0),
                &runs(&before.map(|time| time * slowing), 5.0 * load),
                drift,
            )
            .verdict()
        };
        for drift in [Drift::ALL_CORES, Drift::UNKNOWN] {
            assert_eq!(verdict(1.76, 1.8, drift), Verdict::Inconclusive);
            assert_eq!(verdict(1.2, 1.0, drift), Verdict::Slower);
            assert_eq!(verdict(0.8, 1.0, drift), Verdict::Faster);
            assert_eq!(verdict(2.0 * 1.8, 1.8, drift), Verdict::Slower);
        }
        assert_eq!(verdict(2.0 / 1.8, 1.0 / 1.8, Drift::ALL_CORES), Verdict::Slower);
        assert_eq!(verdict(1.0, 1.8, Drift::UNKNOWN), Verdict::Inconclusive);
        assert_eq!(
            [1.2, 2.0].map(|by| verdict(by, 1.0, Drift::NO_REFERENCE_CPU)),
            [Verdict::Inconclusive, Verdict::Slower]
        );
    }

    #[test]
    fn no_change_noise_and_single_runs_are_inconclusive() {
        for (before, after) in [
            (&[10.0, 10.0][..], &[10.0, 10.0, 10.0][..]),
            (&[8.0, 10.0, 12.0], &[9.0, 11.0, 13.0]),
            (&[10.0], &[50.0]),
            (&[10.0, 10.1], &[50.0]),
        ] {
            let change = Change::between(&runs(before, 1.0), &runs(after, 1.0), Drift::UNKNOWN);
            assert_eq!(change.verdict(), Verdict::Inconclusive);
        }
    }

    #[test]
    fn a_steady_machine_against_itself_is_called_different_about_one_time_in_twenty() {
        let mut state = 7_u32;
        let mut noise = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            f64::from(state) / f64::from(u32::MAX)
        };
        let mut launch = || runs(&[(); 5].map(|()| 10.0 + noise() + noise() + noise()), 1.0);
        let false_positives = (0..4000).filter(|_| {
            Change::between(&launch(), &launch(), STEADY).verdict() != Verdict::Inconclusive
        });
        assert!((100..=220).contains(&false_positives.count()));
    }
}
