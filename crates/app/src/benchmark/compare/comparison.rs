//! Matches the cases of some sides with those of the first, and finds the change in each.

use anyhow::{Context, Result, bail, ensure};

use super::change::{Change, Drift, Runs, log_mean};
use super::metric::Metric;
use crate::benchmark::results::{CaseResult, Machine, Report, Workload, mean};

/// One or more launches of the same work.
pub(crate) struct Side {
    pub(crate) title: String,
    pub(crate) launches: Vec<Report>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pairing {
    /// Whether each launch of one side was made in turn with the same launch of the other.
    pub(crate) is_in_rounds: bool,
    pub(crate) allows_other_work: bool,
}

pub(crate) struct Comparison<'a> {
    pub(super) sides: &'a [Side],
    pub(super) metric: Metric,
    pub(super) pairing: Pairing,
    pub(super) rows: Vec<Row>,
    /// The names of the cases that have no match.
    pub(super) left_out: Vec<String>,
}

/// One case of a side, against the first side's.
pub(super) struct Row {
    pub(super) name: String,
    pub(super) side: usize,
    /// The case's index in the first side, and in this one.
    pub(super) cases: [usize; 2],
    pub(super) change: Change,
}

pub(super) fn letter(side: usize) -> char {
    char::from(b'A' + side as u8)
}

impl Side {
    pub(super) fn first(&self) -> &Report {
        &self.launches[0]
    }

    /// A case of each launch that has it.
    pub(super) fn cases(
        &self,
        index: usize,
    ) -> impl Iterator<Item = (&Machine, &CaseResult)> + Clone {
        self.launches.iter().filter_map(move |launch| {
            launch.cases.get(index).map(|case| (launch.machine_of(case), case))
        })
    }

    fn check(&self, letter: char) -> Result<()> {
        for (number, launch) in (1..).zip(&self.launches) {
            let mut cases = launch.cases.iter().zip(&self.first().cases);
            let is_as_long =
                launch.cases.len() == self.first().cases.len() || launch.header.interrupted;
            ensure!(
                is_as_long && cases.all(|(a, b)| a.workload == b.workload),
                "launch {number} of {letter} is of different work from its first"
            );
        }
        Ok(())
    }

    /// A case's value in each run of a single launch, or in each of several launches.
    fn samples(&self, index: usize, metric: Metric, has_references: bool) -> Result<Runs> {
        let runs = |(_, case): (_, &CaseResult)| {
            let times = metric.by_run(case)?;
            let references =
                case.reference_ms.iter().take(if has_references { times.len() } else { 0 });
            Ok(Runs { references: references.map(|run| mean(run)).collect(), times })
        };
        let launches: Vec<_> = self.cases(index).map(runs).collect::<Result<_>>()?;
        let typical = |values: &[f64]| (!values.is_empty()).then(|| log_mean(values).exp());
        Ok(match &launches[..] {
            [only] => only.clone(),
            _ => Runs {
                times: launches.iter().filter_map(|launch| typical(&launch.times)).collect(),
                references: launches
                    .iter()
                    .filter_map(|launch| typical(&launch.references))
                    .collect(),
            },
        })
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn new(sides: &'a [Side], metric: Metric, pairing: Pairing) -> Result<Self> {
        sides.iter().enumerate().try_for_each(|(index, side)| side.check(letter(index)))?;
        let mut comparison = Self { sides, metric, pairing, rows: vec![], left_out: vec![] };
        for side in 1..sides.len() {
            let reports = [sides[0].first(), sides[side].first()];
            let mut matches = match_cases(reports, letter(side), pairing.allows_other_work)?;
            // A case that was stopped within its first run has nothing to compare.
            let has_runs =
                |cases: &[usize; 2]| (0..2).all(|n| reports[n].cases[cases[n]].complete_runs() > 0);
            if matches.iter().any(has_runs) {
                matches.retain(has_runs);
            }
            for (n, report) in reports.into_iter().enumerate() {
                let unmatched = report
                    .cases
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| matches.iter().all(|cases| cases[n] != *index));
                comparison.left_out.extend(
                    unmatched.map(|(_, case)| {
                        format!("{} in {}", report.name_of(case), letter(n * side))
                    }),
                );
            }
            for cases in matches {
                let name = reports[0].name_of(&reports[0].cases[cases[0]]);
                let change = comparison.change(side, cases, &name)?;
                comparison.rows.push(Row { name, side, cases, change });
            }
        }
        comparison.left_out.sort();
        comparison.left_out.dedup();
        Ok(comparison)
    }

