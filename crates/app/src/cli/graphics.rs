//! The flags that say how the ride is drawn.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use safari_render::{Art, Atlas, Gpu, Renderer};
use safari_sim::{Landscape, Quality, Route};

use crate::storage::pack;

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

/// The quality for one who hasn't chosen.
pub(crate) fn suited_quality(gpu: &Gpu) -> Quality {
    match gpu.adapter.get_info().device_type {
        _ if gpu.is_software() => Quality::Low,
        wgpu::DeviceType::DiscreteGpu => Quality::High,
        _ => Quality::Medium,
    }
}

/// The landscape whose art is all that a route needs. A crossing may bring any kind.
pub(crate) fn only_landscape(route: &Route) -> Option<Landscape> {
    route.segments().all(|segment| segment.crossing.is_none()).then(|| route.landscape())
}

pub(crate) fn atlas(art: Art, only: Option<Landscape>, screen_height: u32) -> Atlas {
    Atlas::new(&only.into_iter().fold(art, Art::for_landscape), screen_height)
}

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(crate) struct GraphicsFlags {
    /// How dense and far the plants are [default: low in software, high on a discrete GPU]
    #[arg(long, ignore_case = true, value_parser = quality_parser())]
    pub(crate) quality: Option<Quality>,
    /// Skip what nearer sprites hide [default: on for a software adapter]
    #[arg(long, ignore_case = true)]
    cull: Option<Switch>,
    /// A sprite pack, whose pictures replace the built-in poses
    #[arg(long, value_name = "DIR")]
    sprites_from: Option<PathBuf>,
}

impl GraphicsFlags {
    pub(crate) fn art(&self) -> Result<Art> {
        pack::art(self.sprites_from.as_deref())
    }

    pub(crate) fn files(&self) -> Vec<PathBuf> {
        pack::files(self.sprites_from.as_deref())
    }

    pub(crate) fn renderer(
        &self,
        atlas: &Atlas,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
    ) -> Result<Renderer> {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, format, atlas)?;
        renderer.options.cull_hidden =
            self.cull.map_or(gpu.is_software(), |cull| cull == Switch::On);
        Ok(renderer)
    }
}
