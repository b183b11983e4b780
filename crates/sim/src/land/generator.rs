//! The rule that gives each tile its terrain.

use std::sync::Arc;

use glam::{DVec2, IVec2};
use smallvec::SmallVec;

use super::tile_cache::{Tile, TileCache};
use super::{Clearing, Heights, Land, LandParams, LodLattice, Terrain, Water};
use crate::landform::{FINEST_CELL, Landform, Sample};
use crate::landscape::{Biome, Density};
use crate::road::Road;
use crate::util::constants::HALF_WIDTH;
use crate::util::math::{floor, lerp, ramp};
use crate::util::random::SpatialRng;
use crate::util::spatial_index::SpatialIndex;

// Metres from the centre line.
const VERGE: f64 = 9.0;
const NEAREST_OUTCROP: f64 = 32.0;
/// Woods thicken up to here.
const DEEP_WOODS: f64 = 90.0;
/// No tree or rock stands less than this far above water, and a tile less than this far may have some.
const BANK: f64 = 1.0;
const NEAR_WATER: f64 = 2.4;
/// A wild pond lies only where the ground is less steep than this.
const POND_SLOPE: f64 = 0.07;
/// A knoll is bare rock from this far up it.
const ROCKY: f64 = 0.3;
/// A miss in the cache works out a block of this many tiles a side, if the caller will want them.
const BLOCK: i32 = 4;

// The widths of the patches that the noise makes, and how much more of it a wood by the road needs.
const WOODS: f64 = 190.0;
const GLADES: f64 = 47.0;
const COPSES: f64 = 29.0;
const OUTCROPS: f64 = 61.0;
const THINNING: f64 = 0.1;

/// The independent random streams. Their order seeds them, so it must not change.
#[derive(Clone, Copy)]
enum Stream {
    Woods,
    Glades,
    Outcrops,
    Tiles,
    Ponds,
    Lod,
    Copses,
    Dryness,
    Borders,
}

#[derive(Debug)]
pub(crate) struct TerrainGenerator {
    pub(crate) road: Arc<Road>,
    pub(crate) landform: Landform,
    pub(crate) params: LandParams,
    /// The root generator, which plants and animals fork.
    pub(crate) rng: SpatialRng,
    pub(super) clearings: SpatialIndex<Clearing>,
    streams: [SpatialRng; Stream::Borders as usize + 1],
    cache: TileCache,
}

/// What the ground looks like at a point. [`TerrainVertex`](crate::TerrainVertex) says what each means.
pub(crate) struct Cover {
    pub(crate) dryness: f64,
    pub(crate) wood: f64,
    pub(crate) rock: f64,
    pub(crate) snow: f64,
}

impl TerrainGenerator {
    pub(super) fn new(landform: Landform, clearings: Vec<Clearing>, params: LandParams) -> Self {
        let rng = SpatialRng::new(params.seed);
        Self {
            road: Arc::clone(&landform.road),
            landform,
            params,
            rng,
            clearings: SpatialIndex::new(clearings.into_iter()),
            streams: std::array::from_fn(|stream| rng.fork(stream as u64)),
            cache: TileCache::default(),
        }
    }

    /// A measure of how thickly things lie at a point.
    fn density(&self, point: DVec2, measure: impl Fn(&Density) -> f64) -> f64 {
        self.landform.landscapes().blend(point, |biome| measure(&biome.density))
    }

