//! The parts of a self-contained page: its frame, tables, bars and line charts. It has no scripts.

use super::Rows;

const STYLE: &str = include_str!("page.css");
const WIDTH: f64 = 500.0;
const HEIGHT: f64 = 200.0;
/// A longer line is downsampled to this many points, keeping the highest of each group.
const MAX_POINTS: usize = 1500;
/// A line with this few points has a dot on each.
const DOTTED: usize = 40;
/// How many colours the style has, and how many dash patterns follow them.
const COLOURS: usize = 6;
const DASHES: [&str; 3] = ["none", "7 4", "2 4"];
/// The least share of the width between two labels.
const LABEL_GAP: f64 = 0.12;

/// A share of the chart's width, and a value.
pub(crate) type Point = (f64, f64);
/// A share of the chart's width, and its label.
pub(crate) type Tick = (f64, String);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    FromZero,
    Logarithmic,
}

pub(crate) fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8>\
         <meta name=viewport content='width=device-width,initial-scale=1'>\
         <title>{title}</title><style>{STYLE}</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(crate) fn paragraphs(lines: &[String]) -> String {
    lines.iter().map(|line| format!("<p>{}</p>", escaped(line))).collect()
}

pub(crate) fn table(title: &str, rows: &Rows) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        cells.iter().fold("<tr>".to_owned(), |row, cell| format!("{row}<{tag}>{}", escaped(cell)))
    };
    let rows: String = rows.iter().enumerate().map(row).collect();
    format!("<div class=scroll><table><caption>{}</caption>{rows}</table></div>\n", escaped(title))
}

/// A bar for each name and value.
pub(crate) fn bars(title: &str, values: &[(String, f64)]) -> String {
    let most = values.iter().map(|&(_, value)| value).fold(1e-9, f64::max);
    let bar = |(number, (name, value)): (usize, &(String, f64))| {
        let (colour, width, digits) =
            (number % COLOURS, 100.0 * value / most, if *value < 100.0 { 2 } else { 0 });
        format!(
            "<span>{}</span><div><i class=c{colour} style='width:{width:.1}%'></i></div><b>{value:.digits$}</b>",
            escaped(name)
        )
    };
    let bars: String = values.iter().enumerate().map(bar).collect();
    format!(
        "<figure><figcaption>{}</figcaption><div class=bars>{bars}</div></figure>",
        escaped(title)
    )
}

/// Some times from the least, on an axis where 90%, 99% and 99.9% are evenly spaced, for up to `count` of them.
pub(crate) fn by_percentile(mut times: Vec<f64>, count: usize) -> Vec<Point> {
    times.sort_by(f64::total_cmp);
    let timed = times.len() as f64;
    times
        .into_iter()
        .enumerate()
        .map(|(rank, time)| (percentile_place(rank as f64 / timed, count), time))
        .collect()
}

pub(crate) fn percentile_ticks(count: usize) -> Vec<Tick> {
    [0.0, 50.0, 90.0, 99.0, 99.9, 99.99]
        .map(|percent| (percentile_place(percent / 100.0, count), format!("{percent}%")))
        .into()
}

fn percentile_place(share: f64, count: usize) -> f64 {
    (1.0 - share).log10().abs() / (count.max(2) as f64).log10()
}

/// A chart of some named lines. `ticks` go from left to right.
pub(crate) fn lines(
    title: &str,
    lines: &[(String, Vec<Point>)],
    ticks: &[Tick],
    scale: Scale,
) -> String {
    let values = || lines.iter().flat_map(|(_, points)| points).map(|point| point.1);
    let levels = levels(values().fold(f64::MAX, f64::min), values().fold(1e-3, f64::max), scale);
    let position = |value: f64| if scale == Scale::Logarithmic { value.ln() } else { value };
    let (bottom, top) = (position(levels[0]), position(levels[levels.len() - 1]));
    let y = |value: f64| HEIGHT * (top - position(value)) / (top - bottom);

    let (mut svg, mut legend, mut last_label) = (String::new(), String::new(), -1.0);
    for &level in &levels {
        let (y, label) = (y(level), level as f32);
        svg += &format!(
            "<line x2={WIDTH} y1={y:.1} y2={y:.1} /><text x=-6 y={y:.1} dy=4 text-anchor=end>{label}</text>"
        );
    }
    for (share, label) in ticks.iter().filter(|(share, _)| *share <= 1.0) {
        if share - last_label >= LABEL_GAP {
            let (x, label) = (share * WIDTH, escaped(label));
            svg += &format!(
                "<line x1={x:.1} x2={x:.1} y2={HEIGHT} /><text x={x:.1} y={HEIGHT} dy=18 text-anchor=middle>{label}</text>"
            );
            last_label = *share;
        }
    }
    for (number, (name, points)) in
        lines.iter().enumerate().rev().filter(|(_, (_, points))| !points.is_empty())
    {
        let style = format!(
            "class=c{} stroke-dasharray='{}'",
            number % COLOURS,
            DASHES[number / COLOURS % DASHES.len()]
        );
        let groups = points.chunks(points.len().div_ceil(MAX_POINTS));
        let highest = groups.filter_map(|group| group.iter().max_by(|a, b| a.1.total_cmp(&b.1)));
        let path: String = highest
            .map(|&(share, value)| format!("{:.1},{:.1} ", share * WIDTH, y(value)))
            .collect();
        svg += &format!("<polyline {style} points='{path}' />");
        for &(share, value) in points.iter().filter(|_| points.len() <= DOTTED) {
            svg += &format!("<circle {style} cx={:.1} cy={:.1} r=2.5 />", share * WIDTH, y(value));
        }
        if lines.len() > 1 {
            legend.insert_str(0, &format!("<span><svg width=24 height=10><polyline {style} points='1,5 23,5' /></svg> {}</span>", escaped(name)));
        }
    }
    let (width, height, title) = (WIDTH + 90.0, HEIGHT + 35.0, escaped(title));
    format!(
        "<figure><figcaption>{title}</figcaption><svg role=img viewBox='-50 -10 {width} {height}'>{svg}</svg><div class=legend>{legend}</div></figure>"
    )
}

/// Round values that span a range, two or more from the least.
fn levels(least: f64, most: f64, scale: Scale) -> Vec<f64> {
    let round = |index: i32| {
        [1.0, 2.0, 5.0][index.rem_euclid(3) as usize] * 10_f64.powi(index.div_euclid(3))
    };
    let first_from = |value: f64| (-18..60).find(|&index| round(index) >= value).unwrap_or(60);
    match scale {
        Scale::Logarithmic => {
            (first_from(least.min(most)) - 1..=first_from(most)).map(round).collect()
        }
        Scale::FromZero => {
            let interval = round(first_from(most / 5.0));
            (0..=(most / interval).ceil().min(5.0) as u32)
                .map(|count| f64::from(count) * interval)
                .collect()
        }
    }
}
