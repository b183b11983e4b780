//! `bench`'s flags, and the cases that they ask for.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgGroup, value_parser};
use safari_render::{Gpu, Renderer, Sort};
use safari_sim::Quality;

use super::plan::{Case, MAX_FRAMES, Plan, Suite, WarmUp};
use super::report::FileFlags;
use super::results::Blend;
use super::scenes::{self, Scene};
use crate::cli::PlaybackFlags;
use crate::cli::graphics::{Switch, check_sort, quality_parser, sort_parser};
use crate::platform::Size;
use crate::playback::Playback;

const MAX_SPRITES: u32 = 10_000_000;
const MAX_CASES: usize = 200;
const MAX_STRESS_SECONDS: u64 = 86_400;
/// The frames of the `play` scene on a software adapter.
const SOFTWARE_PLAY_FRAMES: u32 = 600;

#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
#[command(group = ArgGroup::new("one_scene").args(["scene", "stress"]).multiple(true), next_help_heading = "What to draw")]
pub(crate) struct Args {
    /// The suite to run, which ends with a score [default: quick]
    #[arg(long, ignore_case = true, conflicts_with = "one_scene")]
    suite: Option<Suite>,
    /// Run this scene instead of a suite
    #[arg(long, ignore_case = true)]
    scene: Option<Scene>,
    /// The number of sprites in the scene, up to 10 million. A list with commas is a sweep, as it is for --size and --adapter
    #[arg(long, value_name = "N", requires = "one_scene", value_delimiter = ',', value_parser = value_parser!(u32).range(1..=i64::from(MAX_SPRITES)))]
    sprites: Vec<u32>,
    /// The picture's size in pixels [default: 1920x1080]
    #[arg(long, value_name = "WxH", requires = "one_scene", value_delimiter = ',')]
    size: Vec<Size>,
    /// Skip sprites that are hidden behind nearer ones [default: off, to measure the GPU]
    #[arg(long, ignore_case = true, requires = "one_scene")]
    cull: Option<Switch>,
    /// What culls and sorts the sprites [default: the CPU for a software adapter, a few sprites or --cull on]
    #[arg(long, ignore_case = true, value_parser = sort_parser())]
    sort: Option<Sort>,
    /// The detail of the land, its light and its plants. The default is the same on every GPU
    #[arg(long, ignore_case = true, value_parser = quality_parser(), default_value = "high")]
    quality: Quality,
    /// How sprites are blended
    #[arg(long, ignore_case = true, default_value = "linear")]
    pub(super) blend: Blend,
    #[command(flatten, next_help_heading = "The road, for ride and play")]
    pub(super) playback: PlaybackFlags,

    /// Find the most sprites at which 95% of frames keep this rate
    #[arg(long, value_name = "FPS", requires = "scene", conflicts_with = "stress", value_parser = value_parser!(u32).range(1..=10_000), help_heading = "How to measure")]
    pub(super) hold: Option<u32>,
    /// Loop the ride, or another scene, for this long, and give its stability
    #[arg(long, value_name = "SECONDS", conflicts_with = "runs", value_parser = value_parser!(u64).range(1..=MAX_STRESS_SECONDS), help_heading = "How to measure")]
    stress: Option<u64>,
    /// The number of frames in each run [default: 600, or 20 on a software adapter]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = "How to measure")]
    frames: Option<u32>,
    /// The number of runs [default: 5, or 1 for play and --hold]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = "How to measure")]
    runs: Option<u32>,
    /// Warm up for this many frames [default: one second]
    #[arg(long, value_name = "N", help_heading = "How to measure")]
    warmup: Option<u32>,
    /// Draw to a window with vsync off, instead of off screen
    #[arg(long, help_heading = "How to measure")]
    window: bool,
    /// The same, over the whole display
    #[arg(long, requires = "one_scene", conflicts_with = "size", help_heading = "How to measure")]
    pub(super) fullscreen: bool,

    /// A name for the result, which pages and comparisons show
    #[arg(long, value_name = "TEXT", help_heading = "Files")]
    pub(super) label: Option<String>,
    #[command(flatten)]
    pub(super) files: FileFlags,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    pub(super) shot: Option<PathBuf>,
}

impl Args {
    fn scene(&self) -> Option<Scene> {
        self.scene.or(self.stress.map(|_| Scene::Ride))
    }

    pub(super) fn suite(&self) -> Option<Suite> {
        self.scene().is_none().then(|| self.suite.unwrap_or_default())
    }

    pub(super) fn is_in_a_window(&self) -> bool {
        self.window || self.fullscreen
    }

    pub(super) fn first_size(&self) -> Option<Size> {
        self.size.first().copied()
    }

    /// Whether no flag changes a suite's work, or how it is timed.
    pub(super) fn is_standard(&self) -> bool {
        (self.sort, self.quality, self.blend) == (None, Quality::High, Blend::Linear)
            && [self.frames, self.runs, self.warmup] == [None; 3]
            && !self.window
            && self.playback == PlaybackFlags::default()
    }

