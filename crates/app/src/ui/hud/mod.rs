//! The HUD: gauges, the viewfinder, cards, the crash message, key hints and notices.

mod cards;
mod gauges;
mod safari;
mod viewfinder;

use std::time::Duration;

use anyhow::Result;
use egui::{Align2, Color32, FontId, Frame, Margin, Ui, pos2};
use safari_sim::{Crash, Obstacle, Recording, Ride, Step};

use crate::game::assignments::Assignment;
use crate::game::lessons::LESSONS;
use crate::game::{Seat, Session, trial};
use crate::platform::console;
use crate::storage::settings::{Action, HudAmount, Settings};
use crate::theme::{CREAM, GOLD, INK, heading};
use crate::ui::layout::Layout;
use cards::Cards;

pub(crate) use gauges::{distance, time};

const KEY_HINTS_DURATION: Duration = Duration::from_secs(8);
const NOTICE_DURATION: Duration = Duration::from_secs(10);
const FADE_DURATION: Duration = Duration::from_secs(1);
/// The picture dims over a crash's last steps, and clears as fast once the bike is back on the road.
const DIMMING_STEPS: f32 = 9.0;
const MARGIN: f32 = 16.0;

const SPLIT_DURATION: Duration = Duration::from_secs(3);

/// What of the game the HUD shows.
pub(crate) struct HudView<'a> {
    pub(crate) session: &'a Session,
    pub(crate) settings: &'a Settings,
    pub(crate) assignments: &'a [&'static Assignment],
    pub(crate) is_on_a_pad: bool,
    /// How many are done.
    pub(crate) lessons: usize,
    pub(crate) par: Option<Step>,
}

impl HudView<'_> {
    /// What to press for an action, on the device that was used last.
    fn key(&self, action: Action) -> String {
        let on_a_pad = match action {
            Action::Throttle => Some("RT"),
            Action::Brake => Some("LT"),
            Action::Left | Action::Right | Action::ZoomIn | Action::ZoomOut => Some("Left stick"),
            Action::LookLeft | Action::LookRight | Action::LookUp | Action::LookDown => {
                Some("Right stick")
            }
            _ => self.settings.gamepad.name(action, self.session.safari.is_some()),
        };
        on_a_pad
            .filter(|_| self.is_on_a_pad)
            .map_or_else(|| self.settings.keys.name(action), Into::into)
    }
}

