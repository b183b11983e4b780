//! Painting in page units, which scale down to fit a small window.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, Vec2, vec2,
};

pub(super) const MARGIN: f32 = 32.0;
/// The height of a page's heading.
pub(super) const HEADER_HEIGHT: f32 = 138.0;

/// Paints in the page's own units, from its top left.
pub(super) struct PagePainter<'a> {
    pub(super) painter: &'a Painter,
    pub(super) corner: Pos2,
    pub(super) scale: f32,
}

impl PagePainter<'_> {
    pub(super) fn at(&self, x: f32, y: f32) -> Pos2 {
        self.corner + vec2(x, y) * self.scale
    }

    pub(super) fn rect(&self, x: f32, y: f32, size: Vec2) -> Rect {
        Rect::from_min_size(self.at(x, y), size * self.scale)
    }

    pub(super) fn draw_text(
        &self,
        (x, y): (f32, f32),
        align: Align2,
        text: &str,
        size: f32,
        colour: Color32,
    ) {
        self.painter.text(
            self.at(x, y),
            align,
            text,
            FontId::proportional(size * self.scale),
            colour,
        );
    }

    pub(super) fn arrow(&self, (x, y): (f32, f32), direction: f32, colour: Color32) {
        let points = [(5.0, 0.0), (-4.0, 6.0), (-4.0, -6.0)]
            .map(|(dx, dy)| self.at(x + direction * dx, y + direction * dy));
        self.painter.add(Shape::convex_polygon(points.into(), colour, Stroke::NONE));
    }

    pub(super) fn paragraph(
        &self,
        (x, y): (f32, f32),
        width: f32,
        text: &str,
        size: f32,
        colour: Color32,
    ) {
        let galley = self.painter.layout(
            text.into(),
            FontId::proportional(size * self.scale),
            colour,
            width * self.scale,
        );
        self.painter.galley(self.at(x, y), galley, colour);
    }

    /// Draws a picture as large as fits in `bounds`.
    pub(super) fn picture(&self, bounds: Rect, picture: &TextureHandle, tint: Color32) {
        let size =
            picture.resolution_vec2() * (bounds.size() / picture.resolution_vec2()).min_elem();
        let uv = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0));
        self.painter.image(picture.id(), Rect::from_center_size(bounds.center(), size), uv, tint);
    }
}
