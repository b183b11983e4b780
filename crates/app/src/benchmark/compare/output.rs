//! A comparison as text, Markdown, JSON and a page.

use serde_json::json;

use super::comparison::{Comparison, Row, Side, differing_fields, letter};
use crate::benchmark::results::chart::{self, Scale};
use crate::benchmark::results::{Rows, columns};
use crate::platform::console::escape_controls;

const VERSION: u32 = 1;
const TITLE: &str = "Safari Ride comparison";

pub(super) fn text(comparison: &Comparison) -> String {
    let tables: String = tables(comparison).iter().map(|rows| columns(rows) + "\n").collect();
    let difference = |(label, values): &(String, Vec<String>)| {
        let values = values
            .iter()
            .enumerate()
            .map(|(side, value)| format!("    {}: {value}\n", letter(side)));
        format!("  {label}\n{}", values.collect::<String>())
    };
    let differences: String = differences(comparison).iter().map(difference).collect();
    let heading = if differences.is_empty() {
        "Nothing differs between the machines, or in the method."
    } else {
        "The work, the machines or the methods differ in:"
    };
    format!("{tables}{}\n{heading}\n{differences}", notes(comparison).join("\n"))
}

pub(super) fn markdown(comparison: &Comparison) -> String {
    let escaped = |text: &str| -> String {
        text.chars()
            .flat_map(|it| r"\`*_[]<>|&~#@$!:".contains(it).then_some('\\').into_iter().chain([it]))
            .collect()
    };
    let table = |rows: &Rows| {
        let mut lines: Vec<_> = rows
            .iter()
            .map(|cells| {
                format!(
                    "| {} |\n",
                    cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | ")
                )
            })
            .collect();
        lines.insert(1, format!("|---|{}\n", "--:|".repeat(rows[0].len() - 1)));
        lines.concat() + "\n"
    };
    let tables: String =
        tables(comparison).iter().chain(&difference_table(comparison)).map(table).collect();
    let notes: String =
        notes(comparison).iter().map(|note| format!("- {}\n", escaped(note))).collect();
    format!("### {TITLE}\n\n{tables}{notes}")
}

pub(super) fn json(comparison: &Comparison) -> String {
    let side = |(index, side): (usize, &Side)| {
        let header = &side.first().header;
        json!({"side": letter(index), "title": side.title, "launches": side.launches.len(), "machine": header.machine, "provenance": header.provenance})
    };
    let row = |Row { name, side, change, .. }: &Row| {
        json!({
            "case": name, "side": letter(*side), "before_ms": change.before, "after_ms": change.after, "percent": change.percent,
            "interval_percent": change.interval, "drift_percent": change.drift, "verdict": verdict_name(change.verdict()),
        })
    };
    let body = json!({
        "metric": comparison.metric.to_string(),
        "paired": comparison.pairing.is_in_rounds,
        "sides": comparison.sides.iter().enumerate().map(side).collect::<Vec<_>>(),
        "changes": comparison.rows.iter().map(row).collect::<Vec<_>>(),
        "differences": differences(comparison).into_iter().map(|(label, values)| (label, json!(values))).collect::<serde_json::Map<_, _>>(),
        "left_out": comparison.left_out,
    });
    // The version comes first, where the check of an existing file looks for it.
    format!("{body:#}\n").replacen('{', &format!("{{\n  \"comparison_version\": {VERSION},"), 1)
}

pub(super) fn html(comparison: &Comparison) -> String {
    let mut body = chart::paragraphs(&notes(comparison));
    body.extend(
        tables(comparison)
            .iter()
            .map(|rows| chart::table("Times are in ms, and less is better.", rows)),
    );
    body.extend(difference_table(comparison).map(|rows| chart::table("What differs", &rows)));
    for (index, case) in comparison.sides[0].first().cases.iter().enumerate() {
        let rows: Vec<_> = comparison.rows.iter().filter(|row| row.cases[0] == index).collect();
        let Some(first) = rows.first() else { continue };
        let others = rows.iter().map(|row| (row.side, row.cases[1], row.change.after));
        let (mut bars, mut frames) = (vec![], vec![]);
        for (side, case, value) in [(0, index, first.change.before)].into_iter().chain(others) {
            let name =
                format!("{}: {}", letter(side), escape_controls(&comparison.sides[side].title));
            let times = comparison.sides[side]
                .cases(case)
                .flat_map(|(_, case)| case.times(|frame| Some(frame.frame_ms)).concat());
            bars.push((name.clone(), value));
            frames.push((name, times.collect::<Vec<_>>()));
        }
        let count = frames.iter().map(|(_, times)| times.len()).max().unwrap_or(0);
        let lines: Vec<_> = frames
            .into_iter()
            .map(|(name, times)| (name, chart::by_percentile(times, count)))
            .collect();
        body += &format!(
            "<h2>{}</h2><div class=case>{}{}{}</div>\n",
            chart::escaped(&first.name),
            case.picture_url()
                .map(|url| format!("<img alt='Its middle frame' src='{url}'>"))
                .unwrap_or_default(),
            chart::bars(&comparison.metric.to_string(), &bars),
            chart::lines(
                "Frame time by percentile, in ms",
                &lines,
                &chart::percentile_ticks(count),
                Scale::FromZero
            ),
        );
    }
    chart::page(TITLE, &body)
}