#[derive(Default)]
pub(crate) struct Hud {
    /// How many splits have been passed, and the gap at the last with the time left to show it.
    splits: u32,
    split: (f64, Duration),
    /// The time left to show the key hints and the notice.
    key_hints_left: Duration,
    notice: (String, Duration),
    is_notice_an_error: bool,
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
        (self.notice, self.is_notice_an_error) = ((message, NOTICE_DURATION), true);
    }

    /// Takes down the notice, unless it is an error.
    pub(crate) fn clear_news(&mut self) {
        if !self.is_notice_an_error {
            self.notice.1 = Duration::ZERO;
        }
    }

    /// Shows an informational notice, if any.
    pub(crate) fn notify(&mut self, notice: Option<String>) {
        if let Some(notice) = notice {
            (self.notice, self.is_notice_an_error) = ((notice, NOTICE_DURATION), false);
        }
    }

    pub(crate) fn update(&mut self, elapsed: Duration, ride: &Ride, ghost: Option<&Recording>) {
        self.split.1 = self.split.1.saturating_sub(elapsed);
        let splits = trial::splits_passed(ride);
        if std::mem::replace(&mut self.splits, splits) < splits
            && let Some(gap) = ghost.and_then(|ghost| trial::seconds_behind(ride, ghost))
        {
            self.split = (gap, SPLIT_DURATION);
        }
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

    /// Draws what covers the picture, and the panel in the upper left corner.
    pub(super) fn show_gauges(&self, ui: &Ui, layout: &mut Layout, view: &HudView) {
        let HudView { session, settings, .. } = *view;
        let (ride, window) = (session.ride(), ui.ctx().content_rect());
        ui.painter().rect_filled(window, 0.0, INK.gamma_multiply(self.dimness));
        viewfinder::show(ui, ride);
        self.cards.show_flash(ui);
        if let seconds @ 1.. = session.seconds_to_go() {
            let centre = window.lerp_inside(egui::vec2(0.5, 0.3));
            ui.painter().circle_filled(centre, 56.0, panel().fill);
            ui.painter().text(
                centre + egui::vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                seconds.to_string(),
                heading(84.0),
                GOLD,
            );
        }
        match session.safari {
            Some(safari) => safari::show(ui, layout, view, safari),
            None if settings.hud == HudAmount::Full => {
                let medals = view
                    .par
                    .filter(|_| session.seat() == Seat::Saddle)
                    .into_iter()
                    .flat_map(trial::medal_times);
                gauges::show(
                    ui,
                    layout,
                    ride,
                    settings.units,
                    medals.into_iter().find(|&(_, by)| ride.clock() <= by),
                );
            }
            None => {}
        }
    }

    /// Draws what comes and goes, clear of the panels that stay.
    pub(super) fn show_messages(&mut self, ui: &Ui, layout: &mut Layout, view: &HudView) {
        let ride = view.session.ride();
        if view.settings.hud > HudAmount::Off {
            self.show_riding(ui, layout, view);
            self.show_hints(ui, layout, view);
            self.cards.show(ui, layout, ride.route());
        }
        viewfinder::show_zoom(ui, layout, ride);
        self.show_notice(ui, layout);
    }

    /// The next bend, a crash and a split.
    fn show_riding(&self, ui: &Ui, layout: &mut Layout, HudView { session, .. }: &HudView) {
        let ride = session.ride();
        if session.seat() == Seat::Saddle
            && ride.rider().crash.is_none()
            && session.safari.is_none()
        {
            gauges::next_bend(ui, layout, ride);
        }
        let is_astray =
            session.safari.is_none() && session.seat() == Seat::Saddle && ride.is_on_grass();
        let limping = ride.is_limping().then_some("That knock has cost you power for a while");
        let limping = is_astray.then_some("Off the road: grass is slow").or(limping);
        if let Some(message) =
            ride.rider().crash.map(|crash| crash_message(crash.obstacle)).or(limping)
        {
            text_panel(ui, layout, &[(message.into(), CREAM)], 20.0, MARGIN, 1.0);
        }
        let (gap, left) = self.split;
        if !left.is_zero() {
            let (word, colour) = if gap > 0.0 { ("behind", CREAM) } else { ("ahead of", GOLD) };
            text_panel(
                ui,
                layout,
                &[(format!("{:.1} s {word} the ghost", gap.abs()), colour)],
                22.0,
                MARGIN,
                fade(left),
            );
        }
    }

    fn show_hints(&self, ui: &Ui, layout: &mut Layout, view: &HudView) {
        let session = view.session;
        let mut spans = vec![];
        if !session.is_playing() {
            spans.push((format!("Paused at {}", time(session.ride().clock())), CREAM));
        }
        let is_taught = session.safari.is_some() && view.lessons < LESSONS.len();
        for (key, action) in key_hints(view)
            .into_iter()
            .filter(|_| view.settings.hud == HudAmount::Full && !is_taught)
        {
            let gap = if spans.is_empty() { "" } else { "     " };
            spans.push((format!("{gap}{}", key.replace(' ', "\u{A0}")), GOLD));
            spans.push((format!("  {action}").replace(' ', "\u{A0}"), CREAM));
        }
        let opacity = if session.is_playing() { fade(self.key_hints_left) } else { 1.0 };
        if !spans.is_empty() {
            // They keep their space after fading, so that nothing above them jumps.
            text_panel(
                ui,
                layout,
                &spans,
                14.0,
                ui.ctx().content_rect().bottom() - MARGIN / 4.0,
                opacity,
            );
        }
    }

    pub(super) fn show_notice(&self, ui: &Ui, layout: &mut Layout) {
        if !self.notice.1.is_zero() {
            text_panel(
                ui,
                layout,
                &[(self.notice.0.clone(), GOLD)],
                17.0,
                MARGIN,
                fade(self.notice.1),
            );
        }
    }
}

fn fade(left: Duration) -> f32 {
    left.div_duration_f32(FADE_DURATION).min(1.0)
}

