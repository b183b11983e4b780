//! The terrain as it is drawn from one place, with continuous levels of detail.
//!
//! Each level is drawn out to about twice the distance of the last. Toward that distance its vertices morph onto
//! the next level's triangles, so nothing pops and levels meet exactly. Whatever stands on the ground takes
//! its height from here and not from the land, so it stays on the triangles that are drawn.

use glam::{DVec2, IVec2, Vec2, Vec3A};

use super::patch::{self, CELLS, Morph};
use crate::frame::{ChunkCache, ChunkKey, Frame, Quality, Ring, TerrainMesh};
use crate::land::Land;
use crate::landform::{COARSEST_WITH_DETAIL, FINEST_CELL, River};
use crate::util::math::floor;

/// The coarsest level sinks to this far below the lakes at its edge.
const SUNK: f64 = 40.0;
pub(crate) const MAX_LEVELS: usize = 8;
const NEAR_LEVELS: usize = 3;

pub(crate) struct Surface<'a> {
    land: &'a Land,
    cache: &'a mut ChunkCache<Morph>,
    pub(super) origin: DVec2,
    pub(crate) elevation: f64,
    /// How many of its own patches the coarsest level reaches from the origin.
    patches: i32,
    pub(super) coarsest: usize,
    /// For each level, the distances at which it begins to morph and has finished.
    ranges: [(f32, f32); MAX_LEVELS],
}

impl<'a> Surface<'a> {
    pub(crate) fn new(
        land: &'a Land,
        cache: &'a mut ChunkCache<Morph>,
        origin: DVec2,
        quality: Quality,
    ) -> Self {
        // The nearest levels are seen so flat that they need fewer triangles.
        let (near_patches, patches) = match quality {
            Quality::Low => (2, 3),
            Quality::Medium => (4, 6),
            Quality::High => (6, 12),
        };
        let reach = |level| {
            f64::from(if level < NEAR_LEVELS { near_patches } else { patches }) * patch::side(level)
        };
        // A level can't begin to morph until it is past the finer one, whose patches overshoot by a diagonal.
        let start = |level: usize| {
            level
                .checked_sub(1)
                .map_or(0.4 * reach(0), |finer| reach(finer) + 1.42 * patch::side(finer))
        };
        cache.use_land(&land.identity);
        Self {
            land,
            cache,
            origin,
            elevation: land.height_at(origin),
            patches,
            coarsest: ((f64::from(TerrainMesh::REACH) / patch::side(0)) as i32 / patches).ilog2()
                as usize,
            ranges: std::array::from_fn(|level| (start(level) as f32, reach(level) as f32)),
        }
    }

    /// How far from the origin a level is drawn.
    pub(super) fn reach(&self, level: usize) -> f32 {
        self.ranges[level].1
    }

    /// From 0 to 1, how far a level has morphed to the next at this distance.
    pub(super) fn morph(&self, level: usize, distance: f32) -> f32 {
        let (start, end) = self.ranges[level];
        ((distance - start) / (end - start)).clamp(0.0, 1.0)
    }

    #[inline]
    pub(super) fn patch(&mut self, level: usize, patch: IVec2) -> &[Morph] {
        let levels = Levels {
            land: self.land,
            side: ((2 * self.patches + 2) as u32).next_power_of_two() as i32,
            coarsest: self.coarsest,
        };
        levels.patch(self.cache, level, patch)
    }

    /// The height to which the coarsest level sinks.
    pub(super) fn sunk(&self) -> f32 {
        (self.land.generator.landform.lake_level - SUNK) as f32
    }

    /// The distances between which a level is drawn, and the one at which it begins to morph.
    pub(crate) fn ring(&self, level: usize) -> Ring {
        let (near, (morph_from, far)) =
            (level.checked_sub(1).map_or(0.0, |finer| self.reach(finer)), self.ranges[level]);
        Ring { near, far, morph_from, ..Ring::default() }
    }

    /// The height of the ground or the water at a point of the world, on a level and once that has morphed.
    pub(crate) fn heights_on(&mut self, level: usize, point: DVec2) -> [f32; 2] {
        let triangle = self.triangle(level, point);
        [Vec3A::ZERO, Vec3A::ONE].map(|morphs| triangle.height(morphs))
    }

