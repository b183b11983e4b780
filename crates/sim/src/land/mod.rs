//! The land: what lies at every place, as a function of the road and a seed.

mod clearing;
mod generator;
mod lod;
pub(crate) mod vegetation;
mod water;

use std::sync::Arc;

use glam::{DVec2, IVec2};

pub(crate) use clearing::Clearing;
pub(crate) use generator::TerrainGenerator;
pub(crate) use lod::{LOD_LEVELS, LodLattice};
pub(crate) use water::Water;

use crate::grid::{Grid, Ray, TreeGrid};
use crate::landscape::Landscape;
use crate::road::Road;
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
    /// A pond.
    Water,
}

impl Terrain {
    /// Whether it hides what is behind it.
    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::Wood | Self::Rock)
    }
}

/// The land round a route. Nothing of it is stored: a tile is worked out when it is read.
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

    pub(crate) fn new(
        road: Arc<Road>,
        clearings: impl Iterator<Item = Clearing>,
        landscape: Landscape,
        seed: u64,
    ) -> Self {
        let generator = Arc::new(TerrainGenerator::new(road, clearings, landscape, seed));
        let shared = Arc::clone(&generator);
        let grid = TreeGrid::lazy(Self::SIDE, Self::SIDE, move |tile| shared.terrain(tile));
        Self { generator, identity: Arc::default(), grid }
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
        self.grid.get_at(Self::tile_at(point)).unwrap_or(Terrain::Meadow)
    }

    /// Whether nothing [blocks sight](Terrain::blocks_sight) between the tiles of two points.
    pub fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let mut ray = Ray::new(Self::in_tiles(from), (to - from) / Self::TILE, 1.0);
        ray.ignore_start = true;
        ray.cast(&self.grid, |terrain| terrain.blocks_sight())
            .is_none_or(|hit| hit.place == Self::tile_at(to))
    }

    /// A point of the world, as a point of the grid's plane.
    pub(crate) fn in_tiles(point: DVec2) -> DVec2 {
        point / Self::TILE + Self::HOME.as_dvec2()
    }
}
