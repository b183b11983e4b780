//! Pictures with no window: of a ride on the GPU, and of a route's map on the CPU.

mod painter;
pub(crate) mod route_map;

use anyhow::Result;
use image::RgbaImage;
use safari_render::{Art, Canvas, Gpu, Renderer};
use safari_sim::{Frame, Ride, View};

use crate::cli::graphics::{GraphicsFlags, default_quality, wants_batches};
use crate::platform::Size;
use crate::platform::window::prefers_srgb;

pub(crate) use painter::Painter;
pub(crate) use route_map::route_map;

/// Renders pictures of one size.
pub(crate) struct OffscreenRenderer {
    view: View,
    canvas: Canvas,
    renderer: Renderer,
    frame: Frame,
}

impl OffscreenRenderer {
    pub(crate) fn new(
        size: Size,
        art: &Art,
        graphics: &GraphicsFlags,
        adapter: Option<&str>,
    ) -> Result<Self> {
        let gpu = Gpu::headless(adapter)?;
        // A picture is as the game would show it.
        let format =
            if prefers_srgb(&gpu) { Canvas::FORMAT } else { Canvas::FORMAT.remove_srgb_suffix() };
        let canvas = Canvas::with_format(&gpu, size.width, size.height, format)?;

        let renderer = graphics.renderer(art, size.height, &gpu, format)?;
        let quality = graphics.quality.unwrap_or_else(|| default_quality(&gpu));
        let mut view = View::new(size.width, size.height).with_quality(quality);
        view.batches = wants_batches(&renderer.options, &gpu);
        Ok(Self { view, canvas, renderer, frame: Frame::default() })
    }

    pub(crate) fn picture(&mut self, ride: &Ride) -> Result<RgbaImage> {
        self.picture_toward(ride, ride, 0.0)
    }

    /// Renders the moment a `share` of the way from `ride` to `next`.
    pub(crate) fn picture_toward(
        &mut self,
        ride: &Ride,
        next: &Ride,
        share: f64,
    ) -> Result<RgbaImage> {
        ride.frame_toward(next, share, &self.view, &mut self.frame);
        self.renderer.draw(&self.frame, self.canvas.view())?;
        Ok(self.canvas.read()?)
    }
}
