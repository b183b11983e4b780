//! The road as four-sided pieces, which lie on the terrain that is drawn.

use super::placer::SpritePlacer;
use crate::frame::RoadPiece;
use crate::road::{Road, Spot, Stretch};
use crate::util::constants::HALF_WIDTH;
use crate::util::math::{DEGREE, lerp};
use crate::util::spatial_index::Bounded;

/// No piece of a curve turns further than this.
const MAX_TURN: f64 = 0.75 * DEGREE;
/// A piece is no longer than this share of its distance, held between these lengths in metres.
const LENGTH_PER_DISTANCE: f64 = 1.0 / 36.0;
const LENGTHS: (f64, f64) = (3.0, 12.0);

pub(super) fn place(placer: &mut SpritePlacer, stretch: &Stretch, road: &Road) {
    let (leg, origin) = (placer.leg, placer.frame.origin);
    let to = stretch.to + if stretch.last && leg.bend.is_none() { road.drive } else { 0.0 };
    let length = to - stretch.from;
    let distance = stretch.middle().distance(origin) - stretch.radius();
    let longest = (LENGTH_PER_DISTANCE * distance).clamp(LENGTHS.0, LENGTHS.1);
    let curve = leg.curve().filter(|curve| stretch.to > curve.start);
    // A far curve needs fewer facets, as each is then seen end on or very small.
    let facet = curve.map_or(longest, |curve| curve.radius * MAX_TURN * longest / LENGTHS.0);
    let count = ((length / longest.min(facet)).ceil() as u32).next_power_of_two();
    let ([entry, exit], elevation) = (leg.mitres(), placer.frame.elevation);
    let mut last = None;
    for number in 0..=count {
        let along = lerp(stretch.from, to, f64::from(number) / f64::from(count));
        let slant = match number {
            0 if stretch.first => entry,
            _ if number == count && stretch.last => -exit,
            _ => 0.0,
        };
        let centre = leg.centre(along);
        let edge = leg.world(Spot::new(along + slant * HALF_WIDTH, HALF_WIDTH)) - centre;
        let [left, right] = [centre - edge, centre + edge].map(|point| placer.ground(point).z);
        let end = (
            (centre - origin).as_vec2(),
            edge.as_vec2(),
            (left.midpoint(right) - elevation) as f32,
            ((right - left) / 2.0) as f32,
        );
        if let Some((start, distance)) = last.replace((end, leg.start + along)) {
            placer.frame.road.push(RoadPiece {
                centre: [start.0, end.0],
                edge: [start.1, end.1],
                height: [start.2, end.2],
                bank: [start.3, end.3],
                distance,
            });
        }
    }
}
