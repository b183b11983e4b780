//! One case's result: its workload, and every frame's times.

use std::fmt;
use std::time::Duration;

use safari_render::Drawn;
use serde::{Deserialize, Serialize};

use super::Stats;
use crate::platform::console::escape_controls;

/// What was drawn. Two results can be compared only if these are equal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Workload {
    pub(crate) scene: String,
    pub(crate) scene_version: u32,
    pub(crate) sprites: Option<u32>,
    /// The ride's road: `classic`, a seed, or a hash of a file's route.
    pub(crate) route: Option<String>,
    pub(crate) quality: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// The number of frames in each run.
    pub(crate) frames: u32,
    pub(crate) cull: bool,
    pub(crate) blend: Blend,
    pub(crate) target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Target {
    Offscreen,
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Blend {
    /// In linear light, as the game does on a GPU
    Linear,
    /// In gamma space, as many 2D libraries do, and the game on a software adapter
    Gamma,
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sprites = self.sprites.map(|count| format!(" {count}")).unwrap_or_default();
        let cull = if self.cull { " culled" } else { "" };
        let gamma = if self.blend == Blend::Gamma { " gamma" } else { "" };
        let ride = self
            .route
            .as_ref()
            .map(|route| format!(" {route} {}", self.quality))
            .unwrap_or_default();
        let name = escape_controls(&format!("{}{sprites}{ride}", self.scene));
        write!(f, "{name} {}x{}{cull}{gamma}", self.width, self.height)
    }
}

/// How it was timed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Method {
    pub(crate) warmup_frames: u32,
    /// Set if the warm-up was a duration, and not a frame count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) warmup_seconds: Option<f64>,
    pub(crate) frames_in_flight: u32,
    pub(crate) present_mode: Option<String>,
    #[serde(default)]
    pub(crate) sort: Sort,
}

/// What culled and sorted the sprites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sort {
    #[default]
    Cpu,
    Gpu,
}

impl From<safari_render::Sort> for Sort {
    fn from(sort: safari_render::Sort) -> Self {
        if sort == safari_render::Sort::Gpu { Self::Gpu } else { Self::Cpu }
    }
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["cpu", "gpu"][*self as usize])
    }
}

/// One frame's times and sprite counts. A time that the GPU did not report is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FrameTimes {
    pub(crate) frame_ms: f64,
    pub(crate) cpu_ms: f64,
    pub(crate) gpu_ms: Option<f64>,
    pub(crate) cpu_scene_ms: f64,
    pub(crate) cpu_cull_ms: f64,
    pub(crate) cpu_hide_ms: f64,
    pub(crate) cpu_sort_ms: f64,
    pub(crate) cpu_pack_ms: f64,
    pub(crate) cpu_upload_ms: f64,
    pub(crate) cpu_submit_ms: f64,
    pub(crate) gpu_upload_ms: Option<f64>,
    pub(crate) gpu_background_ms: Option<f64>,
    pub(crate) gpu_sprites_ms: Option<f64>,
    pub(crate) gpu_post_ms: Option<f64>,
    pub(crate) gpu_sort_ms: Option<f64>,
    pub(crate) sprites_submitted: usize,
    /// If the GPU sorted them, it comes with its times.
    pub(crate) sprites_drawn: Option<usize>,
}

/// Reads one of a frame's times.
pub(crate) type Time = fn(&FrameTimes) -> Option<f64>;

/// The frame's total time, and its CPU and GPU totals.
pub(crate) const TOTAL_TIMES: [(&str, Time); 3] =
    [("frame_ms", |f| Some(f.frame_ms)), ("cpu_ms", |f| Some(f.cpu_ms)), ("gpu_ms", |f| f.gpu_ms)];

/// The CPU's stages and the GPU's passes.
pub(crate) const STAGE_TIMES: [(&str, Time); 12] = [
    ("cpu_scene_ms", |f| Some(f.cpu_scene_ms)),
    ("cpu_cull_ms", |f| Some(f.cpu_cull_ms)),
    ("cpu_hide_ms", |f| Some(f.cpu_hide_ms)),
    ("cpu_sort_ms", |f| Some(f.cpu_sort_ms)),
    ("cpu_pack_ms", |f| Some(f.cpu_pack_ms)),
    ("cpu_upload_ms", |f| Some(f.cpu_upload_ms)),
    ("cpu_submit_ms", |f| Some(f.cpu_submit_ms)),
    ("gpu_background_ms", |f| f.gpu_background_ms),
    ("gpu_sprites_ms", |f| f.gpu_sprites_ms),
    ("gpu_upload_ms", |f| f.gpu_upload_ms),
    ("gpu_post_ms", |f| f.gpu_post_ms),
    ("gpu_sort_ms", |f| f.gpu_sort_ms),
];

