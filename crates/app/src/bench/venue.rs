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
use super::plan::Case;
use super::trial::{Trial, canvas};
use crate::results::{Blend, CaseResult, Machine};
use crate::size::Size;
use crate::window::{self, Missed, Next, Screen, Setup, Show};

/// How long a window gets to take the size that a case asks for.
const RESIZING: Duration = Duration::from_secs(2);

/// All that a benchmark found.
pub(super) struct Findings {
    pub(super) machine: Machine,
    pub(super) cases: Vec<CaseResult>,
    pub(super) last_frame: RgbaImage,
}

/// Cases that are run in turn.
struct Programme {
    cases: Vec<Case>,
    findings: Findings,
    progress: ProgressBar,
}

impl Programme {
    fn new(args: &Args, gpu: &Gpu) -> Result<Self> {
        let cases = args.cases(gpu)?;
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {msg}")?;
        let frames = cases.iter().map(|case| u64::from(case.frames * case.runs)).sum();
        let progress =
            ProgressBar::new(frames).with_style(style).with_finish(ProgressFinish::AndClear);
        // Its own thread then draws it, so that no timed frame writes to the terminal.
        progress.enable_steady_tick(Duration::from_millis(250));
        let findings =
            Findings { machine: Machine::of(gpu), cases: vec![], last_frame: RgbaImage::default() };
        Ok(Self { cases, findings, progress })
    }

    fn next(&self) -> Option<Case> {
        self.cases.get(self.findings.cases.len()).copied()
    }

    fn record(&mut self, trial: Trial) -> Result<()> {
        let (result, last_frame) = trial.finish()?;
        self.findings.cases.push(result);
        self.findings.last_frame = last_frame;
        Ok(())
    }
}

pub(super) fn off_screen(args: &Args, route: &Route, adapter: Option<&str>) -> Result<Findings> {
    let gpu = Gpu::headless(adapter)?;
    let mut programme = Programme::new(args, &gpu)?;
    while let Some(case) = programme.next() {
        let canvas = canvas(&gpu, case.size, args.blend)?;
        let format = canvas.view().texture().format();
        let mut trial = Trial::new(case, route, &gpu, format, None, &programme.progress)?;
        while !trial.is_done() {
            trial.step(canvas.view(), || ())?;
        }
        programme.record(trial)?;
    }
    Ok(programme.findings)
}

pub(super) fn in_a_window(args: &Args, route: &Route, adapter: Option<&str>) -> Result<Findings> {
    let srgb = args.blend == Blend::Linear;
    let setup = Setup { size: args.size, fullscreen: false, vsync: false, srgb, adapter };
    let start = |screen: &Screen| {
        Ok(Windowed {
            programme: Programme::new(args, &screen.gpu)?,
            route: route.clone(),
            trial: None,
            resizing: None,
        })
    };
    match window::run(setup, start)? {
        Some(programme) if programme.next().is_none() => Ok(programme.findings),
        _ => bail!("the window was closed before the benchmark ended"),
    }
}

struct Windowed {
    route: Route,
    programme: Programme,
    trial: Option<Trial>,
    /// When the window was asked to take the next case's size.
    resizing: Option<Instant>,
}

impl Windowed {
    /// Whether the window has this size, or has had its time and won't take it.
    fn has_settled(&mut self, screen: &Screen, size: Size) -> bool {
        let wanted = PhysicalSize::new(size.width, size.height);
        let asked = self.resizing.get_or_insert_with(|| {
            _ = screen.window.request_inner_size(wanted);
            Instant::now()
        });
        screen.window.inner_size() == wanted || asked.elapsed() > RESIZING
    }
}

impl Show for Windowed {
    type Outcome = Programme;

    fn end(self) -> Programme {
        self.programme
    }

    fn event(&mut self, _: &mut Screen, _: &WindowEvent) -> Next {
        Next::Redraw
    }

    fn redraw(&mut self, screen: &mut Screen) -> Result<Next> {
        let Some(case) = self.programme.next() else { return Ok(Next::Quit) };
        if self.trial.is_none() && !self.has_settled(screen, case.size) {
            return Ok(Next::Redraw);
        }
        let texture = match screen.acquire()? {
            Ok(texture) => texture,
            Err(Missed::Hidden) if self.trial.is_some() => {
                bail!("the window was hidden during a case")
            }
            Err(_) => return Ok(Next::Redraw),
        };
        // The result has the size that was drawn, which a window manager may have chosen.
        let size = Size::new(texture.texture.width(), texture.texture.height());
        let trial = match &mut self.trial {
            Some(trial) => trial,
            none => {
                let (case, mode) = (Case { size, ..case }, Some(screen.present_mode()));
                none.insert(Trial::new(
                    case,
                    &self.route,
                    &screen.gpu,
                    screen.format(),
                    mode,
                    &self.programme.progress,
                )?)
            }
        };
        ensure!(trial.case().size == size, "the window was resized during a case");
        trial
            .step(&texture.texture.create_view(&Default::default()), || screen.present(texture))?;
        if let Some(trial) = self.trial.take_if(|trial| trial.is_done()) {
            self.resizing = None;
            self.programme.record(trial)?;
        }
        Ok(Next::Redraw)
    }
}
