//! A frame: the whole contract between the sim and any renderer.

mod batch;
mod cache;
mod camera;
mod daylight;
mod ground;
mod kind;
mod motorcycle;
mod projection;
pub(crate) mod ranges;
mod shape;
mod skyline;
mod sprite;
mod terrain;
mod time_of_day;
mod view;
mod weather;

use glam::DVec2;

pub use batch::{Batch, Ring, Stored};
pub(crate) use cache::{ChunkCache, ChunkKey};
pub use camera::Camera;
pub use daylight::Daylight;
pub use ground::{Ground, Pond, RoadPiece};
pub use kind::Kind;
pub use motorcycle::Motorcycle;
pub use projection::Projection;
pub use skyline::Ridge;

pub use sprite::{Facing, Sprite, Variant};
pub use terrain::{HeightMap, TerrainMesh, TerrainVertex};
pub use time_of_day::{TimeOfDay, TimeOfDayError};
pub use view::{Quality, View};
pub use weather::{Conditions, Lightning, Weather, WeatherError};

use crate::util::math::ramp;

/// Serde would take a field that is written as a reference for one that borrows from its input.
type Skyline = &'static [Ridge];

/// All that is to be seen at one moment, as plain data.
///
/// Places are metres east, north and up from `origin` and `elevation`, so they are as exact 1,000 km
/// out as at the start. It holds what the route places on every side, and the land's plants and rocks in and
/// near the view, unless a hill hides them. They are in no order of depth: a renderer culls and sorts. The colours of the sky, the road
/// and the water, and the shape of each [`Kind`], are the renderer's to choose.
///
/// The default is an empty plain in the afternoon.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Frame {
    /// The ride's clock, in steps and a fraction of one.
    pub clock: f64,
    /// The point of the world, near the camera, that places are measured from.
    pub origin: DVec2,
    /// The [height](crate::Land::height_at) of the ground there, which heights are measured from.
    pub elevation: f64,
    /// Where it is seen from.
    pub camera: Camera,
    /// What was asked for. At low quality, a renderer may take short cuts too.
    pub quality: Quality,
    /// The time of day.
    pub daylight: Daylight,
    /// The weather.
    pub conditions: Conditions,
    /// The height of the low ground near by, where mist lies.
    pub lowland: f32,
    /// The ranges beyond the terrain, far to near.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "ranges::deserialize"))]
    pub skyline: Skyline,
    /// From 0 to 1, how far they have sunk behind the horizon. They do so where one landscape gives way to another.
    pub skyline_sunk: f32,
    /// The colours of the ground.
    pub ground: Ground,
    /// The land and its water. It hides whatever is behind it.
    pub terrain: TerrainMesh,
    /// The hills on every side, in view or not, for the shadows that they cast.
    pub hills: HeightMap,
    /// The road, which lies on the terrain.
    pub road: Vec<RoadPiece>,
    /// The outlines of the ponds. Their water is in the terrain too, with that of the lakes and rivers.
    pub ponds: Vec<Pond>,
    /// Every standing thing. Draw them far to near, by distance over the ground from the camera to
    /// the place, or to a rod's middle. Of two at one distance, the later is in front.
    pub sprites: Vec<Sprite>,
    /// More standing things, which never change. They count as earlier than `sprites`. A ride puts its plants
    /// here only if the [view](View::batches) asks.
    pub batches: Vec<Batch>,
    /// What the rider sits on.
    pub motorcycle: Option<Motorcycle>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) plant_cache: ChunkCache<Sprite>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) stand_cache: ChunkCache<(Batch, f32)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) terrain_cache: ChunkCache<[TerrainVertex; 2]>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) hill_cache: ChunkCache<f32>,
}

impl Frame {
    /// How far the rider sees, in metres. Sprites fade out as they near it.
    pub const SIGHT: f32 = 1500.0;

    /// The sprites of its batches, and then its own.
    pub fn all_sprites(&self) -> impl Iterator<Item = Sprite> {
        self.batches.iter().flat_map(Batch::sprites).chain(self.sprites.iter().copied())
    }

    /// How many sprites it and its batches hold. Some of a ride's batched plants are too far off to show.
    pub fn sprite_count(&self) -> usize {
        self.sprites.len()
            + self.batches.iter().map(|batch| batch.stored.sprites.len()).sum::<usize>()
    }

    /// From 0 to 1, how far on the vehicles' lamps are. Dusk, mist and rain bring them on.
    pub fn lamps(&self) -> f32 {
        let Conditions { mist, rain, .. } = self.conditions;
        ramp((self.daylight.darkness + 0.55 * mist.max(rain.sqrt())).into(), 0.3, 0.8) as f32
    }
}
