//! Pictures of a ride, with no window.

use anyhow::Result;
use image::RgbaImage;
use safari_render::{Canvas, Gpu, Renderer};
use safari_sim::{Frame, Ride, Route, View};

use crate::graphics::{Graphics, atlas, only_landscape, suited_quality};
use crate::size::Size;

/// Takes pictures of one size.
pub(crate) struct Studio {
    view: View,
    canvas: Canvas,
    renderer: Renderer,
    frame: Frame,
}

impl Studio {
    pub(crate) fn new(
        route: &Route,
        size: Size,
        graphics: &Graphics,
        adapter: Option<&str>,
    ) -> Result<Self> {
        let (art, gpu) = (graphics.art()?, Gpu::headless(adapter)?);
        let canvas = Canvas::new(&gpu, size.width, size.height)?;
        let atlas = atlas(art, only_landscape(route), size.height);
        let renderer = graphics.renderer(&atlas, &gpu, Canvas::FORMAT)?;
        let quality = graphics.quality.unwrap_or_else(|| suited_quality(&gpu));
        let view = View::new(size.width, size.height).with_quality(quality);
        Ok(Self { view, canvas, renderer, frame: Frame::default() })
    }

    pub(crate) fn picture(&mut self, ride: &Ride) -> Result<RgbaImage> {
        self.picture_toward(ride, ride, 0.0)
    }

    /// Of the moment a `share` of the way to `next`.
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
