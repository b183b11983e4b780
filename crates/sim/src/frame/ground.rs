//! What lies flat on the ground: the road and its ponds.

use glam::{DVec2, Vec2};

use crate::route::{Corner, HALF_WIDTH, Leg, Spot, Stretch};
use crate::units::Bearing;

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
    /// From the centre line to either edge, in metres.
    pub const HALF_WIDTH: f32 = HALF_WIDTH as f32;

    pub(crate) fn new(leg: &Leg, stretch: &Stretch, origin: DVec2) -> Self {
        let mitre =
            |corner: Option<Corner>, here| corner.filter(|_| here).map_or(0.0, |c| c.mitre());
        let ends = [
            (stretch.from, mitre(leg.entry, stretch.first)),
            (stretch.to, -mitre(leg.corner, stretch.last)),
        ];
        let centre = |along| leg.world(Spot::new(along, 0.0));
        let edge = |along, slant| leg.world(Spot::new(along + slant * HALF_WIDTH, HALF_WIDTH));
        Self {
            centre: ends.map(|(along, _)| (centre(along) - origin).as_vec2()),
            edge: ends.map(|(along, slant)| (edge(along, slant) - centre(along)).as_vec2()),
            distance: leg.start + stretch.from,
        }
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
