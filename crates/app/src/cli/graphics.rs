//! The graphics flags.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use safari_render::{Art, Atlas, Gpu, Options, Renderer, Sort};
use safari_sim::Quality;

use crate::playback::Playback;
use crate::storage::pack::Pack;

/// A flag's value that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}

pub(crate) fn quality_parser() -> impl TypedValueParser<Value = Quality> {
    PossibleValuesParser::new(["low", "medium", "high"]).map(|word| match &*word.to_lowercase() {
        "low" => Quality::Low,
        "medium" => Quality::Medium,
        _ => Quality::High,
    })
}

pub(crate) fn sort_parser() -> impl TypedValueParser<Value = Sort> {
    PossibleValuesParser::new(["cpu", "gpu"])
        .map(|word| if word.eq_ignore_ascii_case("gpu") { Sort::Gpu } else { Sort::Cpu })
}

pub(crate) fn check_sort(sort: Option<Sort>, cull: Option<Switch>) -> Result<()> {
    ensure!(
        (sort, cull) != (Some(Sort::Gpu), Some(Switch::On)),
        "only the CPU skips hidden sprites, so leave out --cull on or --sort gpu"
    );
    Ok(())
}

/// Whether a ride's plants should come in batches, which pays if the GPU sorts them.
pub(crate) fn wants_batches(options: &Options, gpu: &Gpu) -> bool {
    const USUAL_SPRITES: usize = 20_000;
    options.sort_for(&gpu.device, USUAL_SPRITES) == Sort::Gpu
}

/// The default quality for this GPU.
pub(crate) fn default_quality(gpu: &Gpu) -> Quality {
    match gpu.adapter.get_info().device_type {
        _ if gpu.is_software() => Quality::Low,
        wgpu::DeviceType::DiscreteGpu => Quality::High,
        _ => Quality::Medium,
    }
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct GraphicsFlags {
    /// The detail of the land, its light and its plants [default: low in software, high on a discrete GPU]
    #[arg(long, ignore_case = true, value_parser = quality_parser())]
    pub(crate) quality: Option<Quality>,
    /// Skip sprites that are hidden behind nearer ones [default: on for a software adapter]
    #[arg(long, ignore_case = true)]
    cull: Option<Switch>,
    /// What culls and sorts the sprites [default: the CPU for a software adapter or a few sprites]
    #[arg(long, ignore_case = true, value_parser = sort_parser())]
    sort: Option<Sort>,
    /// A sprite pack: a folder of pictures that replace the built-in art, or are of new species
    #[arg(long, value_name = "DIR")]
    sprites_from: Option<PathBuf>,
}

impl GraphicsFlags {
    /// The art, and a tour with the pack's species. A recording keeps those that it was made with.
    pub(crate) fn load(&self, playback: Playback) -> Result<(Playback, Art)> {
        check_sort(self.sort, self.cull)?;
        let pack = Pack::open(self.sprites_from.as_deref())?;
        let playback = match playback {
            Playback::Tour(route) => Playback::Tour(pack.populate(&route)?),
            recorded => recorded,
        };
        let art = pack.art(playback.route())?;
        Ok((playback, art))
    }

    pub(crate) fn files(&self) -> Vec<PathBuf> {
        Pack::open(self.sprites_from.as_deref()).unwrap_or_default().files()
    }

    /// A renderer of `art`, for a screen of this height.
    pub(crate) fn renderer(
        &self,
        art: &Art,
        screen_height: u32,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
    ) -> Result<Renderer> {
        let mut renderer =
            Renderer::new(&gpu.device, &gpu.queue, format, &Atlas::new(art, screen_height))?;
        renderer.options.cull_hidden =
            self.cull.map_or(gpu.is_software(), |cull| cull == Switch::On);
        renderer.options.sort = self.sort;
        Ok(renderer)
    }
}