/// The shortest plausible GPU time for a frame of this size. Less would exceed the fill rate of any
/// adapter of its type.
pub(crate) fn min_gpu_ms(width: u32, height: u32, is_software: bool) -> f64 {
    let (overhead, pixels_per_ms) = if is_software { (0.02, 5e7) } else { (0.0005, 1e10) };
    overhead + f64::from(width) * f64::from(height) / pixels_per_ms
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

impl FrameTimes {
    /// `scene` is the time taken to build the `Frame`. The GPU's times are filled in later.
    pub(crate) fn new(total: Duration, scene: Duration, drawn: &Drawn, submitted: usize) -> Self {
        let cpu = drawn.cpu;
        Self {
            frame_ms: milliseconds(total),
            cpu_ms: milliseconds(
                scene + cpu.cull + cpu.hide + cpu.sort + cpu.pack + cpu.upload + cpu.submit,
            ),
            cpu_scene_ms: milliseconds(scene),
            cpu_cull_ms: milliseconds(cpu.cull),
            cpu_hide_ms: milliseconds(cpu.hide),
            cpu_sort_ms: milliseconds(cpu.sort),
            cpu_pack_ms: milliseconds(cpu.pack),
            cpu_upload_ms: milliseconds(cpu.upload),
            cpu_submit_ms: milliseconds(cpu.submit),
            sprites_submitted: submitted,
            sprites_drawn: (Sort::from(drawn.sort) == Sort::Cpu).then_some(drawn.sprites),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CaseResult {
    pub(crate) workload: Workload,
    pub(crate) method: Method,
    pub(crate) frame_ms: Option<Stats>,
    pub(crate) cpu_ms: Option<Stats>,
    pub(crate) gpu_ms: Option<Stats>,
    /// The sprite counts of the last frame.
    pub(crate) sprites_submitted: usize,
    pub(crate) sprites_drawn: Option<usize>,
    /// For each run, the times of a fixed CPU workload around it. Results of 0.1.0 have none.
    #[serde(default)]
    pub(crate) reference_ms: Vec<Vec<f64>>,
    /// Only the last run of an interrupted benchmark may be short.
    pub(crate) runs: Vec<Vec<FrameTimes>>,
}

impl CaseResult {
    /// `frames` holds the frames of all runs, in order.
    pub(crate) fn new(workload: Workload, method: Method, frames: &[FrameTimes]) -> Self {
        let runs: Vec<_> = frames.chunks(workload.frames as usize).map(<[_]>::to_vec).collect();
        let [frame_ms, cpu_ms, gpu_ms] =
            TOTAL_TIMES.map(|(_, time)| Stats::of(&times(&runs, time)));
        let FrameTimes { sprites_submitted, sprites_drawn, .. } =
            frames.last().copied().unwrap_or_default();
        Self {
            workload,
            method,
            frame_ms,
            cpu_ms,
            gpu_ms,
            sprites_submitted,
            sprites_drawn,
            reference_ms: vec![],
            runs,
        }
    }

    /// Discards GPU times that are too short for the picture's size, or too long for the frame
    /// times.
    pub(crate) fn drop_impossible_gpu_times(&mut self, is_software: bool) {
        let min = min_gpu_ms(self.workload.width, self.workload.height, is_software);
        let slowest = self.runs.iter().flatten().map(|frame| frame.frame_ms).fold(0.0, f64::max);
        let max = slowest * (f64::from(self.method.frames_in_flight) + 1.0);
        for frame in self.runs.iter_mut().flatten() {
            if frame.gpu_ms.is_some_and(|time| !(min..=max).contains(&time)) {
                (
                    frame.gpu_ms,
                    frame.gpu_upload_ms,
                    frame.gpu_background_ms,
                    frame.gpu_sprites_ms,
                    frame.gpu_post_ms,
                    frame.gpu_sort_ms,
                ) = Default::default();
            }
        }
        self.gpu_ms = Stats::of(&self.times(|frame| frame.gpu_ms));
    }

    /// The number of runs that have all their frames.
    pub(crate) fn complete_runs(&self) -> usize {
        self.runs.iter().filter(|run| run.len() == self.workload.frames as usize).count()
    }

    /// The values of one time, grouped by run. Frames that lack it are skipped.
    pub(crate) fn times(&self, time: Time) -> Vec<Vec<f64>> {
        times(&self.runs, time)
    }
}

fn times(runs: &[Vec<FrameTimes>], time: Time) -> Vec<Vec<f64>> {
    runs.iter().map(|run| run.iter().filter_map(time).collect()).collect()
}
