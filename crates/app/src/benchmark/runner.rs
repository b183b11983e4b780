//! Runs the cases, off screen or in a window.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use image::RgbaImage;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use safari_render::Gpu;

use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;

use super::args::Args;
use super::case_timer::{CaseTimer, canvas};
use super::check::TooSmall;
use super::plan::{Case, Plan};
use super::results::{Blend, CaseResult, Machine};
use crate::platform::window::{AcquireError, LoopAction, Screen, WindowHandler, WindowOptions};
use crate::platform::{Size, interrupt, window};
use crate::playback::Playback;

/// How long to wait for a window to reach a case's size.
const RESIZE_TIMEOUT: Duration = Duration::from_secs(2);
/// How long the size must then stay the same. On Wayland, the compositor may override it after a
/// delay.
const SETTLE_TIME: Duration = Duration::from_millis(300);
/// A case starts again if its window is resized, up to this many times.
const MAX_RESTARTS: u32 = 3;

/// The results collected so far.
#[derive(Default)]
pub(super) struct RunResults {
    /// That of the first adapter.
    pub(super) machine: Option<Machine>,
    pub(super) cases: Vec<CaseResult>,
    pub(super) last_frame: RgbaImage,
    /// Whether every case ran to its end.
    pub(super) is_complete: bool,
}

/// The cases still to run on one adapter. If it is dropped during one, the frames timed so far are added to the
/// results.
struct CaseQueue<'a> {
    plan: Plan,
    gpu: Gpu,
    playback: &'a Playback,
    timer: Option<CaseTimer>,
    run_results: &'a mut RunResults,
    /// How many results are those of earlier adapters.
    earlier: usize,
    progress: ProgressBar,
}

impl<'a> CaseQueue<'a> {
    fn new(
        plan: Plan,
        gpu: &Gpu,
        playback: &'a Playback,
        run_results: &'a mut RunResults,
    ) -> Result<Self> {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {msg}")?;
        let progress =
            ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        // A background thread then draws the bar, so that no timed frame writes to the terminal.
        progress.enable_steady_tick(Duration::from_millis(250));
        run_results.machine.get_or_insert_with(|| Machine::of(gpu));
        run_results.is_complete = false;
        let earlier = run_results.cases.len();
        Ok(Self { plan, gpu: gpu.clone(), playback, timer: None, run_results, earlier, progress })
    }

    fn next(&mut self) -> Option<Case> {
        let next = self.plan.next(&self.run_results.cases[self.earlier..]);
        self.run_results.is_complete = next.is_none();
        next
    }

    /// Makes a case's timer. If a search has come to sprites too small to draw, it lowers its limit instead.
    fn start_case(
        &mut self,
        case: Case,
        format: wgpu::TextureFormat,
        mode: Option<wgpu::PresentMode>,
    ) -> Result<()> {
        let (done, timer) = (
            self.run_results.cases.len() - self.earlier,
            CaseTimer::new(case, self.playback, &self.gpu, format, mode, &self.progress),
        );
        match (timer, &mut self.plan) {
            (Err(error), Plan::Hold { most, .. }) if error.is::<TooSmall>() && done > 0 => {
                *most = case.sprites.unwrap_or(0) / 4 * 3;
            }
            (timer, plan) => {
                let of = if let Plan::Cases(cases) = plan {
                    format!(" of {}", cases.len())
                } else {
                    String::new()
                };
                self.progress.set_message(format!(
                    "case {}{of}: {}",
                    done + 1,
                    self.timer.insert(timer?).workload()
                ));
            }
        }
        Ok(())
    }

    fn finish_case(&mut self) -> Result<()> {
        let Some(timer) = self.timer.take().filter(|timer| timer.timed_frames() > 0) else {
            return Ok(());
        };
        let (mut result, last_frame) = timer.finish()?;
        result.machine = (self.earlier > 0).then(|| Machine::of(&self.gpu));
        result.summarise(self.gpu.is_software());
        self.run_results.cases.push(result);
        self.run_results.last_frame = last_frame;
        Ok(())
    }
}

impl Drop for CaseQueue<'_> {
    fn drop(&mut self) {
        // This error is ignored, in favour of the one that stopped the benchmark.
        _ = self.finish_case();
    }
}

