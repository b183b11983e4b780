//! A frame on a plain background: only its sprites and the motorcycle.

use super::motorcycle::MotorcyclePass;
use super::shadow_map::ShadowMap;
use super::{AtlasBinding, SHADOW_MAP, Shot, SpriteBuffer};
use crate::error::Error;
use crate::pipeline::{PassDesc, PipelineFactory, Recorder, flag};
use crate::srgb::linear_from_srgb;
use crate::timing::Stamp;

#[derive(Debug)]
pub(crate) struct PlainPasses {
    /// For any sprites, and for triangles.
    sprites: [wgpu::RenderPipeline; 2],
    motorcycle: MotorcyclePass,
    /// The motorcycle's shader reads one. It stays empty.
    shadow_map: ShadowMap,
}

impl PlainPasses {
    /// `factory` is for the final target.
    pub(crate) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Self {
        Self {
            sprites: [false, true].map(|only| {
                SpriteBuffer::pipeline(
                    factory,
                    atlas,
                    safari_shaders::SPRITES_PLAIN,
                    &[flag("ONLY_TRIANGLES", only)],
                )
            }),
            motorcycle: MotorcyclePass::new(factory, atlas),
            shadow_map: ShadowMap::new(factory.device, [1, 1]),
        }
    }

    pub(crate) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
    ) -> Result<(), Error> {
        self.motorcycle.upload(encoder, shot)
    }

    pub(crate) fn record(
        &self,
        recorder: &mut Recorder,
        sprites: &SpriteBuffer,
        background: [u8; 3],
        target: &wgpu::TextureView,
    ) {
        let [r, g, b] = background.map(|channel| {
            let srgb = f32::from(channel) / 255.0;
            f64::from(if target.texture().format().is_srgb() {
                linear_from_srgb(srgb)
            } else {
                srgb
            })
        });
        let first = PassDesc {
            label: "background",
            clear: wgpu::Color { r, g, b, a: 1.0 },
            ..Default::default()
        };
        // The clear has a pass of its own only to be timed.
        let is_timed = recorder.probe.is_some();
        if is_timed {
            recorder.begin(
                target,
                PassDesc {
                    begins: Some(Stamp::BackgroundBegins),
                    ends: Some(Stamp::BackgroundEnds),
                    ..first
                },
            );
        }
        let (begins, ends) = (Some(Stamp::SpritesBegin), Some(Stamp::SpritesEnd));
        let pass = &mut recorder
            .begin(target, PassDesc { label: "sprites", resumes: is_timed, begins, ends, ..first });
        pass.set_bind_group(SHADOW_MAP, &self.shadow_map.0.group, &[]);
        sprites.draw_with_triangles(pass, &self.sprites);
        self.motorcycle.draw(pass);
    }
}
