//! A result as plain-text tables, and as CSV.

use super::frame::{STAGE_TIMES, Time};
use super::summary::{findings, limit_name};
use super::{CaseResult, Report, Stats, TOTAL_TIMES, Target};
use crate::platform::console::escape_controls;

const MISSING: &str = "missing";

/// Rows of cells, the first of which is the heading.
pub(crate) type Rows = Vec<Vec<String>>;

pub(crate) fn table(report: &Report) -> String {
    let mut text: String =
        report.properties().iter().map(|(label, value)| format!("{label:<8} {value}\n")).collect();
    text.extend(notes(report).iter().map(|note| format!("{note}\n")));
    for (title, rows) in tables(report) {
        text += &format!("\n{title}\n{}", columns(&rows));
    }
    let findings = findings(report);
    if !findings.is_empty() {
        text += &format!("\n{}\n", findings.join("\n"));
    }
    text
}

/// The notes that are printed above the tables.
pub(super) fn notes(report: &Report) -> Vec<String> {
    let mut notes: Vec<_> = report.header.note.iter().map(|note| escape_controls(note)).collect();
    notes.extend(report.cases.first().map(|case| {
        let place = match (case.workload.target, case.method.present_mode.as_deref()) {
            (Target::Window, Some("fifo")) if case.workload.scene != "live" => {
                "in a window, with vsync ON as it offers no other mode".into()
            }
            (Target::Window, Some(mode)) => {
                format!("in a window, with the present mode {}", escape_controls(mode))
            }
            _ => "off screen".into(),
        };
        format!(
            "Each case is {} × {} frames, drawn {place}.",
            case.runs.len(),
            case.workload.frames
        )
    }));
    notes.extend(report.cases.last().filter(|_| report.header.interrupted).map(|case| {
        let frames: usize = case.runs.iter().map(Vec::len).sum();
        format!("The benchmark was stopped early, after {frames} frames of {}.", case.workload)
    }));
    notes
}

pub(super) fn tables(report: &Report) -> [(&'static str, Rows); 2] {
    let rows = |heading: Vec<&str>, cells: fn(&CaseResult) -> Vec<String>| {
        let heading = ["case"].into_iter().chain(heading).map(str::to_owned).collect();
        let row = |case: &CaseResult| [vec![report.name_of(case)], cells(case)].concat();
        [heading].into_iter().chain(report.cases.iter().map(row)).collect()
    };
    let frame_headings = vec![
        "sort", "drawn", "fps", "1% low", "0.1% low", "mean", "p50", "p95", "p99", "worst",
        "spread", "limit", "score",
    ];
    let stage_headings = vec![
        "CPU",
        "scene",
        "cull",
        "hide",
        "sort",
        "pack",
        "upload",
        "submit",
        "GPU",
        "background",
        "sprites",
        "upload",
        "post",
        "sort",
    ];
    [
        (
            "Whole frames, in fps and ms. A dash means too few frames for that figure.",
            rows(frame_headings, frame_cells),
        ),
        (
            "The CPU's part by stage and the GPU's by pass, as p50 in ms.",
            rows(stage_headings, stage_cells),
        ),
    ]
}

fn frame_cells(case: &CaseResult) -> Vec<String> {
    let cell = |statistic: Option<f64>, digits: usize, unit| {
        statistic.map_or("-".into(), |n| format!("{n:.digits$}{unit}"))
    };
    let mut cells = vec![
        case.method.sort.to_string(),
        case.sprites_drawn.map_or(MISSING.into(), |count| count.to_string()),
    ];
    if let Some(f) = case.frame_ms {
        cells.extend(
            [Some(f.fps), f.low_1_percent_fps, f.low_0_1_percent_fps].map(|fps| cell(fps, 1, "")),
        );
        cells.extend(
            [Some(f.mean), Some(f.p50), f.p95, f.p99, Some(f.worst)].map(|ms| cell(ms, 2, "")),
        );
        cells.extend([
            cell(f.spread_percent, 1, "%"),
            limit_name(case.limit).into(),
            cell(case.score, 0, ""),
        ]);
    }
    cells
}

fn stage_cells(case: &CaseResult) -> Vec<String> {
    let of = |side| {
        TOTAL_TIMES.iter().chain(&STAGE_TIMES).filter(move |(name, _)| name.starts_with(side))
    };
    let p50 = |&(_, time)| {
        Stats::of(&case.times(time)).map_or(MISSING.into(), |f| format!("{:.2}", f.p50))
    };
    of("cpu").chain(of("gpu")).map(p50).collect()
}

/// Formats rows as a table, with the first column left-aligned and the rest right-aligned.
pub(crate) fn columns(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
    };
    let cell = |(column, cell): (usize, &String)| match (column, width(column).unwrap_or(0)) {
        (0, width) => format!("{cell:<width$}"),
        (_, width) => format!("  {cell:>width$}"),
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>() + "\n").collect()
}

