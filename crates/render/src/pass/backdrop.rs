//! All that is behind the sprites, in the order that it is drawn.

use safari_sim::{Frame, Quality};

use super::night::NightPass;
use super::road::RoadPass;
use super::screen_sprite::ScreenSprite;
use super::shadow_map::{MapProjection, ShadowMap};
use super::shadows::ShadowPass;
use super::sky::SkyPass;
use super::skyline::SkylinePass;
use super::terrain::TerrainPass;
use super::{AtlasBinding, clouds};
use crate::error::Error;
use crate::pipeline::{InstancedDraw, PipelineFactory};
use crate::sprites::Batch;

#[derive(Debug)]
pub(crate) struct Backdrop {
    pub(crate) shadow_map: ShadowMap,
    shadows: ShadowPass,
    terrain: TerrainPass,
    sky: SkyPass,
    night: NightPass,
    clouds: InstancedDraw<ScreenSprite>,
    skyline: SkylinePass,
    road: RoadPass,

    quality: Quality,
}

impl Backdrop {
    pub(crate) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Self {
        let shadow_map = ShadowMap::new(factory.device, [1, 1]);
        Self {
            shadows: ShadowPass::new(factory, atlas),
            terrain: TerrainPass::new(factory, &shadow_map),
            sky: SkyPass::new(factory),
            night: NightPass::new(factory),
            clouds: InstancedDraw::new(factory, ScreenSprite::pipeline(factory, atlas, 0.0)),
            skyline: SkylinePass::new(factory),
            road: RoadPass::new(factory, &shadow_map),
            shadow_map,

            quality: Quality::default(),
        }
    }

    pub(crate) fn upload(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        batch: &Batch,
    ) -> Result<(), Error> {
        let map = MapProjection::new(batch.projection, frame.quality);

        self.quality = frame.quality;
        self.shadow_map.fit(device, &map);
        self.shadows.upload(encoder, batch, frame, &map)?;
        self.terrain.upload(encoder, frame)?;
        self.clouds
            .instances
            .fill(encoder, clouds::screen_sprites(frame, batch.projection, batch.pose_table))?;
        self.night.upload(encoder, &frame.daylight, batch.projection)?;
        self.skyline.upload(encoder, frame.skyline, batch.projection)?;
        self.road.upload(encoder, &frame.road, batch.projection)
    }

    /// Draws into the shadow map.
    pub(crate) fn draw_shadows(&self, pass: &mut wgpu::RenderPass) {
        self.shadows.draw(pass);
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.road.draw_depth(pass);
        self.terrain.draw_ground(pass, self.quality);
        self.sky.draw(pass);
        self.night.draw(pass);

        self.clouds.draw(pass);
        self.skyline.draw(pass);

        self.road.draw(pass, self.quality);
        self.terrain.draw_water(pass);
    }
}