fn verdict_name(verdict: super::Verdict) -> String {
    format!("{verdict:?}").to_lowercase()
}

/// A table for each side but the first.
fn tables(comparison: &Comparison) -> Vec<Rows> {
    let row = |Row { name, change, .. }: &Row| {
        vec![
            name.clone(),
            format!("{:.3}", change.before),
            format!("{:.3}", change.after),
            format!("{:+.1}%", change.percent),
            change
                .interval
                .map_or("needs 2 runs".into(), |(low, high)| format!("{low:+.1}% to {high:+.1}%")),
            verdict_name(change.verdict()),
            change.drift.map_or(
                if comparison.pairing.is_in_rounds { "cancels" } else { "unknown" }.into(),
                |drift| format!("{drift:+.1}%"),
            ),
        ]
    };
    let table = |side: usize| {
        let heading = [
            &comparison.metric.to_string(),
            "A",
            &letter(side).to_string(),
            "change",
            "95% interval",
            "verdict",
            "drift",
        ]
        .map(str::to_owned);
        [heading.to_vec()]
            .into_iter()
            .chain(comparison.rows.iter().filter(|row| row.side == side).map(row))
            .collect()
    };
    (1..comparison.sides.len()).map(table).collect()
}

fn notes(comparison: &Comparison) -> Vec<String> {
    let name = |(index, side): (usize, &Side)| {
        let launches = if side.launches.len() > 1 {
            format!(", in {} launches", side.launches.len())
        } else {
            String::new()
        };
        format!("{} is {}{launches}.", letter(index), escape_controls(&side.title))
    };
    let drift = match comparison.rows.iter().all(|row| row.change.drift.is_some()) {
        _ if comparison.pairing.is_in_rounds => {
            "The sides were launched in turn, and the change is that within each pair."
        }
        true => {
            "Drift is how much longer a fixed workload took the CPU than in A. The verdict allows for it."
        }
        false => "These results can't show drift between launches, so the interval is made wider.",
    };
    let is_all_software = comparison.sides.iter().all(|side| side.first().header.machine.software);
    let notes = [
        Some(drift.into()),
        comparison
            .was_stopped()
            .then(|| "A benchmark was stopped early, so only its whole runs count.".into()),
        is_all_software.then(|| "Every side was drawn by a software rasteriser.".into()),
        (!comparison.left_out.is_empty()).then(|| {
            format!(
                "Left out, for want of the same work on the other side: {}.",
                comparison.left_out.join(", ")
            )
        }),
    ];
    comparison.sides.iter().enumerate().map(name).chain(notes.into_iter().flatten()).collect()
}

/// Each thing in which the sides differ, with each side's value.
fn differences(comparison: &Comparison) -> Vec<(String, Vec<String>)> {
    let (sides, mut found) = (comparison.sides, Vec::<(String, Vec<String>)>::new());
    let mut note = |label: &str, side: usize, [a, b]: [String; 2]| {
        if a != b {
            let index = found.iter().position(|(known, _)| known == label).unwrap_or_else(|| {
                found.push((label.into(), vec![escape_controls(&a); sides.len()]));
                found.len() - 1
            });
            found[index].1[side] = escape_controls(&b);
        }
    };
    for row in &comparison.rows {
        let reports = [sides[0].first(), sides[row.side].first()];
        let cases = [0, 1].map(|n| &reports[n].cases[row.cases[n]]);
        for (key, values) in differing_fields(&cases[0].workload, &cases[1].workload) {
            note(&key, row.side, values.map(|value| value.trim_matches('"').into()));
        }
        let [a, b] = [0, 1].map(|n| reports[n].machine_of(cases[n]).properties());
        for (label, value) in a {
            // What one result doesn't record is no difference.
            if let Some((_, other)) = b.iter().find(|&&(other, _)| other == label) {
                note(label, row.side, [value, other.clone()]);
            }
        }
        if let [Some(a), Some(b)] =
            reports.map(|report| report.header.provenance.as_ref()?.commit.clone())
        {
            note("commit", row.side, [a, b]);
        }
        let methods = cases.map(|case| &case.method);
        note(
            "present mode",
            row.side,
            methods.map(|method| method.present_mode.clone().unwrap_or_default()),
        );
        note(
            "frames in flight",
            row.side,
            methods.map(|method| method.frames_in_flight.to_string()),
        );
        note("sort", row.side, methods.map(|method| method.sort.to_string()));
        // Timed warm-ups are given in seconds, as their frame counts vary between launches.
        let warm_ups = match methods.map(|method| method.warmup_seconds) {
            [Some(a), Some(b)] => [a, b].map(|seconds| format!("{seconds} s")),
            _ => methods.map(|method| format!("{} frames", method.warmup_frames)),
        };
        note("warm-up", row.side, warm_ups);
    }
    found
}

fn difference_table(comparison: &Comparison) -> Option<Rows> {
    let heading = ["differs in".to_owned()]
        .into_iter()
        .chain((0..comparison.sides.len()).map(|side| letter(side).into()))
        .collect();
    let rows: Rows = [heading]
        .into_iter()
        .chain(
            differences(comparison)
                .into_iter()
                .map(|(label, values)| [vec![label], values].concat()),
        )
        .collect();
    (rows.len() > 1).then_some(rows)
}
