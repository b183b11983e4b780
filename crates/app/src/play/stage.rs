//! The picture of the ride: the renderer, the art of the present landscape, and the render scale.

use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use image::RgbaImage;
use safari_render::{Art, Atlas, Canvas, Drawn, Renderer};
use safari_sim::{Frame, Landscape, Quality, Ride, View};
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use crate::graphics::Graphics;
use crate::size::Size;
use crate::window::Screen;

/// Of the shape that the sim marks.
const PHOTOGRAPH: Size = Size::new(1920, 1200);
const SHARPEST: u32 = 2160;

pub(super) struct Stage<'a> {
    graphics: &'a Graphics,
    art: Art,
    renderer: Option<(Landscape, Renderer)>,
    /// Where a sharper atlas will come from, once it has been asked for.
    close_ups: Option<Receiver<Atlas>>,
    /// What is drawn on at any scale but 1, and stretched over the window.
    scaled: Option<(wgpu::TextureView, TextureBlitter)>,
}

impl<'a> Stage<'a> {
    pub(super) fn new(graphics: &'a Graphics, art: Art) -> Self {
        Self { graphics, art, renderer: None, close_ups: None, scaled: None }
    }

    pub(super) fn renderer(
        &mut self,
        screen: &Screen,
        landscape: Landscape,
    ) -> Result<&mut Renderer> {
        // The old atlas goes before the new one is made.
        let renderer = match self.renderer.take().filter(|&(made_for, _)| made_for == landscape) {
            Some((_, renderer)) => {
                match self.close_ups.as_ref().and_then(|atlas| atlas.try_recv().ok()) {
                    Some(atlas) => self.graphics.renderer(&atlas, &screen.gpu, screen.format())?,
                    None => renderer,
                }
            }
            None => {
                self.close_ups = None;
                let atlas =
                    Atlas::new(&self.art.clone().for_landscape(landscape), screen.tallest());
                self.graphics.renderer(&atlas, &screen.gpu, screen.format())?
            }
        };
        Ok(&mut self.renderer.insert((landscape, renderer)).1)
    }

    /// Has the animals made as sharp as on a 4K screen, for the zoom. It would slow the start.
    pub(super) fn sharpen(&mut self, screen: &Screen, landscape: Landscape) {
        if self.close_ups.is_none() {
            let ((sender, atlas), height) = (mpsc::channel(), screen.tallest());
            self.close_ups = Some(atlas);
            let art = self
                .art
                .clone()
                .for_landscape(landscape)
                .with_close_ups(SHARPEST as f32 / height as f32);
            if height < SHARPEST {
                std::thread::spawn(move || sender.send(Atlas::new(&art, height)).is_ok());
            }
        }
    }

    pub(super) fn art(&self) -> &Art {
        &self.art
    }

    /// The picture that the rider's camera takes of `ride`.
    pub(super) fn photograph(
        &mut self,
        screen: &Screen,
        ride: &Ride,
        quality: Quality,
    ) -> Result<RgbaImage> {
        let (Size { width, height }, mut frame) = (PHOTOGRAPH, Frame::default());
        let mut view = View::new(width, height).with_quality(quality);
        view.roll = 0.0;
        ride.frame(&view, &mut frame);
        let canvas = Canvas::with_format(&screen.gpu, width, height, screen.format())?;
        self.renderer(screen, ride.route().landscape())?.draw(&frame, canvas.view())?;
        Ok(canvas.read()?)
    }

    pub(super) fn draw(
        &mut self,
        screen: &Screen,
        (frame, landscape): (&Frame, Landscape),
        scale: f64,
        target: &wgpu::TextureView,
    ) -> Result<Drawn> {
        let device = &screen.gpu.device;
        let size = scaled(target.texture().size(), scale, device.limits().max_texture_dimension_2d);
        let kept = self.scaled.take().filter(|(view, _)| view.texture().size() == size);
        if size == target.texture().size() {
            return Ok(self.renderer(screen, landscape)?.draw(frame, target)?);
        }
        let (view, blitter) = kept.unwrap_or_else(|| canvas(screen, size));
        let drawn = self.renderer(screen, landscape)?.draw(frame, &view)?;
        let mut encoder = device.create_command_encoder(&Default::default());
        blitter.copy(device, &mut encoder, &view, target);
        screen.gpu.queue.submit([encoder.finish()]);
        self.scaled = Some((view, blitter));
        Ok(drawn)
    }
}

fn scaled(size: wgpu::Extent3d, scale: f64, longest: u32) -> wgpu::Extent3d {
    let scale = scale.min(f64::from(longest) / f64::from(size.width.max(size.height)));
    let side = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
    wgpu::Extent3d { width: side(size.width), height: side(size.height), ..size }
}

fn canvas(screen: &Screen, size: wgpu::Extent3d) -> (wgpu::TextureView, TextureBlitter) {
    let (device, format) = (&screen.gpu.device, screen.format());
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("scaled picture"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    let blitter = TextureBlitterBuilder::new(device, format).sample_type(wgpu::FilterMode::Linear);
    (texture.create_view(&Default::default()), blitter.build())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scaled_picture_keeps_its_shape_and_the_gpus_limits() {
        let sides = |width, height, scale| {
            let size =
                scaled(wgpu::Extent3d { width, height, depth_or_array_layers: 1 }, scale, 8192);
            (size.width, size.height)
        };
        assert_eq!(sides(3840, 2160, 0.5), (1920, 1080));
        assert_eq!(sides(5120, 1440, 2.0), (8192, 2304));
        assert_eq!(sides(1, 1, 0.25), (1, 1));
    }
}
