//! The terrain, as a mesh of triangles.

use glam::{Vec2, Vec3};

/// The land in and near the view, out to [`REACH`](Self::REACH), but for what nearer hills hide.
///
/// Its triangles grow with distance, and it has no cracks. The road and every sprite stand on it.
/// An empty one, which is the default, stands for a level plain at height 0.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TerrainMesh {
    /// The corners of the triangles.
    pub vertices: Vec<TerrainVertex>,
    /// Indices into `vertices`, anticlockwise from above, and roughly near to far.
    pub triangles: Vec<[u32; 3]>,
}

impl TerrainMesh {
    /// How far it reaches from the camera, in metres. Its far edge sinks below the horizon.
    pub const REACH: f32 = 6144.0;
}

/// Coarse heights on a square grid round the camera. An empty one, which is the default, is a level plain.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct HeightMap {
    /// The place of the first height, at the south-west corner.
    pub corner: Vec2,
    /// [`SIDE`](Self::SIDE) rows from south to north, each of as many heights from west to east.
    pub heights: Vec<f32>,
}

impl HeightMap {
    /// The heights along each side.
    pub const SIDE: usize = 128;
    /// The metres from one to the next.
    pub const CELL: f32 = 32.0;
    /// It always covers this many metres from the frame's origin.
    pub const REACH: f32 = 1760.0;
}

/// A point of the ground. Each value varies linearly over a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TerrainVertex {
    /// From the frame's origin. Under water, it is on the bed.
    pub place: Vec3,
    /// Up from the ground, of about unit length.
    pub normal: Vec3,
    /// The water's surface is this many metres above `place`. The ground is dry where it is below 0.
    pub depth: f32,
    /// From 0 where the ground is [lush](crate::Ground::lush) to 1 where it is [dry](crate::Ground::dry).
    pub dryness: f32,
    /// The ground is [wood](crate::Ground::wood) where this is above a half.
    pub wood: f32,
    /// It is [rock](crate::Ground::rock) where this is above a half.
    pub rock: f32,
    /// It is snow where this is above a half.
    pub snow: f32,
}

impl TerrainVertex {
    /// Level, dry grass.
    pub fn new(place: Vec3) -> Self {
        Self { place, normal: Vec3::Z, depth: -10.0, dryness: 0.5, wood: 0.0, rock: 0.0, snow: 0.0 }
    }

    /// It is exactly `self` at 0 and exactly `other` at 1, which is what keeps a mesh free of cracks.
    pub(crate) fn lerp(&self, other: &Self, share: f32) -> Self {
        let mix = |a: f32, b: f32| a * (1.0 - share) + b * share;
        Self {
            place: self.place * (1.0 - share) + other.place * share,
            normal: self.normal * (1.0 - share) + other.normal * share,
            depth: mix(self.depth, other.depth),
            dryness: mix(self.dryness, other.dryness),
            wood: mix(self.wood, other.wood),
            rock: mix(self.rock, other.rock),
            snow: mix(self.snow, other.snow),
        }
    }

    /// The height of the ground, or of the water on it.
    pub(crate) fn surface(&self) -> f32 {
        self.place.z + self.depth.max(0.0)
    }
}
