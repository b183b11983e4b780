//! `bench`: measures frame times.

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
use safari_render::{Gpu, Renderer, Sort};
use safari_sim::Quality;

use crate::cli::RoadFlags;
use crate::cli::graphics::{Switch, check_sort, quality_parser, sort_parser};
use crate::platform::console::{is_closed_pipe, print_stderr};
use crate::platform::{Size, console};
use crate::storage::output::{FileKind, Outputs, png};
use plan::{Case, Suite, WarmUp};
use results::{Blend, Report};
use scenes::Scene;

const MAX_SPRITES: u64 = 10_000_000;
/// The limit for one case, as every frame's times are kept in memory.
const MAX_FRAMES: u64 = 1_000_000;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// The suite to run [default: quick]
    #[arg(long, ignore_case = true, conflicts_with = "scene")]
    suite: Option<Suite>,
    /// Run one case of this scene instead of a suite
    #[arg(long, ignore_case = true)]
    scene: Option<Scene>,
    /// The number of sprites in the scene, up to 10 million
    #[arg(long, value_name = "N", requires = "scene", value_parser = value_parser!(u64).range(1..=MAX_SPRITES))]
    sprites: Option<u64>,
    /// The picture's size in pixels [default: 1920x1080]
    #[arg(long, value_name = "WxH", requires = "scene")]
    size: Option<Size>,
    /// Skip sprites that are hidden behind nearer ones [default: off, to measure the GPU]
    #[arg(long, ignore_case = true, requires = "scene")]
    cull: Option<Switch>,
    /// What culls and sorts the sprites [default: the CPU for a software adapter, a few sprites or --cull on]
    #[arg(long, ignore_case = true, value_parser = sort_parser())]
    sort: Option<Sort>,
    /// The density and draw distance of plants in the ride scene. The default is the same on every
    /// GPU
    #[arg(long, ignore_case = true, value_parser = quality_parser(), default_value = "high")]
    quality: Quality,
    #[command(flatten)]
    road: RoadFlags,
    /// How sprites are blended
    #[arg(long, ignore_case = true, default_value = "linear")]
    blend: Blend,
    /// The number of frames in each run [default: 600, or 20 on a software adapter]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// The number of runs [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Warm up for this many frames [default: one second]
    #[arg(long, value_name = "N")]
    warmup: Option<u32>,
    /// Draw to a window with vsync off, instead of off screen
    #[arg(long)]
    window: bool,
    /// Save the full result as JSON, for `compare`. For any of these files, - means standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Save a CSV file with one row per frame
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Save an HTML report with plots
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
            Some(scene) => vec![Case::default_for(scene, gpu.is_software())],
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
            // A suite's cases that measure the CPU's own work keep to it.
            case.sort = self.sort.filter(|_| !case.cull && case.scene != Scene::Draws);
            gpu.check_size(case.size.width, case.size.height)?;
            let (sprites, max_sprites) =
                (case.sprites.unwrap_or(0), Renderer::most_sprites(&gpu.device));
            ensure!(
                u64::from(sprites) <= max_sprites,
                "this GPU's buffers hold {max_sprites} sprites, not {sprites}"
            );
            let frames = u64::from(case.frames) * u64::from(case.runs);
            ensure!(
                frames <= MAX_FRAMES,
                "frames times runs is {frames}, and the limit is {MAX_FRAMES}"
            );
        }
        Ok(cases)
    }
}

pub(crate) fn run(args: &Args, adapter: Option<&str>) -> Result<()> {
    let has_stray_sprites = args.scene == Some(Scene::Ride) && args.sprites.is_some();
    ensure!(!has_stray_sprites, "the ride has its own sprites, so leave out --sprites");
    let has_stray_road =
        args.scene.is_some_and(|scene| scene != Scene::Ride) && args.road != RoadFlags::default();
    ensure!(
        !has_stray_road,
        "only the ride scene has a road, so leave out --route, --seed, --journey, --time and --weather"
    );
    check_sort(args.sort, args.cull)?;
    ensure!(
        (args.scene, args.sort) != (Some(Scene::Draws), Some(Sort::Gpu)),
        "the draws scene makes each draw call on the CPU, so leave out --sort gpu"
    );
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

    let mut run_results = runner::RunResults::default();
    let run = if args.window { runner::run_in_window } else { runner::run_offscreen };
    let outcome = run(args, &route, adapter, &mut run_results);
    if run_results.cases.is_empty() {
        return outcome;
    }
    let suite = args
        .scene
        .is_none()
        .then(|| format!("{:?}", args.suite.unwrap_or_default()).to_lowercase());
    let note =
        (suite.is_some() && run_results.machine.software).then(|| Suite::SOFTWARE_NOTE.to_owned());
    let mut report = Report::new(run_results.machine, suite, note, run_results.cases);
    report.header.interrupted = !run_results.is_complete;

    // Every output is attempted even if another fails, so that a full disk or a closed pipe loses
    // only one.
    let printed = outputs.console().write_all(results::table(&report).as_bytes());
    let saved = files.iter().map(|(file, kind)| {
        // A partial result must not destroy a complete one.
        if report.header.interrupted
            && let Some(backup) = file.back_up()?
        {
            print_stderr(&format!(
                "The earlier {} is kept as {}",
                file.path().display(),
                backup.display()
            ));
        }
        file.save(&match kind {
            FileKind::BenchJson => report.json().into(),
            FileKind::BenchCsv => results::csv(&report).into(),
            FileKind::BenchHtml => results::html(&report).into(),
            _ => png(&run_results.last_frame)?,
        })
    });
    let mut failures: Vec<_> =
        saved.chain([outcome, printed.map_err(Into::into)]).filter_map(Result::err).collect();
    failures.sort_by_key(is_closed_pipe);
    failures.iter().skip(1).filter(|error| !is_closed_pipe(error)).for_each(console::error);
    failures.into_iter().next().map_or(Ok(()), Err)
}
