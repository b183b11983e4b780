//! Where cases are run: off screen, or in a window.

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
use crate::platform::window::{Missed, Next, Screen, Setup, WindowHandler};
use crate::platform::{Size, interrupt, window};

/// How long a window gets to take the size that a case asks for.
const RESIZING: Duration = Duration::from_secs(2);
/// How long it must then keep that size. On Wayland, the compositor has the last word, and has it late.
const SETTLING: Duration = Duration::from_millis(300);
/// A case starts again if its window is resized, up to this many times.
const MOST_RESTARTS: u32 = 3;

/// All that a benchmark has found so far.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) machine: Machine,
    pub(super) cases: Vec<CaseResult>,
    pub(super) last_frame: RgbaImage,
    /// Whether every case ran to its end.
    pub(super) is_complete: bool,
}

/// Cases that are run in turn. If it is dropped part way, the findings get the frames timed so far.
struct CaseQueue<'a> {
    cases: Vec<Case>,
    timer: Option<CaseTimer>,
    findings: &'a mut Findings,
    progress: ProgressBar,
}

impl<'a> CaseQueue<'a> {
    fn new(args: &Args, gpu: &Gpu, findings: &'a mut Findings) -> Result<Self> {
        let cases = args.cases(gpu)?;
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {msg}")?;
        let frames = cases.iter().map(|case| u64::from(case.frames * case.runs)).sum();
        let progress =
            ProgressBar::new(frames).with_style(style).with_finish(ProgressFinish::AndClear);
        // Its own thread then draws it, so that no timed frame writes to the terminal.
        progress.enable_steady_tick(Duration::from_millis(250));
        findings.machine = Machine::of(gpu);
        Ok(Self { cases, timer: None, findings, progress })
    }

    fn next(&self) -> Option<Case> {
        self.cases.get(self.findings.cases.len()).copied()
    }

    fn finish_case(&mut self) -> Result<()> {
        let Some(timer) = self.timer.take().filter(|timer| timer.timed_frames() > 0) else {
            return Ok(());
        };
        let is_done = timer.is_done();
        let (mut result, last_frame) = timer.finish()?;
        result.drop_impossible_gpu_times(self.findings.machine.software);
        self.findings.cases.push(result);
        self.findings.last_frame = last_frame;
        self.findings.is_complete = is_done && self.next().is_none();
        Ok(())
    }
}

impl Drop for CaseQueue<'_> {
    fn drop(&mut self) {
        // Whatever stopped the benchmark has its own error.
        _ = self.finish_case();
    }
}

pub(super) fn off_screen(
    args: &Args,
    route: &Route,
    adapter: Option<&str>,
    findings: &mut Findings,
) -> Result<()> {
    let gpu = Gpu::headless(adapter)?;
    let mut queue = CaseQueue::new(args, &gpu, findings)?;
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

pub(super) fn in_a_window(
    args: &Args,
    route: &Route,
    adapter: Option<&str>,
    findings: &mut Findings,
) -> Result<()> {
    let srgb = args.blend == Blend::Linear;
    let setup = Setup { size: args.size, fullscreen: false, vsync: false, srgb, adapter };
    let so_far = &mut *findings;
    window::run(setup, move |screen: &Screen| {
        let queue = CaseQueue::new(args, &screen.gpu, so_far)?;
        Ok(Windowed { queue, route: route.clone(), resizing: None, restarts: 0 })
    })?;
    if !findings.is_complete {
        interrupt::check()?;
        bail!("the window was closed before the benchmark ended");
    }
    Ok(())
}

struct Windowed<'a> {
    route: Route,
    queue: CaseQueue<'a>,
    resizing: Option<Resizing>,
    restarts: u32,
}

/// A window's way to the size that a case asks for.
struct Resizing {
    asked: Instant,
    /// The size that it has, and since when.
    size: Size,
    since: Instant,
}

impl Windowed<'_> {
    /// Whether the window has kept the wanted size, or has had its time and won't take it.
    fn has_settled(&mut self, screen: &Screen, size: Size, wanted: Size) -> bool {
        let now = Instant::now();
        let resizing = self.resizing.get_or_insert_with(|| {
            _ = screen.window.request_inner_size(PhysicalSize::new(wanted.width, wanted.height));
            Resizing { asked: now, size, since: now }
        });
        if resizing.size != size {
            (resizing.size, resizing.since) = (size, now);
        }
        now - resizing.since > SETTLING && (size == wanted || now - resizing.asked > RESIZING)
    }
}

impl WindowHandler for Windowed<'_> {
    fn event(&mut self, _: &mut Screen, _: &WindowEvent) -> Next {
        Next::Redraw
    }

    fn redraw(&mut self, screen: &mut Screen) -> Result<Next> {
        let Some(case) = self.queue.next() else { return Ok(Next::Quit) };
        let texture = match screen.acquire()? {
            Ok(texture) => texture,
            Err(Missed::Hidden) if self.queue.timer.is_some() => {
                bail!("the window was hidden during a case")
            }
            Err(_) => return Ok(Next::Redraw),
        };
        // The result has the size that was drawn, which a window manager may have chosen.
        let size = Size::new(texture.texture.width(), texture.texture.height());
        if self.queue.timer.as_ref().is_some_and(|timer| timer.case().size != size) {
            ensure!(self.restarts < MOST_RESTARTS, "the window kept being resized");
            let wasted = self.queue.timer.take().map_or(0, |timer| timer.timed_frames());
            self.queue.progress.dec(wasted as u64);
            self.restarts += 1;
        }
        if self.queue.timer.is_none() && !self.has_settled(screen, size, case.size) {
            // A compositor places a window only once it has shown something.
            screen.present(texture);
            return Ok(Next::Redraw);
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
            (self.resizing, self.restarts) = (None, 0);
            self.queue.finish_case()?;
        }
        Ok(Next::Redraw)
    }
}
