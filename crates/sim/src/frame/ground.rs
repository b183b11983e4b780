//! The ground: its colours, and the road and ponds that lie on it.

use glam::{Vec2, Vec3};

use crate::util::constants::HALF_WIDTH;
use crate::util::units::Bearing;

/// A four-sided piece of the road. Neighbours share an end exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RoadPiece {
    /// The two ends of its centre line, from the frame's origin.
    pub centre: [Vec2; 2],
    /// At each end, the offset from the centre to the road's right edge. It is slanted at a corner.
    pub edge: [Vec2; 2],
    /// At each end, the height of the centre line.
    pub height: [f32; 2],
    /// At each end, how far the right edge is above the centre line. The left is as far below it.
    pub bank: [f32; 2],
    /// The route distance of its first end, for markings that run on from piece to piece.
    pub distance: f64,
}

impl RoadPiece {
    /// From the centre line to either edge: 2 m.
    pub const HALF_WIDTH: f32 = HALF_WIDTH as f32;

    /// Its four corners, anticlockwise from above.
    pub fn corners(&self) -> [Vec3; 4] {
        [(0, -1.0), (0, 1.0), (1, 1.0), (1, -1.0)].map(|(end, side): (usize, f32)| {
            (self.centre[end] + side * self.edge[end])
                .extend(self.height[end] + side * self.bank[end])
        })
    }
}

/// A rough oval of water with a sandy shore.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pond {
    /// Its middle, from the frame's origin.
    pub centre: Vec2,
    /// The height of its water.
    pub height: f32,
    /// Half its width across `bearing`, and half its length along it.
    pub radii: Vec2,
    /// The way that it lies.
    pub bearing: Bearing,
}

impl Pond {
    /// A frame lists no pond that is further off than this.
    pub const SIGHT: f32 = 300.0;
}

/// The sRGB colours of the ground on a clear afternoon. The default is the highland's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ground {
    /// Its darkest patches.
    pub lush: [u8; 3],
    /// Most of it.
    pub grass: [u8; 3],
    /// Its driest patches.
    pub dry: [u8; 3],
    /// Bare earth, at the road's edge and round water.
    pub earth: [u8; 3],
    /// The floor of a wood, and a wood that is too far off for its trees to be drawn.
    pub wood: [u8; 3],
    /// Cliffs and outcrops.
    pub rock: [u8; 3],
}

impl Ground {
    pub(crate) const HIGHLAND: Self = Self {
        lush: [0x3C, 0x80, 0x40],
        grass: [0x52, 0x95, 0x44],
        dry: [0x85, 0xAC, 0x4F],
        earth: [0x9E, 0x8F, 0x61],
        wood: [0x24, 0x5E, 0x38],
        rock: [0x94, 0x8E, 0x8A],
    };
}

impl Default for Ground {
    fn default() -> Self {
        Self::HIGHLAND
    }
}