pub(super) fn run_offscreen(
    args: &Args,
    playback: &Playback,
    adapters: &[Option<&str>],
    run_results: &mut RunResults,
) -> Result<()> {
    let plan = |&adapter| {
        let gpu = Gpu::headless(adapter)?;
        Ok((args.plan(&gpu, playback)?, gpu))
    };
    let plans: Vec<_> = adapters.iter().map(plan).collect::<Result<_>>()?;
    interrupt::catch()?;
    for (plan, gpu) in plans {
        let mut queue = CaseQueue::new(plan, &gpu, playback, run_results)?;
        while let Some(case) = queue.next() {
            let canvas = canvas(&gpu, case.size, args.blend)?;
            queue.start_case(case, canvas.view().texture().format(), None)?;
            while let Some(timer) = queue.timer.as_mut().filter(|timer| !timer.is_done()) {
                interrupt::check()?;
                timer.step(canvas.view(), || ())?;
            }
            queue.finish_case()?;
        }
    }
    Ok(())
}

pub(super) fn run_in_window(
    args: &Args,
    playback: &Playback,
    adapters: &[Option<&str>],
    run_results: &mut RunResults,
) -> Result<()> {
    let (srgb, fullscreen) = (Some(args.blend == Blend::Linear), args.fullscreen);
    let options = WindowOptions {
        size: args.first_size(),
        fullscreen,
        vsync: false,
        srgb,
        adapter: adapters[0],
    };
    let results = &mut *run_results;
    window::run(options, move |screen: &Screen| {
        let queue =
            CaseQueue::new(args.plan(&screen.gpu, playback)?, &screen.gpu, playback, results)?;
        Ok(WindowRunner { queue, fullscreen, resize: None, restarts: 0 })
    })?;
    if !run_results.is_complete {
        interrupt::check()?;
        bail!("the window was closed before the benchmark ended");
    }
    Ok(())
}

struct WindowRunner<'a> {
    fullscreen: bool,
    queue: CaseQueue<'a>,
    resize: Option<PendingResize>,
    restarts: u32,
}

/// A resize that has been requested and has not yet settled.
struct PendingResize {
    requested_at: Instant,
    /// The current size, and when it last changed.
    size: Size,
    since: Instant,
}

impl WindowRunner<'_> {
    /// Whether the size is stable, and either is `wanted` or the request has timed out.
    fn has_settled(&mut self, screen: &Screen, size: Size, wanted: Size) -> bool {
        let now = Instant::now();
        let resize = self.resize.get_or_insert_with(|| {
            if !self.fullscreen {
                _ = screen
                    .window
                    .request_inner_size(PhysicalSize::new(wanted.width, wanted.height));
            }
            PendingResize { requested_at: now, size, since: now }
        });
        if resize.size != size {
            (resize.size, resize.since) = (size, now);
        }
        now - resize.since > SETTLE_TIME
            && (size == wanted || now - resize.requested_at > RESIZE_TIMEOUT)
    }
}

impl WindowHandler for WindowRunner<'_> {
    fn event(&mut self, _: &mut Screen, _: &WindowEvent) -> LoopAction {
        LoopAction::Redraw
    }

    fn redraw(&mut self, screen: &mut Screen) -> Result<LoopAction> {
        let Some(case) = self.queue.next() else { return Ok(LoopAction::Quit) };
        let texture = match screen.acquire()? {
            Ok(texture) => texture,
            Err(AcquireError::Hidden) if self.queue.timer.is_some() => {
                bail!("the window was hidden during a case")
            }
            Err(_) => return Ok(LoopAction::Redraw),
        };
        // The result has the size that was drawn, which a window manager may have chosen.
        let size = Size::new(texture.texture.width(), texture.texture.height());
        if self.queue.timer.as_ref().is_some_and(|timer| timer.case().size != size) {
            ensure!(self.restarts < MAX_RESTARTS, "the window kept being resized");
            self.queue.timer = None;
            self.restarts += 1;
        }
        if self.queue.timer.is_none() && !self.has_settled(screen, size, case.size) {
            // A compositor places a window only once it has shown something.
            screen.present(texture);
            return Ok(LoopAction::Redraw);
        }
        if self.queue.timer.is_none() {
            self.queue.start_case(
                Case { size, ..case },
                screen.format(),
                Some(screen.present_mode()),
            )?;
        }
        let Some(timer) = &mut self.queue.timer else { return Ok(LoopAction::Redraw) };
        timer
            .step(&texture.texture.create_view(&Default::default()), || screen.present(texture))?;
        if timer.is_done() {
            (self.resize, self.restarts) = (None, 0);
            self.queue.finish_case()?;
        }
        Ok(LoopAction::Redraw)
    }
}
