//! What is written over the ride: the gauges, the next bend, a crash, the keys and a notice.

use std::time::Duration;

use egui::{Align2, Color32, FontId, Frame, Margin, Rect, Stroke, Ui, pos2, vec2};
use safari_sim::{Crash, Obstacle, Ride, Step};

use super::session::{Seat, Session};
use crate::colours::{CREAM, GOLD, INK, RED};
use crate::settings::{Action, Bindings, Settings, Units};

const KEYS_SHOWN: Duration = Duration::from_secs(8);
const NOTICE_SHOWN: Duration = Duration::from_secs(10);
const FADING: Duration = Duration::from_secs(1);
/// The picture dims over a crash's last steps, and clears as fast once the bike is back on the road.
const DIMMING_STEPS: f32 = 9.0;
/// A bend is signed from this many steps away.
const WARNING_STEPS: f64 = 75.0;
const GAUGES: egui::Vec2 = vec2(270.0, 62.0);
const GAP: f32 = 16.0;

#[derive(Debug, Default)]
pub(super) struct Hud {
    /// How much longer the keys and the notice show.
    keys_left: Duration,
    notice: (String, Duration),
    dimness: f32,
}

impl Hud {
    pub(super) fn show_the_keys(&mut self) {
        self.keys_left = KEYS_SHOWN;
    }

    /// Shows a fault that the game goes on after, and prints it. The same one is not printed twice running.
    pub(super) fn warn(&mut self, error: &anyhow::Error) {
        let message = format!("{error:#}");
        if message != self.notice.0 {
            crate::warn(&message);
        }
        self.notice = (message, NOTICE_SHOWN);
    }

    pub(super) fn age(&mut self, elapsed: Duration, ride: &Ride) {
        self.keys_left = self.keys_left.saturating_sub(elapsed);
        self.notice.1 = self.notice.1.saturating_sub(elapsed);
        let change = elapsed.as_secs_f32() * Step::PER_SECOND as f32 / DIMMING_STEPS;
        let dims = ride
            .rider()
            .crash
            .is_some_and(|crash| (Crash::STEPS - crash.steps) as f32 <= DIMMING_STEPS);
        self.dimness = (self.dimness + if dims { change } else { -change }).clamp(0.0, 1.0);
    }

    pub(super) fn show(&self, ui: &Ui, session: &Session, settings: &Settings) {
        let (ride, window) = (session.ride(), ui.ctx().content_rect());
        ui.painter().rect_filled(window, 0.0, INK.gamma_multiply(self.dimness));
        gauges(ui, ride, settings.units);
        match ride.rider().crash {
            Some(crash) => plate(
                ui,
                &[(excuse(crash.obstacle).into(), CREAM)],
                26.0,
                0.3 * window.height(),
                1.0,
            ),
            None if session.seat == Seat::Saddle => next_bend(ui, ride),
            None => {}
        }
        let mut words = vec![];
        if !session.is_playing() {
            words.push((format!("Paused on step {}\n", ride.clock()), CREAM));
        }
        for (number, (key, action)) in keys(session.seat, &settings.keys).into_iter().enumerate() {
            let gap = if number == 0 { "" } else { "     " };
            words.push((format!("{gap}{}", key.replace(' ', "\u{A0}")), GOLD));
            words.push((format!("  {action}").replace(' ', "\u{A0}"), CREAM));
        }
        let opacity = if session.is_playing() { fade(self.keys_left) } else { 1.0 };
        let is_beside_the_gauges = window.width() > 1240.0;
        let foot = window.bottom() - GAP - if is_beside_the_gauges { 0.0 } else { GAUGES.y + 8.0 };
        plate(ui, &words, 15.0, foot, opacity);
    }

    pub(super) fn show_notice(&self, ui: &Ui) {
        let foot = ui.ctx().content_rect().bottom() - GAP;
        plate(ui, &[(self.notice.0.clone(), GOLD)], 15.0, foot, fade(self.notice.1));
    }
}

fn fade(left: Duration) -> f32 {
    left.div_duration_f32(FADING).min(1.0)
}

fn keys(seat: Seat, keys: &Bindings) -> Vec<(String, &'static str)> {
    let pair = |one, other| format!("{} {}", keys.name(one), keys.name(other));
    let mut hints = match seat {
        Seat::Saddle => vec![
            (keys.name(Action::Throttle), "throttle"),
            (keys.name(Action::Brake), "brake"),
            (pair(Action::Left, Action::Right), "lean"),
            (pair(Action::LookLeft, Action::LookRight), "look"),
            (keys.name(Action::Rewind), "rewind"),
        ],
        Seat::Passenger => vec![
            (keys.name(Action::TakeOver), "take over"),
            (keys.name(Action::Pause), "pause"),
            (pair(Action::Left, Action::Right), "wind"),
            (keys.name(Action::Skip), "next segment"),
        ],
    };
    hints.push(("Esc".into(), "menu"));
    hints
}

