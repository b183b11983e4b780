//! The minimap: the land round the rider, with fog over what they have not yet seen.

use egui::{
    Align2, Color32, ColorImage, FontId, Pos2, Rect, Shape, Stroke, TextureHandle, TextureOptions,
    Ui, Vec2, vec2,
};
use safari_sim::glam::{DVec2, IVec2};
use safari_sim::grid::{DenseGrid, Grid};
use safari_sim::{Land, Ride, Step};

use super::layout::Layout;
use crate::theme::map::{centre_line, relief_colour};
use crate::theme::{BLUE, CREAM, GOLD, INK, RED};

/// The side of the visible area, in tiles. A border of one more tile is cached, for smooth
/// scrolling.
const VISIBLE_TILES: i32 = 84;
const CACHED_TILES: i32 = VISIBLE_TILES + 2;
const FOG: Color32 = Color32::from_rgb(0x3A, 0x2F, 0x3F);
/// The most that the map takes of the window's width, and of its height.
const MOST_OF_THE_WINDOW: Vec2 = vec2(0.37, 0.46);
const BORDER: f32 = 6.0;
/// The legend's height, as a share of the map's.
const LEGEND_SHARE: f32 = 0.065;
/// The metres of road that are drawn behind the rider, and ahead.
const ROAD_RANGE: f64 = 2500.0;

pub(crate) struct Minimap {
    /// Cached terrain, as the land is slow to sample. `None` is a tile not yet seen.
    terrain: DenseGrid<Option<Color32>>,
    corner: IVec2,
    cached_texture: Option<(Step, TextureHandle)>,
}

impl Minimap {
    pub(crate) fn new() -> Self {
        Self { terrain: DenseGrid::filled(0, 0, None), corner: IVec2::ZERO, cached_texture: None }
    }

    /// Shows `ride`, centred on a point of the world. It makes way for a raised camera, whose subject it could hide.
    pub(super) fn show(&mut self, ui: &Ui, layout: &mut Layout, ride: &Ride, centre: DVec2) {
        if ride.rider().eyes.raised() > 0.0 {
            return;
        }
        if self.cached_texture.as_ref().is_none_or(|&(step, _)| step != ride.clock()) {
            let texture =
                ui.ctx().load_texture("map", self.render_terrain(ride), TextureOptions::LINEAR);
            self.cached_texture = Some((ride.clock(), texture));
        }
        let window = ui.ctx().content_rect();
        let side = (MOST_OF_THE_WINDOW * window.size()).min_elem();
        let size = vec2(side, (1.0 + LEGEND_SHARE) * side) + Vec2::splat(2.0 * BORDER);
        let panel = layout.place(
            Align2::RIGHT_TOP.anchor_size(window.right_top() + vec2(-12.0, 12.0), size),
            window,
        );
        ui.painter().rect_filled(panel, 10.0, INK);
        let (frame, legend) =
            panel.shrink(BORDER).split_top_bottom_at_y(panel.top() + BORDER + side);
        show_legend(ui, legend.translate(vec2(0.0, BORDER / 2.0)));
        let painter = ui.painter().with_clip_rect(frame);
        let scale = f64::from(side) / (f64::from(VISIBLE_TILES) * Land::TILE);
        let at = |point: DVec2| {
            let offset = ((point - centre) * scale).as_vec2();
            frame.center() + vec2(offset.x, -offset.y)
        };

        let [south_west, north_east] =
            [0, CACHED_TILES].map(|n| at(Land::centre_of(self.corner + n) - Land::TILE / 2.0));
        let flipped_uv = Rect::from_min_max(Pos2::new(0.0, 1.0), Pos2::new(1.0, 0.0));
        if let Some((_, texture)) = &self.cached_texture {
            painter.image(
                texture.id(),
                Rect::from_two_pos(south_west, north_east),
                flipped_uv,
                Color32::WHITE,
            );
        }
        let road: Vec<_> = centre_line(
            ride.route(),
            ride.distance() - ROAD_RANGE,
            ride.distance() + ROAD_RANGE,
            8.0,
        )
        .map(at)
        .collect();
        painter.line(road.clone(), Stroke::new(5.0, INK));
        painter.line(road, Stroke::new(2.5, CREAM));
        // A truck that is off the map is held at its edge.
        if let Some(truck) = ride.route().centre_at(ride.truck().distance) {
            painter.circle(frame.shrink(7.0).clamp(at(truck)), 5.5, BLUE, Stroke::new(1.5, CREAM));
        }
        let (ahead, right) = (ride.heading().ahead() / scale, ride.heading().right() / scale);
        let arrow = [(10.0, 0.0), (-6.0, 6.0), (-6.0, -6.0)]
            .map(|(on, aside)| at(centre + ahead * on + right * aside));
        painter.add(Shape::convex_polygon(arrow.into(), RED, Stroke::new(1.5, CREAM)));
        painter.text(
            frame.center_top() + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            "N",
            FontId::proportional(14.0),
            CREAM,
        );
    }

