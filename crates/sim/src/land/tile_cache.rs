//! The tiles that were read last. It only saves time: a hit gives exactly what a miss works out.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use glam::IVec2;

use super::Terrain;

/// The table is 2⁸ tiles a side, and tiles that are a multiple of that apart share a slot.
const BITS: u32 = 8;
const TERRAINS: [Terrain; 6] =
    [Terrain::Road, Terrain::Verge, Terrain::Meadow, Terrain::Wood, Terrain::Rock, Terrain::Water];

/// What is at the middle of a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub(crate) terrain: Terrain,
    pub(crate) height: f32,
    /// Whether any of it may be water, or just above water.
    pub(crate) is_near_water: bool,
}

/// Each slot is one word, so threads share it with no lock: from the lowest, 3 bits of
/// terrain, 1 for water, a tag, and a height.
#[derive(Default)]
pub(super) struct TileCache(OnceLock<Box<[AtomicU64]>>);

impl TileCache {
    /// For a place on the land's grid.
    pub(super) fn get(&self, place: IVec2) -> Option<Tile> {
        let (slot, tag) = self.slot(place);
        let word = slot.load(Relaxed);
        (word as u32 >> 4 == tag).then(|| Tile {
            terrain: TERRAINS[word as usize & 7],
            is_near_water: word & 8 != 0,
            height: f32::from_bits((word >> 32) as u32),
        })
    }

    pub(super) fn insert(&self, place: IVec2, tile: Tile) {
        let (slot, tag) = self.slot(place);
        let low = tag << 4 | u32::from(tile.is_near_water) << 3 | tile.terrain as u32;
        slot.store(u64::from(tile.height.to_bits()) << 32 | u64::from(low), Relaxed);
    }

    /// The tag is never 0, which marks an empty slot.
    fn slot(&self, place: IVec2) -> (&AtomicU64, u32) {
        let slots =
            self.0.get_or_init(|| (0..1 << (2 * BITS)).map(|_| AtomicU64::new(0)).collect());
        let (low, high) = (place & ((1 << BITS) - 1), place >> BITS);
        (&slots[(low.y << BITS | low.x) as usize], (1 << 26 | high.y << 13 | high.x) as u32)
    }
}

impl fmt::Debug for TileCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileCache").finish_non_exhaustive()
    }
}
