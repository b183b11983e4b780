//! What grows in each cell of a chunk. It follows from the land alone, and never from the view.

use glam::{DVec2, IVec2};

use super::{Heights, Land, Terrain};
use crate::frame::{Facing, Sprite};

use crate::landscape::{Biome, Mix, Plant};
use crate::road::{RoadPlace, Style};
use crate::util::constants::HALF_WIDTH;
use crate::util::math::{ease, floor, lerp, ramp};
use crate::util::random::{Rng, SpatialRng};

/// Turf begins this far from the centre line, and is at its full height this much further out.
const SHORT_GRASS: (f64, f64) = (HALF_WIDTH + 0.3, 1.6);
/// Shrubs keep this far from the centre line.
const HEDGE: f64 = 4.3;
/// The width of a drift of long grass, and how many times as tall that is.
const LONG_GRASS: (f64, f64) = (13.0, 2.3);
/// Sand reaches this far above the water, and reeds this far.
const SAND: f64 = 0.12;
const REEDS: f64 = 0.55;
/// The width of a drift, in each layer.
const DRIFTS: [f64; 3] = [70.0, 26.0, 9.0];
/// The terrain generator's random streams are numbered below this.
const FIRST_STREAM: u64 = 100;

/// The side of a chunk, in blocks of its level.
const CHUNK_SIDE: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layer {
    /// Trees and boulders: what the land's tiles say is there.
    Woods,
    Shrubs,
    Turf,
}

impl Layer {
    pub(crate) const ALL: [Self; 3] = [Self::Woods, Self::Shrubs, Self::Turf];

    /// How many times a tile's side is halved to give a cell's.
    pub(crate) fn halvings(self) -> i32 {
        [0, 1, 4][self as usize]
    }

    pub(crate) fn cell(self) -> f64 {
        Land::TILE / f64::from(1 << self.halvings())
    }
}

/// One level of one layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub(crate) layer: Layer,
    pub(crate) level: usize,
}

impl Lattice {
    /// The side of a chunk, in metres.
    pub(crate) fn chunk_side(self) -> f64 {
        self.layer.cell() * f64::from(CHUNK_SIDE << self.level)
    }
}

/// What is known of a tile, looked up once for all of its cells.
struct TileInfo<'a> {
    tile: IVec2,
    terrain: Terrain,
    biome: &'static Biome,
    /// Its heights, if it is near water.
    shore: Option<Heights<'a>>,
    /// Whether its plants may be tall, as they would hide no animal.
    is_overgrown: bool,
}

impl<'a> TileInfo<'a> {
    fn new(land: &'a Land, tile: IVec2, Lattice { layer, level }: Lattice) -> Self {
        let is_dense = level as i32 <= layer.halvings() + 1;
        let found =
            if is_dense { land.generator.tile_among_many(tile) } else { land.generator.tile(tile) };
        let has_a_shore = found.is_near_water && layer != Layer::Woods;
        Self {
            tile,
            terrain: found.terrain,
            biome: land.generator.biome(tile),
            is_overgrown: layer != Layer::Woods && may_be_overgrown(land, Land::centre_of(tile)),
            shore: has_a_shore.then(|| land.heights(Land::centre_of(tile), Land::TILE)),
        }
    }

    /// The plant in one of its cells, and where it stands.
    fn grow(&self, land: &Land, layer: Layer, cell: IVec2) -> Option<(DVec2, Sprite)> {
        let spatial_rng = spatial_rng(land, layer);
        let (point, mut rng) = jitter(spatial_rng, layer, cell);
        let (mix, growth) = self.mix(land, layer, point)?;
        let plant = plant(mix, &mut rng, spatial_rng.fork(0), point / DRIFTS[layer as usize])?;
        let is_long = layer == Layer::Turf && self.is_overgrown;
        let length = if is_long {
            ramp(spatial_rng.fork(1).noise(point / LONG_GRASS.0), 0.5, 0.72)
        } else {
            0.0
        };
        Some((
            point,
            Sprite {
                size: plant.size * (growth * lerp(1.0, LONG_GRASS.1, length)) as f32,
                ..plant
            },
        ))
    }

    /// What may grow at a point of it, and to what share of its height.
    fn mix(&self, land: &Land, layer: Layer, point: DVec2) -> Option<(Mix, f64)> {
        let biome = self.biome;
        let shore =
            self.shore.as_ref().map_or(f64::INFINITY, |heights| -heights.sample(point).depth);
        let mix = match (layer, self.terrain) {
            _ if land.generator.road.is_on_the_drive(point, 0.5) => return None,
            (Layer::Woods, Terrain::Wood) if land.generator.has_a_giant(self.tile) => biome.giants,
            (Layer::Woods, Terrain::Rock) if land.generator.has_an_outcrop(self.tile) => {
                biome.outcrops
            }
            (Layer::Woods, Terrain::Wood) => biome.trees,
            (Layer::Woods, Terrain::Rock) => biome.rocks,
            (Layer::Shrubs, _) if shore < 2.0 * REEDS => return None,
            (Layer::Shrubs, Terrain::Wood | Terrain::Rock) => biome.undergrowth,
            (Layer::Shrubs, Terrain::Meadow) if self.is_overgrown => biome.scrub,
            (Layer::Shrubs, Terrain::Verge)
                if self.is_overgrown && land.generator.road.distance(point, HEDGE) >= HEDGE =>
            {
                biome.hedge
            }
            (Layer::Woods | Layer::Shrubs, _) => return None,
            (Layer::Turf, _) if shore < SAND => return None,
            (Layer::Turf, Terrain::Road | Terrain::Verge | Terrain::Water)
                if shore >= REEDS || land.generator.road.distance(point, 4.0) < 4.0 =>
            {
                let out = (land.generator.road.distance(point, SHORT_GRASS.0 + SHORT_GRASS.1)
                    - SHORT_GRASS.0)
                    / SHORT_GRASS.1;
                return (out > 0.0).then(|| (biome.verge, lerp(0.55, 1.0, out)));
            }
            (Layer::Turf, _) if shore < REEDS => biome.shore,
            (Layer::Turf, _) => biome.meadow,
        };
        Some((mix, 1.0))
    }
}