    /// Updates the terrain cache, and renders it at one pixel per tile, with the southern row
    /// first.
    fn render_terrain(&mut self, ride: &Ride) -> ColorImage {
        let (corner, land) =
            (Land::tile_at(ride.position()) - CACHED_TILES / 2, ride.route().land());
        let paint = |tile: IVec2| {
            self.terrain.get_at(tile - self.corner).flatten().unwrap_or_else(|| {
                let point = Land::centre_of(tile);
                relief_colour(ride.route(), point, Land::TILE, |offset| {
                    land.height_at(point + offset * Land::TILE)
                })
            })
        };
        let terrain = DenseGrid::from_fn(CACHED_TILES as u32, CACHED_TILES as u32, |place| {
            ride.has_seen(corner + place).then(|| paint(corner + place))
        });
        let mut image = ColorImage::new(
            [CACHED_TILES as usize; 2],
            terrain.walk(Default::default()).tiles().map(|colour| colour.unwrap_or(FOG)).collect(),
        );
        for tile in ride.in_sight() {
            let place = tile - corner;
            image[(place.x as usize, place.y as usize)] =
                paint(tile).lerp_to_gamma(in_view_colour(), 0.5);
        }
        (self.terrain, self.corner) = (terrain, corner);
        image
    }
}

fn in_view_colour() -> Color32 {
    GOLD.lerp_to_gamma(CREAM, 0.5)
}

fn show_legend(ui: &Ui, row: Rect) {
    let entries = [("Truck", BLUE), ("In view", in_view_colour()), ("Not seen", FOG)];
    for (place, (name, colour)) in (0_u8..).zip(entries) {
        let (at, radius) =
            (row.lerp_inside(vec2(0.04 + 0.32 * f32::from(place), 0.5)), 0.25 * row.height());
        ui.painter().circle(at, radius, colour, Stroke::new(1.0, CREAM));
        let font = FontId::proportional(0.72 * row.height());
        ui.painter().text(at + vec2(2.0 * radius, 0.0), Align2::LEFT_CENTER, name, font, CREAM);
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::{Controls, Route};

    use super::*;

    #[test]
    fn the_map_is_hidden_while_the_camera_is_raised() {
        let (mut ride, mut map) = (Ride::new(Route::classic()), Minimap::new());
        let is_shown = [0.0, 2.0, 0.0].map(|zoom| {
            let mut controls = Controls::default();
            controls.zoom = zoom;
            (0..30).for_each(|_| _ = ride.step(controls));
            let mut output = egui::Context::default().run_ui(Default::default(), |ui| {
                map.show(ui, &mut Layout::default(), &ride, ride.position());
            });
            output.textures_delta.clear();
            output.shapes.iter().any(|clipped| matches!(clipped.shape, Shape::Text(_)))
        });
        assert_eq!(is_shown, [true, false, true]);
    }
}
