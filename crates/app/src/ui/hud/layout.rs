//! Keeps the plates over the ride from covering each other.

use egui::{Rect, vec2};

const SPACING: f32 = 8.0;

/// The room that this frame's plates have taken so far.
#[derive(Debug, Default)]
pub(crate) struct Layout(Vec<Rect>);

impl Layout {
    /// Takes room for a plate: where it is wanted, or as little above that as is free.
    pub(super) fn place(&mut self, mut rect: Rect) -> Rect {
        while let Some(other) = self.0.iter().find(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, other.top() - SPACING - rect.bottom()));
        }
        self.0.push(rect);
        rect
    }
}
