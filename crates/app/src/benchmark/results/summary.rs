//! What a result comes to: its rates, its limits, its stability and its score.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CaseResult, Limit, Report, Workload};
use crate::platform::SENSORS;
use crate::platform::console::escape_controls;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    /// Only scores of one version can be compared.
    pub(crate) version: u32,
    pub(crate) value: f64,
    pub(crate) scenes: BTreeMap<String, f64>,
}

/// What a search for the most sprites at a frame rate found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hold {
    fps: u32,
    most_sprites: u32,
    /// The fewest that were too many, if any were.
    too_many: Option<u32>,
}

impl Hold {
    pub(crate) fn of(fps: u32, cases: &[CaseResult]) -> Self {
        let counts = |holds| {
            let judged = cases
                .iter()
                .filter(move |case| case.complete_runs() > 0 && case.holds(fps) == holds);
            judged.filter_map(|case| case.workload.sprites)
        };
        Self { fps, most_sprites: counts(true).max().unwrap_or(0), too_many: counts(false).min() }
    }
}

/// What a sweep varies.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Sprites,
    Size,
}

impl Axis {
    pub(super) fn value(self, work: &Workload) -> f64 {
        match self {
            Self::Sprites => work.sprites.unwrap_or(0).into(),
            Self::Size => f64::from(work.width) * f64::from(work.height),
        }
    }

    pub(super) fn label(self, work: &Workload) -> String {
        match self {
            Self::Sprites => work.sprites.unwrap_or(0).to_string(),
            Self::Size => format!("{}x{}", work.width, work.height),
        }
    }

    /// Each set of a sweep's cases that differ only along it, in its order, with a name.
    pub(super) fn curves(self, report: &Report) -> Vec<(String, Vec<&CaseResult>)> {
        let mut curves: Vec<(String, Vec<&CaseResult>)> = vec![];
        for case in report.cases.iter().filter(|_| report.header.suite.is_none()) {
            let (work, other) =
                (&case.workload, if self == Self::Sprites { Self::Size } else { Self::Sprites });
            let fixed = if other.value(work) > 0.0 {
                format!(" {}", other.label(work))
            } else {
                String::new()
            };
            let name =
                format!("{}{fixed}{}", escape_controls(&work.scene), report.adapter_suffix(case));
            match curves.iter_mut().find(|(known, _)| *known == name) {
                Some((_, cases)) => cases.push(case),
                None => curves.push((name, vec![case])),
            }
        }
        curves.retain(|(_, cases)| {
            cases.len() > 1 && cases.iter().all(|case| self.value(&case.workload) > 0.0)
        });
        for (_, cases) in &mut curves {
            cases.sort_by(|a, b| self.value(&a.workload).total_cmp(&self.value(&b.workload)));
        }
        curves
    }

    /// Says where along a curve each of the CPU and the GPU is the limit.
    fn limits(self, name: &str, cases: &[&CaseResult]) -> String {
        let stretches = cases.chunk_by(|a, b| a.limit == b.limit).map(|stretch| {
            let [first, last] =
                [0, stretch.len() - 1].map(|index| self.label(&stretch[index].workload));
            let range = if first == last {
                format!("at {first}")
            } else {
                format!("from {first} to {last}")
            };
            format!("the {} {range}", limit_name(stretch[0].limit))
        });
        format!("For {name}, the limit is {}.", stretches.collect::<Vec<_>>().join(", and "))
    }
}

pub(super) fn limit_name(limit: Option<Limit>) -> &'static str {
    limit.map_or("-", |limit| ["CPU", "GPU"][limit as usize])
}

