//! The land's plants and rocks, for the part of it that is in view.
//!
//! They grow in three layers, each on a [lattice](crate::land::LodLattice) that thins with
//! distance. A square chunk of them is generated when it first comes into view, and kept while it is near.
//!
//! A plant's height is that of the mesh under it, which differs from one level of the terrain to the next. So
//! for each level that is drawn there, a chunk is cut into *stands*: batches whose heights are that level's.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec3};

use super::placer::SpritePlacer;
use super::terrain::{Horizon, MAX_LEVELS, Surface, patch_side};
use crate::frame::{Batch, ChunkCache, ChunkKey, Frame, Quality, Ring, Sprite, Stored, View};
use crate::land::vegetation::{Lattice, Layer};
use crate::land::{LOD_LEVELS, Land, vegetation};
use crate::util::math::floor;

/// A stand's side is at most this many of the terrain's patches, and it is at most so many from the origin.
const STAND_SIDE: f64 = 2.0;
const FURTHEST_STAND: f64 = 12.0;
/// Plants and stands are placed in whole steps, so many to a metre. Their sums are then exact, and no two
/// levels disagree about which of them shows a plant.
const STEPS_PER_METRE: f64 = 4096.0;

impl Layer {
    /// How far out of view a plant may stand, and still show a branch or its shadow.
    fn overhang(self) -> f32 {
        [45.0, 7.0, 1.2][self as usize]
    }

    /// How far off each level is drawn, in metres. Every tree near the rider is, at any quality.
    fn reaches(self, quality: Quality) -> [f32; LOD_LEVELS] {
        match (self, quality) {
            (Self::Woods, Quality::Low) => [100.0, 180.0, 400.0, 1000.0],
            (Self::Woods, Quality::Medium) => [200.0, 400.0, 800.0, Frame::SIGHT],
            (Self::Woods, Quality::High) => [380.0, 780.0, 1400.0, Frame::SIGHT],
            (Self::Shrubs, Quality::Low) => [0.0, 60.0, 120.0, 220.0],
            (Self::Shrubs, Quality::Medium) => [90.0, 160.0, 280.0, 420.0],
            (Self::Shrubs, Quality::High) => [160.0, 280.0, 460.0, 700.0],
            (Self::Turf, Quality::Low) => [0.0, 0.0, 28.0, 50.0],
            (Self::Turf, Quality::Medium) => [0.0, 40.0, 70.0, 120.0],
            (Self::Turf, Quality::High) => [50.0, 95.0, 170.0, 240.0],
        }
    }
}

pub(super) fn place(land: &Land, view: &View, horizon: &Horizon, placer: &mut SpritePlacer) {
    let SpritePlacer { frame, surface, .. } = placer;
    frame.plant_cache.use_land(&land.identity);
    frame.stand_cache.use_land(&land.identity);
    let [thin_from, _, thin_to, _] = Layer::Woods.reaches(view.quality);
    for lattice in Layer::ALL
        .into_iter()
        .flat_map(|layer| (0..LOD_LEVELS).map(move |level| Lattice { layer, level }))
    {
        let reach = lattice.layer.reaches(view.quality)[lattice.level];
        for level in 0..MAX_LEVELS {
            let ring = Ring { reach, thin_from, thin_to, ..surface.ring(level) };
            if ring.near < reach {
                Stands { land, lattice, level, ring }.place(frame, surface, horizon, view.batches);
            }
        }
    }
}

/// The plants of one lattice on one level of the terrain.
struct Stands<'a> {
    land: &'a Land,
    lattice: Lattice,
    level: usize,
    ring: Ring,
}