    /// What grows on a tile. At a border, the landscapes share the tiles.
    pub(crate) fn biome(&self, tile: IVec2) -> &'static Biome {
        self.landform
            .landscapes()
            .pick(Land::centre_of(tile), self.stream(Stream::Borders).at(tile).fraction())
    }

    fn stream(&self, stream: Stream) -> SpatialRng {
        self.streams[stream as usize]
    }

    pub(crate) fn lod(&self) -> LodLattice {
        LodLattice(self.stream(Stream::Lod))
    }

    /// A tile of the grid, for a caller that wants no other near it.
    pub(crate) fn tile(&self, place: IVec2) -> Tile {
        self.cache.get(place).unwrap_or_else(|| {
            self.generate(place, &Heights::new(self, Land::centre_of(place), 0.0, FINEST_CELL))
        })
    }

    /// The same, for a caller that will want its neighbours too.
    pub(crate) fn tile_among_many(&self, place: IVec2) -> Tile {
        self.cache.get(place).unwrap_or_else(|| {
            let first = place & !(BLOCK - 1);
            let (centre, side) = (
                Land::centre_of(first).midpoint(Land::centre_of(first + BLOCK - 1)),
                f64::from(BLOCK) * Land::TILE,
            );
            let heights = Heights::new(self, centre, 0.6 * side, FINEST_CELL);
            let block = (0..BLOCK * BLOCK).map(|n| first + IVec2::new(n % BLOCK, n / BLOCK));
            block
                .filter(|&other| other != place)
                .for_each(|other| _ = self.generate(other, &heights));
            self.generate(place, &heights)
        })
    }

    /// Works a tile out, and caches it.
    fn generate(&self, place: IVec2, heights: &Heights) -> Tile {
        let point = Land::centre_of(place);
        let sample = heights.sample(point);
        let road = if sample.road < VERGE + 3.0 {
            self.road.distance(point, DEEP_WOODS)
        } else {
            sample.road
        };
        let terrain = if road <= HALF_WIDTH + 1.0 {
            Terrain::Road
        } else if sample.depth > 0.0 {
            Terrain::Water
        } else if road <= VERGE {
            Terrain::Verge
        } else if sample.depth > -BANK || heights.clearing_distance(point) <= Land::TILE {
            Terrain::Meadow
        } else {
            self.tree_or_rock(place, road, sample.mountain).unwrap_or(Terrain::Meadow)
        };
        let height = heights.region.surface(point, sample) as f32;
        let tile = Tile { terrain, height, is_near_water: sample.depth > -NEAR_WATER };
        self.cache.insert(place, tile);
        tile
    }

    /// The tree or rock that chance puts on a tile this far from the road, and this far up a mountain.
    fn tree_or_rock(&self, place: IVec2, road: f64, mountain: f64) -> Option<Terrain> {
        let (point, density) = (Land::centre_of(place), &self.biome(place).density);
        let roll = self.stream(Stream::Tiles).at(place).fraction();
        let knoll = self.landform.knoll(point);
        if self.is_prominent(place) && knoll > ROCKY {
            return (road > NEAREST_OUTCROP).then_some(Terrain::Rock);
        }
        let is_a_copse = || {
            mountain < 0.6
                && self.stream(Stream::Copses).noise(point / COPSES) > density.copses_from
        };
        let is_wooded = || {
            self.woods(point, road, mountain) > 0.0 && roll < density.tree_share
                || is_a_copse() && roll < 1.6 * density.tree_share
        };
        let is_stony =
            || knoll > ROCKY || self.stream(Stream::Outcrops).noise(point / OUTCROPS) > 0.72;
        if knoll < ROCKY
            && (self.has_a_giant(place) && road > 2.0 * VERGE && mountain < 0.2 || is_wooded())
        {
            Some(Terrain::Wood)
        } else {
            (1.0 - roll < density.rocks && is_stony()).then_some(Terrain::Rock)
        }
    }

    /// Whether a tile is one of the few whose tree or rock is drawn from furthest off.
    fn is_prominent(&self, place: IVec2) -> bool {
        self.lod().is_at_top_level(place - Land::HOME)
    }

    /// Whether a tree on this tile is a giant.
    pub(super) fn has_a_giant(&self, place: IVec2) -> bool {
        self.stream(Stream::Tiles).at(place).fraction() < self.biome(place).density.lone_trees
            && self.is_prominent(place)
    }

    /// Whether a rock on this tile is the outcrop that crowns a knoll.
    pub(super) fn has_an_outcrop(&self, place: IVec2) -> bool {
        self.is_prominent(place) && self.landform.knoll(Land::centre_of(place)) > ROCKY
    }

    /// Above 0 in a wood, and further from 0 the further a point is from a wood's edge.
    fn woods(&self, point: DVec2, road: f64, mountain: f64) -> f64 {
        let noise = |stream, width: f64| self.stream(stream).noise(point / width);
        let thinning = THINNING * (1.0 - ramp(road, VERGE, DEEP_WOODS));
        // Woods clothe a mountain's lower slopes, and give out toward its top.
        let altitude = 0.1 * ramp(mountain, 0.0, 0.2) - 0.6 * ramp(mountain, 0.45, 1.0);
        0.7 * noise(Stream::Woods, WOODS) + 0.3 * noise(Stream::Glades, GLADES) + altitude
            - thinning
            - self.density(point, |density| density.woods_from)
    }

    /// From 0 where the grass is lush to 1 where it is dry.
    pub(super) fn dryness(&self, point: DVec2) -> f64 {
        let noise = |width: f64| self.stream(Stream::Dryness).gradient_noise(point / width);
        (0.5 + 0.3 * noise(310.0) + 0.17 * noise(73.0)).clamp(0.0, 1.0)
    }

    pub(crate) fn cover(
        &self,
        point: DVec2,
        sample: &Sample,
        slope: f64,
        heights: &Heights,
    ) -> Cover {
        let knoll = self.landform.knoll(point);
        let room = (sample.road - VERGE)
            .min(heights.clearing_distance(point) - Land::TILE / 2.0)
            .min(4.0 * (-BANK - sample.depth));
        let wood = (5.0 * self.woods(point, sample.road, sample.mountain))
            .min(0.05 * room)
            .min(2.0 * (ROCKY - knoll));
        let dryness = lerp(self.dryness(point), 1.0, 0.8 * ramp(sample.mountain, 0.4, 1.0));
        Cover {
            dryness: dryness * lerp(0.5, 1.0, ramp(-sample.depth, 0.0, NEAR_WATER)),
            wood: (0.5 + wood).clamp(0.0, 1.0),
            rock: (0.75 * slope + 0.5 * ramp(sample.mountain, 0.5, 1.0) + 0.25 * knoll
                - 0.4 * wood.max(0.0)
                - 0.12)
                .clamp(0.0, 1.0),
            snow: (sample.mountain - 0.55 - 0.2 * slope).clamp(0.0, 1.0),
        }
    }

    /// Whether a point is within `margin` of ground that is kept open.
    pub(crate) fn is_cleared(&self, point: DVec2, margin: f64) -> bool {
        self.clearings.near(point, margin).any(|clearing| clearing.holds(point, margin))
    }

    /// Tells the tiles that have a tree or a rock, among those within `reach` of a point.
    ///
    /// Those of a clearing or a verge have neither, and finding that is far quicker than generating them.
    pub(crate) fn blocking_tiles(&self, point: DVec2, reach: f64) -> impl Fn(IVec2) -> bool {
        let near: SmallVec<[_; 16]> = self.clearings.near(point, reach).collect();
        move |place| {
            let centre = Land::centre_of(place);
            let is_open = || {
                near.iter().any(|clearing| clearing.holds(centre, 0.0))
                    || self.road.distance(centre, VERGE) < VERGE - 1.0
            };
            let tile = self.cache.get(place).or_else(|| (!is_open()).then(|| self.tile(place)));
            tile.is_some_and(|tile| tile.terrain.blocks_sight())
        }
    }

    /// Each pond that may come within `reach` of a point: the route's own, and the wild ones.
    pub(crate) fn ponds(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Water> {
        let is_near = move |pond: &Water| pond.centre.distance(point) <= reach + pond.reach();
        let (first, last) =
            (floor((point - reach) / Water::CELL_SIDE), floor((point + reach) / Water::CELL_SIDE));
        let wild = (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
            .filter_map(|cell| {
                let share =
                    self.density(cell.as_dvec2() * Water::CELL_SIDE, |density| density.ponds);
                Water::generate(cell, self.stream(Stream::Ponds), share)
            })
            .filter(is_near)
            .filter(|pond| {
                let room = pond.reach() + VERGE / 2.0;
                self.road.distance(pond.centre, room) >= room
                    && !self.is_cleared(pond.centre, pond.reach())
            })
            .filter_map(|pond| self.on_the_hills(pond));
        self.clearings
            .near(point, reach)
            .filter_map(|clearing| clearing.pond)
            .filter(is_near)
            .chain(wild)
    }

    /// Gives a wild pond its level, unless the ground is too steep for it, or a lake or a river is there.
    fn on_the_hills(&self, pond: Water) -> Option<Water> {
        let Landform { rivers, lake_level, .. } = &self.landform;
        let [level, east, north] = [DVec2::ZERO, DVec2::X, DVec2::Y]
            .map(|way| self.landform.open_ground(pond.centre + way * pond.reach()));
        let is_level =
            DVec2::new(east - level, north - level).length() <= POND_SLOPE * pond.reach();
        let has_a_river = || rivers.near(pond.centre, 0.0).next().is_some();
        (is_level && level > lake_level + BANK && !has_a_river()).then_some(Water { level, ..pond })
    }
}
