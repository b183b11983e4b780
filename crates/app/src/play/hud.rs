//! What is written over the ride: the keys, at first and while paused.

use std::time::Duration;

use egui::{Align2, Frame, Id, Margin, RichText, Ui};
use safari_sim::Step;

use crate::colours::{CREAM, GOLD, INK};

const SHOWN: Duration = Duration::from_secs(7);
const FADING: Duration = Duration::from_secs(1);

const KEYS: [(&str, &str); 8] = [
    ("Space", "pause"),
    ("Left, Right", "wind"),
    ("J", "next segment"),
    ("R", "start over"),
    ("M", "map"),
    ("F3", "frame times"),
    ("F11", "full screen"),
    ("Ctrl+Q", "quit"),
];

/// How much the keys show, from 0 to 1, this long after the start.
pub(super) fn welcome(age: Duration) -> f32 {
    SHOWN.saturating_sub(age).div_duration_f32(FADING).min(1.0)
}

pub(super) fn panel() -> Frame {
    Frame::new()
        .fill(INK.gamma_multiply(0.86))
        .corner_radius(10)
        .inner_margin(Margin::symmetric(16, 10))
}

pub(super) fn keys(ui: &Ui, opacity: f32, paused_on: Option<Step>) {
    let area = egui::Area::new(Id::unique("keys")).anchor(Align2::CENTER_BOTTOM, [0.0, -20.0]);
    area.fade_in(false).show(ui.ctx(), |ui| {
        ui.set_opacity(opacity);
        let mut text = egui::text::LayoutJob::default();
        let mut write = |words: String, colour| {
            let words = RichText::new(words).size(15.0).color(colour);
            words.append_to(&mut text, ui.style(), Default::default(), egui::Align::Center);
        };
        if let Some(step) = paused_on {
            write(format!("Paused on step {step}\n"), CREAM);
        }
        for (number, (key, action)) in KEYS.iter().enumerate() {
            let gap = if number == 0 { "" } else { "      " };
            write(format!("{gap}{}", key.replace(' ', "\u{A0}")), GOLD);
            write(format!("  {action}").replace(' ', "\u{A0}"), CREAM);
        }
        text.halign = egui::Align::Center;
        text.wrap.max_width = (ui.ctx().content_rect().width() - 72.0).max(120.0);
        let galley = ui.painter().layout_job(text);
        panel().show(ui, |ui| {
            let (rect, _) = ui.allocate_exact_size(galley.size(), egui::Sense::hover());
            ui.painter().galley(rect.center_top(), galley, CREAM);
        });
    });
}