/// False in a clearing, and on the way to an animal that waits on the verge.
fn may_be_overgrown(land: &Land, point: DVec2) -> bool {
    let has_an_animal = |(_, place): (f64, RoadPlace)| {
        let leg = &land.generator.road.legs[place.segment];
        leg.crossing
            .as_ref()
            .is_some_and(|crossing| (-90.0..8.0).contains(&(place.along - crossing.anchor)))
            || leg.style != Style::Journey
                && leg.index % 3 == 2
                && (45.0..90.0).contains(&place.along)
    };
    !land.generator.is_cleared(point, -Land::TILE)
        && !land.generator.road.within(point, 14.0).any(has_an_animal)
}

pub(crate) fn generate(land: &Land, lattice: Lattice, chunk: IVec2, plants: &mut Vec<Sprite>) {
    let (Lattice { layer, level }, lod) = (lattice, land.generator.lod());
    let corner = chunk.as_dvec2() * lattice.chunk_side();
    let mut known: Option<TileInfo> = None;
    for cell in z_order().filter_map(|block| lod.cell_at_level(chunk * CHUNK_SIDE + block, level)) {
        let tile = (cell >> layer.halvings()) + Land::HOME;
        let info = known.take().filter(|info| info.tile == tile);
        let info = known.insert(info.unwrap_or_else(|| TileInfo::new(land, tile, lattice)));
        plants.extend(info.grow(land, layer, cell).map(|(point, plant)| Sprite {
            id: 1 << 63 | (layer as u64) << 56 | key(cell.x) << 28 | key(cell.y),
            place: (point - corner).as_vec2().extend(0.0),
            // Those that are seen from furthest off are the tallest.
            size: plant.size * (1.0 + 0.07 * level as f32),
            ..plant
        }));
    }
}

/// The tree or the rock on a tile and where it stands, if `is_near` that place.
pub(crate) fn standing_on(
    land: &Land,
    tile: IVec2,
    is_near: impl Fn(DVec2) -> bool,
) -> Option<(DVec2, Sprite)> {
    let (layer, cell) = (Layer::Woods, tile - Land::HOME);
    let (point, _) = jitter(spatial_rng(land, layer), layer, cell);
    is_near(point)
        .then(|| TileInfo::new(land, tile, Lattice { layer, level: 0 }))?
        .grow(land, layer, cell)
}

fn spatial_rng(land: &Land, layer: Layer) -> SpatialRng {
    land.generator.rng.fork(FIRST_STREAM + layer as u64)
}

/// Where a cell's plant would stand, and the generator for the rest of its choices.
fn jitter(spatial_rng: SpatialRng, layer: Layer, cell: IVec2) -> (DVec2, Rng) {
    let mut rng = spatial_rng.at(cell);
    let within = DVec2::new(rng.between(0.1, 0.9), rng.between(0.1, 0.9));
    ((cell.as_dvec2() + within) * layer.cell(), rng)
}

fn key(coordinate: i32) -> u64 {
    u64::from(coordinate as u32) & ((1 << 28) - 1)
}

/// The blocks of a chunk, a quarter at a time, and each quarter likewise.
fn z_order() -> impl Iterator<Item = IVec2> {
    let even_bits = |n: i32| n & 1 | n >> 1 & 2 | n >> 2 & 4 | n >> 3 & 8;
    (0..CHUNK_SIDE * CHUNK_SIDE).map(move |n| IVec2::new(even_bits(n), even_bits(n >> 1)))
}

/// One of a mix, or none. `patch` is its place, in widths of a drift.
fn plant(mix: Mix, rng: &mut Rng, drifts: SpatialRng, patch: DVec2) -> Option<Sprite> {
    let noise = drifts.noise(patch);
    let drift = ease(((noise - 0.55) / 0.3).clamp(0.0, 1.0));
    let mut roll = rng.fraction();
    let Plant { drawings: (kind, poses), height, drifts: in_drifts, .. } =
        mix.iter().find(|plant| {
            roll -= plant.share * if plant.drifts { drift } else { 1.0 };
            roll < 0.0
        })?;
    // Each drift is centred on a lattice point of the noise, which picks most of its poses.
    let pose = if *in_drifts && rng.fraction() < 0.85 {
        drifts.fork(0).at(floor(patch + 0.5)).among(poses)
    } else {
        rng.among(poses)
    };
    let mut sprite =
        Sprite::new(*kind, pose, Default::default(), rng.between(height.0, height.1) as f32);
    sprite.facing = rng.pick(&[Facing::Left, Facing::Right]);
    let shade = lerp(0.86, 1.0, noise.midpoint(rng.fraction()));
    sprite.tint[..3].copy_from_slice(
        &[rng.between(236.0, 256.0), 255.0, rng.between(226.0, 256.0)]
            .map(|full| (full * shade) as u8),
    );
    Some(sprite)
}
