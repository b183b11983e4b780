//! Keeps the HUD's panels from overlapping.

use egui::{Rect, vec2};

const SPACING: f32 = 8.0;

/// The rectangles of the panels placed so far in this frame.
#[derive(Debug, Default)]
pub(crate) struct Layout(Vec<Rect>);

impl Layout {
    /// Reserves `rect`, moving it up until it overlaps no other panel.
    pub(super) fn place(&mut self, mut rect: Rect) -> Rect {
        while let Some(other) = self.0.iter().find(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, other.top() - SPACING - rect.bottom()));
        }
        self.0.push(rect);
        rect
    }
}
