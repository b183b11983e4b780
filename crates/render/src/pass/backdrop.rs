//! All that is behind the sprites, in the order that it is painted.

use safari_sim::Frame;

use super::night::{DUSK, NightPass};
use super::pond::PondPass;
use super::road::RoadPass;
use super::screen_sprite::ScreenSprite;
use super::shadows::ShadowPass;
use super::skyline::SkylinePass;
use super::{AtlasBinding, clouds};
use crate::error::Error;
use crate::pipeline::{InstancedDraw, PipelineDesc, PipelineFactory};
use crate::sprites::Batch;

#[derive(Debug)]
pub(crate) struct Backdrop {
    sky: wgpu::RenderPipeline,
    night: NightPass,
    clouds: InstancedDraw<ScreenSprite>,
    ground: wgpu::RenderPipeline,
    skyline: SkylinePass,
    ponds: PondPass,
    road: RoadPass,
    shadows: ShadowPass,
    is_dusk: bool,
}

impl Backdrop {
    pub(crate) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Result<Self, Error> {
        Ok(Self {
            sky: factory.pipeline(safari_shaders::SKY, PipelineDesc::default()),
            night: NightPass::new(factory)?,
            clouds: ScreenSprite::instanced(factory, atlas),
            ground: factory.pipeline(safari_shaders::GROUND, PipelineDesc::default()),
            skyline: SkylinePass::new(factory),
            ponds: PondPass::new(factory),
            road: RoadPass::new(factory),
            shadows: ShadowPass::new(factory, atlas),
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
        self.clouds
            .fill(encoder, clouds::screen_sprites(frame, batch.projection, batch.pose_table))?;
        self.skyline.upload(frame.skyline)?;
        self.ponds.upload(encoder, &frame.ponds)?;
        self.road.upload(encoder, &frame.road, batch.projection)?;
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
