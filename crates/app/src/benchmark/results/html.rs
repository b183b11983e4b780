//! A result as a page.

use super::chart::{self, Scale, Tick, escaped};
use super::summary::{Axis, findings, score_line};
use super::text::{notes, tables};
use super::{CaseResult, Report, TOTAL_TIMES, Workload};
use crate::platform::SENSORS;

/// What a legend calls each of the total times.
const TOTALS: [&str; 3] = ["whole frame", "CPU", "GPU"];

pub(crate) fn html(report: &Report) -> String {
    let properties: String = report
        .properties()
        .iter()
        .map(|(label, value)| format!("<dt>{label}<dd>{}", escaped(value)))
        .collect();
    let (score, mut findings) = (score_line(report), findings(report));
    findings.pop_if(|_| score.is_some());
    let score =
        score.map(|line| format!("<p class=score>{}</p>", escaped(&line))).unwrap_or_default();
    let tables = tables(report).map(|(title, rows)| chart::table(title, &rows)).concat();
    let cases: String = report.cases.iter().map(|case| case_section(report, case)).collect();
    let [notes, findings] = [notes(report), findings].map(|lines| chart::paragraphs(&lines));
    chart::page(
        "Safari Ride frame times",
        &format!(
            "{score}<dl>{properties}</dl>{notes}{findings}\n<div class=plots>{}</div>\n{tables}{cases}",
            overview(report)
        ),
    )
}

/// A sweep's curves, or else a bar for each case.
fn overview(report: &Report) -> String {
    let curves = [(Axis::Sprites, "the number of sprites"), (Axis::Size, "the picture's size")]
        .map(|(axis, name)| curves(report, axis, name))
        .concat();
    if !curves.is_empty() || report.cases.len() == 1 {
        return curves;
    }
    let rates: Vec<_> = report
        .cases
        .iter()
        .filter_map(|case| Some((report.name_of(case), case.frame_ms?.fps)))
        .collect();
    chart::bars("Frames a second", &rates)
}

/// A chart of each curve's times, after one of them all if there are several.
fn curves(report: &Report, axis: Axis, axis_name: &str) -> String {
    let curves = axis.curves(report);
    let mut all: Vec<_> =
        curves.iter().flat_map(|(_, cases)| cases).map(|case| &case.workload).collect();
    all.sort_by(|a, b| axis.value(a).total_cmp(&axis.value(b)));
    let Some((least, most)) =
        all.first().zip(all.last()).map(|(least, most)| (axis.value(least), axis.value(most)))
    else {
        return String::new();
    };
    let place = |work: &Workload| (axis.value(work) / least).ln() / (most / least).ln().max(1e-9);
    let ticks: Vec<Tick> = all.iter().map(|work| (place(work), axis.label(work))).collect();
    let line = |cases: &[&CaseResult], total: usize| {
        let point = |case: &&CaseResult| {
            Some((place(&case.workload), [case.frame_ms, case.cpu_ms, case.gpu_ms][total]?.p50))
        };
        cases.iter().filter_map(point).collect()
    };
    let together: Vec<_> =
        curves.iter().map(|(name, cases)| (name.clone(), line(cases, 0))).collect();
    let together = (curves.len() > 1).then(|| {
        chart::lines(
            &format!("The median frame in ms, by {axis_name}"),
            &together,
            &ticks,
            Scale::Logarithmic,
        )
    });
    let each = curves.iter().map(|(name, cases)| {
        let lines = [0, 1, 2].map(|total| (TOTALS[total].into(), line(cases, total)));
        chart::lines(
            &format!("{name}: median times in ms, by {axis_name}"),
            &lines,
            &ticks,
            Scale::Logarithmic,
        )
    });
    together.into_iter().chain(each).collect()
}

fn case_section(report: &Report, case: &CaseResult) -> String {
    let (frames, runs) = (case.runs.concat(), case.runs.len());
    let in_order = [0, 1, 2].map(|total| {
        let point = |(number, frame)| {
            Some(((number as f64 + 0.5) / frames.len() as f64, TOTAL_TIMES[total].1(frame)?))
        };
        (TOTALS[total].to_owned(), frames.iter().enumerate().filter_map(point).collect::<Vec<_>>())
    });
    let ranked = in_order.clone().map(|(name, points)| {
        (name, chart::by_percentile(points.iter().map(|point| point.1).collect(), frames.len()))
    });
    let run_ticks: Vec<Tick> =
        (0..runs).map(|run| (run as f64 / runs as f64, format!("run {}", run + 1))).collect();
    format!(
        "<h2>{}</h2><div class=case>{}{}{}</div><div class=plots>{}</div>\n",
        escaped(&report.name_of(case)),
        case.picture_url()
            .map(|url| format!("<img alt='Its middle frame' src='{url}'>"))
            .unwrap_or_default(),
        chart::lines("Each frame's time, in ms", &in_order, &run_ticks, Scale::FromZero),
        chart::lines(
            "Frame time by percentile, in ms",
            &ranked,
            &chart::percentile_ticks(frames.len()),
            Scale::FromZero
        ),
        stress_charts(case),
    )
}

/// The rate of each loop of a stress test, and each sensor that gave anything.
fn stress_charts(case: &CaseResult) -> String {
    let loops = case.stability_percent.map(|_| {
        let rates = case.run_rates();
        let place = |number: usize| number as f64 / (rates.len() - 1) as f64;
        let ticks: Vec<Tick> = (0..rates.len())
            .map(|number| (place(number), format!("loop {}", number + 1)))
            .collect();
        let points =
            rates.iter().enumerate().map(|(number, &rate)| (place(number), rate)).collect();
        chart::lines(
            "Frames a second in each loop",
            &[(String::new(), points)],
            &ticks,
            Scale::FromZero,
        )
    });
    let seconds = case.sensors.last().map_or(1.0, |reading| reading.seconds.max(1.0));
    let ticks: Vec<Tick> = case
        .sensors
        .iter()
        .map(|reading| (reading.seconds / seconds, format!("{:.0} s", reading.seconds)))
        .collect();
    let sensors = SENSORS.into_iter().filter_map(|(name, unit, read)| {
        let points: Vec<_> = case
            .sensors
            .iter()
            .filter_map(|reading| Some((reading.seconds / seconds, read(reading)?)))
            .collect();
        (!points.is_empty()).then(|| {
            chart::lines(
                &format!("{name}, in {unit}"),
                &[(String::new(), points)],
                &ticks,
                Scale::FromZero,
            )
        })
    });
    loops.into_iter().chain(sensors).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::benchmark::results::fixtures;

    #[test]
    fn a_results_text_stays_text_and_the_page_is_self_contained() {
        let mut report = fixtures::report(&[10.0, 12.0]);
        report.header.machine.adapter = "<script>R&D".into();
        let json = report.json().replace("\"runs\"", "\"picture\": \"' onerror='x\", \"runs\"");
        let page = html(&Report::parse(&json).unwrap());
        assert!(page.contains("&lt;script&gt;R&amp;D") && page.matches("role=img").count() == 2);
        assert!(
            ["<script", "http", "src=", "onerror", "NaN", "inf"]
                .iter()
                .all(|word| !page.contains(word))
        );
    }
}
