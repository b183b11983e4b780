//! Runs the cases, off screen or in a window.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use image::RgbaImage;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use safari_render::Gpu;
use safari_sim::Route;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;

use super::Args;
use super::case_timer::{CaseTimer, canvas};
use super::plan::Case;
use super::results::{Blend, CaseResult, Machine};
use crate::platform::window::{AcquireError, LoopAction, Screen, WindowHandler, WindowOptions};
use crate::platform::{Size, interrupt, window};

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
    pub(super) machine: Machine,
    pub(super) cases: Vec<CaseResult>,
    pub(super) last_frame: RgbaImage,
    /// Whether every case ran to its end.
    pub(super) is_complete: bool,
}

/// The cases still to run. If it is dropped during one, the frames timed so far are added to the
/// results.
struct CaseQueue<'a> {
    cases: Vec<Case>,
    timer: Option<CaseTimer>,
    run_results: &'a mut RunResults,
    progress: ProgressBar,
}

impl<'a> CaseQueue<'a> {
    fn new(args: &Args, gpu: &Gpu, run_results: &'a mut RunResults) -> Result<Self> {
        let cases = args.cases(gpu)?;
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {msg}")?;
        let frames = cases.iter().map(|case| u64::from(case.frames * case.runs)).sum();
        let progress =
            ProgressBar::new(frames).with_style(style).with_finish(ProgressFinish::AndClear);
        // A background thread then draws the bar, so that no timed frame writes to the terminal.
        progress.enable_steady_tick(Duration::from_millis(250));
        run_results.machine = Machine::of(gpu);
        Ok(Self { cases, timer: None, run_results, progress })
    }

    fn next(&self) -> Option<Case> {
        self.cases.get(self.run_results.cases.len()).copied()
    }

    fn finish_case(&mut self) -> Result<()> {
        let Some(timer) = self.timer.take().filter(|timer| timer.timed_frames() > 0) else {
            return Ok(());
        };
        let is_done = timer.is_done();
        let (mut result, last_frame) = timer.finish()?;
        result.drop_impossible_gpu_times(self.run_results.machine.software);
        self.run_results.cases.push(result);
        self.run_results.last_frame = last_frame;
        self.run_results.is_complete = is_done && self.next().is_none();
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
    route: &Route,
    adapter: Option<&str>,
    run_results: &mut RunResults,
) -> Result<()> {
    let gpu = Gpu::headless(adapter)?;
    let mut queue = CaseQueue::new(args, &gpu, run_results)?;
    interrupt::catch()?;
    while let Some(case) = queue.next() {
        let canvas = canvas(&gpu, case.size, args.blend)?;
        let format = canvas.view().texture().format();
        let timer =
            queue.timer.insert(CaseTimer::new(case, route, &gpu, format, None, &queue.progress)?);
        while !timer.is_done() {
            interrupt::check()?;
            timer.step(canvas.view(), || ())?;
        }
        queue.finish_case()?;
    }
    Ok(())
}

pub(super) fn run_in_window(
    args: &Args,
    route: &Route,
    adapter: Option<&str>,
    run_results: &mut RunResults,
) -> Result<()> {
    let srgb = Some(args.blend == Blend::Linear);
    let options = WindowOptions { size: args.size, fullscreen: false, vsync: false, srgb, adapter };
    let results = &mut *run_results;
    window::run(options, move |screen: &Screen| {
        let queue = CaseQueue::new(args, &screen.gpu, results)?;
        Ok(WindowRunner { queue, route: route.clone(), resize: None, restarts: 0 })
    })?;
    if !run_results.is_complete {
        interrupt::check()?;
        bail!("the window was closed before the benchmark ended");
    }
    Ok(())
}

struct WindowRunner<'a> {
    route: Route,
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
            _ = screen.window.request_inner_size(PhysicalSize::new(wanted.width, wanted.height));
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
            let wasted = self.queue.timer.take().map_or(0, |timer| timer.timed_frames());
            self.queue.progress.dec(wasted as u64);
            self.restarts += 1;
        }
        if self.queue.timer.is_none() && !self.has_settled(screen, size, case.size) {
            // A compositor places a window only once it has shown something.
            screen.present(texture);
            return Ok(LoopAction::Redraw);
        }
        let timer = match &mut self.queue.timer {
            Some(timer) => timer,
            none => {
                let (case, mode) = (Case { size, ..case }, Some(screen.present_mode()));
                none.insert(CaseTimer::new(
                    case,
                    &self.route,
                    &screen.gpu,
                    screen.format(),
                    mode,
                    &self.queue.progress,
                )?)
            }
        };
        timer
            .step(&texture.texture.create_view(&Default::default()), || screen.present(texture))?;
        if timer.is_done() {
            (self.resize, self.restarts) = (None, 0);
            self.queue.finish_case()?;
        }
        Ok(LoopAction::Redraw)
    }
}
