//! The road as four-sided pieces.

use glam::DVec2;

use crate::frame::RoadPiece;
use crate::road::{Leg, Spot, Stretch};
use crate::util::constants::HALF_WIDTH;
use crate::util::math::{DEGREE, lerp};

/// No piece of a curve turns further than this.
const MOST_TURN: f64 = 0.75 * DEGREE;

pub(super) fn pieces(
    leg: &Leg,
    stretch: &Stretch,
    origin: DVec2,
) -> impl Iterator<Item = RoadPiece> {
    let curve = leg.curve().filter(|curve| stretch.to > curve.start);
    let count = curve
        .map_or(1, |curve| ((stretch.to - stretch.from) / curve.radius / MOST_TURN).ceil() as u32);
    let [entry, exit] = leg.mitres();
    let end = move |n: u32| {
        let along = lerp(stretch.from, stretch.to, f64::from(n) / f64::from(count));
        let slant = match n {
            0 if stretch.first => entry,
            _ if n == count && stretch.last => -exit,
            _ => 0.0,
        };
        let (centre, edge) =
            (leg.centre(along), leg.world(Spot::new(along + slant * HALF_WIDTH, HALF_WIDTH)));
        ((centre - origin).as_vec2(), (edge - centre).as_vec2(), leg.start + along)
    };
    (1..=count).map(end).scan(end(0), |last, next| {
        let (centre, edge, distance) = std::mem::replace(last, next);
        Some(RoadPiece { centre: [centre, next.0], edge: [edge, next.1], distance })
    })
}
