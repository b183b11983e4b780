//! What grows in each cell of a bed. It follows from the land alone, and never from the view.

use glam::{DVec2, IVec2};

use super::{BED, Lattice, Layer};
use crate::chance::{Chance, Dice};
use crate::frame::{Facing, Sprite};
use crate::grid::Grid;
use crate::land::{Land, Terrain, Water};
use crate::landscape::{Mix, Species};
use crate::math::{ease, floor, lerp};
use crate::route::HALF_WIDTH;

/// Turf begins this far from the centre line, and is at its full height this much further out.
const MOWN: (f64, f64) = (HALF_WIDTH + 0.42, 1.6);
/// Sand reaches this far from the water, and reeds this far.
const SAND: f64 = 1.0;
const REEDS: f64 = 2.4;
/// The width of a drift, in each layer.
const DRIFTS: [f64; 3] = [70.0, 26.0, 9.0];
/// The land's own throws are numbered below this.
const FIRST_THROW: u64 = 100;

/// What is known of a tile. Cells are taken so that those of one tile come together.
#[derive(Clone, Copy)]
struct Plot {
    tile: IVec2,
    terrain: Terrain,
    pond: Option<Water>,
}

impl Plot {
    fn new(land: &Land, tile: IVec2, layer: Layer) -> Self {
        let near_water = || land.survey.ponds(Land::centre_of(tile), Land::TILE + REEDS).next();
        let terrain = land.grid().get_at(tile).unwrap_or(Terrain::Meadow);
        Self { tile, terrain, pond: (layer != Layer::Woods).then(near_water).flatten() }
    }

    /// The plant in one of its cells, and where it stands.
    fn grow(&self, land: &Land, layer: Layer, cell: IVec2) -> Option<(DVec2, Sprite)> {
        let dice = dice(land, layer);
        let (point, mut chance) = seed(dice, layer, cell);
        let (mix, growth) = self.mix(land, layer, point)?;
        let plant = plant(mix, &mut chance, dice.fork(0), point / DRIFTS[layer as usize])?;
        Some((point, Sprite { size: plant.size * growth as f32, ..plant }))
    }

    /// What may grow at a point of it, and to what share of its height.
    fn mix(&self, land: &Land, layer: Layer, point: DVec2) -> Option<(Mix, f64)> {
        let country = land.survey.landscape.country();
        let shore = self.pond.map_or(f64::INFINITY, |pond| pond.shore(point));
        let mix = match (layer, self.terrain) {
            (Layer::Woods, Terrain::Wood) => country.trees,
            (Layer::Woods, Terrain::Rock) => country.rocks,
            (Layer::Shrubs, _) if shore < 2.0 * REEDS => return None,
            (Layer::Shrubs, Terrain::Wood) => country.undergrowth,
            (Layer::Shrubs, Terrain::Meadow) if !land.survey.is_cleared(point, -Land::TILE) => {
                country.scrub
            }
            (Layer::Woods | Layer::Shrubs, _) => return None,
            (Layer::Turf, _) if shore < SAND => return None,
            (Layer::Turf, Terrain::Road | Terrain::Verge | Terrain::Water) => {
                let out = (land.survey.road.distance(point, MOWN.0 + MOWN.1) - MOWN.0) / MOWN.1;
                return (out > 0.0).then(|| (country.verge, lerp(0.55, 1.0, out)));
            }
            (Layer::Turf, _) if shore < REEDS => country.shore,
            (Layer::Turf, _) => country.meadow,
        };
        Some((mix, 1.0))
    }
}

pub(super) fn sow(land: &Land, lattice: Lattice, bed: IVec2, plants: &mut Vec<Sprite>) {
    let (Lattice { layer, rung }, ladder) = (lattice, land.survey.ladder());
    let corner = bed.as_dvec2() * lattice.bed();
    let mut known: Option<Plot> = None;
    for cell in z_order().filter_map(|block| ladder.stopping_in(bed * BED + block, rung)) {
        let tile = (cell >> layer.halvings()) + Land::HOME;
        let plot = known.insert(
            known.filter(|plot| plot.tile == tile).unwrap_or_else(|| Plot::new(land, tile, layer)),
        );
        plants.extend(plot.grow(land, layer, cell).map(|(point, plant)| Sprite {
            id: 1 << 63 | (layer as u64) << 56 | key(cell.x) << 28 | key(cell.y),
            place: (point - corner).as_vec2().extend(0.0),
            // Those that are seen from furthest off are the tallest.
            size: plant.size * (1.0 + 0.07 * rung as f32),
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
    let (point, _) = seed(dice(land, layer), layer, cell);
    let may_be = is_near(point) && land.survey.may_be_wild(tile);
    may_be.then(|| Plot::new(land, tile, layer))?.grow(land, layer, cell)
}

fn dice(land: &Land, layer: Layer) -> Dice {
    land.survey.dice.fork(FIRST_THROW + layer as u64)
}

/// Where a cell's plant would stand, and the rest of its luck.
fn seed(dice: Dice, layer: Layer, cell: IVec2) -> (DVec2, Chance) {
    let mut chance = dice.at(cell);
    let within = DVec2::new(chance.between(0.1, 0.9), chance.between(0.1, 0.9));
    ((cell.as_dvec2() + within) * layer.cell(), chance)
}

fn key(coordinate: i32) -> u64 {
    u64::from(coordinate as u32) & ((1 << 28) - 1)
}

/// The blocks of a bed, a quarter at a time, and each quarter likewise.
fn z_order() -> impl Iterator<Item = IVec2> {
    let even_bits = |n: i32| n & 1 | n >> 1 & 2 | n >> 2 & 4 | n >> 3 & 8;
    (0..BED * BED).map(move |n| IVec2::new(even_bits(n), even_bits(n >> 1)))
}

/// One of a mix, or none. `patch` is its place, in widths of a drift.
fn plant(mix: Mix, chance: &mut Chance, drifts: Dice, patch: DVec2) -> Option<Sprite> {
    let noise = drifts.noise(patch);
    let drift = ease(((noise - 0.55) / 0.3).clamp(0.0, 1.0));
    let mut luck = chance.share();
    let Species { drawings: (kind, poses), height, drifts: in_drifts, .. } =
        mix.iter().find(|species| {
            luck -= species.share * if species.drifts { drift } else { 1.0 };
            luck < 0.0
        })?;
    // A drift is round a knot of the noise, which picks its drawing. A few strays get in.
    let pose = if *in_drifts && chance.share() < 0.85 {
        drifts.fork(0).at(floor(patch + 0.5)).among(poses)
    } else {
        chance.among(poses)
    };
    let mut sprite =
        Sprite::new(*kind, pose, Default::default(), chance.between(height.0, height.1) as f32);
    sprite.facing = chance.pick(&[Facing::Left, Facing::Right]);
    let shade = lerp(0.86, 1.0, noise.midpoint(chance.share()));
    sprite.tint[..3].copy_from_slice(
        &[chance.between(236.0, 256.0), 255.0, chance.between(226.0, 256.0)]
            .map(|full| (full * shade) as u8),
    );
    Some(sprite)
}
