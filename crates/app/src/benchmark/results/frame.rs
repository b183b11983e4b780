//! One frame's times.

use safari_render::{Drawn, GpuTimes, Sort};
use serde::{Deserialize, Serialize};
use web_time::{Duration, SystemTime};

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
    /// When its work began, in seconds since 1970. Results of 0.1.0 have none.
    pub(crate) timestamp: Option<f64>,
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
            sprites_drawn: (drawn.sort == Sort::Cpu).then_some(drawn.sprites),
            ..Self::default()
        }
    }

    /// The timestamp of a frame that begins now.
    pub(crate) fn now() -> Option<f64> {
        SystemTime::UNIX_EPOCH.elapsed().ok().map(|time| time.as_micros() as f64 / 1e6)
    }

    pub(crate) fn add_gpu_times(&mut self, times: &GpuTimes) {
        self.set_gpu_times(
            [times.whole, times.upload, times.sort, times.background, times.sprites, times.post]
                .map(|time| time.map(milliseconds)),
        );
        self.sprites_drawn = self.sprites_drawn.or(times.sprites_drawn);
    }

    /// The whole, and then each pass in its order.
    pub(super) fn set_gpu_times(&mut self, times: [Option<f64>; 6]) {
        [
            self.gpu_ms,
            self.gpu_upload_ms,
            self.gpu_sort_ms,
            self.gpu_background_ms,
            self.gpu_sprites_ms,
            self.gpu_post_ms,
        ] = times;
    }
}
