//! A result in the formats of other tools.

use serde_json::{Value, json};

use super::text::csv_cell;
use super::{CaseResult, FrameTimes, Report, STAGE_TIMES, Stats, TOTAL_TIMES};

/// The GPU's passes, in the order that they run in.
const PASSES: [&str; 5] =
    ["gpu_upload_ms", "gpu_sort_ms", "gpu_background_ms", "gpu_sprites_ms", "gpu_post_ms"];
const TRACKS: [&str; 3] = ["Frames", "CPU", "GPU"];

/// MangoHud's log. All the frames are laid end to end, and what was not measured is blank.
pub(crate) fn mangohud(report: &Report) -> String {
    let machine = &report.header.machine;
    let ram_kb = machine.ram_mb.map(|mb| mb.saturating_mul(1024).to_string()).unwrap_or_default();
    let kernel = machine.kernel.clone().unwrap_or_default();
    let system = [&machine.os, &machine.cpu, &machine.adapter, &ram_kb, &kernel, &machine.driver]
        .map(|text| csv_cell(text));
    let mut log = format!(
        "os,cpu,gpu,ram,kernel,driver,cpuscheduler\n{},\nfps,frametime,cpu_load,cpu_power,gpu_load,cpu_temp,gpu_temp,\
         gpu_core_clock,gpu_mem_clock,gpu_vram_used,gpu_power,ram_used,swap_used,process_rss,cpu_mhz,elapsed\n",
        system.join(",")
    );
    let mut elapsed_ms = 0.0;
    for case in &report.cases {
        let first = case.runs.iter().flatten().find_map(|frame| frame.timestamp);
        for frame in case.runs.iter().flatten() {
            let seconds = frame.timestamp.zip(first).map_or(0.0, |(now, first)| now - first);
            let latest = case
                .sensors
                .partition_point(|reading| reading.seconds <= seconds)
                .saturating_sub(1);
            let it = case.sensors.get(latest).copied().unwrap_or_default();
            let whole =
                |value: Option<f64>| value.map(|value| format!("{value:.0}")).unwrap_or_default();
            let heat_and_clocks = [it.cpu_celsius, it.gpu_celsius, it.gpu_mhz, it.gpu_memory_mhz]
                .map(whole)
                .join(",");
            let memory_gb =
                it.gpu_memory_mb.map(|mb| format!("{:.3}", mb / 1024.0)).unwrap_or_default();
            elapsed_ms += frame.frame_ms;
            log += &format!(
                "{:.3},{:.4},,,,{heat_and_clocks},{memory_gb},{},,,,{},{:.0}\n",
                1000.0 / frame.frame_ms,
                frame.frame_ms,
                whole(it.gpu_watts),
                whole(it.cpu_mhz),
                elapsed_ms * 1e6
            );
        }
    }
    log
}

/// Chrome's trace events, with a track each for whole frames, the CPU's stages and the GPU's passes.
///
/// Every length is measured. The frames are laid end to end, and the GPU begins one once it is submitted and the last is done.
pub(crate) fn perfetto(report: &Report) -> String {
    let mut events = vec![json!({"name": "process_name", "ph": "M", "pid": 1, "tid": 0, "args": {"name": "Safari Ride"}}).to_string()];
    let name_track = |(track, name)| {
        json!({"name": "thread_name", "ph": "M", "pid": 1, "tid": track + 1, "args": {"name": name}}).to_string()
    };
    events.extend(TRACKS.into_iter().enumerate().map(name_track));
    // Where each track has reached. Whole nanoseconds keep neighbouring slices from overlapping by rounding.
    let mut ends = [0_u64; 3];
    for case in &report.cases {
        let case_name = report.name_of(case);
        for frame in case.runs.iter().flatten() {
            let start = ends[0];
            let mut slice = |track: usize, earliest: u64, name: &str, ms: f64| {
                let (from, length) = (ends[track].max(earliest), (ms * 1e6) as u64);
                ends[track] = from.saturating_add(length);
                let [from, length] =
                    [from, length.saturating_sub(1)].map(|nanoseconds| nanoseconds as f64 / 1000.0);
                events.push(json!({"name": name, "cat": TRACKS[track], "ph": "X", "ts": from, "dur": length, "pid": 1, "tid": track + 1}).to_string());
                ends[track]
            };
            slice(0, start, &case_name, frame.frame_ms);
            let stages =
                STAGE_TIMES.iter().map(|&(name, _)| name).filter(|name| name.starts_with("cpu"));
            let submitted = stages
                .filter_map(|name| stage(frame, name))
                .fold(start, |_, (name, ms)| slice(1, start, name, ms));
            for (name, ms) in PASSES.into_iter().filter_map(|name| stage(frame, name)) {
                slice(2, submitted, name, ms);
            }
            events.extend(frame.sprites_drawn.map(|drawn| {
                json!({"name": "sprites", "ph": "C", "ts": start as f64 / 1000.0, "pid": 1, "tid": 1, "args": {"drawn": drawn}}).to_string()
            }));
        }
    }
    format!("[\n{}\n]\n", events.join(",\n"))
}

