//! Everything that is drawn over the ride: the HUD, the menus, the minimap and the frame-time graph.

mod frame_graph;
mod hud;
mod layout;
pub(crate) mod menu;
mod minimap;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use image::RgbaImage;
use safari_render::Art;
use safari_sim::Quality;
use safari_sim::glam::DVec2;
use winit::event::WindowEvent;

use crate::benchmark::Status;
use crate::game::assignments::Assignment;
use crate::game::{Progress, Session};
use crate::platform::window::{Overlay, Screen};
use crate::storage::settings::Settings;
use hud::{Hud, HudView};
use layout::Layout;
use menu::{Menu, Nav, Thumbnails};

pub(crate) use frame_graph::FrameGraph;
pub(crate) use minimap::Minimap;

/// A pointer that has not moved for this many seconds is hidden.
const POINTER_HIDE_SECONDS: f32 = 2.0;

/// The state of the game that the interface shows.
pub(crate) struct GameView<'a> {
    pub(crate) session: &'a Session,
    pub(crate) progress: &'a Progress,
    pub(crate) settings: &'a Settings,
    pub(crate) art: &'a Art,
    pub(crate) quality: Quality,
    /// Where the rider is in this frame, between two steps.
    pub(crate) position: DVec2,
    pub(crate) assignments: &'a [&'static Assignment],
    pub(crate) benchmark: &'a Status,
    pub(crate) is_on_a_pad: bool,
}

impl GameView<'_> {
    fn for_the_hud(&self) -> HudView<'_> {
        let Self { session, settings, progress, assignments, is_on_a_pad, .. } = *self;
        HudView {
            session,
            settings,
            assignments,
            is_on_a_pad,
            lessons: progress.logbook.lessons,
            par: progress.par,
        }
    }
}

pub(crate) struct GameUi {
    pub(crate) menu: Menu,
    pub(crate) hud: Hud,
    /// Each of these is `Some` while it is shown.
    pub(crate) frame_graph: Option<FrameGraph>,
    pub(crate) minimap: Option<Minimap>,
    thumbnails: Thumbnails,
    overlay: Overlay,
}

impl GameUi {
    pub(crate) fn new(screen: &Screen) -> Self {
        let (menu, hud, thumbnails) = Default::default();
        Self {
            menu,
            hud,
            frame_graph: None,
            minimap: None,
            thumbnails,
            overlay: Overlay::new(screen, crate::theme::fonts()),
        }
    }

    pub(crate) fn on_window_event(&mut self, screen: &Screen, event: &WindowEvent) {
        self.overlay.event(screen, event);
    }

    /// Draws the UI. Returns whether it needs another frame, and any menu navigation by the mouse.
    pub(crate) fn draw(
        &mut self,
        screen: &Screen,
        target: &wgpu::TextureView,
        game: &GameView,
    ) -> (bool, Vec<Nav>) {
        let mut navs = vec![];
        let needs_repaint =
            self.overlay.draw(screen, target, game.settings.text_size.share() as f32, |ui| {
                let layout = &mut Layout::default();
                self.frame_graph
                    .iter()
                    .for_each(|graph| graph.show(ui, layout, screen, game.quality));
                if self.menu.is_open() {
                    navs.extend(self.menu.show(ui, game, &mut self.thumbnails));
                    self.hud.show_notice(ui, layout);
                } else {
                    self.hud.show_gauges(ui, layout, &game.for_the_hud());
                    if let Some(map) = &mut self.minimap {
                        map.show(ui, layout, game.session.ride(), game.position);
                    }
                    self.hud.show_messages(ui, layout, &game.for_the_hud());
                    if ui.input(|input| input.pointer.time_since_last_movement())
                        > POINTER_HIDE_SECONDS
                    {
                        ui.ctx().set_cursor_icon(egui::CursorIcon::None);
                    }
                }
            });
        (needs_repaint, navs)
    }
}

fn texture(context: &Context, picture: &RgbaImage) -> TextureHandle {
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    context.load_texture(
        "picture",
        ColorImage::from_rgba_unmultiplied(size, picture),
        TextureOptions::LINEAR,
    )
}
