//! What the rider sees of the land, and what they have seen.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2};

use super::Observer;
use crate::grid::{Fan, Grid, TreeGrid};
use crate::land::Land;
use crate::rider::lens;
use crate::util::constants::EYE_HEIGHT;
use crate::util::units::Step;

const RANGE: f64 = 200.0;
/// Seen tiles are updated this seldom, as a fan is slow and the next one overlaps most of it.
const STEPS_PER_FAN: u32 = 16;
/// The side of the block of tiles that one word holds.
const BLOCK: i32 = 8;

pub(crate) fn fan(observer: Observer) -> impl Iterator<Item = IVec2> {
    let mut fan = Fan::new(Land::in_tiles(observer.position()), RANGE / Land::TILE);
    fan.facing = Some((
        observer.rider.gaze_bearing(observer.route).ahead(),
        lens::half_view(observer.focal_length),
    ));
    fan.walls = true;
    let (land, eye) = (observer.route.land(), observer.position());
    let eye = eye.extend(land.height_at(eye) + EYE_HEIGHT);
    let tiles = fan.places(land.grid(), |terrain| terrain.blocks_sight());
    tiles.filter(move |&tile| is_over_the_hills(land, eye, tile))
}

/// Whether something as tall as the rider would show on a tile. It goes by tiles' heights, which are cached.
fn is_over_the_hills(land: &Land, eye: DVec3, tile: IVec2) -> bool {
    /// A tile's middle may be this far above the ground that the line passes over.
    const LEEWAY: f64 = 0.5;
    let height = |tile| f64::from(land.generator.tile_among_many(tile).height);
    let target = Land::centre_of(tile).extend(height(tile) + EYE_HEIGHT);
    let count = (eye.distance(target) / (2.0 * Land::TILE)) as u32;
    let mut places =
        (1..count).map(|number| eye.lerp(target, f64::from(number) / f64::from(count)));
    places.all(|place| height(Land::tile_at(place.truncate())) < place.z + LEEWAY)
}

pub(crate) fn is_due(clock: Step) -> bool {
    clock.0 % STEPS_PER_FAN == 1
}

/// A bit for each tile of the land. A copy shares all that has not changed since.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<(IVec2, u64)>", into = "Vec<(IVec2, u64)>"))]
pub(crate) struct Seen(TreeGrid<u64>);

impl Seen {
    pub(crate) fn nothing() -> Self {
        let side = Land::SIDE / BLOCK as u32;
        Self(TreeGrid::filled(side, side, 0))
    }

    pub(crate) fn has(&self, tile: IVec2) -> bool {
        let (block, bit) = locate(tile);
        self.0.get_at(block).is_some_and(|bits| bits & bit != 0)
    }

    pub(crate) fn with(&self, tiles: impl Iterator<Item = IVec2>) -> Self {
        let mut blocks = BTreeMap::new();
        for (block, bit) in tiles.map(locate) {
            *blocks.entry(block.to_array()).or_insert(0) |= bit;
        }
        let writes = blocks
            .into_iter()
            .filter_map(|(block, bits)| Some((block.into(), self.0.get_at(block.into())? | bits)));
        Self(self.0.set_many(writes).expect("each block has just been read"))
    }
}

#[cfg(feature = "serde")]
impl From<Seen> for Vec<(IVec2, u64)> {
    fn from(seen: Seen) -> Self {
        seen.0.other_than(&0)
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Vec<(IVec2, u64)>> for Seen {
    type Error = &'static str;

    fn try_from(blocks: Vec<(IVec2, u64)>) -> Result<Self, Self::Error> {
        Self::nothing().0.set_many(blocks).map(Self).or(Err("a tile that was seen is off the land"))
    }
}

fn locate(tile: IVec2) -> (IVec2, u64) {
    let (block, within) =
        (tile.div_euclid(IVec2::splat(BLOCK)), tile.rem_euclid(IVec2::splat(BLOCK)));
    (block, 1 << (within.y * BLOCK + within.x))
}
