//! Times one case, frame by frame, on any render target.

use anyhow::{Context, Result};
use image::RgbaImage;
use indicatif::ProgressBar;
use safari_render::{Canvas, Drawn, Gpu, Renderer};
use safari_sim::Quality;
use web_time::{Duration, Instant};

use super::check;
use super::plan::{Case, MAX_FRAMES, WarmUp};
use super::reference;
use super::results::{Blend, CaseResult, FrameTimes, Method, Sort, Target, Workload, milliseconds};
use super::scenes::{self, Scene, SceneFrames};
use crate::cli::graphics::wants_batches;
use crate::platform::host::{Fence, SensorLog};
use crate::platform::window::has_true_timestamps;
use crate::platform::{Size, process};
use crate::playback::Playback;

/// The warm-up lasts at least this many frames, as the first ones compile shaders.
const MIN_WARM_UP_FRAMES: u32 = 3;
/// A software adapter is sensitive to CPU load, so the reference workload is also timed this often
/// within a run.
const REFERENCE_INTERVAL: Duration = Duration::from_millis(80);
/// The untimed frames that refill the GPU's queue after the reference workload.
const REFILL_FRAMES: u32 = 3;
/// The length of the progress bar.
const PROGRESS_STEPS: u64 = 1000;

pub(super) fn canvas(gpu: &Gpu, size: Size, blend: Blend) -> Result<Canvas> {
    let format =
        if blend == Blend::Linear { Canvas::FORMAT } else { wgpu::TextureFormat::Rgba8Unorm };
    Ok(Canvas::with_format(gpu, size.width, size.height, format)?)
}

/// Waits for all that has been asked of the GPU.
async fn finish_work(gpu: &Gpu) -> Result<()> {
    Fence::after(gpu, gpu.queue.submit([])).wait(gpu).await
}

pub(super) struct CaseTimer {
    case: Case,
    gpu: Gpu,
    workload: Workload,
    method: Method,
    scene_frames: SceneFrames,
    renderer: Renderer,
    format: wgpu::TextureFormat,
    /// When the first frame began, and when the latest frame or reference ended.
    clock: Option<(Instant, Instant)>,
    /// When the warm-up ended.
    warm_at: Option<Instant>,
    sensors: Option<SensorLog>,
    refill_frames_left: u32,
    in_flight: Option<Fence>,
    frames: Vec<FrameTimes>,
    /// The renderer's own number for each of the frames.
    frame_numbers: Vec<u64>,
    /// The reference workload's times before, within and after each run, and when it last ended.
    reference_ms: Vec<Vec<f64>>,
    last_reference: Instant,
    progress: ProgressBar,
}