fn key_hints(view: &HudView) -> Vec<(String, &'static str)> {
    let pair = |one, other| {
        let mut names = vec![view.key(one), view.key(other)];
        names.dedup();
        names.join(" ")
    };
    let session = view.session;
    let mut hints = match session.seat() {
        _ if session.is_camera_up() => vec![
            (view.key(Action::Shutter), "photograph"),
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
        Seat::Saddle if session.safari.is_some() => vec![
            (view.key(Action::Cruise), "cruise"),
            (view.key(Action::Engine), "engine"),
            (pair(Action::LookLeft, Action::LookRight), "look"),
            (view.key(Action::Rewind), "rewind"),
            (view.key(Action::TakeOver), "autopilot"),
            (view.key(Action::Guide), "field guide"),
        ],
        Seat::Saddle => vec![
            (view.key(Action::Throttle), "throttle"),
            (view.key(Action::Brake), "brake"),
            (pair(Action::Left, Action::Right), "lean"),
            (pair(Action::LookLeft, Action::LookRight), "look"),
        ],
        Seat::Passenger => vec![
            (view.key(Action::TakeOver), "take the controls"),
            (view.key(Action::Pause), "pause"),
            (pair(Action::Left, Action::Right), "rewind, fast-forward"),
            (view.key(Action::Skip), "next bend"),
        ],
    };
    hints.extend([
        (view.key(Action::Camera), "camera"),
        (if view.is_on_a_pad { "Start" } else { "Esc" }.into(), "menu"),
    ]);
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

/// Draws text on a panel that is centred horizontally, with its top at `edge` in the window's upper half, and
/// otherwise its bottom.
fn text_panel(
    ui: &Ui,
    layout: &mut Layout,
    spans: &[(String, Color32)],
    size: f32,
    edge: f32,
    opacity: f32,
) {
    let (window, mut painter) = (ui.ctx().content_rect(), ui.painter().clone());
    painter.set_opacity(opacity);
    let mut text = egui::text::LayoutJob::default();
    for (spans, colour) in spans {
        text.append(spans, 0.0, egui::TextFormat::simple(FontId::proportional(size), *colour));
    }
    text.halign = egui::Align::Center;
    let (margin, is_at_the_top) = (panel().inner_margin, edge < window.center().y);
    let room = if is_at_the_top { layout.room_at_the_top(window) } else { window.width() };
    text.wrap.max_width = (room.min(window.width() - 2.0 * MARGIN) - margin.sum().x).max(120.0);
    let galley = painter.layout_job(text);
    let wanted = if is_at_the_top { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM }
        .anchor_size(pos2(window.center().x, edge), galley.size() + margin.sum());
    let rect = layout.place(wanted, window) - margin;
    painter.add(panel().paint(rect));
    painter.galley(rect.center_top(), galley, CREAM);
}

pub(crate) fn panel() -> Frame {
    Frame::new()
        .fill(INK.gamma_multiply(0.86))
        .corner_radius(10)
        .inner_margin(Margin::symmetric(14, 7))
}

#[cfg(test)]
mod tests {
    use egui::{Rect, Shape, vec2};
    use safari_sim::Route;

    use super::*;
    use crate::game::input::TickInput;
    use crate::playback::Playback;
    use crate::ui::Minimap;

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
        for size in [
            vec2(440.0, 900.0),
            vec2(640.0, 720.0),
            vec2(760.0, 600.0),
            vec2(960.0, 600.0),
            vec2(1280.0, 720.0),
            vec2(1422.0, 800.0),
        ] {
            let window = Rect::from_min_size(egui::Pos2::ZERO, size);
            let input = egui::RawInput { screen_rect: Some(window), ..Default::default() };
            let context = egui::Context::default();
            context.set_fonts(crate::theme::fonts());
            let mut output = context.run_ui(input, |ui| {
                let settings = &Settings::default();
                let view = HudView {
                    session: &session,
                    settings,
                    assignments: &[],
                    is_on_a_pad: false,
                    lessons: 0,
                    par: Some(Step(6000)),
                };
                let (layout, ride) =
                    (&mut Layout::default(), safari_sim::Ride::new(Route::classic()));
                hud.show_gauges(ui, layout, &view);
                Minimap::new().show(ui, layout, &ride, ride.position());
                hud.show_messages(ui, layout, &view);
            });
            output.textures_delta.clear();
            let (mut spans, mut texts) = (vec![], String::new());
            for shape in output.shapes.iter().map(|clipped| &clipped.shape) {
                let rect = shape.visual_bounding_rect();
                let fills = [panel().fill, INK];
                let is_panel = matches!(shape, Shape::Rect(it) if fills.contains(&it.fill));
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
                ["2.5×", "Framing", "Paused", "mine-1", "Truck"]
                    .iter()
                    .all(|word| texts.contains(word))
            );
        }
    }
}
