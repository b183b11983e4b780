//! What lies flat on the ground: the road and its ponds.

use glam::{DVec2, Vec2};

use crate::land::Water;
use crate::math::{DEGREE, lerp};
use crate::route::{HALF_WIDTH, Leg, Spot, Stretch};
use crate::units::Bearing;

/// No piece of a curve turns further than this.
const FACET: f64 = 0.75 * DEGREE;

/// A four-sided piece of the road. Neighbours share an end exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoadPiece {
    /// The two ends of its centre line, from the frame's origin.
    pub centre: [Vec2; 2],
    /// At each end, the offset from the centre to the road's right edge. It is slanted at a corner.
    pub edge: [Vec2; 2],
    /// The route distance of its first end, for markings that run on from piece to piece.
    pub distance: f64,
}

impl RoadPiece {
    /// From the centre line to either edge: 2 m.
    pub const HALF_WIDTH: f32 = HALF_WIDTH as f32;

    pub(crate) fn all_of(
        leg: &Leg,
        stretch: &Stretch,
        origin: DVec2,
    ) -> impl Iterator<Item = Self> {
        let curve = leg.curve().filter(|curve| stretch.to > curve.start);
        let count = curve
            .map_or(1, |curve| ((stretch.to - stretch.from) / curve.radius / FACET).ceil() as u32);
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
            Some(Self { centre: [centre, next.0], edge: [edge, next.1], distance })
        })
    }
}

/// A rough oval of water with a sandy shore.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pond {
    /// Its middle, from the frame's origin.
    pub centre: Vec2,
    /// Half its width across `bearing`, and half its length along it.
    pub radii: Vec2,
    /// The way that it lies.
    pub bearing: Bearing,
}

impl Pond {
    /// Water this far off is too thin a sliver to see, and a frame leaves it out.
    pub const SIGHT: f32 = 300.0;

    pub(crate) fn new(water: &Water, origin: DVec2) -> Self {
        Self {
            centre: (water.centre - origin).as_vec2(),
            radii: water.radii.as_vec2(),
            bearing: water.bearing,
        }
    }
}
