//! A frame's instances, for the sprites and for the shadows, by way of the CPU or the GPU.

use wgpu::CommandEncoder;

use super::sort::{GpuSorter, Indirect};
use super::{AtlasBinding, SpriteBuffer};
use crate::error::Error;
use crate::pipeline::PipelineFactory;
use crate::sprites::{Casting, Sorter, Sprites};
use crate::timing::{CpuTimes, Probe, Stopwatch};

#[derive(Debug)]
pub(crate) struct Instances {
    pub(crate) sprites: SpriteBuffer,
    pub(crate) casters: SpriteBuffer,
    cpu: Sorter,
    gpu: Option<GpuSorter>,
}

impl Instances {
    pub(crate) fn new(factory: &PipelineFactory) -> Self {
        Self {
            sprites: SpriteBuffer::new(factory),
            casters: SpriteBuffer::new(factory),
            cpu: Sorter::default(),
            gpu: None,
        }
    }

    /// Gives how many sprites are left after culling. Without a `casting` there are no shadows.
    pub(crate) fn sort_on_cpu(
        &mut self,
        encoder: &mut CommandEncoder,
        sprites: &Sprites,
        casting: Option<Casting>,
        cull_hidden: bool,
        times: &mut CpuTimes,
    ) -> Result<usize, Error> {
        let kept = self.cpu.run(sprites, cull_hidden, self.sprites.instances(), times);
        let mut watch = Stopwatch::start();
        if let Some(casting) = casting {
            sprites.casters(&casting, self.casters.instances());
            times.cull += watch.lap();
            self.casters.upload(encoder)?;
        }
        self.sprites.upload(encoder)?;
        times.upload += watch.lap();
        Ok(kept)
    }

    pub(crate) fn sort_on_gpu(
        &mut self,
        factory: &PipelineFactory,
        atlas: &AtlasBinding,
        (encoder, mut probe): (&mut CommandEncoder, Option<&mut Probe>),
        sprites: &Sprites,
        casting: Option<Casting>,
    ) -> Result<(), Error> {
        let sorter = match &mut self.gpu {
            Some(sorter) => sorter,
            none => none.insert(GpuSorter::new(factory.device, factory.queue)?),
        };
        sorter.upload(encoder, sprites, casting.unwrap_or_default())?;
        let timestamp_writes = probe.as_mut().map(|probe| probe.sort_writes());
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("sort"),
            timestamp_writes,
        });
        let sorted = self.sprites.indirect.insert(sorter.sort(&mut pass, atlas));
        self.casters.indirect = casting.map(|_| sorter.casters(&mut pass, atlas));
        drop(pass);
        probe.inspect(|probe| probe.keep_count(encoder, &sorted.draw, Indirect::COUNT));
        Ok(())
    }
}
