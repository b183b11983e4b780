//! The land: what lies at every place, as a function of the road and a seed.

mod clearing;
mod generator;
mod height;
mod lod;
mod tile_cache;
pub(crate) mod vegetation;
mod water;

use std::sync::Arc;

use glam::{DVec2, IVec2};

pub(crate) use clearing::Clearing;
pub(crate) use generator::TerrainGenerator;
pub(crate) use height::Heights;
pub(crate) use lod::{LOD_LEVELS, LodLattice};
pub(crate) use water::Water;

use crate::grid::{Grid, Ray, TreeGrid};
use crate::landform::{FINEST_CELL, Landform};
use crate::landscape::Landscape;
use crate::util::math::floor;

/// What is at the middle of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Terrain {
    /// The road, or within a metre of it.
    Road,
    /// The strip beside the road.
    Verge,
    /// Open ground.
    Meadow,
    /// A tree, in a wood or alone.
    Wood,
    /// A boulder.
    Rock,
    /// A pond, a lake or a river.
    Water,
}

impl Terrain {
    /// Whether it hides what is behind it.
    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::Wood | Self::Rock)
    }
}

/// What a land is generated from, beside its road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LandParams {
    pub(crate) landscape: Landscape,
    pub(crate) seed: u64,
    pub(crate) relief: f64,
}

impl Default for LandParams {
    fn default() -> Self {
        Self { landscape: Landscape::Highland, seed: 0, relief: 1.0 }
    }
}

/// The land round a route. It has no end to store: a tile or a height is worked out when it is read.
///
/// Its columns run east and its rows north, and the world's origin is in the middle.
#[derive(Clone, Debug)]
pub struct Land {
    pub(crate) generator: Arc<TerrainGenerator>,
    /// Shared by its clones alone, so that a cache can tell one land from another.
    pub(crate) identity: Arc<()>,
    grid: TreeGrid<Terrain>,
}

impl Land {
    /// The side of a tile, in metres.
    pub const TILE: f64 = 6.0;
    /// In tiles. It holds the longest route, whichever way that runs.
    pub(crate) const SIDE: u32 = 1 << 19;
    /// The tile whose south-west corner is the world's origin.
    pub(crate) const HOME: IVec2 = IVec2::splat(Self::SIDE as i32 / 2);

    pub(crate) fn new(landform: Landform, clearings: Vec<Clearing>, params: LandParams) -> Self {
        let generator = Arc::new(TerrainGenerator::new(landform, clearings, params));
        let shared = Arc::clone(&generator);
        let grid = TreeGrid::lazy(Self::SIDE, Self::SIDE, move |tile| {
            shared.tile_among_many(tile).terrain
        });
        Self { generator, identity: Arc::default(), grid }
    }

    /// The landscape at a point. Near a border, it is the one that has the largest share.
    pub fn landscape_at(&self, point: DVec2) -> Landscape {
        self.generator.landform.landscapes().main(point).0
    }

    /// Every tile.
    pub fn grid(&self) -> &TreeGrid<Terrain> {
        &self.grid
    }

    /// The tile that holds a point of the world.
    pub fn tile_at(point: DVec2) -> IVec2 {
        floor(Self::in_tiles(point))
    }

    /// The middle of a tile, in the world.
    pub fn centre_of(tile: IVec2) -> DVec2 {
        (tile.as_dvec2() - Self::HOME.as_dvec2() + 0.5) * Self::TILE
    }

    /// What is at a point of the world. Beyond the grid's edge, 1,500 km out, that is meadow.
    pub fn terrain_at(&self, point: DVec2) -> Terrain {
        let tile = Some(Self::tile_at(point)).filter(|&tile| self.grid.contains(tile));
        tile.map_or(Terrain::Meadow, |tile| self.generator.tile(tile).terrain)
    }

    /// The height in metres of what is ridden on at a point: the ground, the water on it, or a bridge.
    ///
    /// It is continuous. A route with no [relief](crate::Route::with_relief) and no climb is at 0.
    pub fn height_at(&self, point: DVec2) -> f64 {
        self.heights(point, 0.0).surface(point)
    }

    /// For reading many heights within `radius` of a point.
    pub(crate) fn heights(&self, centre: DVec2, radius: f64) -> Heights<'_> {
        Heights::new(&self.generator, centre, radius, FINEST_CELL)
    }

    /// For reading heights along the way between two points.
    pub(crate) fn heights_between(&self, from: DVec2, to: DVec2) -> Heights<'_> {
        self.heights(from.midpoint(to), from.distance(to) / 2.0)
    }

    /// Whether nothing [blocks sight](Terrain::blocks_sight) between the tiles of two points.
    ///
    /// It ignores the hills, which [`Ride::can_see`](crate::Ride::can_see) allows for.
    pub fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let mut ray = Ray::new(Self::in_tiles(from), (to - from) / Self::TILE, 1.0);
        ray.ignore_start = true;
        let blocks = self.generator.blocking_tiles(from.midpoint(to), from.distance(to) / 2.0);
        ray.first(|tile| self.grid.contains(tile), |tile, _| blocks(tile).then_some(tile))
            .is_none_or(|tile| tile == Self::tile_at(to))
    }

    /// A point of the world, as a point of the grid's plane.
    pub(crate) fn in_tiles(point: DVec2) -> DVec2 {
        point / Self::TILE + Self::HOME.as_dvec2()
    }
}
