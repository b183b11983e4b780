//! Draws the ride: owns the renderer and the art, and applies the render scale.

use anyhow::Result;
use image::RgbaImage;
use safari_render::{Art, Canvas, Drawn, GpuTimes, Renderer, Sharpen};
use safari_sim::{Frame, Photograph, Quality, Ride, View};
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use super::soft_focus::{Layers, SHRINK, is_in_focus};
use crate::cli::graphics::{GraphicsFlags, wants_batches};
use crate::platform::window::{Screen, has_true_timestamps};
use crate::platform::{Size, host, process};
use crate::storage::settings::Units;

/// The least height of a photograph.
const PHOTOGRAPH_HEIGHT: f64 = 1200.0;

pub(crate) struct WorldView {
    art: Art,
    pub(super) frame: Frame,
    was_sharpening: bool,
    renderer: Renderer,
    /// The intermediate target for a render scale other than 1, and the blitter that stretches it
    /// over the window.
    scaled: Option<(wgpu::TextureView, TextureBlitter)>,
}

impl WorldView {
    pub(crate) fn new(screen: &Screen, graphics: &GraphicsFlags, art: Art) -> Result<Self> {
        let mut renderer =
            graphics.renderer(&art, screen.max_height(), &screen.gpu, screen.format())?;
        renderer.options.sharpen = Sharpen::InTheBackground;
        Ok(Self { art, frame: Frame::default(), was_sharpening: false, renderer, scaled: None })
    }

    pub(super) fn wants_batches(&self, screen: &Screen) -> bool {
        wants_batches(&self.renderer.options, &screen.gpu)
    }

    pub(super) fn art(&self) -> &Art {
        &self.art
    }

    /// Takes the picture that the rider's camera does of `ride`. It gives the rest of the work, for the background.
    pub(super) fn photograph(
        &mut self,
        screen: &Screen,
        ride: &Ride,
        quality: Quality,
        subject: Option<Photograph>,
    ) -> Result<impl AsyncFnOnce() -> Result<RgbaImage> + Send + use<>> {
        let (size, mut frame) = (photograph_size(screen), Frame::default());
        let mut view = View::new(size.width, size.height).with_quality(quality);
        view.roll = 0.0;
        ride.frame(&view, &mut frame);
        let picture = self.picture(screen, &frame, size, None)?;
        let layers = subject.map(|subject| {
            let (distance, land) = (subject.distance as f32, ride.route().land().clone());
            let mut near: Vec<_> =
                frame.sprites.extract_if(.., |sprite| is_in_focus(sprite, distance)).collect();
            let small = Size::new(size.width / SHRINK, size.height / SHRINK);
            let background = self.picture(screen, &frame, small, None)?;
            near.iter_mut().for_each(|sprite| sprite.tint[..3].fill(0));
            frame.sprites = near;
            let mask = self.picture(screen, &frame, size, Some([255; 3]))?;
            anyhow::Ok(async move || {
                anyhow::Ok(Layers {
                    background: background().await?,
                    mask: mask().await?,
                    frame,
                    land,
                    distance,
                })
            })
        });
        let layers = layers.transpose()?;
        Ok(async move || match layers {
            Some(layers) => Ok(layers().await?.soften(picture().await?)),
            None => picture().await,
        })
    }

    fn picture(
        &mut self,
        screen: &Screen,
        frame: &Frame,
        size: Size,
        plain_background: Option<[u8; 3]>,
    ) -> Result<impl AsyncFnOnce() -> Result<RgbaImage> + Send + use<>> {
        let canvas = Canvas::with_format(&screen.gpu, size.width, size.height, screen.format())?;
        let usual = self.renderer.options;
        (self.renderer.options.sharpen, self.renderer.options.plain_background) =
            (Sharpen::AtOnce, plain_background);
        let drawn = self.renderer.draw(frame, canvas.view());
        self.renderer.options = usual;
        drawn?;
        Ok(host::read_back(&screen.gpu, &canvas))
    }

    /// Draws [`frame`](Self::frame) at the render scale.
    pub(super) fn draw(
        &mut self,
        screen: &Screen,
        (units, scale): (Units, f64),
        time_gpu: bool,
        target: &wgpu::TextureView,
    ) -> Result<Drawn> {
        let (device, full_size) = (&screen.gpu.device, target.texture().size());
        let size = scaled(full_size, scale, device.limits().max_texture_dimension_2d);
        let cached = self.scaled.take().filter(|(view, _)| view.texture().size() == size);
        let scaled = (size != full_size).then(|| cached.unwrap_or_else(|| canvas(screen, size)));

        let (renderer, frame) = (&mut self.renderer, &self.frame);
        renderer.options.time_gpu = time_gpu && has_true_timestamps(&screen.gpu);
        renderer.options.dial_in_mph = units == Units::Imperial;
        let drawn = renderer.draw(frame, scaled.as_ref().map_or(target, |(view, _)| view))?;
        if let Some((view, blitter)) = &scaled {
            let mut encoder = device.create_command_encoder(&Default::default());
            blitter.copy(device, &mut encoder, view, target);
            screen.gpu.queue.submit([encoder.finish()]);
        }
        self.scaled = scaled;

        if std::mem::replace(&mut self.was_sharpening, drawn.is_sharpening) && !drawn.is_sharpening
        {
            process::return_freed_memory_soon();
        }
        Ok(drawn)
    }

    /// The GPU's times for the frames whose timestamps have arrived since the last call.
    pub(super) fn gpu_times(&mut self) -> Vec<GpuTimes> {
        self.renderer.gpu_times().collect()
    }
}

/// It covers the display, if the GPU can draw so large a picture.
fn photograph_size(screen: &Screen) -> Size {
    let display = screen.display_size();
    let height = (f64::from(display.width) / Photograph::ASPECT)
        .max(display.height.into())
        .max(PHOTOGRAPH_HEIGHT);
    let width = (height * Photograph::ASPECT)
        .min(screen.gpu.device.limits().max_texture_dimension_2d.into());
    Size::new(width.round() as u32, (width / Photograph::ASPECT).round() as u32)
}

fn scaled(size: wgpu::Extent3d, scale: f64, max_side: u32) -> wgpu::Extent3d {
    let scale = scale.min(f64::from(max_side) / f64::from(size.width.max(size.height)));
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
