//! The map and the times beside the rows of the roads page.

use egui::{Align2, Color32, Stroke, vec2};
use safari_sim::glam::DVec2;

use super::painter::{HEADER_HEIGHT, MARGIN, PagePainter};
use crate::game::trial;
use crate::theme::map::centre_line;
use crate::theme::{CREAM, GOLD, INK, RED};
use crate::ui::{GameView, hud};

pub(super) const WIDTH: f32 = 290.0;
const MAP_SIDE: f32 = WIDTH - MARGIN;

/// `left` is where its part of the page begins.
pub(super) fn show(page: &PagePainter, left: f32, GameView { session, progress, .. }: &GameView) {
    let (route, bounds) =
        (session.ride().route(), page.rect(left, HEADER_HEIGHT + 4.0, vec2(MAP_SIDE, MAP_SIDE)));
    let [red, green, blue] = route.landscape().ground().grass;
    page.painter.rect_filled(
        bounds,
        10.0 * page.scale,
        Color32::from_rgb(red, green, blue).lerp_to_gamma(INK, 0.35),
    );
    let road: Vec<_> = centre_line(route, 0.0, route.length(), route.length() / 500.0).collect();
    let [low, high] =
        [DVec2::min, DVec2::max].map(|extreme| road.iter().copied().fold(DVec2::ZERO, extreme));
    let place = |point: &DVec2| {
        let within = (0.84 * (point - low.midpoint(high)) / (high - low).max_element()).as_vec2();
        bounds.center() + vec2(within.x, -within.y) * bounds.width()
    };
    page.painter.line(road.iter().map(place).collect(), Stroke::new(2.5 * page.scale, CREAM));
    // The start is a ring, and the finish a dot.
    page.painter.circle(
        place(&road[0]),
        5.0 * page.scale,
        INK,
        Stroke::new(2.0 * page.scale, CREAM),
    );
    page.painter.circle_filled(place(&road[road.len() - 1]), 6.0 * page.scale, RED);

    let best = progress.best_time().map_or("None yet".into(), |time| {
        let medal = progress.par.and_then(|par| trial::medal(time, par));
        hud::time(time) + &medal.map(|name| format!(", {name}")).unwrap_or_default()
    });
    let medals = progress
        .par
        .into_iter()
        .flat_map(trial::medal_times)
        .map(|(name, time)| (format!("For {name}"), hud::time(time)));
    for (line, (label, value)) in
        (0_u8..).zip([("Your best".into(), best)].into_iter().chain(medals))
    {
        let y = HEADER_HEIGHT + MAP_SIDE + 28.0 + 26.0 * f32::from(line);
        page.draw_text((left, y), Align2::LEFT_CENTER, &label, 18.0, CREAM);
        page.draw_text((left + MAP_SIDE, y), Align2::RIGHT_CENTER, &value, 18.0, GOLD);
    }
}