impl CaseTimer {
    /// `present_mode` is `None` off screen.
    pub(super) async fn new(
        case: Case,
        playback: &Playback,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        present_mode: Option<wgpu::PresentMode>,
        progress: &ProgressBar,
    ) -> Result<Self> {
        let workload = Workload {
            scene: case.scene.name(),
            scene_version: case.scene.version(),
            sprites: case.sprites,
            route: case.scene.takes_a_road().then(|| scenes::road_name(playback)),
            quality: case.quality.to_string(),
            width: case.size.width,
            height: case.size.height,
            frames: case.frames,
            cull: case.cull,
            // Above low quality, the land is drawn in linear light whatever the target.
            blend: if format.is_srgb() || case.sprites.is_none() && case.quality != Quality::Low {
                Blend::Linear
            } else {
                Blend::Gamma
            },
            target: present_mode.map_or(Target::Offscreen, |_| Target::Window),
        };
        // A software adapter shares the CPU's cores, so overlap would only inflate the CPU's times.
        // With no warm-up, no earlier frame is there to overlap with.
        let overlaps = !gpu.is_software() && case.warm_up != WarmUp::Frames(0);
        let mut method = Method {
            sort: Sort::Cpu,
            stress_seconds: case.stress.map(|time| time.as_secs()),
            warmup_frames: 0,
            warmup_seconds: match case.warm_up {
                WarmUp::For(time) => Some(time.as_secs_f64()),
                WarmUp::Frames(_) => None,
            },
            frames_in_flight: 1 + u32::from(overlaps),
            present_mode: present_mode.map(|mode| format!("{mode:?}").to_lowercase()),
        };
        progress.set_length(PROGRESS_STEPS);
        progress.set_position(0);
        let mut renderer = case.scene.renderer(&case, gpu, format)?;
        renderer.options.time_gpu = present_mode.is_none() || has_true_timestamps(gpu);
        let mut scene_frames =
            SceneFrames::new(&case, playback, wants_batches(&renderer.options, gpu))?;
        if case.sprites.is_some() {
            check::ensure_sprites_visible(scene_frames.frame(0), case.size)
                .with_context(|| format!("{workload} gets no rate"))?;
        }
        // Each run is sorted one way throughout.
        let sort = renderer.options.sort_for(&gpu.device, scene_frames.frame(0).sprite_count());
        (renderer.options.sort, method.sort) = (Some(sort), sort.into());

        for number in scene_frames.samples() {
            renderer.prepare(scene_frames.frame(number), case.size.width, case.size.height)?;
        }
        finish_work(gpu).await?;
        process::return_freed_memory();
        let frames = Vec::with_capacity((case.frames * case.runs) as usize);
        let (gpu, progress) = (gpu.clone(), progress.clone());
        let mut timer = Self {
            case,
            gpu,
            workload,
            method,
            scene_frames,
            renderer,
            format,
            clock: None,
            in_flight: None,
            warm_at: None,
            sensors: None,
            refill_frames_left: 0,
            frames,
            frame_numbers: vec![],
            reference_ms: vec![],
            last_reference: Instant::now(),
            progress,
        };
        timer.end_warm_up_if_due(Duration::ZERO).await?;
        Ok(timer)
    }

    pub(super) fn case(&self) -> Case {
        self.case
    }

    pub(super) fn workload(&self) -> &Workload {
        &self.workload
    }

    pub(super) fn timed_frames(&self) -> usize {
        self.frames.len()
    }

    pub(super) fn is_done(&self) -> bool {
        let is_full = self.frames.len() + self.case.frames as usize > MAX_FRAMES;
        self.is_between_runs() && (self.share_done() >= 1.0 || is_full)
    }

    fn share_done(&self) -> f64 {
        let of_the_frames = self.frames.len() as f64 / f64::from(self.case.frames * self.case.runs);
        let times = self.case.stress.zip(self.warm_at);
        times.map_or(of_the_frames, |(stress, start)| {
            of_the_frames.min(start.elapsed().div_duration_f64(stress))
        })
    }

    /// Draws and times the next frame. Its time runs from the end of the last one to its own.
    pub(super) async fn step(
        &mut self,
        target: &wgpu::TextureView,
        present: impl FnOnce(),
    ) -> Result<()> {
        let (start, timestamp) = (Instant::now(), FrameTimes::now());
        let (first, last) = self.clock.unwrap_or((start, start));
        // An unbroken ride waits at its start, so that nothing ahead is cached.
        let is_unbroken = self.case.scene == Scene::Play;
        let number = match self.warm_at {
            Some(_) => self.frames.len() as u32,
            None if is_unbroken => 0,
            None => self.method.warmup_frames,
        };

        let frame = self.scene_frames.frame(number % self.case.frames);
        let scene_time = start.elapsed();
        let drawn = self.renderer.draw(frame, target)?;
        let submitted = frame.sprite_count();
        present();
        self.throttle(&drawn).await?;
        let end = Instant::now();
        self.clock = Some((first, end));

        if self.warm_at.is_none() {
            self.method.warmup_frames += 1;
            self.end_warm_up_if_due(end - first).await?;
        } else if self.refill_frames_left > 0 {
            self.refill_frames_left -= 1;
        } else {
            self.frames.push(FrameTimes {
                timestamp,
                ..FrameTimes::new(end - last, scene_time, &drawn, submitted)
            });
            self.frame_numbers.push(drawn.number);
            self.progress.set_position((self.share_done().min(1.0) * PROGRESS_STEPS as f64) as u64);
            let is_due = self.gpu.is_software() && end - self.last_reference > REFERENCE_INTERVAL;
            if is_due && !is_unbroken || self.is_between_runs() {
                self.time_reference().await?;
            }
        }
        self.collect_gpu_times();
        Ok(())
    }