/// A stage's short name and its time, if it took any.
fn stage(frame: &FrameTimes, key: &'static str) -> Option<(&'static str, f64)> {
    let (_, time) = STAGE_TIMES.iter().find(|&&(name, _)| name == key)?;
    Some((key.split('_').nth(1)?, time(frame).filter(|&ms| ms > 0.0)?))
}

/// Each total time that a case has: its name, its median, and the least and the greatest of its runs' medians.
fn medians(case: &CaseResult) -> impl Iterator<Item = (&'static str, [f64; 3])> {
    TOTAL_TIMES.into_iter().filter_map(|(name, time)| {
        let runs = case.times(time);
        let median = Stats::of(&runs)?.p50;
        let each = runs.chunks(1).filter_map(Stats::of).map(|stats| stats.p50);
        Some((name, [median, each.clone().fold(median, f64::min), each.fold(median, f64::max)]))
    })
}

/// For github-action-benchmark's `customSmallerIsBetter`.
pub(crate) fn github(report: &Report) -> String {
    let entries = report.cases.iter().flat_map(|case| {
        medians(case).map(|(time, [median, least, most])| {
            let (name, range) = (format!("{} {time}", report.name_of(case)), format!("± {:.3}", (most - least) / 2.0));
            json!({"name": name, "unit": "ms", "value": median, "range": range, "extra": report.machine_of(case).short_name()})
        })
    });
    format!("{:#}\n", entries.collect::<Value>())
}

/// In Bencher's metric format.
pub(crate) fn bencher(report: &Report) -> String {
    let measure = |(time, [median, least, most]): (&str, [f64; 3])| {
        (
            time.replace('_', "-"),
            json!({"value": median, "lower_value": least, "upper_value": most}),
        )
    };
    let benchmarks = report
        .cases
        .iter()
        .map(|case| (report.name_of(case), medians(case).map(measure).collect::<Value>()));
    format!("{:#}\n", benchmarks.collect::<Value>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::benchmark::results::fixtures;
    use crate::platform::Reading;

    #[test]
    fn a_mangohud_log_has_its_columns_and_no_stray_comma() {
        let mut report = fixtures::report(&[10.0]);
        (report.header.machine.cpu, report.header.machine.ram_mb) =
            ("=Chip, 8 threads".into(), Some(2));
        report.cases[0].sensors =
            vec![Reading { gpu_celsius: Some(61.0), gpu_watts: Some(200.0), ..Reading::default() }];
        let log = mangohud(&report);
        let lines: Vec<_> = log.lines().collect();
        assert_eq!(
            [lines[1], lines[4]],
            [",Chip 8 threads,,2048,,,", "100.000,10.0000,,,,,61,,,,200,,,,,20000000"]
        );
        assert!(lines.len() == 7 && lines[2..].iter().all(|line| line.split(',').count() == 16));
    }

    #[test]
    fn no_two_slices_of_a_track_overlap_though_the_gpu_runs_late() {
        let mut report = fixtures::report(&[10.0]);
        for frame in &mut report.cases[0].runs[0] {
            (frame.cpu_scene_ms, frame.cpu_submit_ms, frame.gpu_sprites_ms, frame.gpu_sort_ms) =
                (1.0, 1.0, Some(11.0), Some(0.3));
        }
        let events: Vec<Value> = serde_json::from_str(&perfetto(&report)).unwrap();
        for (track, count, first) in
            [(1, 4, "forest 1000 1920x1080"), (2, 8, "scene"), (3, 8, "sort")]
        {
            let slices: Vec<_> =
                events.iter().filter(|it| it["ph"] == "X" && it["tid"] == track).collect();
            let time = |slice: &Value, key| slice[key].as_f64().unwrap();
            assert!(slices.len() == count && slices[0]["name"] == first);
            assert!(
                slices
                    .windows(2)
                    .all(|it| time(it[0], "ts") + time(it[0], "dur") <= time(it[1], "ts"))
            );
        }
    }

    #[test]
    fn the_dashboards_get_each_median_with_its_range() {
        let report = fixtures::report(&[10.0, 14.0, 11.0]);
        let [github, bencher] = [github, bencher]
            .map(|export| serde_json::from_str::<Value>(&export(&report)).unwrap());
        assert_eq!(
            [&github[0]["name"], &github[0]["range"]],
            ["forest 1000 1920x1080 frame_ms", "± 2.000"]
        );
        assert_eq!(
            bencher["forest 1000 1920x1080"]["frame-ms"],
            json!({"value": 11.0, "lower_value": 10.0, "upper_value": 14.0})
        );
    }
}
