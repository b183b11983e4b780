//! The pop-up cards for a sighting and for a photograph's score.

use std::time::Duration;

use egui::{Align2, FontId, Rect, Ui, pos2, vec2};
use safari_sim::{Photograph, Route, Sighting};

use super::layout::Layout;
use super::{MARGIN, fade, panel, text_panel};
use crate::theme::{CREAM, GOLD, RED};

const SIGHTING_DURATION: Duration = Duration::from_secs(3);
const SCORE_DURATION: Duration = Duration::from_secs(5);
const FLASH_DURATION: Duration = Duration::from_millis(180);

#[derive(Debug, Default)]
pub(crate) struct Cards {
    /// The latest sighting, and whether it was new to the guide.
    sighting: Option<(Sighting, bool)>,
    sighting_left: Duration,
    /// The latest photograph, and the best score before it.
    photograph: Option<(Photograph, Option<u8>)>,
    score_left: Duration,
}

impl Cards {
    pub(crate) fn on_sighting(&mut self, sighting: Sighting, is_new: bool) {
        (self.sighting, self.sighting_left) = (Some((sighting, is_new)), SIGHTING_DURATION);
    }

    pub(crate) fn on_photograph(&mut self, photograph: Option<Photograph>, best: Option<u8>) {
        (self.photograph, self.score_left) =
            (photograph.map(|photograph| (photograph, best)), SCORE_DURATION);
    }

    pub(crate) fn is_flashing(&self) -> bool {
        self.score_left > SCORE_DURATION - FLASH_DURATION
    }

    pub(super) fn update(&mut self, elapsed: Duration) {
        self.sighting_left = self.sighting_left.saturating_sub(elapsed);
        self.score_left = self.score_left.saturating_sub(elapsed);
    }

    pub(super) fn show_flash(&self, ui: &Ui) {
        let window = ui.ctx().content_rect();
        let flash = self
            .score_left
            .saturating_sub(SCORE_DURATION - FLASH_DURATION)
            .div_duration_f32(FLASH_DURATION);
        ui.painter().rect_filled(window, 0.0, CREAM.gamma_multiply(0.35 * flash));
    }

    pub(super) fn show(&self, ui: &Ui, layout: &mut Layout, route: &Route) {
        let window = ui.ctx().content_rect();
        if !self.score_left.is_zero() {
            self.show_score(ui, layout, window, route);
        }
        if let Some((sighting, is_new)) = self.sighting.filter(|_| !self.sighting_left.is_zero()) {
            let suffix = if is_new { "    New in your guide" } else { "" };
            let spans = [(caption(sighting, route), CREAM), (suffix.into(), GOLD)];
            text_panel(ui, layout, &spans, 18.0, 0.73 * window.height(), fade(self.sighting_left));
        }
    }

    /// Shows the score card on the left, as the minimap is on the right.
    fn show_score(&self, ui: &Ui, layout: &mut Layout, window: Rect, route: &Route) {
        let mut painter = ui.painter().clone();
        painter.set_opacity(fade(self.score_left));
        let size = vec2(260.0, if self.photograph.is_some() { 200.0 } else { 48.0 });
        let card = layout.place(
            Align2::LEFT_BOTTOM.anchor_size(window.left_bottom() + vec2(MARGIN, -MARGIN), size),
        );
        painter.rect_filled(card, 10.0, panel().fill);
        let draw_text = |x: f32, y, align, text: &str, size, colour| {
            painter.text(card.min + vec2(x, y), align, text, FontId::proportional(size), colour);
        };
        let Some((photograph, best)) = self.photograph else {
            return draw_text(
                16.0,
                24.0,
                Align2::LEFT_CENTER,
                "No animal in this photo",
                17.0,
                CREAM,
            );
        };
        let comparison = match best.filter(|&best| best >= photograph.score()) {
            Some(best) => format!("Your best is {best}"),
            None => "Your best yet".into(),
        };
        let caption = caption(photograph.subject, route);
        // A long one shrinks, to keep clear of the score.
        draw_text(
            16.0,
            24.0,
            Align2::LEFT_CENTER,
            &caption,
            (380.0 / caption.chars().count() as f32).min(17.0),
            CREAM,
        );
        draw_text(16.0, 46.0, Align2::LEFT_CENTER, &comparison, 14.0, GOLD);
        draw_text(
            size.x - 16.0,
            32.0,
            Align2::RIGHT_CENTER,
            &photograph.score().to_string(),
            38.0,
            GOLD,
        );
        let bars = [
            ("Size", photograph.size),
            ("Framing", photograph.framing),
            ("Visibility", photograph.clearness),
            ("Pose", photograph.pose),
            ("Light", photograph.light),
        ];
        for (row, (label, value)) in (0_u8..).zip(bars) {
            let y = 80.0 + 24.0 * f32::from(row);
            draw_text(16.0, y, Align2::LEFT_CENTER, label, 15.0, CREAM);
            let bar = |share: f32| {
                Rect::from_min_size(
                    pos2(card.left() + 110.0, card.top() + y - 4.0),
                    vec2(134.0 * share, 8.0),
                )
            };
            painter.rect_filled(bar(1.0), 4.0, CREAM.gamma_multiply(0.12));
            painter.rect_filled(bar(value as f32), 4.0, if value < 0.4 { RED } else { GOLD });
        }
    }
}

fn caption(Sighting { kind, behaviour, .. }: Sighting, route: &Route) -> String {
    route.species_of(kind).map_or("Animal".into(), |species| {
        format!("{}, {}", species.title, species.describe(behaviour))
    })
}
