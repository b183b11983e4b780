//! A CPU painter for lines, dots and text, in the window's font.

use egui::epaint::text::Fonts;
use egui::{Color32, FontId};
use image::RgbaImage;
use resvg::tiny_skia::{self, FillRule, Paint, PathBuilder, Pixmap, PixmapRef, Stroke, Transform};
use safari_sim::glam::Vec2;

pub(crate) struct Painter {
    pixmap: Pixmap,
    fonts: Fonts,
}

impl Painter {
    /// `background` must be opaque and not empty.
    pub(crate) fn new(background: &RgbaImage) -> Self {
        let mut pixmap =
            Pixmap::new(background.width(), background.height()).expect("no side is 0");
        pixmap.data_mut().copy_from_slice(background);
        Self { pixmap, fonts: Fonts::new(Default::default(), crate::theme::fonts()) }
    }

    pub(crate) fn line(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        width: f32,
        colour: Color32,
    ) {
        let mut path = PathBuilder::new();
        for point in points {
            if path.is_empty() {
                path.move_to(point.x, point.y);
            } else {
                path.line_to(point.x, point.y);
            }
        }
        let stroke = Stroke { width, line_join: tiny_skia::LineJoin::Round, ..Stroke::default() };
        if let Some(path) = path.finish() {
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    pub(crate) fn dot(&mut self, centre: Vec2, radius: f32, colour: Color32) {
        if let Some(path) = PathBuilder::from_circle(centre.x, centre.y, radius) {
            self.pixmap.fill_path(
                &path,
                &paint(colour),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    /// Draws one line of text, and returns its width.
    pub(crate) fn draw_text(
        &mut self,
        text: &str,
        top_left: Vec2,
        size: f32,
        colour: Color32,
    ) -> f32 {
        let mut fonts = self.fonts.with_pixels_per_point(1.0);
        let galley = fonts.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
        let glyphs = fonts.image();
        for glyph in galley.rows.iter().take(1).flat_map(|row| &row.glyphs) {
            let (uv, corner) = (glyph.uv_rect, glyph.pos + glyph.uv_rect.offset);
            let ([left, top], [right, bottom]) = (uv.min.map(usize::from), uv.max.map(usize::from));
            let coverage = glyphs.region_by_pixels([left, top], [right - left, bottom - top]);
            let pixels_rgba: Vec<_> = coverage
                .pixels()
                .iter()
                .flat_map(|pixel| colour.gamma_multiply_u8(pixel.a()).to_array())
                .collect();
            let at = (top_left + Vec2::new(corner.x, corner.y)).round().as_ivec2();
            // A space has no pixels.
            if let Some(pixels_rgba) =
                PixmapRef::from_bytes(&pixels_rgba, (right - left) as u32, (bottom - top) as u32)
            {
                self.pixmap.draw_pixmap(
                    at.x,
                    at.y,
                    pixels_rgba,
                    &Default::default(),
                    Transform::identity(),
                    None,
                );
            }
        }
        galley.size().x
    }

    pub(crate) fn finish(self) -> RgbaImage {
        RgbaImage::from_vec(self.pixmap.width(), self.pixmap.height(), self.pixmap.take())
            .expect("it is whole rows")
    }
}

fn paint(colour: Color32) -> Paint<'static> {
    let ([red, green, blue, alpha], mut paint) = (colour.to_srgba_unmultiplied(), Paint::default());
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
