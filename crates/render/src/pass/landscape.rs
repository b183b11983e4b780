//! A whole frame, with its land and sky, in the order that it is drawn.
//!
//! Low quality draws straight into the target. Medium and high draw with headroom and four samples a
//! pixel, have mirror images, and end with the [post passes](super::post).

use wgpu::{TextureUsages, TextureView};

use super::clouds::CloudPass;
use super::mirrors::MirrorPasses;
use super::motorcycle::MotorcyclePass;
use super::night::NightPass;
use super::post::PostPasses;
use super::road::RoadPass;
use super::shadows::ShadowPass;
use super::sky::SkyPass;
use super::skyline::SkylinePass;
use super::terrain::TerrainPass;
use super::weather::WeatherPass;
use super::{AtlasBinding, MIRROR, SHADOW_MAP, Shot, SpriteBuffer};
use crate::error::Error;
use crate::pipeline::binding::attachment;
use crate::pipeline::{PassDesc, PipelineFactory, Recorder, Target};
use crate::timing::Stamp;

const FINE: Target = Target { format: Target::HDR, samples: 4, depth: Some(Target::DEPTH) };

#[derive(Debug)]
pub(crate) struct LandscapePasses {
    target: Target,
    /// At the size of the last frame.
    attachments: Option<Attachments>,
    shadows: ShadowPass,
    terrain: TerrainPass,
    sky: SkyPass,
    night: NightPass,
    clouds: CloudPass,
    skyline: SkylinePass,
    road: RoadPass,
    weather: WeatherPass,
    sprites: wgpu::RenderPipeline,
    motorcycle: MotorcyclePass,
    fine: Option<(MirrorPasses, PostPasses)>,
}

#[derive(Debug)]
struct Attachments {
    size: [u32; 2],
    depth: TextureView,
    multisampled: Option<TextureView>,
}

impl LandscapePasses {
    /// `last` is for the final target.
    pub(crate) fn new(last: &PipelineFactory, atlas: &AtlasBinding, is_fine: bool) -> Self {
        let target = if is_fine { FINE } else { Target { depth: FINE.depth, ..last.target } };
        let factory = &PipelineFactory { target, ..*last };
        let sprites = if is_fine { safari_shaders::SPRITES } else { safari_shaders::SPRITES_LOW };
        // Each pipeline takes some milliseconds, so they are shared out between two cores.
        let (
            (terrain, road, skyline, shadows, sprites, motorcycle),
            (sky, night, clouds, weather, fine),
        ) = rayon::join(
            || {
                (
                    TerrainPass::new(factory),
                    RoadPass::new(factory),
                    SkylinePass::new(factory),
                    ShadowPass::new(factory, atlas),
                    SpriteBuffer::pipeline(factory, atlas, sprites, &[]),
                    MotorcyclePass::new(factory, atlas),
                )
            },
            || {
                (
                    SkyPass::new(factory),
                    NightPass::new(factory),
                    CloudPass::new(factory, atlas),
                    WeatherPass::new(factory),
                    is_fine.then(|| (MirrorPasses::new(factory, atlas), PostPasses::new(last))),
                )
            },
        );
        Self {
            target,
            attachments: None,
            shadows,
            terrain,
            sky,
            night,
            clouds,
            skyline,
            road,
            weather,
            sprites,
            motorcycle,
            fine,
        }
    }

    /// Frees the textures that are as large as the picture, until the next upload.
    pub(crate) fn release_targets(&mut self) {
        self.attachments = None;
        if let Some((mirrors, post)) = &mut self.fine {
            mirrors.release_targets();
            post.release_targets();
        }
    }

    pub(crate) fn upload(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
    ) -> Result<(), Error> {
        if self.attachments.as_ref().is_none_or(|made| made.size != shot.size()) {
            self.release_targets();
            self.attachments = Some(Attachments::new(device, self.target, shot.size()));
        }
        if let Some((mirrors, post)) = &mut self.fine {
            mirrors.prepare(device, shot);
            post.prepare(device, shot);
        }
        self.sky.prepare(shot);
        self.weather.prepare(shot);
        self.shadows.prepare(device, shot);
        self.terrain.upload(encoder, shot.frame)?;
        self.clouds.upload(encoder, shot)?;
        self.night.upload(encoder, &shot.frame.daylight, shot.projection)?;
        self.skyline.upload(encoder, shot.frame, shot.projection)?;
        self.road.upload(encoder, &shot.frame.road, shot.projection)?;
        self.motorcycle.upload(encoder, shot)
    }

    pub(crate) fn record(
        &self,
        recorder: &mut Recorder,
        [sprites, casters]: [&SpriteBuffer; 2],
        target: &TextureView,
    ) {
        let Some(Attachments { depth, multisampled, .. }) = &self.attachments else { return };
        let (mirrors, post) = self.fine.as_ref().map(|(mirrors, post)| (mirrors, post)).unzip();
        let shadow_map = self.shadows.record(recorder, casters);
        // At low quality the shaders are given a texture that they never read.
        let [in_road, in_water] = mirrors.map_or([shadow_map; 2], |mirrors| {
            mirrors.record(recorder, shadow_map, &self.terrain, sprites)
        });

        let view = multisampled.as_ref().unwrap_or(target);
        let last = PassDesc {
            label: "scene",
            depth: Some(depth),
            resolve: post.and_then(PostPasses::scene),
            ..Default::default()
        };
        // The background has a pass of its own only to be timed.
        let is_timed = recorder.probe.is_some();
        let timed =
            PassDesc { is_resumed: true, resolve: None, ends: Some(Stamp::BackgroundEnds), ..last };
        let mut pass = recorder.begin(view, if is_timed { timed } else { last });
        pass.set_bind_group(SHADOW_MAP, shadow_map, &[]);
        self.draw_background(&mut pass, in_road, in_water);
        if is_timed {
            drop(pass);
            let (begins, ends) = (Some(Stamp::SpritesBegin), Some(Stamp::SpritesEnd));
            pass = recorder.begin(view, PassDesc { resumes: true, begins, ends, ..last });
            pass.set_bind_group(SHADOW_MAP, shadow_map, &[]);
        }
        sprites.draw(&mut pass, &self.sprites);
        self.weather.draw_near(&mut pass);
        self.motorcycle.draw(&mut pass);
        drop(pass);
        post.inspect(|post| post.record(recorder, target));
    }

    fn draw_background(
        &self,
        pass: &mut wgpu::RenderPass,
        in_road: &wgpu::BindGroup,
        in_water: &wgpu::BindGroup,
    ) {
        self.road.draw_depth(pass);
        self.terrain.draw_ground(pass);
        self.sky.draw(pass);
        self.night.draw(pass);
        self.sky.draw_overcast(pass);
        self.clouds.draw(pass);
        self.skyline.draw(pass);
        self.weather.draw_far(pass);
        pass.set_bind_group(MIRROR, in_road, &[]);
        self.road.draw(pass);
        pass.set_bind_group(MIRROR, in_water, &[]);
        self.terrain.draw_water(pass);
    }
}

impl Attachments {
    fn new(device: &wgpu::Device, target: Target, size: [u32; 2]) -> Self {
        let make = |label, format| {
            attachment(device, label, size, Target { format, ..target }, TextureUsages::empty())
        };
        Self {
            size,
            depth: make("depth", Target::DEPTH),
            multisampled: (target.samples > 1).then(|| make("scene", target.format)),
        }
    }
}