/// Text as one cell that needs no quotes, and that no spreadsheet takes for a formula.
pub(super) fn csv_cell(text: &str) -> String {
    escape_controls(text)
        .replace([',', '"'], "")
        .trim_start_matches(['=', '+', '-', '@', ' '])
        .into()
}

/// One row per frame. A missing time is an empty cell.
pub(crate) fn csv(report: &Report) -> String {
    /// The stages from this one on are the last columns, since new columns go at the right.
    const FIRST_LATE_STAGE: usize = 9;
    let (early, late) = STAGE_TIMES.split_at(FIRST_LATE_STAGE);
    let groups = [[&TOTAL_TIMES, early].concat(), late.to_vec()];
    let [names, late_names] = groups
        .each_ref()
        .map(|times| times.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(","));
    let mut csv = format!(
        "scene,sprites,width,height,cull,quality,run,frame,{names},sprites_submitted,sprites_drawn,route,blend,target,{late_names},sort,timestamp,adapter\n"
    );
    for case in &report.cases {
        let work = &case.workload;
        let sprites = work.sprites.map(|count| count.to_string()).unwrap_or_default();
        let route = csv_cell(work.route.as_deref().unwrap_or_default());
        let adapter = csv_cell(&report.machine_of(case).short_name());
        let setting = format!("{route},{:?},{:?}", work.blend, work.target).to_lowercase();
        let work = format!(
            "{},{sprites},{},{},{},{}",
            csv_cell(&work.scene),
            work.width,
            work.height,
            work.cull,
            csv_cell(&work.quality)
        );
        for (run, frames) in case.runs.iter().enumerate() {
            for (number, frame) in frames.iter().enumerate() {
                let cell = |(_, time): &(&str, Time)| {
                    time(frame).map(|ms| ms.to_string()).unwrap_or_default()
                };
                let [cells, late_cells] = groups
                    .each_ref()
                    .map(|times| times.iter().map(cell).collect::<Vec<_>>().join(","));
                csv += &format!(
                    "{work},{run},{number},{cells},{},{},{setting},{late_cells},{},{},{adapter}\n",
                    frame.sprites_submitted,
                    frame.sprites_drawn.map(|count| count.to_string()).unwrap_or_default(),
                    case.method.sort,
                    frame.timestamp.map(|time| format!("{time:.6}")).unwrap_or_default()
                );
            }
        }
    }
    csv
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::benchmark::results::fixtures;

    #[test]
    fn a_missing_gpu_time_is_never_shown_as_0() {
        let report = fixtures::report(&[10.0]);
        assert!(
            table(&report).ends_with("missing     missing  missing  missing  missing  missing\n")
        );
        assert_eq!(
            csv(&report).lines().nth(2),
            Some(
                "forest,1000,1920,1080,false,high,0,1,10,2,,0,0,0,0,0,0,0,,,0,900,,linear,offscreen,,,,cpu,,"
            )
        );
        assert!(report.json().contains("\"gpu_ms\": null"));
    }
}
