//! The suite's score: the geometric mean of its scenes' scores.

use super::plan::{Case, Suite};
use super::results::{CaseResult, Report, Score, mean};

/// Raise it whenever a scored case, a scene's version or the formula changes.
const VERSION: u32 = 1;

/// Scores a suite, if it ran to its end on one adapter and every scored case has a score.
///
/// Only a standard suite on a real GPU gets the real one.
pub(super) fn add(report: &mut Report, is_standard: bool) {
    let software = report.header.machine.software;
    let is_scored = |case: &Case| {
        !case.cull
            && Suite::Quick.cases(software).iter().rfind(|it| it.scene == case.scene && !it.cull)
                == Some(case)
    };
    // Every suite begins with the quick one's cases.
    let scored =
        Suite::Quick.cases(software).into_iter().enumerate().filter(|(_, case)| is_scored(case));
    let scores = scored.map(|(index, case)| {
        let result: &CaseResult =
            report.cases.get(index).filter(|result| result.workload.scene == case.scene.name())?;
        Some((case.scene.name(), result.score?))
    });
    let is_whole =
        !report.header.interrupted && report.cases.iter().all(|case| case.machine.is_none());
    let Some(scenes) = scores.collect::<Option<Vec<_>>>().filter(|_| is_whole) else { return };
    let logs: Vec<_> = scenes.iter().map(|(_, score)| score.ln()).collect();
    let score = Some(Score {
        version: VERSION,
        value: mean(&logs).exp(),
        scenes: scenes.into_iter().collect(),
    });
    *(if is_standard && !software {
        &mut report.header.score
    } else {
        &mut report.header.unofficial_score
    }) = score;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::benchmark::results::{fixtures, table};

    fn suite(software: bool, cpu_ms: f64) -> Report {
        let mut report = fixtures::report(&[50.0]);
        let result = |case: Case| {
            let mut result = report.cases[0].clone();
            result.workload.scene = case.scene.name();
            let gpu_ms = Some(if case.scene.name() == "fill" { 25.6 } else { 0.1 });
            result.runs[0]
                .iter_mut()
                .for_each(|frame| (frame.cpu_ms, frame.gpu_ms) = (cpu_ms, gpu_ms));
            result.summarise(software);
            result
        };
        report.cases = Suite::Quick.cases(software).into_iter().map(result).collect();
        report.header.machine.software = software;
        report
    }

    #[test]
    fn a_slow_cpu_does_not_change_the_score() {
        for cpu_ms in [0.01, 49.0] {
            let mut report = suite(false, cpu_ms);
            add(&mut report, true);
            assert_eq!(report.header.score.as_ref().unwrap().scenes.len(), 8);
            assert!(table(&report).ends_with("\nScore v1: 50000\n"), "{}", table(&report));
        }
    }

    #[test]
    fn a_suite_that_is_scaled_down_or_changed_has_no_real_score() {
        for (software, is_standard) in [(true, true), (false, false)] {
            let mut report = suite(software, 1.0);
            add(&mut report, is_standard);
            assert!(report.header.score.is_none() && table(&report).contains("Unofficial score"));
        }
    }
}