impl Stands<'_> {
    fn place(&self, frame: &mut Frame, surface: &mut Surface, horizon: &Horizon, as_batches: bool) {
        let (side, far, overhang) =
            (self.side(), self.ring.far.min(self.ring.reach), self.lattice.layer.overhang());
        let (origin, half) = (stepped(frame.origin), side as f32 / 2.0);
        let radius = half * std::f32::consts::SQRT_2;
        for square in chunks(origin, far.into(), side) {
            let corner = (square.as_dvec2() * side - origin).as_vec2();
            let centre = corner + half;
            let [nearest, furthest] =
                [-half, half].map(|by| (centre.abs() + by).max(Vec2::ZERO).length());
            if nearest > far
                || furthest < self.ring.near
                || !horizon.may_see_column(centre, radius + overhang)
            {
                continue;
            }
            let generate = |_: &mut _, stand: &mut Vec<(Batch, f32)>| {
                // The buffers of the stand that it evicts serve again, unless a renderer still has them.
                let old = stand.pop().and_then(|(mut old, _)| {
                    Arc::get_mut(&mut old.stored).is_some().then_some(old)
                });
                let mut batch = old.unwrap_or_default();
                let stored = Arc::get_mut(&mut batch.stored).expect("it is not shared");
                let top = self.generate(square, &mut frame.plant_cache, surface, stored);
                stand.push((batch, top));
            };
            let (stand, top) = &frame.stand_cache.get_recycling(self.key(square), generate)[0];
            let offset = corner.extend(-frame.elevation as f32);
            if stand.stored.sprites.is_empty()
                || horizon.hides(centre.extend(top + offset.z), radius + overhang)
            {
                continue;
            }
            let batch = Batch { offset, ring: Some(self.ring), ..stand.clone() };
            if as_batches {
                frame.batches.push(batch);
            } else {
                frame.sprites.extend(batch.sprites().filter(|&Sprite { place, size, .. }| {
                    horizon.may_see_column(place.truncate(), overhang)
                        && !horizon.hides(place + Vec3::Z * size, size)
                }));
            }
        }
    }

    /// How many times a chunk's side is halved to give a stand's.
    fn halvings(&self) -> u32 {
        ((self.lattice.chunk_side() / (STAND_SIDE * patch_side(self.level))).ceil() as u32)
            .next_power_of_two()
            .ilog2()
    }

    fn side(&self) -> f64 {
        self.lattice.chunk_side() / f64::from(1 << self.halvings())
    }

    fn key(&self, square: IVec2) -> ChunkKey {
        let reach = f64::from(self.lattice.layer.reaches(Quality::High)[self.lattice.level]);
        let table = table(self.lattice) * MAX_LEVELS + self.level;
        ChunkKey {
            table,
            side: slots_across(reach.min(FURTHEST_STAND * patch_side(self.level)), self.side()),
            chunk: square,
        }
    }

    /// Fills a stand, and gives the greatest height that one of them reaches.
    fn generate(
        &self,
        square: IVec2,
        plants: &mut ChunkCache<Sprite>,
        surface: &mut Surface,
        stored: &mut Stored,
    ) -> f32 {
        let (chunk, side) = (square >> self.halvings(), self.side());
        let corner = square.as_dvec2() * side;
        let mut top = f32::MIN;
        stored.sprites.clear();
        stored.rises.clear();
        for plant in cached(plants, self.land, self.lattice, chunk) {
            let point = stepped(
                chunk.as_dvec2() * self.lattice.chunk_side() + plant.place.truncate().as_dvec2(),
            );
            if floor(point / side) == square {
                let [own, coarse] = surface.heights_on(self.level, point);
                stored
                    .sprites
                    .push(Sprite { place: (point - corner).as_vec2().extend(own), ..*plant });
                stored.rises.push(coarse - own);
                top = top.max(
                    own.max(coarse)
                        + plant.size * if Ring::thickens(plant.kind) { 2.0 } else { 1.0 },
                );
            }
        }
        top
    }
}

fn stepped(point: DVec2) -> DVec2 {
    (point * STEPS_PER_METRE).round() / STEPS_PER_METRE
}

fn table(Lattice { layer, level }: Lattice) -> usize {
    layer as usize * LOD_LEVELS + level
}

/// The side of a cache's table that holds every square of this side within reach.
fn slots_across(reach: f64, side: f64) -> i32 {
    ((2.0 * reach / side) as u32 + 2).next_power_of_two() as i32
}

fn cached<'a>(
    cache: &'a mut ChunkCache<Sprite>,
    land: &Land,
    lattice: Lattice,
    chunk: IVec2,
) -> &'a [Sprite] {
    let reach = lattice.layer.reaches(Quality::High)[lattice.level];
    let key = ChunkKey {
        table: table(lattice),
        side: slots_across(reach.into(), lattice.chunk_side()),
        chunk,
    };
    cache.get(key, |_, plants| vegetation::generate(land, lattice, chunk, plants))
}

/// The chunks that meet the square round a point.
fn chunks(point: DVec2, reach: f64, side: f64) -> impl Iterator<Item = IVec2> {
    let (first, last) = (floor((point - reach) / side), floor((point + reach) / side));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}
