//! All that is behind the sprites, in the order that it is painted.

use safari_sim::Frame;

use super::flats::Flat;
use super::night::NightPass;
use super::pond::PondPass;
use super::road::RoadPass;
use super::shadows::ShadowPass;
use super::skyline::SkylinePass;
use super::stream::Stream;
use super::{AtlasBinding, Parts, Workshop, clouds};
use crate::Error;
use crate::sprites::Batch;

/// The darkness at which the moon begins to show, as in `night.wgsl`.
const DUSK: f32 = 0.25;

#[derive(Debug)]
pub(crate) struct Backdrop {
    sky: wgpu::RenderPipeline,
    night: NightPass,
    clouds: Stream<Flat>,
    ground: wgpu::RenderPipeline,
    skyline: SkylinePass,
    ponds: PondPass,
    road: RoadPass,
    shadows: ShadowPass,
    is_dusk: bool,
}

impl Backdrop {
    pub(crate) fn new(workshop: &Workshop, atlas: &AtlasBinding) -> Result<Self, Error> {
        Ok(Self {
            sky: workshop.pipeline(safari_shaders::SKY, Parts::default()),
            night: NightPass::new(workshop)?,
            clouds: Flat::stream(workshop, atlas),
            ground: workshop.pipeline(safari_shaders::GROUND, Parts::default()),
            skyline: SkylinePass::new(workshop),
            ponds: PondPass::new(workshop),
            road: RoadPass::new(workshop),
            shadows: ShadowPass::new(workshop, atlas),
            is_dusk: false,
        })
    }

    pub(crate) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        batch: &Batch,
    ) -> Result<(), Error> {
        self.is_dusk = frame.daylight.darkness > DUSK;
        self.clouds.fill(encoder, clouds::flats(frame, batch.lens, batch.catalogue))?;
        self.skyline.upload(frame.skyline)?;
        self.ponds.upload(encoder, &frame.ponds)?;
        self.road.upload(encoder, &frame.road, batch.lens)?;
        self.shadows.upload(encoder, batch, &frame.daylight)
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        for half in [&self.sky, &self.ground] {
            pass.set_pipeline(half);
            pass.draw(0..4, 0..1);
        }
        if self.is_dusk {
            self.night.draw(pass);
        }
        self.clouds.draw(pass);
        self.skyline.draw(pass);
        self.ponds.draw(pass);
        self.road.draw(pass);
        self.shadows.draw(pass);
    }
}
