//! A benchmark's result, and its output formats.

mod case;
pub(crate) mod chart;
pub(crate) mod exports;
#[cfg(test)]
pub(crate) mod fixtures;
mod frame;
mod html;
mod machine;
mod provenance;
mod stats;
mod summary;
mod text;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::storage::files;

pub(crate) use case::{Blend, CaseResult, Limit, Method, Sort, Target, Workload};
pub(crate) use frame::{FrameTimes, STAGE_TIMES, TOTAL_TIMES, Time, milliseconds, min_gpu_ms};
pub(crate) use html::html;
pub(crate) use machine::{Machine, driver};
pub(crate) use provenance::Provenance;
pub(crate) use stats::{Stats, mean, variance};
pub(crate) use summary::{Hold, Score, score_line};
pub(crate) use text::{Rows, columns, csv, table};

const FORMAT_VERSION: u32 = 1;
/// The size limit of a result file. A case with the maximum number of frames fits within it.
const MAX_MEGABYTES: u64 = 1024;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    pub(crate) header: Header,
    pub(crate) cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    format_version: u32,
    pub(crate) machine: Machine,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) suite: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) note: Option<String>,
    /// Whether it was stopped before its end, and so lacks some frames or cases.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) interrupted: bool,
    /// Results of 0.1.0 have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) provenance: Option<Provenance>,
    /// That of a standard suite on a real GPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<Score>,
    /// That of a suite that was scaled down, or changed by a flag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unofficial_score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hold: Option<Hold>,
}

/// A file has the header's keys, and then either a list of cases or one case's own keys.
#[derive(Serialize)]
struct Saved<'a, Body> {
    #[serde(flatten)]
    header: &'a Header,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize, Deserialize)]
struct SuiteBody<Cases> {
    cases: Option<Cases>,
}

#[derive(Deserialize)]
struct Version {
    format_version: u32,
}

impl Report {
    pub(crate) fn new(machine: Machine, cases: Vec<CaseResult>) -> Self {
        Self {
            header: Header { format_version: FORMAT_VERSION, machine, ..Header::default() },
            cases,
        }
    }

    pub(crate) fn machine_of<'a>(&'a self, case: &'a CaseResult) -> &'a Machine {
        case.machine.as_ref().unwrap_or(&self.header.machine)
    }

    /// What a case is called. It names its adapter if the report has several.
    pub(crate) fn name_of(&self, case: &CaseResult) -> String {
        format!("{}{}", case.workload, self.adapter_suffix(case))
    }

    fn adapter_suffix(&self, case: &CaseResult) -> String {
        let has_several = self.cases.iter().any(|case| case.machine.is_some());
        if has_several {
            format!(" on {}", self.machine_of(case).short_name())
        } else {
            String::new()
        }
    }

    /// Labels and values that say where and when it was measured.
    pub(crate) fn properties(&self) -> Vec<(&'static str, String)> {
        let provenance = self.header.provenance.iter().flat_map(Provenance::properties);
        self.header.machine.properties().into_iter().chain(provenance).collect()
    }

    pub(crate) fn json(&self) -> String {
        let header = &self.header;
        let json = match (&header.suite, &self.cases[..]) {
            (None, [body]) => serde_json::to_string_pretty(&Saved { header, body }),
            (_, cases) => serde_json::to_string_pretty(&Saved {
                header,
                body: SuiteBody { cases: Some(cases) },
            }),
        };
        json.expect("a report is plain data") + "\n"
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&files::read_text(path, MAX_MEGABYTES)?);
        read().with_context(|| format!("can't read {} as a benchmark result", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let Version { format_version } = serde_json::from_str(text)?;
        files::check_version(format_version, FORMAT_VERSION)?;
        let header: Header = serde_json::from_str(text)?;
        let mut cases: Vec<CaseResult> = match serde_json::from_str::<SuiteBody<_>>(text)?.cases {
            Some(cases) => cases,
            None => {
                let mut case: CaseResult = serde_json::from_str(text)?;
                // The file's one machine is the header's.
                case.machine = None;
                vec![case]
            }
        };
        ensure!(!cases.is_empty(), "it has no case");
        for case in &mut cases {
            let has_partial_run =
                header.interrupted && case.runs.last().is_some_and(|run| !run.is_empty());
            ensure!(
                case.workload.frames > 0
                    && !case.runs.is_empty()
                    && case.complete_runs() + usize::from(has_partial_run) >= case.runs.len(),
                "frames of {} are missing",
                case.workload
            );
            let mut times = TOTAL_TIMES
                .iter()
                .flat_map(|&(_, time)| case.times(time).concat())
                .chain(case.reference_ms.concat());
            ensure!(
                times.all(|time| time > 0.0),
                "{} has a time that is not above 0",
                case.workload
            );
            case.summarise(case.machine.as_ref().unwrap_or(&header.machine).software);
        }
        Ok(Self { header, cases })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_and_a_suite_read_back_as_they_were_saved() {
        let mut report = fixtures::report(&[10.0, 11.0]);
        assert_eq!(Report::parse(&report.json()).unwrap(), report);
        report.cases.push(report.cases[0].clone());
        assert_eq!(Report::parse(&report.json()).unwrap(), report);
        report.header.suite = Some("quick".into());
        assert_eq!(Report::parse(&report.json().replace('\n', "\r\n")).unwrap(), report);
    }

    #[test]
    fn damage_is_refused_with_its_cause() {
        let json = fixtures::report(&[10.0]).json();
        for (damaged, cause) in [
            (json[..json.len() / 2].to_owned(), "EOF"),
            ("{}".to_owned(), "format_version"),
            (json.replace("\"format_version\": 1", "\"format_version\": 2"), "version 2"),
            (json.replacen("\"frames\": 4", "\"frames\": 5", 1), "missing"),
            (json.replace("\"frame_ms\": 10.0", "\"frame_ms\": -1"), "not above 0"),
        ] {
            let message = Report::parse(&damaged).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn an_impossible_gpu_time_is_missing() {
        let read = |software, gpu_ms| {
            let mut report = fixtures::report(&[7.0]);
            report.header.machine.software = software;
            report.cases[0].method.frames_in_flight = 1;
            report.cases[0].runs[0].iter_mut().for_each(|frame| frame.gpu_ms = Some(gpu_ms));
            Report::parse(&report.json()).unwrap().cases[0].gpu_ms.map(|stats| stats.p50)
        };
        assert_eq!([0.0015, 3.0, 700.0].map(|time| read(true, time)), [None, Some(3.0), None]);
        assert_eq!([0.0001, 0.01].map(|time| read(false, time)), [None, Some(0.01)]);
    }
}
