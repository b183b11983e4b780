//! The safari's corner of the HUD: the hour, the state of the bike, and a lesson or the assignments.

use egui::text::LayoutJob;
use egui::{FontId, Rect, TextFormat, Ui, vec2};

use super::layout::Layout;
use super::{HudView, MARGIN, gauges, panel};
use crate::game::lessons::LESSONS;
use crate::game::safari::Safari;
use crate::storage::settings::HudAmount;
use crate::theme::{CREAM, GOLD, heading};

const WIDTH: f32 = 290.0;

pub(super) fn show(ui: &Ui, layout: &mut Layout, view: &HudView, safari: Safari) {
    let (ride, lesson) = (view.session.ride(), LESSONS.get(view.lessons));
    if lesson.is_none() && (view.settings.hud < HudAmount::Full || view.session.is_camera_up()) {
        return;
    }
    let mut job = LayoutJob::default();
    job.wrap.max_width = WIDTH;
    let mut add =
        |text: &str, font, colour| job.append(text, 0.0, TextFormat::simple(font, colour));
    let hour = ride
        .route()
        .time_at(ride.clock().0.into())
        .map(|time| time.to_string())
        .unwrap_or_default();
    add(&hour, heading(22.0), CREAM);
    let units = view.settings.units;
    let state = match safari.cruise {
        _ if safari.is_engine_off => "    Engine off".into(),
        Some(speed) => format!(
            "    Cruising at {:.0} {}",
            gauges::speed(speed, units),
            units.distance_unit().2
        ),
        None => String::new(),
    };
    add(&state, FontId::proportional(15.0), GOLD);
    if let Some(lesson) = lesson {
        let keys = lesson.actions.iter().map(|&action| view.key(action)).chain([String::new()]);
        add("\n", FontId::proportional(19.0), CREAM);
        for (words, key) in lesson.text.split("{}").zip(keys) {
            add(words, FontId::proportional(19.0), CREAM);
            add(&key, FontId::proportional(19.0), GOLD);
        }
    } else {
        for assignment in view.assignments {
            add(&format!("\n{}", assignment.text), FontId::proportional(16.0), CREAM);
        }
    }
    let (galley, margin, window) =
        (ui.painter().layout_job(job), panel().inner_margin, ui.ctx().content_rect());
    let rect = layout.place(
        Rect::from_min_size(window.min + vec2(MARGIN, MARGIN), galley.size() + margin.sum()),
        window,
    ) - margin;
    ui.painter().add(panel().paint(rect));
    ui.painter().galley(rect.min, galley, CREAM);
}
