//! The flags that say how the ride is drawn.

use anyhow::Result;
use safari_render::{Art, Atlas, Gpu, Renderer};

/// A flag's value that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(crate) struct Graphics {
    /// Skip what nearer sprites hide [default: on for a software adapter]
    #[arg(long, ignore_case = true)]
    cull: Option<Switch>,
}

impl Graphics {
    /// A renderer whose art is sharp on a screen of this height.
    pub(crate) fn renderer(
        &self,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        height: u32,
    ) -> Result<Renderer> {
        let atlas = Atlas::new(&Art::built_in(), height);
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, format, &atlas)?;
        renderer.options.cull_hidden =
            self.cull.map_or(gpu.is_software(), |cull| cull == Switch::On);
        Ok(renderer)
    }
}
