//! The HUD: gauges, the viewfinder, cards, the crash message, key hints and notices.

mod cards;
mod gauges;
mod layout;
mod viewfinder;

use std::time::Duration;

use anyhow::Result;
use egui::{Align2, Color32, FontId, Frame, Margin, Ui, pos2};
use safari_sim::{Crash, Obstacle, Recording, Ride, Step};

use crate::game::{Seat, Session};
use crate::platform::console;
use crate::storage::settings::{Action, Bindings, Settings};
use crate::theme::{CREAM, GOLD, INK};
use cards::Cards;
use layout::Layout;

pub(crate) use gauges::{distance, time};

const KEY_HINTS_DURATION: Duration = Duration::from_secs(8);
const NOTICE_DURATION: Duration = Duration::from_secs(10);
const FADE_DURATION: Duration = Duration::from_secs(1);
/// The picture dims over a crash's last steps, and clears as fast once the bike is back on the road.
const DIMMING_STEPS: f32 = 9.0;
const MARGIN: f32 = 16.0;

#[derive(Debug, Default)]
pub(crate) struct Hud {
    /// The time left to show the key hints and the notice.
    key_hints_left: Duration,
    notice: (String, Duration),
    dimness: f32,
    pub(crate) cards: Cards,
}

impl Hud {
    pub(crate) fn show_key_hints(&mut self) {
        self.key_hints_left = KEY_HINTS_DURATION;
    }

    /// Shows a non-fatal error, if any, and prints it unless it repeats the last notice.
    pub(crate) fn report(&mut self, outcome: Result<()>) {
        let Err(error) = outcome else { return };
        let message = format!("{error:#}");
        if message != self.notice.0 {
            console::warn(&message);
        }
        self.notice = (message, NOTICE_DURATION);
    }

    /// Shows an informational notice, if any.
    pub(crate) fn notify(&mut self, notice: Option<String>) {
        if let Some(notice) = notice {
            self.notice = (notice, NOTICE_DURATION);
        }
    }

    pub(crate) fn update(&mut self, elapsed: Duration, ride: &Ride) {
        self.key_hints_left = self.key_hints_left.saturating_sub(elapsed);
        self.notice.1 = self.notice.1.saturating_sub(elapsed);
        self.cards.update(elapsed);
        let change = elapsed.as_secs_f32() * Step::PER_SECOND as f32 / DIMMING_STEPS;
        let dims = ride
            .rider()
            .crash
            .is_some_and(|crash| (Crash::STEPS - crash.steps) as f32 <= DIMMING_STEPS);
        self.dimness = (self.dimness + if dims { change } else { -change }).clamp(0.0, 1.0);
    }

    pub(crate) fn show(
        &self,
        ui: &Ui,
        session: &Session,
        settings: &Settings,
        ghost: Option<&Recording>,
    ) {
        let (ride, window) = (session.ride(), ui.ctx().content_rect());
        ui.painter().rect_filled(window, 0.0, INK.gamma_multiply(self.dimness));
        viewfinder::show(ui, ride);
        self.cards.show_flash(ui);
        let layout = &mut Layout::default();
        gauges::show(
            ui,
            layout,
            ride,
            settings.units,
            ghost.filter(|_| session.seat() == Seat::Saddle),
        );
        match ride.rider().crash {
            Some(crash) => text_panel(
                ui,
                layout,
                &[(crash_message(crash.obstacle).into(), CREAM)],
                26.0,
                0.3 * window.height(),
                1.0,
            ),
            None if session.seat() == Seat::Saddle => gauges::next_bend(ui, layout, ride),
            None => {}
        }
        let mut spans = vec![];
        if !session.is_playing() {
            spans.push((format!("Paused at {}\n", time(ride.clock())), CREAM));
        }
        for (number, (key, action)) in key_hints(session, &settings.keys).into_iter().enumerate() {
            let gap = if number == 0 { "" } else { "     " };
            spans.push((format!("{gap}{}", key.replace(' ', "\u{A0}")), GOLD));
            spans.push((format!("  {action}").replace(' ', "\u{A0}"), CREAM));
        }
        let opacity = if session.is_playing() { fade(self.key_hints_left) } else { 1.0 };
        // The key hints keep their space after fading, so that nothing above them jumps.
        text_panel(ui, layout, &spans, 15.0, window.bottom() - MARGIN, opacity);
        viewfinder::show_zoom(ui, layout, ride);
        self.cards.show(ui, layout, ride.route());
        self.show_notice(ui, layout);
    }

    pub(crate) fn show_notice(&self, ui: &Ui, layout: &mut Layout) {
        if !self.notice.1.is_zero() {
            let bottom = ui.ctx().content_rect().bottom() - MARGIN;
            text_panel(
                ui,
                layout,
                &[(self.notice.0.clone(), GOLD)],
                15.0,
                bottom,
                fade(self.notice.1),
            );
        }
    }
}

fn fade(left: Duration) -> f32 {
    left.div_duration_f32(FADE_DURATION).min(1.0)
}

