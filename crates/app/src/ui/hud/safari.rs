//! The safari's corner of the HUD: the hour, the state of the bike, and a lesson or the assignments.

use egui::text::LayoutJob;
use egui::{FontId, Rect, TextFormat, Ui, vec2};

use safari_sim::Eyes;

use super::{HudView, MARGIN, gauges, panel};
use crate::game::lessons::LESSONS;
use crate::game::safari::Safari;
use crate::storage::settings::{Action, HudAmount, Units};
use crate::theme::{CREAM, GOLD, heading};
use crate::ui::layout::Layout;

/// In metres.
const WORTH_TURNING: f64 = 60.0;
const METRES_PER_YARD: f64 = 0.9144;
const WIDTH: f32 = 340.0;

pub(super) fn show(ui: &Ui, layout: &mut Layout, view: &HudView, safari: Safari) {
    let (ride, lesson) = (view.session.ride(), LESSONS.get(view.lessons));
    if lesson.is_none() && view.settings.hud < HudAmount::Full {
        return;
    }
    let mut job = LayoutJob::default();
    let (margin, window) = (panel().inner_margin, ui.ctx().content_rect());
    job.wrap.max_width = WIDTH.min(window.width() - 2.0 * MARGIN - margin.sum().x);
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
        let mut is_behind = false;
        for assignment in view.assignments {
            add(&format!("\n{}", assignment.text), FontId::proportional(16.0), CREAM);
            if let Some(animal) = assignment.nearest(ride) {
                let way = animal.place.truncate() - ride.position();
                let turn = ride.heading().turn_toward(way);
                is_behind |= turn.abs() > Eyes::FURTHEST_TURN && way.length() < WORTH_TURNING;
                add(
                    &format!("   {}", whereabouts(way.length(), turn, units)),
                    FontId::proportional(14.0),
                    GOLD,
                );
            }
        }
        if is_behind {
            let advice =
                format!("\nGone past? Stop and hold {} to turn round.", view.key(Action::Left));
            add(&advice, FontId::proportional(14.0), GOLD);
        }
    }
    let galley = ui.painter().layout_job(job);
    let rect = layout.place(
        Rect::from_min_size(window.min + vec2(MARGIN, MARGIN), galley.size() + margin.sum()),
        window,
    ) - margin;
    ui.painter().add(panel().paint(rect));
    ui.painter().galley(rect.min, galley, CREAM);
}

/// How far off an animal is, to the nearest 5, and at what turn from the way that the bike points.
fn whereabouts(metres: f64, turn: f64, units: Units) -> String {
    let (count, unit) =
        if units == Units::Imperial { (metres / METRES_PER_YARD, "yd") } else { (metres, "m") };
    let side = match turn.abs() {
        0.0..0.05 => "ahead",
        2.0.. => "behind",
        _ if turn < 0.0 => "to\u{A0}the\u{A0}left",
        _ => "to\u{A0}the\u{A0}right",
    };
    format!("{:.0}\u{A0}{unit}\u{A0}{side}", 5.0 * (count / 5.0).ceil())
}