    /// The height of the ground or the water at a place of the frame, from the frame's origin.
    #[inline]
    pub(crate) fn height(&mut self, place: Vec2) -> f32 {
        let distance = place.length();
        let level =
            self.ranges[..self.coarsest].iter().take_while(|range| range.1 <= distance).count();
        let (triangle, (start, end)) =
            (self.triangle(level, self.origin + place.as_dvec2()), self.ranges[level]);
        let (x, y) = (place.x + triangle.east, place.y + triangle.north);
        let morphs = ((x * x + y * y).map(f32::sqrt) - start) / (end - start);
        triangle.height(morphs.clamp(Vec3A::ZERO, Vec3A::ONE)) - self.elevation as f32
    }

    #[inline(always)]
    fn triangle(&mut self, level: usize, point: DVec2) -> Triangle {
        let point = point * patch::cells_per_metre(level);
        let (cell, side) = (floor(point), patch::cell_side(level) as f32);
        let within = (point - cell.as_dvec2()).as_vec2();
        let (high, low) = (within.max_element(), within.min_element());
        let weights = Vec3A::new(1.0 - high, high - low, low);
        let is_south_east = within.x > within.y;
        let east = Vec3A::new(0.0, f32::from(is_south_east), 1.0);
        let north = Vec3A::new(0.0, 1.0 - east.y, 1.0);
        let sunk = (level == self.coarsest).then(|| self.sunk());
        let (vertices, corner) = (self.patch(level, cell >> CELLS.ilog2()), cell & (CELLS - 1));
        let middle = corner + IVec2::new(is_south_east.into(), (!is_south_east).into());
        let (a, b, c) = (
            &vertices[patch::index(corner)],
            &vertices[patch::index(middle)],
            &vertices[patch::index(corner + 1)],
        );
        let grounds = |n: usize| Vec3A::new(a[n].place.z, b[n].place.z, c[n].place.z);
        let depths = |n: usize| Vec3A::new(a[n].depth, b[n].depth, c[n].depth);
        Triangle {
            weights,
            east: (east - within.x) * side,
            north: (north - within.y) * side,
            grounds: [grounds(0), sunk.map_or_else(|| grounds(1), Vec3A::splat)],
            depths: [depths(0), depths(1)],
        }
    }

    /// How far off bridges are drawn. Beyond it the mesh is too coarse to meet their ends.
    pub(crate) fn bridge_sight(&self) -> f32 {
        let (morph_start, _) =
            self.ranges[((COARSEST_WITH_DETAIL / FINEST_CELL) as u32).ilog2() as usize];
        morph_start.min(Frame::SIGHT)
    }

    /// The rivers that cross the road within that distance.
    pub(crate) fn rivers(&self) -> impl Iterator<Item = &'a River> + use<'a> {
        let (rivers, origin, reach) =
            (&self.land.generator.landform.rivers, self.origin, self.bridge_sight());
        rivers
            .near(origin, reach.into())
            .filter(move |river| river.crossing.distance(origin) < reach.into())
    }

    /// As [`height`](Self::height), but on the deck of any of these rivers' bridges that is there.
    pub(crate) fn height_with(&mut self, place: Vec2, rivers: &[&River]) -> f32 {
        let (point, ground) =
            (self.origin + place.as_dvec2(), f64::from(self.height(place)) + self.elevation);
        (rivers.iter().fold(ground, |ground, river| river.over(point, ground)) - self.elevation)
            as f32
    }
}

/// The triangle of the mesh under a point. Each vector has one number of its three corners.
struct Triangle {
    weights: Vec3A,
    /// From the point.
    east: Vec3A,
    north: Vec3A,
    /// On its own level, and on the next.
    grounds: [Vec3A; 2],
    depths: [Vec3A; 2],
}

impl Triangle {
    #[inline(always)]
    fn height(&self, morphs: Vec3A) -> f32 {
        let blend = |[own, coarse]: [Vec3A; 2]| (own + (coarse - own) * morphs).dot(self.weights);
        blend(self.grounds) + blend(self.depths).max(0.0)
    }
}

/// What it takes to generate a patch, and its parents first.
#[derive(Clone, Copy)]
struct Levels<'a> {
    land: &'a Land,
    side: i32,
    coarsest: usize,
}

impl Levels<'_> {
    #[inline]
    fn patch(self, cache: &mut ChunkCache<Morph>, level: usize, chunk: IVec2) -> &[Morph] {
        // Each quality has its own tables, as its coarsest level differs.
        let table = self.coarsest * self.coarsest + level;
        cache.get(ChunkKey { table, side: self.side, chunk }, |cache, vertices| {
            let parent = (level < self.coarsest).then(|| self.patch(cache, level + 1, chunk >> 1));
            patch::generate(self.land, level, chunk, parent, vertices);
        })
    }
}
