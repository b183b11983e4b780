//! A result as a self-contained HTML page, with no scripts.

use super::text::{Rows, notes, tables};
use super::{CaseResult, Report, TOTAL_TIMES};

const STYLE: &str = include_str!("page.css");
const WIDTH: f64 = 500.0;
const HEIGHT: f64 = 200.0;
/// A longer series is downsampled to this many points, keeping the slowest of each group.
const MAX_POINTS: usize = 1500;

pub(crate) fn html(report: &Report) -> String {
    let properties = report
        .header
        .machine
        .properties()
        .map(|(label, value)| format!("<dt>{label}<dd>{}", escaped(&value)));
    let notes: String =
        notes(report).iter().map(|note| format!("<p>{}</p>", escaped(note))).collect();
    let tables = tables(report).map(|(title, rows)| table(title, &rows));
    let cases: String = report.cases.iter().map(plots).collect();
    format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8>\
         <meta name=viewport content='width=device-width,initial-scale=1'>\
         <title>Safari Ride frame times</title><style>{STYLE}</style>\n\
         <h1>Safari Ride frame times</h1><dl>{}</dl>{notes}\n{}\n{cases}</html>\n",
        properties.concat(),
        tables.concat()
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn table(title: &str, rows: &Rows) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        cells.iter().fold("<tr>".to_owned(), |row, cell| format!("{row}<{tag}>{}", escaped(cell)))
    };
    let rows: String = rows.iter().enumerate().map(row).collect();
    format!("<div class=scroll><table><caption>{title}</caption>{rows}</table></div>")
}

/// A share of the plot's width, and milliseconds.
type Point = (f64, f64);

fn plots(case: &CaseResult) -> String {
    let frames = case.runs.concat();
    let count = frames.len() as f64;
    let in_order = TOTAL_TIMES.map(|(name, time)| {
        let point = |(number, frame)| Some(((number as f64 + 0.5) / count, time(frame)?));
        (name, frames.iter().enumerate().filter_map(point).collect::<Vec<Point>>())
    });
    let runs = case.runs.len();
    let run_ticks = (0..runs)
        .step_by(runs.div_ceil(8))
        .map(|run| (run as f64 / runs as f64, format!("run {}", run + 1)));

    // The axis is logarithmic: 90%, 99% and 99.9% are evenly spaced.
    let log_position = |share: f64| -(1.0 - share).log10() / count.max(2.0).log10();
    let ranked = in_order.clone().map(|(name, mut points)| {
        points.sort_by(|a, b| a.1.total_cmp(&b.1));
        let timed = points.len() as f64;
        points
            .iter_mut()
            .enumerate()
            .for_each(|(rank, point)| point.0 = log_position(rank as f64 / timed));
        (name, points)
    });
    let percent_ticks = [0.0, 50.0, 90.0, 99.0, 99.9, 99.99]
        .map(|percent| (log_position(percent / 100.0), format!("{percent}%")));

    format!(
        "<h2>{}</h2><p><b class=frame_ms>whole frame</b> · <b class=cpu_ms>CPU</b> · <b class=gpu_ms>GPU</b></p>\
         <div class=plots>{}{}</div>\n",
        escaped(&case.workload.to_string()),
        plot("Each frame's time, in ms", &in_order, run_ticks),
        plot("Frame time by percentile, in ms", &ranked, percent_ticks.into_iter()),
    )
}

fn plot(
    title: &str,
    lines: &[(&str, Vec<Point>)],
    ticks: impl Iterator<Item = (f64, String)>,
) -> String {
    let slowest =
        lines.iter().flat_map(|(_, points)| points).map(|point| point.1).fold(1e-3, f64::max);
    let decade = 10_f64.powf((slowest / 5.0).log10().floor());
    let interval = [1.0, 2.0, 5.0]
        .map(|n| n * decade)
        .into_iter()
        .find(|n| 5.0 * n >= slowest)
        .unwrap_or(10.0 * decade);
    let intervals = (slowest / interval).ceil();
    let y = |ms: f64| HEIGHT * (1.0 - ms / (intervals * interval));

    let mut svg = String::new();
    for ms in (0..=intervals as u32).map(|n| f64::from(n) * interval) {
        let (y, label) = (y(ms), ms as f32);
        svg += &format!(
            "<line x2={WIDTH} y1={y:.1} y2={y:.1} /><text x=-6 y={y:.1} dy=4 text-anchor=end>{label}</text>"
        );
    }
    for (share, label) in ticks.filter(|&(share, _)| share <= 1.0) {
        let x = share.abs() * WIDTH;
        svg += &format!(
            "<line x1={x:.1} x2={x:.1} y2={HEIGHT} /><text x={x:.1} y={HEIGHT} dy=16>{label}</text>"
        );
    }
    for (name, points) in lines.iter().rev() {
        let groups = points.chunks(points.len().div_ceil(MAX_POINTS).max(1));
        let slowest = groups.filter_map(|group| group.iter().max_by(|a, b| a.1.total_cmp(&b.1)));
        let points: String =
            slowest.map(|&(share, ms)| format!("{:.1},{:.1} ", share * WIDTH, y(ms))).collect();
        svg += &format!("<polyline class={name} points='{points}' />");
    }
    let (width, height) = (WIDTH + 90.0, HEIGHT + 35.0);
    format!(
        "<figure><figcaption>{title}</figcaption><svg role=img viewBox='-45 -10 {width} {height}'>{svg}</svg></figure>"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::benchmark::results::fixtures;

    #[test]
    fn adapter_names_are_escaped_and_the_page_is_self_contained() {
        let mut report = fixtures::report(&[10.0, 12.0]);
        report.header.machine.adapter = "<script>R&D".into();
        let page = html(&report);
        assert!(page.contains("&lt;script&gt;R&amp;D") && page.matches("<svg").count() == 2);
        assert!(["<script", "http", "src=", "NaN", "inf"].iter().all(|word| !page.contains(word)));
    }
}
