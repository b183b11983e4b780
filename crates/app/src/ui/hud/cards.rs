//! The pop-up cards for a sighting and for a photograph's score.

use std::time::Duration;

use egui::{Align2, Color32, FontId, Rect, TextureHandle, Ui, pos2, vec2};
use image::RgbaImage;
use safari_sim::{Photograph, Route, Sighting};

use super::{MARGIN, fade, panel, text_panel};
use crate::theme::{CREAM, GOLD, INK, RED, heading};
use crate::ui::layout::Layout;
use crate::ui::texture;

const SIGHTING_DURATION: Duration = Duration::from_secs(3);
const SCORE_DURATION: Duration = Duration::from_secs(6);
const CARD: egui::Vec2 = vec2(220.0, 304.0);
const FLASH_DURATION: Duration = Duration::from_millis(180);

#[derive(Default)]
pub(crate) struct Cards {
    /// The latest sighting, and whether it was new to the guide.
    sighting: Option<(Sighting, bool)>,
    sighting_left: Duration,
    /// The latest photograph, and the best score before it.
    photograph: Option<(Photograph, Option<u8>)>,
    score_left: Duration,
    /// Its picture, as that arrives and once it is on the GPU.
    developed: Option<RgbaImage>,
    thumbnail: Option<TextureHandle>,
}

impl Cards {
    pub(crate) fn on_sighting(&mut self, sighting: Sighting, is_new: bool) {
        (self.sighting, self.sighting_left) = (Some((sighting, is_new)), SIGHTING_DURATION);
    }

    pub(crate) fn on_photograph(&mut self, photograph: Option<Photograph>, best: Option<u8>) {
        self.thumbnail = None;
        (self.photograph, self.score_left) =
            (photograph.map(|photograph| (photograph, best)), SCORE_DURATION);
    }

    pub(crate) fn on_thumbnail(&mut self, picture: RgbaImage) {
        (self.developed, self.score_left) = (Some(picture), SCORE_DURATION - FLASH_DURATION);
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

    pub(super) fn show(&mut self, ui: &Ui, layout: &mut Layout, route: &Route) {
        if let Some(picture) = self.developed.take() {
            self.thumbnail = Some(texture(ui.ctx(), &picture));
        }
        let window = ui.ctx().content_rect();
        if !self.score_left.is_zero() {
            self.show_score(ui, layout, window, route);
        }
        if let Some((sighting, is_new)) = self.sighting.filter(|_| !self.sighting_left.is_zero()) {
            let suffix = if is_new { "    New in your guide" } else { "" };
            let spans = [(caption(sighting, route), CREAM), (suffix.into(), GOLD)];
            text_panel(ui, layout, &spans, 18.0, MARGIN, fade(self.sighting_left));
        }
    }

    /// Shows the score card on the left, as the minimap is on the right.
    fn show_score(&self, ui: &Ui, layout: &mut Layout, window: Rect, route: &Route) {
        let Some((photograph, best)) = self.photograph else {
            return text_panel(
                ui,
                layout,
                &[("No animal in this photograph".into(), CREAM)],
                18.0,
                MARGIN,
                fade(self.score_left),
            );
        };
        let mut painter = ui.painter().clone();
        painter.set_opacity(fade(self.score_left));
        let card = layout.place(
            Align2::LEFT_BOTTOM.anchor_size(window.left_bottom() + vec2(MARGIN, -MARGIN), CARD),
            window,
        );
        painter.rect_filled(card, 10.0, panel().fill);
        let picture = Rect::from_min_size(card.min + vec2(10.0, 10.0), vec2(200.0, 125.0));
        painter.rect_filled(picture, 2.0, INK);
        if let Some(thumbnail) = &self.thumbnail {
            painter.image(
                thumbnail.id(),
                picture,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        let draw_text = |x: f32, y, align, text: &str, size, colour| {
            painter.text(card.min + vec2(x, y), align, text, FontId::proportional(size), colour);
        };
        let comparison = match best.filter(|&best| best >= photograph.score()) {
            Some(best) => format!("Your best is {best}"),
            None => "Your best yet".into(),
        };
        let caption = caption(photograph.subject, route);
        // A long one shrinks, to keep clear of the score.
        draw_text(
            12.0,
            150.0,
            Align2::LEFT_CENTER,
            &caption,
            (330.0 / caption.chars().count() as f32).min(15.0),
            CREAM,
        );
        draw_text(12.0, 169.0, Align2::LEFT_CENTER, &comparison, 13.0, GOLD);
        painter.text(
            card.min + vec2(CARD.x - 12.0, 163.0),
            Align2::RIGHT_CENTER,
            photograph.score().to_string(),
            heading(32.0),
            GOLD,
        );
        let marks = marks(&photograph);
        for (row, (label, value, _)) in (0_u8..).zip(marks) {
            let y = 191.0 + 18.0 * f32::from(row);
            draw_text(12.0, y, Align2::LEFT_CENTER, label, 13.0, CREAM);
            let bar = |share: f32| {
                Rect::from_min_size(card.min + vec2(84.0, y - 3.0), vec2(124.0 * share, 7.0))
            };
            painter.rect_filled(bar(1.0), 4.0, CREAM.gamma_multiply(0.12));
            painter.rect_filled(bar(value as f32), 4.0, if value < 0.4 { RED } else { GOLD });
        }
        let weakest =
            marks.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, mark, _)| mark < 0.9);
        draw_text(
            12.0,
            287.0,
            Align2::LEFT_CENTER,
            weakest.map_or("It could hardly be better.", |(.., tip)| tip),
            13.5,
            GOLD,
        );
    }
}

/// Each mark's name, its value, and the tip for raising it.
fn marks(photograph: &Photograph) -> [(&'static str, f64, &'static str); 5] {
    [
        ("Size", photograph.size, "Get nearer, or zoom in."),
        ("Framing", photograph.framing, "Keep it whole, near the middle."),
        ("Visibility", photograph.clearness, "Move until nothing hides it."),
        ("Pose", photograph.pose, "Catch it in action, and see its face."),
        ("Light", photograph.light, "Try a low sun, at your back."),
    ]
}

pub(super) fn caption(Sighting { kind, behaviour, .. }: Sighting, route: &Route) -> String {
    route.species_of(kind).map_or("Animal".into(), |species| {
        format!("{}, {}", species.title, species.describe(behaviour))
    })
}