    /// Validates sample frames. Returns the result so far, and a picture of the last frame.
    pub(super) async fn finish(mut self) -> Result<(CaseResult, RgbaImage)> {
        let sensors = self.sensors.take().map(SensorLog::finish).unwrap_or_default();
        for _ in 0..2 {
            finish_work(&self.gpu).await?;
            self.collect_gpu_times();
        }
        process::return_freed_memory();
        let Size { width, height } = self.case.size;
        let canvas = Canvas::with_format(&self.gpu, width, height, self.format)?;
        let mut sample = async |number| {
            check::draw_and_validate(
                &self.gpu,
                &mut self.renderer,
                self.scene_frames.frame(number),
                &canvas,
            )
            .await
        };
        self.reference_ms.truncate(self.frames.len().div_ceil(self.case.frames as usize));
        let mut result = CaseResult::new(self.workload, self.method, &self.frames);
        (result.reference_ms, result.sensors) = (self.reference_ms, sensors);
        sample(0).await?;
        result.set_picture(sample(self.case.frames / 2).await?)?;
        Ok((result, sample(self.case.frames - 1).await?))
    }

    /// Ends the warm-up if it has lasted long enough.
    async fn end_warm_up_if_due(&mut self, elapsed: Duration) -> Result<()> {
        let is_warm = match self.case.warm_up {
            WarmUp::For(time) => elapsed >= time && self.method.warmup_frames >= MIN_WARM_UP_FRAMES,
            WarmUp::Frames(count) => self.method.warmup_frames >= count,
        };
        if is_warm {
            let is_long = self.case.stress.is_some() || self.case.scene == Scene::Play;
            self.sensors = is_long.then(|| SensorLog::start(&self.gpu.adapter.get_info()));
            self.warm_at = Some(Instant::now());
            self.time_reference().await?;
        }
        Ok(())
    }

    fn is_between_runs(&self) -> bool {
        self.frames.len().is_multiple_of(self.case.frames as usize)
    }

    /// Times the reference workload. A time taken between two runs is recorded for both.
    async fn time_reference(&mut self) -> Result<()> {
        finish_work(&self.gpu).await?;
        let time = milliseconds(reference::time());
        if let Some(run) = self.reference_ms.last_mut() {
            run.push(time);
        }
        if self.is_between_runs() {
            self.reference_ms.push(vec![time]);
        }
        self.last_reference = Instant::now();
        self.clock = self.clock.map(|(first, _)| (first, self.last_reference));
        // They also hide the jump back to the start of an unbroken ride.
        let refills = self.method.frames_in_flight > 1 || self.case.scene == Scene::Play;
        self.refill_frames_left = if refills { REFILL_FRAMES } else { 0 };
        Ok(())
    }

    /// Waits as a swapchain would, so that the CPU can't run ahead of the GPU's work.
    async fn throttle(&mut self, drawn: &Drawn) -> Result<()> {
        let fence = Fence::after(&self.gpu, drawn.submission.clone());
        let awaited = if self.method.frames_in_flight > 1 {
            self.in_flight.replace(fence)
        } else {
            Some(fence)
        };
        if let Some(fence) = awaited {
            fence.wait(&self.gpu).await?;
        }
        Ok(())
    }

    fn collect_gpu_times(&mut self) {
        for times in self.renderer.gpu_times() {
            if let Ok(index) = self.frame_numbers.binary_search(&times.number) {
                self.frames[index].add_gpu_times(&times);
            }
        }
    }
}
