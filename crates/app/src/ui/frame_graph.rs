//! F3: the live frame-time graph and the sprite counts.

use std::collections::VecDeque;

use egui::{Align2, Id, RichText, Sense, Stroke, Ui, pos2, vec2};
use safari_sim::Quality;

use super::hud::panel;
use super::layout::Layout;
use crate::benchmark::results::{FrameTimes, Stats};
use crate::platform::{host, window::Screen};
use crate::theme::{CREAM, GOLD};

const FRAMES: usize = 240;
const GRAPH_SIZE: egui::Vec2 = vec2(300.0, 70.0);
/// The frame time at which the graph has a guide line.
const TARGET_MS: f64 = 1000.0 / 60.0;

#[derive(Debug, Default)]
pub(crate) struct FrameGraph {
    frames: VecDeque<FrameTimes>,
    pub(crate) gpu_ms: Option<f64>,
    /// How many sprites the GPU last kept, if it sorts them.
    pub(crate) gpu_sprites: Option<usize>,
}

impl FrameGraph {
    pub(crate) fn add(&mut self, frame: FrameTimes) {
        if self.frames.len() == FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
    }

    /// It is drawn over everything else, so it takes its place first.
    pub(super) fn show(&self, ui: &Ui, layout: &mut Layout, screen: &Screen, quality: Quality) {
        let (info, mode) = (screen.gpu.adapter.get_info(), screen.present_mode());
        let source =
            format!("{}, {}, {mode:?}, {quality} quality", host::adapter_name(&info), info.backend);
        let times = [self.frames.iter().map(|frame| frame.frame_ms).collect::<Vec<_>>()];
        let Some((stats, last)) = Stats::of(&times).zip(self.frames.back()) else { return };
        let gpu = self.gpu_ms.map_or("missing".into(), |ms| format!("{ms:.1} ms"));
        let text = format!(
            "{:.0} fps, p50 {:.1} ms, worst {:.1} ms\nCPU {:.1} ms, GPU {gpu}\n{} sprites, {} drawn",
            stats.fps,
            stats.p50,
            stats.worst,
            last.cpu_ms,
            last.sprites_submitted,
            last.sprites_drawn.or(self.gpu_sprites).map_or("?".into(), |count| count.to_string())
        );
        let area = egui::Area::new(Id::unique("meter")).anchor(Align2::LEFT_TOP, [12.0, 12.0]);
        let shown = area.fade_in(false).show(ui.ctx(), |ui| {
            panel().show(ui, |ui| {
                ui.set_width(GRAPH_SIZE.x);
                ui.label(RichText::new(text).monospace().color(CREAM));
                graph(ui, &times[0], stats.worst.max(1.5 * TARGET_MS));
                ui.label(RichText::new(source).size(11.0).color(CREAM));
            });
        });
        layout.place(shown.response.rect, ui.ctx().content_rect());
    }
}

fn graph(ui: &mut Ui, times: &[f64], top: f64) {
    let (rect, _) = ui.allocate_exact_size(GRAPH_SIZE, Sense::hover());
    let y = |ms: f64| rect.bottom() - (ms / top) as f32 * rect.height();
    let faint = CREAM.gamma_multiply(0.7);
    ui.painter().hline(rect.x_range(), y(0.0), Stroke::new(1.0, faint));
    ui.painter().hline(rect.x_range(), y(TARGET_MS), Stroke::new(1.0, faint));
    let font = egui::FontId::proportional(10.0);
    ui.painter().text(
        pos2(rect.right(), y(TARGET_MS)),
        Align2::RIGHT_BOTTOM,
        "60 fps",
        font,
        faint,
    );
    let point = |(n, &ms): (usize, &f64)| {
        pos2(rect.left() + n as f32 / FRAMES as f32 * rect.width(), y(ms))
    };
    ui.painter().line(times.iter().enumerate().map(point).collect(), Stroke::new(1.5, GOLD));
}
