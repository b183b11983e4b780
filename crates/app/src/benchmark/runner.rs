//! Runs the cases, off screen or in a window.

use std::cell::Cell;
use std::rc::Rc;
use web_time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use image::RgbaImage;
use indicatif::ProgressBar;
use pollster::block_on;
use safari_render::Gpu;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;

use super::args::Args;
use super::case_timer::{CaseTimer, canvas};
use super::check::TooSmall;
use super::plan::{Case, Plan, Suite};
use super::results::{Blend, CaseResult, Hold, Machine, Provenance, Report};
use super::score;
use crate::platform::window::{AcquireError, LoopAction, Screen, WindowHandler, WindowOptions};
use crate::platform::{Size, host, interrupt, window};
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

impl RunResults {
    /// Takes them as a report, if there are any.
    pub(super) fn take_report(&mut self, args: &Args, provenance: Provenance) -> Option<Report> {
        let machine = self.machine.take().filter(|_| !self.cases.is_empty())?;
        let mut report = Report::new(machine, std::mem::take(&mut self.cases));
        report.header.provenance = Some(provenance);
        report.header.interrupted = !self.is_complete;
        report.header.hold = args.hold.map(|fps| Hold::of(fps, &report.cases));
        if let Some(suite) = args.suite() {
            let has_software = report.cases.iter().any(|case| report.machine_of(case).software);
            report.header.suite = Some(format!("{suite:?}").to_lowercase());
            report.header.note = has_software.then(|| Suite::SOFTWARE_NOTE.to_owned());
            // A browser rounds the GPU's times.
            score::add(&mut report, args.is_standard() && host::IS_A_PROCESS);
        }
        Some(report)
    }
}

/// The cases still to run on one adapter.
struct CaseQueue {
    plan: Plan,
    gpu: Gpu,
    playback: Playback,
    timer: Option<CaseTimer>,
    run_results: RunResults,
    /// How many results are those of earlier adapters.
    earlier: usize,
    progress: ProgressBar,
}

impl CaseQueue {
    fn new(plan: Plan, gpu: &Gpu, playback: &Playback, mut run_results: RunResults) -> Self {
        run_results.machine.get_or_insert_with(|| Machine::of(gpu));
        run_results.is_complete = false;
        let (earlier, progress) = (run_results.cases.len(), host::progress_bar());
        Self {
            plan,
            gpu: gpu.clone(),
            playback: playback.clone(),
            timer: None,
            run_results,
            earlier,
            progress,
        }
    }

    fn next(&mut self) -> Option<Case> {
        let next = self.plan.next(&self.run_results.cases[self.earlier..]);
        self.run_results.is_complete = next.is_none();
        next
    }

    /// Makes a case's timer. If a search has come to sprites too small to draw, it lowers its limit instead.
    async fn start_case(
        &mut self,
        case: Case,
        format: wgpu::TextureFormat,
        mode: Option<wgpu::PresentMode>,
    ) -> Result<()> {
        let (done, timer) = (
            self.run_results.cases.len() - self.earlier,
            CaseTimer::new(case, &self.playback, &self.gpu, format, mode, &self.progress).await,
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

    async fn finish_case(&mut self) -> Result<()> {
        let Some(timer) = self.timer.take().filter(|timer| timer.timed_frames() > 0) else {
            return Ok(());
        };
        let (mut result, last_frame) = timer.finish().await?;
        result.machine = (self.earlier > 0).then(|| Machine::of(&self.gpu));
        result.summarise(self.gpu.is_software());
        self.run_results.cases.push(result);
        self.run_results.last_frame = last_frame;
        Ok(())
    }

    /// Takes the results, with the frames of any case that is under way.
    async fn take_results(&mut self) -> RunResults {
        // This error is ignored, in favour of the one that stopped the benchmark.
        _ = self.finish_case().await;
        std::mem::take(&mut self.run_results)
    }

    async fn run_offscreen(&mut self, blend: Blend, go_on: impl Fn() -> Result<()>) -> Result<()> {
        while let Some(case) = self.next() {
            let canvas = canvas(&self.gpu, case.size, blend)?;
            self.start_case(case, canvas.view().texture().format(), None).await?;
            while let Some(timer) = self.timer.as_mut().filter(|timer| !timer.is_done()) {
                go_on()?;
                timer.step(canvas.view(), || ()).await?;
            }
            self.finish_case().await?;
        }
        Ok(())
    }
}

/// Runs the cases on each GPU in turn, until `go_on` fails.
pub(super) async fn run_offscreen(
    args: &Args,
    playback: &Playback,
    gpus: &[Gpu],
    go_on: impl Fn() -> Result<()>,
    run_results: &mut RunResults,
) -> Result<()> {
    let plans: Vec<_> = gpus.iter().map(|gpu| args.plan(gpu, playback)).collect::<Result<_>>()?;
    for (plan, gpu) in plans.into_iter().zip(gpus) {
        let mut queue = CaseQueue::new(plan, gpu, playback, std::mem::take(run_results));
        let outcome = queue.run_offscreen(args.blend, &go_on).await;
        *run_results = queue.take_results().await;
        outcome?;
    }
    Ok(())
}

pub(super) fn run_in_window(
    args: &Args,
    playback: &Playback,
    adapter: Option<&str>,
    run_results: &mut RunResults,
) -> Result<()> {
    let (srgb, fullscreen) = (Some(args.blend == Blend::Linear), args.fullscreen);
    let options = WindowOptions {
        size: args.first_size(),
        fullscreen,
        vsync: false,
        srgb,
        adapter: adapter.map(Into::into),
    };
    let ended_with = Rc::<Cell<RunResults>>::default();
    let (args, playback, results) = (args.clone(), playback.clone(), Rc::clone(&ended_with));
    let outcome = window::run(options, move |screen: &Screen| {
        let plan = args.plan(&screen.gpu, &playback)?;
        let queue = CaseQueue::new(plan, &screen.gpu, &playback, RunResults::default());
        Ok(WindowRunner { queue, results, fullscreen, resize: None, restarts: 0 })
    });
    *run_results = ended_with.take();
    outcome?;
    if !run_results.is_complete {
        interrupt::check()?;
        bail!("the window was closed before the benchmark ended");
    }
    Ok(())
}

struct WindowRunner {
    fullscreen: bool,
    queue: CaseQueue,
    /// Where it leaves the results, however it ends.
    results: Rc<Cell<RunResults>>,
    resize: Option<PendingResize>,
    restarts: u32,
}

impl Drop for WindowRunner {
    fn drop(&mut self) {
        self.results.set(block_on(self.queue.take_results()));
    }
}

/// A resize that has been requested and has not yet settled.
struct PendingResize {
    requested_at: Instant,
    /// The current size, and when it last changed.
    size: Size,
    since: Instant,
}

impl WindowRunner {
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

impl WindowHandler for WindowRunner {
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
            block_on(self.queue.start_case(
                Case { size, ..case },
                screen.format(),
                Some(screen.present_mode()),
            ))?;
        }
        let Some(timer) = &mut self.queue.timer else { return Ok(LoopAction::Redraw) };
        block_on(timer.step(&texture.texture.create_view(&Default::default()), || {
            screen.present(texture);
        }))?;
        if timer.is_done() {
            (self.resize, self.restarts) = (None, 0);
            block_on(self.queue.finish_case())?;
        }
        Ok(LoopAction::Redraw)
    }
}
