//! The clock and the distance gone, and the next bend. The speed is on the motorcycle's own dial.

use egui::{Align2, FontId, Rect, Stroke, Ui, pos2, vec2};
use safari_sim::{Ride, Step};

use super::{MARGIN, panel, text_panel};
use crate::storage::settings::Units;
use crate::theme::{CREAM, GOLD, RED, heading};
use crate::ui::layout::Layout;

/// A bend's warning appears this many steps before it.
const WARNING_STEPS: f64 = 75.0;
const PANEL_SIZE: egui::Vec2 = vec2(196.0, 62.0);

/// `target` is the time for a medal that is still within reach.
pub(super) fn show(
    ui: &Ui,
    layout: &mut Layout,
    ride: &Ride,
    units: Units,
    target: Option<(&str, Step)>,
) {
    let (painter, window) = (ui.painter(), ui.ctx().content_rect());
    let rect =
        layout.place(Rect::from_min_size(window.min + vec2(MARGIN, MARGIN), PANEL_SIZE), window);
    painter.rect_filled(rect, 10.0, panel().fill);
    let travelled = ride.distance().clamp(0.0, ride.route().length());
    painter.text(
        rect.min + vec2(14.0, 29.0),
        Align2::LEFT_CENTER,
        time(ride.clock()),
        heading(27.0),
        CREAM,
    );
    let notes = [
        Some(distance(travelled, units)),
        target.map(|(medal, by)| {
            format!("{medal} {}", time(by).rsplit_once('.').unwrap_or_default().0)
        }),
    ];
    for (note, y) in
        notes.into_iter().flatten().zip(if target.is_some() { [17.0, 35.0] } else { [27.0; 2] })
    {
        painter.text(
            rect.right_top() + vec2(-14.0, y),
            Align2::RIGHT_CENTER,
            note,
            FontId::proportional(14.0),
            GOLD,
        );
    }
    let mut track =
        Rect::from_min_size(rect.min + vec2(14.0, 50.0), vec2(PANEL_SIZE.x - 28.0, 3.0));
    painter.rect_filled(track, 1.5, CREAM.gamma_multiply(0.25));
    track.set_width(track.width() * (travelled / ride.route().length()) as f32);
    painter.rect_filled(track, 1.5, GOLD);
}

/// Chevrons for the next bend, more for a sharper one. They are red while the rider should brake.
pub(super) fn next_bend(ui: &Ui, layout: &mut Layout, ride: &Ride) {
    let (bike, window) = (ride.rider().bike, ui.ctx().content_rect());
    let Some(segment) = ride.route().segments().nth(bike.place.segment) else { return };
    let is_too_fast = bike.speed > ride.safe_speed() + 0.05;
    let is_near = (0.0..WARNING_STEPS * bike.speed).contains(&(segment.length - bike.place.along));
    let Some(bend) = segment
        .bend_degrees
        .filter(|bend| (is_near && bend.abs() >= 10.0 || is_too_fast) && bike.yaw.abs() < 1.0)
    else {
        return;
    };
    let count = segment.radius.map_or(3, |radius| 1 + u8::from(radius < 100.0));
    let centre = pos2(window.center().x, 0.16 * window.height());
    let (background, colour) = if is_too_fast { (RED, CREAM) } else { (panel().fill, GOLD) };
    let rect = layout.place(Rect::from_center_size(centre, vec2(104.0, 52.0)), window);
    let centre = rect.center();
    ui.painter().rect_filled(rect, 10.0, background);
    for chevron in 0..count {
        let x = 24.0 * (f32::from(chevron) - f32::from(count - 1) / 2.0);
        let corners = [(-7.0, -14.0), (7.0, 0.0), (-7.0, 14.0)];
        let points = corners.map(|(dx, dy)| centre + vec2(x + dx * bend.signum() as f32, dy));
        ui.painter().line(points.into(), Stroke::new(6.0, colour));
    }
    if is_too_fast {
        text_panel(ui, layout, &[("Brake".into(), CREAM)], 20.0, rect.bottom() + 8.0, 1.0);
    }
}

/// Converts metres per step to km/h or mph.
pub(super) fn speed(speed: f64, units: Units) -> f64 {
    speed * f64::from(Step::PER_SECOND) * 3600.0 / units.distance_unit().0
}

pub(crate) fn distance(metres: f64, units: Units) -> String {
    format!("{:.2} {}", metres / units.distance_unit().0, units.distance_unit().1)
}

pub(crate) fn time(clock: Step) -> String {
    let tenths = u64::from(clock.0) * 10 / u64::from(Step::PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gauges_read_in_either_units() {
        assert_eq!(
            [Units::Metric, Units::Imperial].map(|units| speed(2.5, units).round()),
            [270.0, 168.0]
        );
        assert_eq!(
            [Units::Metric, Units::Imperial].map(|units| distance(7700.0, units)),
            ["7.70 km", "4.78 mi"]
        );
        assert_eq!([0, 1799, 6746].map(|step| time(Step(step))), ["0:00.0", "0:59.9", "3:44.8"]);
    }
}
