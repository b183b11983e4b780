//! Keeps the HUD's panels from overlapping.

use egui::{Rect, vec2};

const SPACING: f32 = 8.0;

/// The rectangles of the panels placed so far in this frame.
#[derive(Debug, Default)]
pub(crate) struct Layout(Vec<Rect>);

impl Layout {
    /// Reserves `rect`, moving it away from the nearer edge of the window until it overlaps no other panel.
    pub(super) fn place(&mut self, mut rect: Rect, window: Rect) -> Rect {
        let goes_down = rect.top() < window.center().y - rect.height() / 2.0;
        while let Some(other) = self.0.iter().find(|other| other.intersects(rect)) {
            let shift = if goes_down {
                other.bottom() + SPACING - rect.top()
            } else {
                other.top() - SPACING - rect.bottom()
            };
            rect = rect.translate(vec2(0.0, shift));
        }
        self.0.push(rect);
        rect
    }
}