fn key_hints(session: &Session, keys: &Bindings) -> Vec<(String, &'static str)> {
    let pair = |one, other| format!("{} {}", keys.name(one), keys.name(other));
    let mut hints = match session.seat() {
        _ if session.is_camera_up() => vec![
            (keys.name(Action::Shutter), "photograph"),
            (
                format!(
                    "{} {}",
                    pair(Action::LookLeft, Action::LookRight),
                    pair(Action::LookUp, Action::LookDown)
                ),
                "aim",
            ),
            (pair(Action::ZoomOut, Action::ZoomIn), "zoom"),
        ],
        Seat::Saddle => vec![
            (keys.name(Action::Throttle), "throttle"),
            (keys.name(Action::Brake), "brake"),
            (pair(Action::Left, Action::Right), "lean"),
            (pair(Action::LookLeft, Action::LookRight), "look"),
        ],
        Seat::Passenger => vec![
            (keys.name(Action::TakeOver), "take the controls"),
            (keys.name(Action::Pause), "pause"),
            (pair(Action::Left, Action::Right), "rewind, fast-forward"),
            (keys.name(Action::Skip), "next bend"),
        ],
    };
    hints.extend([(keys.name(Action::Camera), "camera"), ("Esc".into(), "menu")]);
    hints
}

fn crash_message(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Rail => "You hit a barrier",
        Obstacle::Tree => "You hit a tree",
        Obstacle::Rock => "You hit a rock",
        Obstacle::Water => "You rode into the water",
        Obstacle::Truck => "You hit the truck",
        Obstacle::Animal => "An animal is in the way",
        _ => "Too far from the road",
    }
}

/// Draws text on a panel that is centred horizontally, with its lower edge at `bottom`.
fn text_panel(
    ui: &Ui,
    layout: &mut Layout,
    spans: &[(String, Color32)],
    size: f32,
    bottom: f32,
    opacity: f32,
) {
    let (window, mut painter) = (ui.ctx().content_rect(), ui.painter().clone());
    painter.set_opacity(opacity);
    let mut text = egui::text::LayoutJob::default();
    for (spans, colour) in spans {
        text.append(spans, 0.0, egui::TextFormat::simple(FontId::proportional(size), *colour));
    }
    text.halign = egui::Align::Center;
    text.wrap.max_width = (window.width() - 72.0).max(120.0);
    let galley = painter.layout_job(text);
    let margin = panel().inner_margin;
    let wanted = Align2::CENTER_BOTTOM
        .anchor_size(pos2(window.center().x, bottom), galley.size() + margin.sum());
    let rect = layout.place(wanted) - margin;
    painter.add(panel().paint(rect));
    painter.galley(rect.center_top(), galley, CREAM);
}

pub(crate) fn panel() -> Frame {
    Frame::new()
        .fill(INK.gamma_multiply(0.96))
        .corner_radius(10)
        .inner_margin(Margin::symmetric(16, 10))
}

#[cfg(test)]
mod tests {
    use egui::{Rect, Shape, vec2};
    use safari_sim::Route;

    use super::*;
    use crate::game::input::TickInput;
    use crate::playback::Playback;

    #[test]
    fn no_text_overlaps_or_leaves_the_window() {
        let playback = Playback::Tour(Route::classic());
        let mut session =
            Session::new(playback.clone(), playback.history_to(Step(1000)).unwrap(), Seat::Saddle);
        session.tick(&TickInput {
            pressed: [Action::Camera, Action::Pause].into(),
            ..TickInput::default()
        });
        (0..20).for_each(|_| session.tick(&TickInput::default()));
        let (mut hud, photograph) = (Hud::default(), session.ride().photograph().unwrap());
        hud.cards.on_photograph(Some(photograph), None);
        hud.cards.on_sighting(photograph.subject, true);
        hud.notify(Some("The earlier ride is kept as mine-1.ride".into()));
        for size in
            [vec2(760.0, 600.0), vec2(960.0, 600.0), vec2(1280.0, 720.0), vec2(1422.0, 800.0)]
        {
            let window = Rect::from_min_size(egui::Pos2::ZERO, size);
            let input = egui::RawInput { screen_rect: Some(window), ..Default::default() };
            let mut output = egui::Context::default().run_ui(input, |ui| {
                hud.show(ui, &session, &Settings::default(), session.recording().as_ref());
            });
            output.textures_delta.clear();
            let (mut spans, mut texts) = (vec![], String::new());
            for shape in output.shapes.iter().map(|clipped| &clipped.shape) {
                let rect = shape.visual_bounding_rect();
                let is_panel =
                    matches!(shape, Shape::Rect(text_panel) if text_panel.fill == panel().fill);
                if is_panel || matches!(shape, Shape::Text(_)) {
                    assert!(window.contains_rect(rect), "{size}: {rect}");
                    assert!(
                        !spans.iter().any(|under: &Rect| under.intersects(rect)),
                        "{size}: {rect}"
                    );
                }
                if let Shape::Text(text) = shape {
                    spans.push(rect);
                    texts += text.galley.text();
                }
            }
            assert!(
                ["2.5×", "Framing", "Paused", "mine-1"].iter().all(|word| texts.contains(word))
            );
        }
    }
}
