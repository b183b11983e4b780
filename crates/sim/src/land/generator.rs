//! The rule that gives each tile its terrain.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::{Clearing, Land, LodLattice, Terrain, Water};
use crate::landscape::Landscape;
use crate::road::Road;
use crate::util::constants::HALF_WIDTH;
use crate::util::math::{ease, floor};
use crate::util::random::SpatialRng;
use crate::util::spatial_index::SpatialIndex;

// Metres from the centre line.
const VERGE: f64 = 9.0;
const NEAREST_TREE: f64 = 15.0;
/// Woods thicken up to here.
const DEEP_WOODS: f64 = 90.0;
/// No tree or rock stands this near water.
const BANK: f64 = 6.0;

// The widths of the patches that the noise makes, and how much more of it a wood by the road needs.
const WOODS: f64 = 190.0;
const GLADES: f64 = 47.0;
const OUTCROPS: f64 = 61.0;
const THINNING: f64 = 0.17;

/// The independent random streams. Their order seeds them, so it must not change.
#[derive(Clone, Copy)]
enum Stream {
    Woods,
    Glades,
    Outcrops,
    Tiles,
    Ponds,
    Lod,
}

#[derive(Debug)]
pub(crate) struct TerrainGenerator {
    pub(crate) road: Arc<Road>,
    pub(crate) landscape: Landscape,
    pub(crate) seed: u64,
    /// The root generator, which plants and animals fork.
    pub(crate) rng: SpatialRng,
    clearings: SpatialIndex<Clearing>,
}

impl TerrainGenerator {
    pub(super) fn new(
        road: Arc<Road>,
        clearings: impl Iterator<Item = Clearing>,
        landscape: Landscape,
        seed: u64,
    ) -> Self {
        let clearings = SpatialIndex::new(clearings);
        Self { road, landscape, seed, rng: SpatialRng::new(seed), clearings }
    }

    fn stream(&self, stream: Stream) -> SpatialRng {
        self.rng.fork(stream as u64)
    }

    pub(crate) fn lod(&self) -> LodLattice {
        LodLattice(self.stream(Stream::Lod))
    }

    pub(super) fn terrain(&self, tile: IVec2) -> Terrain {
        let point = Land::centre_of(tile);
        let road = self.road.distance(point, DEEP_WOODS);
        if road <= HALF_WIDTH + 1.0 {
            return Terrain::Road;
        }
        let shore = self.ponds(point, BANK).map(|pond| pond.shore(point)).fold(BANK, f64::min);
        if shore < 0.0 {
            Terrain::Water
        } else if road <= VERGE {
            Terrain::Verge
        } else if shore < BANK || road < NEAREST_TREE {
            Terrain::Meadow
        } else {
            self.tree_or_rock(tile, road)
                .filter(|_| !self.is_cleared(point, 0.0))
                .unwrap_or(Terrain::Meadow)
        }
    }

    /// Whether a tree or rock would be on a tile, were no road, pond or clearing near. It is quick.
    pub(crate) fn may_have_tree_or_rock(&self, tile: IVec2) -> bool {
        self.tree_or_rock(tile, DEEP_WOODS).is_some()
    }

    /// The tree or rock that chance puts on a tile this far from the road.
    fn tree_or_rock(&self, tile: IVec2, road: f64) -> Option<Terrain> {
        let (point, density) = (Land::centre_of(tile), &self.landscape.biome().density);
        let noise = |stream, width: f64| self.stream(stream).noise(point / width);
        let roll = self.stream(Stream::Tiles).at(tile).share();
        let thinning = THINNING * (1.0 - ease((road - NEAREST_TREE) / (DEEP_WOODS - NEAREST_TREE)));
        let woods = 0.7 * noise(Stream::Woods, WOODS) + 0.3 * noise(Stream::Glades, GLADES);
        // A tree alone is on the top level, so that it is seen from far off.
        let is_alone =
            || roll < density.lone_trees && self.lod().is_at_top_level(tile - Land::HOME);
        if (woods > density.woods_from + thinning && roll < density.tree_share) || is_alone() {
            Some(Terrain::Wood)
        } else {
            (1.0 - roll < density.rocks && noise(Stream::Outcrops, OUTCROPS) > 0.72)
                .then_some(Terrain::Rock)
        }
    }

    /// Whether a point is within `margin` of ground that is kept open.
    pub(crate) fn is_cleared(&self, point: DVec2, margin: f64) -> bool {
        self.clearings.near(point, margin).any(|clearing| clearing.holds(point, margin))
    }

    /// Each pond that may come within `reach` of a point: the route's own, and the wild ones.
    pub(crate) fn ponds(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Water> {
        let is_near = move |pond: &Water| pond.centre.distance(point) <= reach + pond.reach();
        let (first, last) =
            (floor((point - reach) / Water::CELL_SIDE), floor((point + reach) / Water::CELL_SIDE));
        let wild = (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
            .filter_map(|cell| {
                Water::generate(
                    cell,
                    self.stream(Stream::Ponds),
                    self.landscape.biome().density.ponds,
                )
            })
            .filter(is_near)
            .filter(|pond| {
                let room = pond.reach() + VERGE / 2.0;
                self.road.distance(pond.centre, room) >= room
                    && !self.is_cleared(pond.centre, pond.reach())
            });
        self.clearings
            .near(point, reach)
            .filter_map(|clearing| clearing.pond)
            .filter(is_near)
            .chain(wild)
    }
}
