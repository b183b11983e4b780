//! Keeps the panels of the HUD, the minimap and the frame graph from overlapping.

use egui::{Rect, vec2};

const SPACING: f32 = 8.0;
/// Text is not wrapped narrower than this to fit beside a panel.
const NARROWEST_TEXT: f32 = 300.0;

/// The rectangles of the panels placed so far in this frame.
#[derive(Debug, Default)]
pub(super) struct Layout(Vec<Rect>);

impl Layout {
    /// Reserves `rect`, moving it away from the window's upper or lower edge until it overlaps no other panel.
    /// If that takes it out of the window, it first moves to the right of one of them.
    pub(super) fn place(&mut self, wanted: Rect, window: Rect) -> Rect {
        let beside =
            |other: &Rect| wanted.translate(vec2(other.right() + SPACING - wanted.left(), 0.0));
        let starts = std::iter::once(wanted).chain(self.0.iter().map(beside));
        let fitting =
            starts.map(|start| self.slide(start, window)).find(|&rect| window.contains_rect(rect));
        let rect = fitting.unwrap_or(wanted);
        self.0.push(rect);
        rect
    }

    fn slide(&self, mut rect: Rect, window: Rect) -> Rect {
        let goes_down = rect.top() < window.center().y - rect.height() / 2.0;
        while let Some(other) = self.0.iter().find(|other| other.intersects(rect)) {
            let shift = if goes_down {
                other.bottom() + SPACING - rect.top()
            } else {
                other.top() - SPACING - rect.bottom()
            };
            rect = rect.translate(vec2(0.0, shift));
        }
        rect
    }

    /// How wide a panel in the middle of the window's upper edge can be, and stay beside those in the corners.
    /// If that is too narrow it is the whole width, and the panel goes under them.
    pub(super) fn room_at_the_top(&self, window: Rect) -> f32 {
        let middle = window.center();
        let beside = self
            .0
            .iter()
            .filter(|rect| rect.top() < middle.y / 2.0 && !rect.x_range().contains(middle.x));
        let gap = |rect: &Rect| (rect.left() - middle.x).max(middle.x - rect.right());
        let room = beside.map(|rect| 2.0 * (gap(rect) - SPACING)).fold(window.width(), f32::min);
        if room < NARROWEST_TEXT { window.width() } else { room }
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_panel_goes_above_another_or_else_beside_it() {
        let corner_beside_one_of = |height: f32| {
            let (mut layout, window) =
                (Layout::default(), Rect::from_min_size(pos2(0.0, 0.0), vec2(500.0, 400.0)));
            layout
                .place(Rect::from_min_size(pos2(0.0, 400.0 - height), vec2(200.0, height)), window);
            layout.place(Rect::from_min_size(pos2(150.0, 350.0), vec2(200.0, 40.0)), window).min
        };
        assert_eq!(
            [100.0, 390.0].map(corner_beside_one_of),
            [pos2(150.0, 252.0), pos2(208.0, 350.0)]
        );
    }
}
