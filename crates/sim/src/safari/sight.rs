//! What the rider sees of the land, and what they have seen.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{DVec2, DVec3, IVec2};

use super::Observer;
use crate::grid::{Fan, Grid, TreeGrid};
use crate::land::Land;
use crate::rider::lens;
use crate::util::constants::EYE_HEIGHT;
use crate::util::units::{Bearing, Step};

const RANGE: f64 = 200.0;
/// Seen tiles are updated this seldom, as a fan is slow and the next one overlaps most of it.
const STEPS_PER_FAN: u32 = 16;
/// The side of the block of tiles that one word holds.
const BLOCK: i32 = 8;

/// Where the rider looked from, which way, and how widely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    eye: DVec2,
    bearing: Bearing,
    focal_length: f64,
}

impl Look {
    pub(crate) fn of(observer: Observer) -> Self {
        Self {
            eye: observer.position(),
            bearing: observer.rider.gaze_bearing(observer.route),
            focal_length: observer.focal_length,
        }
    }

    pub(crate) fn tiles(self, land: &Land) -> impl Iterator<Item = IVec2> {
        let mut fan = Fan::new(Land::in_tiles(self.eye), RANGE / Land::TILE);
        fan.facing = Some((self.bearing.ahead(), lens::half_view(self.focal_length)));
        fan.walls = true;
        let eye = self.eye.extend(land.height_at(self.eye) + EYE_HEIGHT);
        let tiles = fan.places(land.grid(), |terrain| terrain.blocks_sight());
        tiles.filter(move |&tile| is_over_the_hills(land, eye, tile))
    }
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

/// The tiles that the rider has seen.
///
/// A fan costs hundreds of steps, and most programs never ask. So a step only notes the look, in a list that copies
/// share, and the fans are cast when someone does ask.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<(IVec2, u64)>", into = "Vec<(IVec2, u64)>"))]
pub(crate) struct Seen(Arc<Mutex<State>>);

enum State {
    /// A bit for each tile of the land.
    Cast(TreeGrid<u64>),
    /// Some looks, after what was seen before them.
    Pending(Seen, Land, Vec<Look>),
}

impl Seen {
    pub(crate) fn nothing() -> Self {
        let side = Land::SIDE / BLOCK as u32;
        Self::of(State::Cast(TreeGrid::filled(side, side, 0)))
    }

    fn of(state: State) -> Self {
        Self(Arc::new(Mutex::new(state)))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn add(&mut self, look: Look, land: &Land) {
        match Arc::get_mut(&mut self.0).and_then(|state| state.get_mut().ok()) {
            Some(State::Pending(_, _, looks)) if looks.last() == Some(&look) => {}
            Some(State::Pending(_, _, looks)) => looks.push(look),
            _ => *self = Self::of(State::Pending(self.clone(), land.clone(), vec![look])),
        }
    }

    pub(crate) fn has(&self, tile: IVec2) -> bool {
        let (block, bit) = locate(tile);
        self.grid().get_at(block).is_some_and(|bits| bits & bit != 0)
    }

    /// Casts whatever is pending, from the oldest, and keeps each result for the copies that share it.
    fn grid(&self) -> TreeGrid<u64> {
        let (mut pending, mut next) = (vec![], self.clone());
        let mut grid = loop {
            let before = match &*next.state() {
                State::Cast(grid) => break grid.clone(),
                State::Pending(before, ..) => before.clone(),
            };
            pending.push(std::mem::replace(&mut next, before));
        };
        for seen in pending.into_iter().rev() {
            let mut state = seen.state();
            grid = match &*state {
                State::Cast(cast) => cast.clone(),
                State::Pending(_, land, looks) => {
                    with(&grid, looks.iter().flat_map(|look| look.tiles(land)))
                }
            };
            *state = State::Cast(grid.clone());
        }
        grid
    }
}

fn with(grid: &TreeGrid<u64>, tiles: impl Iterator<Item = IVec2>) -> TreeGrid<u64> {
    let mut blocks = BTreeMap::new();
    for (block, bit) in tiles.map(locate) {
        *blocks.entry(block.to_array()).or_insert(0) |= bit;
    }
    let writes = blocks
        .into_iter()
        .filter_map(|(block, bits)| Some((block.into(), grid.get_at(block.into())? | bits)));
    grid.set_many(writes).expect("each block has just been read")
}

/// The list is unlinked in a loop, as a long one would overflow the stack.
impl Drop for Seen {
    fn drop(&mut self) {
        let unlink = |seen: &mut Self| match Arc::get_mut(&mut seen.0)?.get_mut().ok()? {
            state @ State::Pending(..) => {
                match std::mem::replace(state, State::Cast(TreeGrid::filled(0, 0, 0))) {
                    State::Pending(before, ..) => Some(before),
                    State::Cast(_) => None,
                }
            }
            State::Cast(_) => None,
        };
        let mut next = unlink(self);
        while let Some(mut seen) = next {
            next = unlink(&mut seen);
        }
    }
}

impl PartialEq for Seen {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.grid() == other.grid()
    }
}

impl fmt::Debug for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seen").finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
impl From<Seen> for Vec<(IVec2, u64)> {
    fn from(seen: Seen) -> Self {
        seen.grid().other_than(&0)
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Vec<(IVec2, u64)>> for Seen {
    type Error = &'static str;

    fn try_from(blocks: Vec<(IVec2, u64)>) -> Result<Self, Self::Error> {
        let grid = Self::nothing()
            .grid()
            .set_many(blocks)
            .or(Err("a tile that was seen is off the land"))?;
        Ok(Self::of(State::Cast(grid)))
    }
}

fn locate(tile: IVec2) -> (IVec2, u64) {
    let (block, within) =
        (tile.div_euclid(IVec2::splat(BLOCK)), tile.rem_euclid(IVec2::splat(BLOCK)));
    (block, 1 << (within.y * BLOCK + within.x))
}
