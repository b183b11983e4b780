//! The graphics flags.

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

/// The default quality for this GPU.
pub(crate) fn default_quality(gpu: &Gpu) -> Quality {
    match gpu.adapter.get_info().device_type {
        _ if gpu.is_software() => Quality::Low,
        wgpu::DeviceType::DiscreteGpu => Quality::High,
        _ => Quality::Medium,
    }
}

/// The one landscape whose art the route needs, or `None` for all the art, as a crossing may use
/// any kind.
pub(crate) fn atlas_landscape(route: &Route) -> Option<Landscape> {
    route.segments().all(|segment| segment.crossing.is_none()).then(|| route.landscape())
}

pub(crate) fn atlas(art: Art, landscape: Option<Landscape>, screen_height: u32) -> Atlas {
    Atlas::new(&landscape.into_iter().fold(art, Art::for_landscape), screen_height)
}

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(crate) struct GraphicsFlags {
    /// The density and draw distance of plants [default: low in software, high on a discrete GPU]
    #[arg(long, ignore_case = true, value_parser = quality_parser())]
    pub(crate) quality: Option<Quality>,
    /// Skip sprites that are hidden behind nearer ones [default: on for a software adapter]
    #[arg(long, ignore_case = true)]
    cull: Option<Switch>,
    /// A sprite pack: a folder of pictures that replace the built-in art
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
