//! One case's result: its workload, and every frame's times.

use std::fmt;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, RgbaImage};
use serde::{Deserialize, Serialize};

use super::frame::{FrameTimes, TOTAL_TIMES, Time, min_gpu_ms};
use super::machine::Machine;
use super::stats::{Stats, mean};
use crate::platform::Reading;
use crate::platform::console::escape_controls;

/// A case's score is this over the GPU's mean time for a frame, in milliseconds.
const SCORE_SCALE: f64 = 10_000.0;
/// A case's picture fits in a square of this many pixels, and has this quality as a JPEG.
const PICTURE: (u32, u8) = (480, 80);

/// What was drawn.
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
        let route = self.route.as_ref().map(|route| format!(" {route}")).unwrap_or_default();
        let ride = if self.sprites.is_none() {
            format!("{route} {}", self.quality)
        } else {
            String::new()
        };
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stress_seconds: Option<u64>,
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

/// Which of the two takes longer over a frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Limit {
    Cpu,
    Gpu,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CaseResult {
    pub(crate) workload: Workload,
    pub(crate) method: Method,
    /// If it is not the report's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) machine: Option<Machine>,
    pub(crate) frame_ms: Option<Stats>,
    pub(crate) cpu_ms: Option<Stats>,
    pub(crate) gpu_ms: Option<Stats>,
    pub(crate) limit: Option<Limit>,
    #[serde(rename = "scene_score")]
    pub(crate) score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) pixels_per_second: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) draws_per_second: Option<f64>,
    /// A stress test's worst loop, as a percentage of the rate of its best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stability_percent: Option<f64>,
    /// The sprite counts of the last frame.
    pub(crate) sprites_submitted: usize,
    pub(crate) sprites_drawn: Option<usize>,
    /// For each run, the times of a fixed CPU workload around it. Results of 0.1.0 have none.
    #[serde(default)]
    pub(crate) reference_ms: Vec<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) sensors: Vec<Reading>,
    /// A small JPEG of its middle frame, in Base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    /// Only the last run of an interrupted benchmark may be short.
    pub(crate) runs: Vec<Vec<FrameTimes>>,
}

impl CaseResult {
    /// `frames` holds the frames of all runs, in order. It has no figures until it is [summarised](Self::summarise).
    pub(crate) fn new(workload: Workload, method: Method, frames: &[FrameTimes]) -> Self {
        let runs: Vec<_> = frames.chunks(workload.frames as usize).map(<[_]>::to_vec).collect();
        let FrameTimes { sprites_submitted, sprites_drawn, .. } =
            frames.last().copied().unwrap_or_default();
        Self {
            workload,
            method,
            machine: None,
            frame_ms: None,
            cpu_ms: None,
            gpu_ms: None,
            limit: None,
            score: None,
            pixels_per_second: None,
            draws_per_second: None,
            stability_percent: None,
            sensors: vec![],
            picture: None,
            sprites_submitted,
            sprites_drawn,
            reference_ms: vec![],
            runs,
        }
    }

    /// Works out its figures from its frames.
    pub(crate) fn summarise(&mut self, is_software: bool) {
        self.drop_impossible_gpu_times(is_software);
        [self.frame_ms, self.cpu_ms, self.gpu_ms] =
            TOTAL_TIMES.map(|(_, time)| Stats::of(&self.times(time)));
        let Some((frame, cpu)) = self.frame_ms.zip(self.cpu_ms) else { return };
        // With no GPU times, a CPU that overlaps the GPU is the limit only if it fills nearly the whole frame.
        let unmeasured = frame.p50 * if self.method.frames_in_flight > 1 { 0.9 } else { 0.5 };
        let is_the_gpu = cpu.p50 <= self.gpu_ms.map_or(unmeasured, |gpu| gpu.p50);
        self.limit = Some(if is_the_gpu { Limit::Gpu } else { Limit::Cpu });
        let gpu_ms = self.gpu_ms.or(is_the_gpu.then_some(frame)).map(|stats| stats.mean);
        self.score = gpu_ms.map(|ms| SCORE_SCALE / ms);

        let (work, drawn) = (&self.workload, self.sprites_drawn.map(|count| count as f64));
        let pixels = drawn.map(|layers| layers * f64::from(work.width) * f64::from(work.height));
        self.pixels_per_second = pixels
            .zip(gpu_ms)
            .filter(|_| work.scene == "fill")
            .map(|(pixels, ms)| 1000.0 * pixels / ms);
        self.draws_per_second =
            drawn.filter(|_| work.scene == "draws").map(|draws| draws * frame.fps);
        let rates = self.run_rates();
        let [worst, best] = [f64::min, f64::max].map(|choose| rates.iter().copied().reduce(choose));
        self.stability_percent = worst
            .zip(best)
            .filter(|_| self.method.stress_seconds.is_some() && rates.len() > 1)
            .map(|(worst, best)| 100.0 * worst / best);
    }

    /// The frames a second of each complete run.
    pub(crate) fn run_rates(&self) -> Vec<f64> {
        self.times(|frame| Some(frame.frame_ms))
            .iter()
            .take(self.complete_runs())
            .map(|run| 1000.0 / mean(run))
            .collect()
    }

    /// Whether 95% of its frames keep a rate, or all of them if there are too few to tell.
    pub(crate) fn holds(&self, fps: u32) -> bool {
        self.frame_ms
            .is_some_and(|stats| stats.p95.unwrap_or(stats.worst) <= 1000.0 / f64::from(fps))
    }

    pub(crate) fn set_picture(&mut self, picture: RgbaImage) -> Result<()> {
        let (side, mut jpeg) = (PICTURE.0.min(picture.width().max(picture.height())), vec![]);
        let small = DynamicImage::from(picture).thumbnail(side, side).into_rgb8();
        small.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, PICTURE.1))?;
        self.picture = Some(BASE64_STANDARD.encode(jpeg));
        Ok(())
    }

    /// Its picture as a data URL, unless a file has put something else in its place.
    pub(crate) fn picture_url(&self) -> Option<String> {
        let picture = self.picture.as_ref().filter(|text| BASE64_STANDARD.decode(text).is_ok())?;
        Some(format!("data:image/jpeg;base64,{picture}"))
    }

    /// Discards GPU times that are too short for the picture's size, or too long for the frame
    /// times.
    fn drop_impossible_gpu_times(&mut self, is_software: bool) {
        let min = min_gpu_ms(self.workload.width, self.workload.height, is_software);
        let slowest = self.runs.iter().flatten().map(|frame| frame.frame_ms).fold(0.0, f64::max);
        let max = slowest * (f64::from(self.method.frames_in_flight) + 1.0);
        for frame in self.runs.iter_mut().flatten() {
            if frame.gpu_ms.is_some_and(|time| !(min..=max).contains(&time)) {
                frame.set_gpu_times([None; 6]);
            }
        }
    }

    /// The number of runs that have all their frames.
    pub(crate) fn complete_runs(&self) -> usize {
        self.runs.iter().filter(|run| run.len() == self.workload.frames as usize).count()
    }

    /// The values of one time, grouped by run. Frames that lack it are skipped.
    pub(crate) fn times(&self, time: Time) -> Vec<Vec<f64>> {
        self.runs.iter().map(|run| run.iter().filter_map(time).collect()).collect()
    }
}
