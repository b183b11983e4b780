//! The land's plants and rocks, for the part of it that is in view.
//!
//! They grow in three layers, each on a [lattice](crate::land::LodLattice) that thins with
//! distance. A square chunk of them is generated when it first comes into view, and kept while it is near.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2, Vec3};

use super::placer::SpritePlacer;
use super::terrain::Horizon;
use crate::frame::{ChunkCache, ChunkKey, Frame, Kind, Quality, Sprite};
use crate::land::vegetation::{Lattice, Layer};
use crate::land::{LOD_LEVELS, Land, vegetation};
use crate::route::Route;
use crate::util::math::floor;

/// A plant fades in over this share of its reach.
const FADING: f32 = 0.3;

impl Layer {
    /// How far out of view a plant may stand, and still show a branch or its shadow.
    fn overhang(self) -> f32 {
        [45.0, 6.0, 0.5][self as usize]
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

pub(super) fn place(route: &Route, quality: Quality, horizon: &Horizon, placer: &mut SpritePlacer) {
    let SpritePlacer { frame, surface, .. } = placer;
    let (origin, [full, _, sparse, _]) = (frame.origin, Layer::Woods.reaches(quality));
    let thinned = full..sparse;
    frame.plant_cache.use_land(&route.land().identity);
    for layer in Layer::ALL {
        for (level, reach) in
            layer.reaches(quality).into_iter().enumerate().filter(|&(_, reach)| reach > 0.0)
        {
            let lattice = Lattice { layer, level };
            let side = lattice.chunk_side();
            let radius = side as f32 * std::f32::consts::FRAC_1_SQRT_2;
            for chunk in chunks(origin, reach.into(), side) {
                let corner = (chunk.as_dvec2() * side - origin).as_vec2();
                let centre = corner + side as f32 / 2.0;
                if centre.length() < reach + radius
                    && horizon.may_see_column(centre, radius + layer.overhang())
                {
                    let plants = cached(&mut frame.plant_cache, route.land(), lattice, chunk);
                    let shown = plants.iter().filter_map(|plant| {
                        let mut sprite = faded(plant, corner, reach)?;
                        horizon
                            .may_see_column(sprite.place.truncate(), layer.overhang() + sprite.size)
                            .then_some(())?;
                        sprite.size *= thickening(sprite.kind, sprite.place.length(), &thinned);
                        sprite.place.z = surface.height(sprite.place.truncate());
                        (!horizon.hides(sprite.place + Vec3::Z * sprite.size, sprite.size))
                            .then_some(sprite)
                    });
                    frame.sprites.extend(shown);
                }
            }
        }
    }
}

fn cached<'a>(
    cache: &'a mut ChunkCache<Sprite>,
    land: &Land,
    lattice: Lattice,
    chunk: IVec2,
) -> &'a [Sprite] {
    let Lattice { layer, level } = lattice;
    let slots_across =
        (2.0 * f64::from(layer.reaches(Quality::High)[level]) / lattice.chunk_side()) as i32 + 2;
    let key = ChunkKey {
        table: layer as usize * LOD_LEVELS + level,
        side: (slots_across as u32).next_power_of_two() as i32,
        chunk,
    };
    cache.get(key, |_, plants| vegetation::generate(land, lattice, chunk, plants))
}

/// A wood's trees grow as they thin out over this range of distance, so that a far wood is still a mass.
fn thickening(kind: Kind, distance: f32, thinned: &Range<f32>) -> f32 {
    const MOST: f32 = 1.0;
    let share = ((distance - thinned.start) / (thinned.end - thinned.start)).clamp(0.0, 1.0);
    if matches!(kind, Kind::CONIFER | Kind::BIRCH | Kind::ACACIA) {
        1.0 + MOST * share
    } else {
        1.0
    }
}

/// The chunks that meet the square round a point.
fn chunks(point: DVec2, reach: f64, side: f64) -> impl Iterator<Item = IVec2> {
    let (first, last) = (floor((point - reach) / side), floor((point + reach) / side));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}

fn faded(plant: &Sprite, corner: Vec2, reach: f32) -> Option<Sprite> {
    let mut sprite = Sprite { place: plant.place + corner.extend(0.0), ..*plant };
    sprite.tint[3] = ((reach - sprite.place.length()) * (255.0 / (FADING * reach))) as u8;
    (sprite.tint[3] > 0).then_some(sprite)
}