fn excuse(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Rail => "Into the rail",
        Obstacle::Tree => "The tree stood its ground",
        Obstacle::Rock => "Between a rock and a hard place",
        Obstacle::Water => "Motorcycles don't swim",
        Obstacle::Truck => "You caught the truck",
        Obstacle::Animal => "Animals have the right of way",
        _ => "Too far from the road",
    }
}

/// Words on a plate, in the middle of the window's width, with its lower edge at `foot`.
fn plate(ui: &Ui, words: &[(String, Color32)], size: f32, foot: f32, opacity: f32) {
    let (window, mut painter) = (ui.ctx().content_rect(), ui.painter().clone());
    painter.set_opacity(opacity);
    let mut text = egui::text::LayoutJob::default();
    for (words, colour) in words {
        text.append(words, 0.0, egui::TextFormat::simple(FontId::proportional(size), *colour));
    }
    text.halign = egui::Align::Center;
    text.wrap.max_width = (window.width() - 72.0).max(120.0);
    let galley = painter.layout_job(text);
    let rect =
        Align2::CENTER_BOTTOM.anchor_size(pos2(window.center().x, foot - 10.0), galley.size());
    painter.add(panel().paint(rect));
    painter.galley(rect.center_top(), galley, CREAM);
}

pub(super) fn panel() -> Frame {
    Frame::new()
        .fill(INK.gamma_multiply(0.96))
        .corner_radius(10)
        .inner_margin(Margin::symmetric(16, 10))
}

fn gauges(ui: &Ui, ride: &Ride, units: Units) {
    let (painter, corner) = (ui.painter(), ui.ctx().content_rect().left_bottom() + vec2(GAP, -GAP));
    let rect = Align2::LEFT_BOTTOM.anchor_size(corner, GAUGES);
    painter.rect_filled(rect, 10.0, panel().fill);
    let write = |x, y, align, text: &str, size, colour| {
        painter.text(rect.min + vec2(x, y), align, text, FontId::proportional(size), colour);
    };
    let speed = speed(ride.rider().bike.speed, units);
    write(82.0, 48.0, Align2::RIGHT_BOTTOM, &format!("{speed:.0}"), 38.0, CREAM);
    write(88.0, 43.0, Align2::LEFT_BOTTOM, units.long().2, 14.0, GOLD);
    let gone = ride.distance().clamp(0.0, ride.route().length());
    write(160.0, 26.0, Align2::LEFT_BOTTOM, &distance(gone, units), 17.0, CREAM);
    write(160.0, 46.0, Align2::LEFT_BOTTOM, &time(ride.clock()), 17.0, CREAM);
    let mut track = Rect::from_min_size(rect.min + vec2(14.0, 52.0), vec2(GAUGES.x - 28.0, 3.0));
    painter.rect_filled(track, 1.5, CREAM.gamma_multiply(0.25));
    track.set_width(track.width() * (gone / ride.route().length()) as f32);
    painter.rect_filled(track, 1.5, GOLD);
}

/// Chevrons for the next bend, more for a sharper one. They are red while the rider should brake.
fn next_bend(ui: &Ui, ride: &Ride) {
    let (bike, window) = (ride.rider().bike, ui.ctx().content_rect());
    let Some(segment) = ride.route().segments().nth(bike.place.segment) else { return };
    let is_too_fast = bike.speed > ride.safe_speed() + 0.05;
    let is_near = (0.0..WARNING_STEPS * bike.speed).contains(&(segment.length - bike.place.along));
    let Some(bend) = segment.bend.filter(|_| (is_near || is_too_fast) && bike.yaw.abs() < 1.0)
    else {
        return;
    };
    let count = segment.radius.map_or(3, |radius| 1 + u8::from(radius < 100.0));
    let centre = pos2(window.center().x, 0.16 * window.height());
    let (ground, colour) = if is_too_fast { (RED, CREAM) } else { (panel().fill, GOLD) };
    ui.painter().rect_filled(Rect::from_center_size(centre, vec2(104.0, 52.0)), 10.0, ground);
    for chevron in 0..count {
        let x = 24.0 * (f32::from(chevron) - f32::from(count - 1) / 2.0);
        let corners = [(-7.0, -14.0), (7.0, 0.0), (-7.0, 14.0)];
        let points = corners.map(|(dx, dy)| centre + vec2(x + dx * bend.signum() as f32, dy));
        ui.painter().line(points.into(), Stroke::new(6.0, colour));
    }
    if is_too_fast {
        plate(ui, &[("Brake".into(), CREAM)], 20.0, centre.y + 76.0, 1.0);
    }
}

/// From metres a step.
pub(super) fn speed(speed: f64, units: Units) -> f64 {
    speed * f64::from(Step::PER_SECOND) * 3600.0 / units.long().0
}

pub(super) fn distance(metres: f64, units: Units) -> String {
    format!("{:.2} {}", metres / units.long().0, units.long().1)
}

pub(super) fn time(clock: Step) -> String {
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