    pub(super) fn was_stopped(&self) -> bool {
        self.sides.iter().flat_map(|side| &side.launches).any(|launch| launch.header.interrupted)
    }

    fn change(&self, side: usize, cases: [usize; 2], name: &str) -> Result<Change> {
        let (metric, first_machine) = (self.metric, &self.sides[0].first().header.machine);
        let mut all = self.sides[0].cases(cases[0]).chain(self.sides[side].cases(cases[1]));
        let has_references = all.clone().all(|(machine, case)| {
            let is_timed = case.reference_ms.len() == case.runs.len()
                && case.reference_ms.iter().all(|run| !run.is_empty());
            is_timed && machine.has_same_cpu(first_machine)
        });
        let drift = match has_references {
            true if all.clone().all(|(machine, _)| machine.software) && !metric.is_cpu_time() => {
                Drift::ALL_CORES
            }
            true => Drift::UNKNOWN,
            false if all.any(|(machine, _)| machine.software) || metric.is_cpu_time() => {
                Drift::NO_REFERENCE_CPU
            }
            false => Drift::NO_REFERENCE_GPU,
        };
        let samples = |side: usize, case| {
            self.sides[side]
                .samples(case, metric, has_references)
                .with_context(|| format!("{name} in {}", letter(side)))
        };
        let (before, after) = (samples(0, cases[0])?, samples(side, cases[1])?);
        Ok(if self.pairing.is_in_rounds {
            Change::paired(&before.times, &after.times)
        } else {
            Change::between(&before, &after, drift)
        })
    }
}

/// The indices of the cases that correspond in two reports.
///
/// Each of the first's must have a match, unless its scene has changed or the second was stopped.
fn match_cases(
    [a, b]: [&Report; 2],
    b_letter: char,
    allows_other_work: bool,
) -> Result<Vec<[usize; 2]>> {
    let mut matches: Vec<[usize; 2]> = vec![];
    for (index, case) in a.cases.iter().enumerate() {
        let work = &case.workload;
        let mut free = b
            .cases
            .iter()
            .map(|case| &case.workload)
            .enumerate()
            .filter(|(other, _)| matches.iter().all(|cases| cases[1] != *other));
        let in_its_place = b.cases.get(index).map(|case| (index, &case.workload));
        let found = if allows_other_work && a.cases.len() == b.cases.len() {
            in_its_place
        } else {
            free.clone()
                .find(|&(_, other)| other == work)
                .or_else(|| free.find(|(_, other)| allows_other_work && other.scene == work.scene))
        };
        let has_changed = b.cases.iter().any(|other| {
            other.workload.scene == work.scene && other.workload.scene_version != work.scene_version
        });
        let is_the_last_chance = matches.is_empty() && index + 1 == a.cases.len();
        let may_be_left_out =
            allows_other_work || has_changed || b.header.interrupted && in_its_place.is_none();
        match (found, in_its_place) {
            (Some((other, _)), _) => matches.push([index, other]),
            (None, _) if may_be_left_out && !is_the_last_chance => {}
            (None, Some((_, other))) => {
                let fields: Vec<_> = differing_fields(work, other)
                    .iter()
                    .map(|(key, [a, b])| format!("{key} is {a} in A and {b} in {b_letter}"))
                    .collect();
                bail!(
                    "the results are of different work: {}. Add --across to compare them all the same",
                    fields.join(", ")
                )
            }
            (None, None) => bail!(
                "the results are of different work: A has {} cases and {b_letter} has {}",
                a.cases.len(),
                b.cases.len()
            ),
        }
    }
    Ok(matches)
}

/// The fields in which two workloads differ, by their JSON keys, with both values.
pub(super) fn differing_fields(a: &Workload, b: &Workload) -> Vec<(String, [String; 2])> {
    let [a, b] = [a, b].map(|workload| serde_json::json!(workload));
    let differing = a.as_object().into_iter().flatten().filter(|&(key, value)| *value != b[key]);
    differing.map(|(key, value)| (key.clone(), [value.to_string(), b[key].to_string()])).collect()
}
