//! The cards that tell of a sighting and of a photograph's marks, and then fade.

use std::time::Duration;

use egui::{Align2, FontId, Rect, Ui, pos2, vec2};
use safari_sim::{Photograph, Sighting};

use super::layout::Layout;
use super::{GAP, fade, panel, plate};
use crate::theme::{CREAM, GOLD, RED};
use crate::ui::menu::guide_pages;

const SIGHTING_SHOWN: Duration = Duration::from_secs(3);
const MARKS_SHOWN: Duration = Duration::from_secs(5);
const FLASH: Duration = Duration::from_millis(180);

#[derive(Debug, Default)]
pub(crate) struct Cards {
    /// The latest, and whether it was new to the guide.
    sighting: Option<(Sighting, bool)>,
    sighting_left: Duration,
    /// The latest photograph's, and the best score before it.
    marks: Option<(Photograph, Option<u8>)>,
    marks_left: Duration,
}

impl Cards {
    pub(crate) fn sighted(&mut self, sighting: Sighting, is_news: bool) {
        (self.sighting, self.sighting_left) = (Some((sighting, is_news)), SIGHTING_SHOWN);
    }

    pub(crate) fn photographed(&mut self, marks: Option<Photograph>, best: Option<u8>) {
        (self.marks, self.marks_left) = (marks.map(|marks| (marks, best)), MARKS_SHOWN);
    }

    pub(crate) fn is_flashing(&self) -> bool {
        self.marks_left > MARKS_SHOWN - FLASH
    }

    pub(super) fn age(&mut self, elapsed: Duration) {
        self.sighting_left = self.sighting_left.saturating_sub(elapsed);
        self.marks_left = self.marks_left.saturating_sub(elapsed);
    }

    pub(super) fn show_flash(&self, ui: &Ui) {
        let window = ui.ctx().content_rect();
        let flash = self.marks_left.saturating_sub(MARKS_SHOWN - FLASH).div_duration_f32(FLASH);
        ui.painter().rect_filled(window, 0.0, CREAM.gamma_multiply(0.35 * flash));
    }

    pub(super) fn show(&self, ui: &Ui, layout: &mut Layout) {
        let window = ui.ctx().content_rect();
        if !self.marks_left.is_zero() {
            self.show_marks(ui, layout, window);
        }
        if let Some((sighting, is_news)) = self.sighting.filter(|_| !self.sighting_left.is_zero()) {
            let news = if is_news { "    New in your guide" } else { "" };
            let words = [(caption(sighting), CREAM), (news.into(), GOLD)];
            plate(ui, layout, &words, 18.0, 0.73 * window.height(), fade(self.sighting_left));
        }
    }

    /// It goes on the left, as the map has the right.
    fn show_marks(&self, ui: &Ui, layout: &mut Layout, window: Rect) {
        let mut painter = ui.painter().clone();
        painter.set_opacity(fade(self.marks_left));
        let size = vec2(260.0, if self.marks.is_some() { 200.0 } else { 48.0 });
        let card = layout
            .place(Align2::LEFT_BOTTOM.anchor_size(window.left_bottom() + vec2(GAP, -GAP), size));
        painter.rect_filled(card, 10.0, panel().fill);
        let write = |x: f32, y, align, text: &str, size, colour| {
            painter.text(card.min + vec2(x, y), align, text, FontId::proportional(size), colour);
        };
        let Some((marks, best)) = self.marks else {
            return write(
                16.0,
                24.0,
                Align2::LEFT_CENTER,
                "A view, with no animal in it",
                17.0,
                CREAM,
            );
        };
        let standing = match best.filter(|&best| best >= marks.score()) {
            Some(best) => format!("Your best is {best}"),
            None => "Your best yet".into(),
        };
        write(16.0, 24.0, Align2::LEFT_CENTER, &caption(marks.subject), 17.0, CREAM);
        write(16.0, 46.0, Align2::LEFT_CENTER, &standing, 14.0, GOLD);
        write(size.x - 16.0, 32.0, Align2::RIGHT_CENTER, &marks.score().to_string(), 38.0, GOLD);
        let bars = [
            ("Size", marks.size),
            ("Framing", marks.framing),
            ("Visibility", marks.clearness),
            ("Pose", marks.pose),
            ("Light", marks.light),
        ];
        for (row, (label, mark)) in (0_u8..).zip(bars) {
            let y = 80.0 + 24.0 * f32::from(row);
            write(16.0, y, Align2::LEFT_CENTER, label, 15.0, CREAM);
            let bar = |share: f32| {
                Rect::from_min_size(
                    pos2(card.left() + 110.0, card.top() + y - 4.0),
                    vec2(134.0 * share, 8.0),
                )
            };
            painter.rect_filled(bar(1.0), 4.0, CREAM.gamma_multiply(0.12));
            painter.rect_filled(bar(mark as f32), 4.0, if mark < 0.4 { RED } else { GOLD });
        }
    }
}

fn caption(Sighting { kind, behaviour, .. }: Sighting) -> String {
    format!("{}, {}", guide_pages::name(kind), behaviour.name())
}