    /// Refuses flags that don't go together. Returns each adapter that is asked for.
    pub(super) fn check<'a>(&self, adapter: Option<&'a str>) -> Result<Vec<Option<&'a str>>> {
        let adapters = adapter.map_or(vec![None], |list| split_adapters(list).map(Some).collect());
        check_sort(self.sort, self.cull)?;
        let has_one_adapter = adapters.len() == 1;
        ensure!(
            has_one_adapter || !self.is_in_a_window(),
            "a window has one adapter, so give --adapter only one"
        );
        let count = adapters.len() * self.size.len().max(1) * self.sprites.len().max(1);
        ensure!(count <= MAX_CASES, "that is {count} cases, and the limit is {MAX_CASES}");
        ensure!(
            count == 1 || self.hold.is_none(),
            "--hold takes one size, one adapter, and one number of sprites to start from"
        );
        ensure!(
            !self.playback.is_a_recording() || self.scene == Some(Scene::Play),
            "only the play scene replays a recording, so add --scene play"
        );
        let Some(scene) = self.scene() else { return Ok(adapters) };
        ensure!(
            scene.default_sprites().is_some() || self.sprites.is_empty() && self.hold.is_none(),
            "the {} scene has its own sprites, so leave out --sprites and --hold",
            scene.name()
        );
        ensure!(
            scene.takes_a_road() || self.playback == PlaybackFlags::default(),
            "only the ride and play scenes take a road, so leave out --route, --seed, --journey, --landscape, --time and --weather"
        );
        ensure!(
            (scene, self.sort) != (Scene::Draws, Some(Sort::Gpu)),
            "the draws scene makes each draw call on the CPU, so leave out --sort gpu"
        );
        Ok(adapters)
    }

    /// What to run on a GPU, all checked before the first case begins.
    pub(super) fn plan(&self, gpu: &Gpu, playback: &Playback) -> Result<Plan> {
        let software = gpu.is_software();
        let has_compute = gpu
            .adapter
            .get_downlevel_capabilities()
            .flags
            .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
        let mut defaults = match self.scene() {
            Some(scene) => vec![Case::default_for(scene, software)],
            None => self.suite.unwrap_or_default().cases(software),
        };
        defaults.retain(|case| has_compute || case.scene != Scene::Sort || self.scene.is_some());
        let max_sprites = Renderer::most_sprites(&gpu.device);
        let mut cases = vec![];
        for default in defaults {
            let case = self.adjusted(default, playback, software)?;
            for &size in
                if self.size.is_empty() { std::slice::from_ref(&case.size) } else { &self.size }
            {
                gpu.check_size(size.width, size.height)?;
                let counts = self.sprites.iter().copied().map(Some);
                for sprites in counts.chain(self.sprites.is_empty().then_some(case.sprites)) {
                    let count = u64::from(sprites.unwrap_or(0));
                    ensure!(
                        count <= max_sprites,
                        "this GPU's buffers hold {max_sprites} sprites, not {count}"
                    );
                    cases.push(Case { size, sprites, ..case });
                }
            }
        }
        Ok(match self.hold {
            Some(fps) => Plan::Hold {
                first: cases[0],
                fps,
                most: max_sprites.min(MAX_SPRITES.into()) as u32,
            },
            None => Plan::Cases(cases),
        })
    }

    /// A default case, with all the flags that take one value.
    fn adjusted(&self, mut case: Case, playback: &Playback, software: bool) -> Result<Case> {
        if case.scene == Scene::Play {
            let whole = scenes::play_frames(playback)?;
            ensure!(self.frames.unwrap_or(1) <= whole, "this ride has only {whole} frames");
            case.frames = if software { whole.min(SOFTWARE_PLAY_FRAMES) } else { whole };
        }
        if case.scene == Scene::Play || self.hold.is_some() {
            case.runs = 1;
        }
        case.cull = self.cull.map_or(case.cull, |cull| cull == Switch::On);
        // A suite's cases that measure the CPU's own work keep to it.
        case.sort = self.sort.or(case.sort).filter(|_| !case.cull && case.scene != Scene::Draws);
        case.frames = self.frames.unwrap_or(case.frames);
        case.stress = self.stress.map(Duration::from_secs);
        case.runs = self.runs.unwrap_or(if case.stress.is_some() { 2 } else { case.runs });
        case.warm_up = self.warmup.map_or(case.warm_up, WarmUp::Frames);
        case.quality = self.quality;
        let frames = u64::from(case.frames) * u64::from(case.runs);
        ensure!(
            frames <= MAX_FRAMES as u64,
            "frames times runs is {frames}, and the limit is {MAX_FRAMES}"
        );
        Ok(case)
    }
}

/// Splits a list at its commas. One before a space is part of an adapter's name.
fn split_adapters(list: &str) -> impl Iterator<Item = &str> {
    let commas =
        list.match_indices(',').map(|(at, _)| at).filter(|&at| !list[at + 1..].starts_with(' '));
    commas
        .chain([list.len()])
        .scan(0, |start, end| Some(&list[std::mem::replace(start, end + 1)..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_in_an_adapters_name_makes_no_list() {
        let adapters: Vec<_> = split_adapters("0,llvmpipe (LLVM 15.0.6, 256 bits),gl").collect();
        assert_eq!(adapters, ["0", "llvmpipe (LLVM 15.0.6, 256 bits)", "gl"]);
    }
}