/// A sentence for each finding. Any score is in the last.
pub(super) fn findings(report: &Report) -> Vec<String> {
    let mut lines = vec![];
    for case in &report.cases {
        let name = report.name_of(case);
        lines.extend(
            case.pixels_per_second
                .map(|rate| format!("{name} blends {:.3} billion pixels a second.", rate / 1e9)),
        );
        lines.extend(
            case.draws_per_second.map(|rate| format!("{name} makes {rate:.0} draws a second.")),
        );
        if !case.sensors.is_empty() {
            let highest = SENSORS.map(|(sensor, unit, read)| {
                let most = case.sensors.iter().filter_map(read).reduce(f64::max);
                format!(
                    "{sensor} {}",
                    most.map_or("missing".into(), |most| format!("{most:.0} {unit}"))
                )
            });
            lines.push(format!("At their highest: {}.", highest.join(", ")));
        }
        lines.extend(case.stability_percent.map(|percent| {
            let seconds = case.runs.iter().flatten().map(|frame| frame.frame_ms).sum::<f64>() / 1000.0;
            format!("Stability of {name}: {percent:.1}%, the worst of {} loops against the best, in {seconds:.0} s of frames.", case.complete_runs())
        }));
    }
    for axis in [Axis::Sprites, Axis::Size] {
        lines.extend(axis.curves(report).iter().map(|(name, cases)| axis.limits(name, cases)));
    }
    lines.extend(report.header.hold.map(|Hold { fps, most_sprites, too_many }| {
        match (most_sprites, too_many) {
            (0, _) => format!("No number of sprites that was tried holds {fps} fps."),
            (_, Some(too_many)) => {
                format!("{most_sprites} sprites hold {fps} fps, and {too_many} do not.")
            }
            (_, None) => format!("{most_sprites} sprites hold {fps} fps, and no more were tried."),
        }
    }));
    if let Some(score) = report.header.score.as_ref().or(report.header.unofficial_score.as_ref()) {
        let scenes: Vec<_> = score
            .scenes
            .iter()
            .map(|(scene, score)| format!("{} {score:.0}", escape_controls(scene)))
            .collect();
        lines.push(format!("The scenes' scores: {}.", scenes.join(", ")));
    }
    lines.extend(score_line(report));
    lines
}

pub(crate) fn score_line(report: &Report) -> Option<String> {
    let real = report
        .header
        .score
        .as_ref()
        .map(|score| format!("Score v{}: {:.0}", score.version, score.value));
    let why = if report.header.machine.software { "scaled down" } else { "changed by flags" };
    let unofficial = report.header.unofficial_score.as_ref();
    real.or(unofficial.map(|score| {
        format!(
            "Unofficial score v{}, {why}, not to be compared with a real one: {:.0}",
            score.version, score.value
        )
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::benchmark::results::fixtures;

    #[test]
    fn a_sweep_says_where_each_is_the_limit() {
        let mut report = fixtures::report(&[10.0]);
        report.cases = [(1000, 9.0), (10, 2.5), (100, 3.0)]
            .map(|(sprites, frame_ms)| {
                let mut case = fixtures::report(&[frame_ms]).cases.remove(0);
                case.workload.sprites = Some(sprites);
                case
            })
            .into();
        report.header.hold = Some(Hold::of(144, &report.cases));
        assert_eq!(
            findings(&report),
            [
                "For forest 1920x1080, the limit is the CPU from 10 to 100, and the GPU at 1000.",
                "100 sprites hold 144 fps, and 1000 do not."
            ]
        );
    }

    #[test]
    fn the_rates_and_the_stability_are_as_defined() {
        let case = |scene: &str| {
            let mut case = fixtures::report(&[8.0, 12.0, 10.0]).cases.remove(0);
            (case.workload.scene, case.method.stress_seconds) = (scene.into(), Some(1));
            case.summarise(false);
            case
        };
        assert_eq!(case("fill").pixels_per_second, Some(900.0 * 1920.0 * 1080.0 * 100.0));
        assert_eq!(case("draws").draws_per_second, Some(90_000.0));
        assert_eq!(format!("{:.1}", case("ride").stability_percent.unwrap()), "66.7");
    }
}
