//! How much a time changed between two sets of runs, and how sure that is.

use crate::results::{mean, variance};

/// Student's t for a 95% interval, from 1 degree of freedom up. More count as the last.
#[rustfmt::skip]
const STUDENT: [f64; 30] = [
    12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160, 2.145, 2.131,
    2.120, 2.110, 2.101, 2.093, 2.086, 2.080, 2.074, 2.069, 2.064, 2.060, 2.056, 2.052, 2.048, 2.045, 2.042,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Slower,
    Faster,
    Inconclusive,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Change {
    /// The geometric mean over each side's runs.
    pub(super) before: f64,
    pub(super) after: f64,
    pub(super) percent: f64,
    /// At 95%. It takes two runs or more on each side.
    pub(super) interval: Option<(f64, f64)>,
}

impl Change {
    /// Welch's test on the logarithms, from one value a run. Frames are not independent; runs are
    /// nearer to it.
    pub(super) fn between(before: &[f64], after: &[f64]) -> Self {
        let [before, after] =
            [before, after].map(|runs| runs.iter().map(|time| time.ln()).collect::<Vec<_>>());
        let (shift, percent) = (mean(&after) - mean(&before), |shift: f64| 100.0 * shift.exp_m1());
        let error =
            |runs: &[f64]| Some((variance(runs)? / runs.len() as f64, runs.len() as f64 - 1.0));
        let interval = error(&before).zip(error(&after)).map(|((a, a_freedom), (b, b_freedom))| {
            let freedom = (a + b).powi(2) / (a * a / a_freedom + b * b / b_freedom);
            let reach =
                STUDENT[((freedom + 1e-9) as usize).clamp(1, STUDENT.len()) - 1] * (a + b).sqrt();
            (percent(shift - reach), percent(shift + reach))
        });
        Self {
            before: mean(&before).exp(),
            after: mean(&after).exp(),
            percent: percent(shift),
            interval,
        }
    }

    pub(super) fn verdict(&self) -> Verdict {
        // Less than this is rounding, between runs that are all alike.
        const NOTHING: f64 = 1e-9;
        match self.interval {
            Some((low, _)) if low > NOTHING => Verdict::Slower,
            Some((_, high)) if high < -NOTHING => Verdict::Faster,
            _ => Verdict::Inconclusive,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_regression_is_found_with_its_interval() {
        let before = [9.9, 10.0, 10.1];
        let change = Change::between(&before, &before.map(|time| time * 1.2));
        let (low, high) = change.interval.unwrap();
        assert_eq!(format!("{:.1} {low:.1} {high:.1}", change.percent), "20.0 17.3 22.8");
        assert_eq!(change.verdict(), Verdict::Slower);
        assert_eq!(Change::between(&[12.0, 12.1], &[8.0, 8.1]).verdict(), Verdict::Faster);
    }

    #[test]
    fn no_change_noise_and_single_runs_are_inconclusive() {
        for (before, after) in [
            (&[10.0, 10.0][..], &[10.0, 10.0, 10.0][..]),
            (&[8.0, 10.0, 12.0], &[9.0, 11.0, 13.0]),
            (&[10.0], &[50.0]),
            (&[10.0, 10.1], &[50.0]),
        ] {
            assert_eq!(Change::between(before, after).verdict(), Verdict::Inconclusive);
        }
    }

    #[test]
    fn one_machine_against_itself_is_called_different_about_one_time_in_twenty() {
        let mut state = 7_u32;
        let mut noise = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            f64::from(state) / f64::from(u32::MAX)
        };
        let mut runs = || [(); 5].map(|()| 10.0 + noise() + noise() + noise());
        let alarms = (0..4000)
            .filter(|_| Change::between(&runs(), &runs()).verdict() != Verdict::Inconclusive);
        assert!((100..=220).contains(&alarms.count()));
    }
}
