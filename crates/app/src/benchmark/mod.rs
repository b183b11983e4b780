//! `bench`: frame times fit to publish.

mod case_timer;
mod check;
pub(crate) mod compare;
mod plan;
mod reference;
pub(crate) mod results;
mod runner;
mod scenes;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use safari_render::{Gpu, Renderer};
use safari_sim::Quality;

use crate::cli::RoadFlags;
use crate::cli::graphics::{Switch, quality_parser};
use crate::platform::console::{is_closed_pipe, say};
use crate::platform::{Size, console};
use crate::storage::output::{FileKind, Outputs, png};
use plan::{Case, Suite, WarmUp};
use results::{Blend, Report};
use scenes::Scene;

const MOST_SPRITES: u64 = 10_000_000;
/// Every frame's times are kept, so a case has a limit.
const MOST_FRAMES: u64 = 1_000_000;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// The suite to run [default: quick]
    #[arg(long, ignore_case = true, conflicts_with = "scene")]
    suite: Option<Suite>,
    /// Run one case of this scene, in place of a suite
    #[arg(long, ignore_case = true)]
    scene: Option<Scene>,
    /// How many sprites it has, up to 10 million
    #[arg(long, value_name = "N", requires = "scene", value_parser = value_parser!(u64).range(1..=MOST_SPRITES))]
    sprites: Option<u64>,
    /// Its size in pixels [default: 1920x1080]
    #[arg(long, value_name = "WxH", requires = "scene")]
    size: Option<Size>,
    /// Skip what nearer sprites hide [default: off, which measures the GPU]
    #[arg(long, ignore_case = true, requires = "scene")]
    cull: Option<Switch>,
    /// How thick the ride's dressing is. A benchmark never chooses by the adapter
    #[arg(long, ignore_case = true, value_parser = quality_parser(), default_value = "high")]
    quality: Quality,
    #[command(flatten)]
    road: RoadFlags,
    /// How sprites are blended
    #[arg(long, ignore_case = true, default_value = "linear")]
    blend: Blend,
    /// The frames in a run [default: 600, or 20 on a software adapter]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// How many times those frames are run [default: 5, or 3 on a software adapter]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Warm up for this many frames [default: for a second]
    #[arg(long, value_name = "N")]
    warmup: Option<u32>,
    /// Draw to a window with vsync off, in place of off screen
    #[arg(long)]
    window: bool,
    /// Save the whole result, for `compare`. As any of these files, - is standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Save a row for each frame
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Save a page with the plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    shot: Option<PathBuf>,
}

impl Args {
    /// The cases to run, all checked before the first begins.
    fn cases(&self, gpu: &Gpu) -> Result<Vec<Case>> {
        let mut cases = match self.scene {
            Some(scene) => vec![Case::usual(scene, gpu.is_software())],
            None => self.suite.unwrap_or_default().cases(gpu.is_software()),
        };
        for case in &mut cases {
            *case = Case {
                sprites: self.sprites.map(|count| count as u32).or(case.sprites),
                size: self.size.unwrap_or(case.size),
                cull: self.cull.map_or(case.cull, |cull| cull == Switch::On),
                frames: self.frames.unwrap_or(case.frames),
                runs: self.runs.unwrap_or(case.runs),
                warm_up: self.warmup.map_or(case.warm_up, WarmUp::Frames),
                quality: self.quality,
                ..*case
            };
            gpu.check_size(case.size.width, case.size.height)?;
            let (sprites, most) = (case.sprites.unwrap_or(0), Renderer::most_sprites(&gpu.device));
            ensure!(
                u64::from(sprites) <= most,
                "this GPU's buffers hold {most} sprites, not {sprites}"
            );
            let frames = u64::from(case.frames) * u64::from(case.runs);
            ensure!(
                frames <= MOST_FRAMES,
                "frames times runs is {frames}, and the limit is {MOST_FRAMES}"
            );
        }
        Ok(cases)
    }
}

pub(crate) fn run(args: &Args, adapter: Option<&str>) -> Result<()> {
    let counted = args.scene == Some(Scene::Ride) && args.sprites.is_some();
    ensure!(!counted, "the ride has its own sprites, so leave out --sprites");
    let misplaced =
        args.scene.is_some_and(|scene| scene != Scene::Ride) && args.road != RoadFlags::default();
    ensure!(!misplaced, "only the ride scene has a road, so leave out --route and --seed");
    let route = args.road.route()?;
    let mut outputs = Outputs::new(args.road.file());
    let mut files = vec![];
    for (path, kind) in [
        (&args.json, FileKind::BenchJson),
        (&args.csv, FileKind::BenchCsv),
        (&args.html, FileKind::BenchHtml),
        (&args.shot, FileKind::Png),
    ] {
        files.extend(
            path.as_deref()
                .map(|path| outputs.claim(path, kind))
                .transpose()?
                .map(|file| (file, kind)),
        );
    }

    let mut findings = runner::Findings::default();
    let run = if args.window { runner::in_a_window } else { runner::off_screen };
    let ending = run(args, &route, adapter, &mut findings);
    if findings.cases.is_empty() {
        return ending;
    }
    let suite = args
        .scene
        .is_none()
        .then(|| format!("{:?}", args.suite.unwrap_or_default()).to_lowercase());
    let note = (suite.is_some() && findings.machine.software).then(|| Suite::SCALING.to_owned());
    let mut report = Report::new(findings.machine, suite, note, findings.cases);
    report.header.interrupted = !findings.is_complete;

    // Each is tried whatever becomes of the others, so that a full disk or a closed pipe loses only one.
    let printed = outputs.console().write_all(results::table(&report).as_bytes());
    let saved = files.iter().map(|(file, kind)| {
        // Part of a result never costs a whole one.
        if report.header.interrupted
            && let Some(kept) = file.keep_the_old_one()?
        {
            say(&format!("The earlier {} is kept as {}", file.path().display(), kept.display()));
        }
        file.save(&match kind {
            FileKind::BenchJson => report.json().into(),
            FileKind::BenchCsv => results::csv(&report).into(),
            FileKind::BenchHtml => results::html(&report).into(),
            _ => png(&findings.last_frame)?,
        })
    });
    let mut failures: Vec<_> =
        saved.chain([ending, printed.map_err(Into::into)]).filter_map(Result::err).collect();
    failures.sort_by_key(is_closed_pipe);
    failures.iter().skip(1).filter(|error| !is_closed_pipe(error)).for_each(console::error);
    failures.into_iter().next().map_or(Ok(()), Err)
}
