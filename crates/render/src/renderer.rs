//! The one path from a frame to a picture.

use glam::Vec2;
use safari_sim::Frame;

use crate::Error;
use crate::atlas::{Atlas, Catalogue};
use crate::lens::Lens;
use crate::palette::linear_from_srgb;
use crate::pass::{Landscape, SceneBinding, SpritePass, Workshop};
use crate::sprites::Sorter;

/// How frames are drawn. They may be changed between any two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// An sRGB colour to draw the sprites on, in place of the sky, the land and the haze.
    pub plain_background: Option<[u8; 3]>,
}

/// What drawing a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawn {
    /// How many of the frame's sprites were left after culling.
    pub sprites: usize,
}

/// Draws frames into textures of one format, of any size.
#[derive(Debug)]
pub struct Renderer {
    /// How it draws.
    pub options: Options,
    device: wgpu::Device,
    queue: wgpu::Queue,
    scene: SceneBinding,
    landscape: Landscape,
    sprites: SpritePass,
    catalogue: Catalogue,
    sorter: Sorter,
}

impl Renderer {
    /// Uploads `atlas`, which may then be dropped, and builds the pipelines.
    ///
    /// Sprites blend in linear light if `format` is an sRGB one, and in gamma space if not.
    ///
    /// # Errors
    /// If the atlas is past the device's limits.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        atlas: &Atlas,
    ) -> Result<Self, Error> {
        let scene = SceneBinding::new(device, queue);
        let workshop = Workshop { device, queue, format, scene: &scene.layout };
        Ok(Self {
            options: Options::default(),
            device: device.clone(),
            queue: queue.clone(),
            landscape: Landscape::new(&workshop),
            sprites: SpritePass::new(&workshop, atlas)?,
            scene,
            catalogue: atlas.catalogue.clone(),
            sorter: Sorter::default(),
        })
    }

    /// Draws `frame` over the whole of `target`, and submits the work without waiting for it.
    ///
    /// A sprite whose kind or pose is not in the atlas is left out.
    ///
    /// # Errors
    /// If more sprites are in view than the device's largest buffer holds.
    pub fn draw(&mut self, frame: &Frame, target: &wgpu::TextureView) -> Result<Drawn, Error> {
        let texture = target.texture();
        let lens =
            Lens::new(&frame.camera, Vec2::new(texture.width() as f32, texture.height() as f32));
        let plain = self.options.plain_background;

        self.sorter.sort(&frame.sprites, &self.catalogue, &lens, self.sprites.instances());
        self.sprites.upload()?;
        self.scene.upload(&self.queue, frame, &lens, plain.is_none());
        self.landscape.upload(frame, &lens)?;

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let background = clear_colour(plain.unwrap_or_default(), texture.format());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(background),
                    ..Default::default()
                },
            })],
            ..Default::default()
        });
        pass.set_bind_group(0, &self.scene.group, &[]);
        if plain.is_none() {
            self.landscape.draw(&mut pass);
        }
        self.sprites.draw(&mut pass);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        Ok(Drawn { sprites: self.sprites.instances().len() })
    }
}

fn clear_colour(srgb: [u8; 3], format: wgpu::TextureFormat) -> wgpu::Color {
    let [r, g, b] = srgb.map(|channel| {
        let srgb = f32::from(channel) / 255.0;
        f64::from(if format.is_srgb() { linear_from_srgb(srgb) } else { srgb })
    });
    wgpu::Color { r, g, b, a: 1.0 }
}
