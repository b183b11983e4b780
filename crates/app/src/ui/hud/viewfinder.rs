//! The sighting progress ring, and the photo camera's viewfinder.

use std::f32::consts::TAU;

use egui::{Rect, Stroke, Ui, Vec2, vec2};
use safari_sim::{Photograph, Ride};

use super::cards::caption;
use super::text_panel;
use crate::theme::{CREAM, GOLD, INK};
use crate::ui::layout::Layout;

const ASPECT: f32 = Photograph::ASPECT as f32;
/// In heights of the window.
const RING_RADIUS: f32 = 0.075;

pub(super) fn show(ui: &Ui, ride: &Ride) {
    let (window, eyes) = (ui.ctx().content_rect(), ride.rider().eyes);
    let mut painter = ui.painter().clone();
    // The ring is hidden for a brief glance, and once the sighting is complete.
    let progress = ride.sighting_progress() as f32;
    if (0.25..1.0).contains(&progress) {
        let point = |n: u8| {
            window.center()
                + Vec2::angled(TAU * (progress * f32::from(n) / 48.0 - 0.25))
                    * RING_RADIUS
                    * window.height()
        };
        painter
            .line((0..=48).map(point).collect(), Stroke::new(3.0, GOLD.gamma_multiply(progress)));
    }
    if eyes.raised() == 0.0 {
        return;
    }
    painter.set_opacity(eyes.raised() as f32);
    let height = window.height().min(window.width() / ASPECT);
    let frame = Rect::from_center_size(window.center(), vec2(ASPECT * height, height));
    painter.rect_stroke(
        frame,
        0.0,
        Stroke::new(window.size().max_elem(), INK.gamma_multiply(0.9)),
        egui::StrokeKind::Outside,
    );
    for third in [1.0 / 3.0, 2.0 / 3.0] {
        let (at, faint) =
            (frame.lerp_inside(Vec2::splat(third)), Stroke::new(1.0, CREAM.gamma_multiply(0.3)));
        painter.hline(frame.x_range(), at.y, faint);
        painter.vline(at.x, frame.y_range(), faint);
    }
    for direction in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let corner = frame.center() + direction * (frame.size() / 2.0 - Vec2::splat(0.16 * height));
        let arm = 0.06 * height * direction;
        painter.line(
            vec![corner - vec2(arm.x, 0.0), corner, corner - vec2(0.0, arm.y)],
            Stroke::new(3.0, CREAM),
        );
    }
}

/// The zoom, and what a photograph would now be of and score.
pub(super) fn show_zoom(ui: &Ui, layout: &mut Layout, ride: &Ride) {
    let (window, eyes) = (ui.ctx().content_rect(), ride.rider().eyes);
    if eyes.raised() > 0.0 {
        let subject = ride
            .photograph()
            .map(|it| format!("    {}: {}", caption(it.subject, ride.route()), it.score()));
        let spans = [(format!("{:.1}×", eyes.zoom), CREAM), (subject.unwrap_or_default(), GOLD)];
        text_panel(ui, layout, &spans, 20.0, 0.93 * window.height(), eyes.raised() as f32);
    }
}
