//! The height of points in one part of the land. What is near that part is looked up once, for all of them.

use glam::DVec2;
use smallvec::SmallVec;

use super::profile::Node;
use super::river::{self, Channel};
use super::{Landform, RUN, River, Run, weight};
use crate::util::math::{lerp, ramp};

/// The side of the finest mesh's cells, in metres. The land's true height is that mesh's.
pub(crate) const FINEST_CELL: f64 = 2.0;
/// A mesh with cells larger than this leaves out the road's banks and the rivers.
pub(crate) const COARSEST_WITH_DETAIL: f64 = 32.0;
/// The road's banks reach this far from it, and the land is fitted to it out to this far.
const BANKS: f64 = 90.0;
const FITTED: f64 = 1100.0;
/// The mountains have half their height this far from the road.
const FOOTHILLS: f64 = 310.0;
/// The slopes at which a cutting and an embankment leave the verge.
const CUTTING: f64 = 0.55;
const EMBANKMENT: f64 = 0.35;
/// A curve's bank goes on this far from the centre line.
const BANKED: f64 = 6.0;
const BASIN_RADIUS: f64 = 290.0;

/// The land at a point, before the road's banks and the rivers are cut.
#[derive(Clone, Copy, Debug)]
pub(super) struct Open {
    pub(super) height: f64,
    /// How far up a mountain it is: 0 at the foot, and 1 at the tree line.
    mountain: f64,
}

/// The road as it is beside a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roadside {
    pub(crate) distance: f64,
    /// Of its surface, carried on sideways to the point.
    pub(crate) height: f64,
}

impl Roadside {
    /// From 1 near the road to 0 where its banks end.
    pub(crate) fn influence(&self) -> f64 {
        1.0 - ramp(self.distance, 0.6 * BANKS, BANKS)
    }
}

/// The land at a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    /// Under any water or bridge.
    pub(crate) ground: f64,
    /// Of the water. Where it is dry, this is below 0 by about the height above the nearest water.
    pub(crate) depth: f64,
    /// From the nearest centre line, to within a metre or so, up to 90 m.
    pub(crate) road: f64,
    pub(crate) mountain: f64,
}

pub(crate) struct Region<'a> {
    landform: &'a Landform,
    /// The side of the cells of the mesh that it is sampled for.
    pub(crate) cell: f64,
    // Each has room for all that an ordinary road has near, so that a frame allocates nothing.
    runs: SmallVec<[&'a Run; 128]>,
    spans: SmallVec<[&'a [Node; 2]; 128]>,
    rivers: SmallVec<[(&'a River, &'a [river::Node]); 4]>,
}

impl<'a> Region<'a> {
    /// For points within `radius` of `centre`.
    #[inline]
    pub(crate) fn new(landform: &'a Landform, centre: DVec2, radius: f64, cell: f64) -> Self {
        let mut region = Self::open(landform, centre, radius, cell);
        if !region.has_detail() {
            return region;
        }
        let is_near = |point: DVec2, margin: f64| {
            point.distance_squared(centre) < (radius + BANKS + margin) * (radius + BANKS + margin)
        };
        for run in region.runs.iter().filter(|run| is_near(run.middle, 70.0)) {
            let spans = landform.profile.nodes[run.first..].array_windows().take(RUN);
            region.spans.extend(spans.filter(|[from, _]| is_near(from.point, 16.0)));
        }
        let rivers =
            landform.rivers.near(centre, radius).map(|river| (river, river.course(landform)));
        region.rivers.extend(rivers.filter(|(_, course)| Channel::is_near(course, centre, radius)));
        region
    }

    /// One that serves only for [`open_ground`](Self::open_ground).
    #[inline]
    pub(super) fn open(landform: &'a Landform, centre: DVec2, radius: f64, cell: f64) -> Self {
        let mut region = Self {
            landform,
            cell,
            runs: SmallVec::new(),
            spans: SmallVec::new(),
            rivers: SmallVec::new(),
        };
        landform.runs.near(centre, radius + FITTED).for_each(|run| region.runs.push(run));
        region
    }

    pub(crate) fn has_detail(&self) -> bool {
        self.cell <= COARSEST_WITH_DETAIL
    }

    /// Near the road this is the gentle hills, lifted to meet it. The mountains take over further off.
    pub(super) fn open_ground(&self, point: DVec2) -> Open {
        /// What the weights of a straight road's runs add up to, at the distance of the foothills.
        const FAR_WEIGHT: f64 = 0.012 / (FOOTHILLS * FOOTHILLS * FOOTHILLS);
        let Landform { hills, basin, lake_level, .. } = self.landform;
        let (mut lift, mut total) = (0.0, FAR_WEIGHT);
        for run in &self.runs {
            let squared = run.middle.distance_squared(point);
            let root = (1.0 - squared / (FITTED * FITTED)).max(0.0) / (squared + 70.0 * 70.0);
            lift += root * root * run.lift;
            total += root * root;
        }
        // The far part is slow to work out, so it is exactly 0 where it would be too small to see.
        let remoteness = (FAR_WEIGHT / total - 0.02).max(0.0);
        let relief = hills.landscapes.relief(point);
        let far = if remoteness > 0.0 { remoteness * hills.far(point, &relief) } else { 0.0 };
        let mut height = hills.near(point, &relief, self.cell) + lift / total + far;
        if let Some(basin) =
            basin.filter(|basin| basin.distance_squared(point) < BASIN_RADIUS * BASIN_RADIUS)
        {
            let floor = lake_level - 5.0 + 0.12 * (height - lake_level).max(0.0);
            height = lerp(
                height.min(floor),
                height,
                ramp(basin.distance(point), 0.35 * BASIN_RADIUS, BASIN_RADIUS),
            );
        }
        Open { height, mountain: (far / relief.tree_line).max(0.0) }
    }

    /// Blends the planes of the spans that are near, so it is smooth at corners and between two roads.
    fn roadside(&self, point: DVec2) -> Option<Roadside> {
        let (mut height, mut total, mut nearest) = (0.0, 0.0, BANKS * BANKS);
        for [from, to] in &self.spans {
            let (way, offset) = (to.point - from.point, point - from.point);
            let along = offset.dot(way) / way.length_squared();
            let share = along.clamp(0.0, 1.0);
            let squared = offset.distance_squared(way * share);
            if squared < BANKS * BANKS {
                let length = to.distance - from.distance;
                let beyond =
                    (along - share).clamp(-1.0, 1.0) * length * lerp(from.grade, to.grade, share);
                let across = (offset.perp_dot(way) / length).clamp(-BANKED, BANKED);
                let plane = from.height_toward(to, share)
                    + beyond
                    + across * lerp(from.bank, to.bank, share);
                let weight = weight(squared, BANKS);
                (height, total, nearest) =
                    (height + weight * plane, total + weight, nearest.min(squared));
            }
        }
        (total > 0.0).then(|| Roadside { distance: nearest.sqrt(), height: height / total })
    }

    /// `shape` may change the ground before the rivers and the road's banks are cut into it.
    pub(crate) fn sample(
        &self,
        point: DVec2,
        shape: impl FnOnce(f64, Option<Roadside>) -> f64,
    ) -> Sample {
        let (Open { height, mountain }, roadside) = (self.open_ground(point), self.roadside(point));
        let channel = |course| Channel::beside(course, point, self.cell);
        let nearest =
            self.rivers.iter().filter_map(|&(river, course)| Some((river, channel(course)?)));
        let channels: SmallVec<[_; 4]> = nearest.collect();
        let mut ground = shape(height, roadside);
        for (_, channel) in &channels {
            ground = channel.cut(channel.fill(ground));
        }
        if let Some(roadside) = roadside {
            ground = self.banked(ground, roadside);
        }
        let mut depth = (self.landform.lake_level - ground).max(-8.0 - self.cell);
        for (river, channel) in &channels {
            // A ford's bed is the road. A bridge leaves the river's own, but for any cell under its approaches.
            if let Some(roadside) = roadside.filter(|_| river.deck.is_some()) {
                let from_the_end = River::DECK.y - (point - river.crossing).dot(river.ahead).abs();
                let clear = (from_the_end - 1.3 * self.cell).max(roadside.distance - self.shelf());
                ground = lerp(ground, channel.cut(ground), ramp(clear, 0.0, 3.0));
            }
            depth = depth.max(channel.depth(ground));
        }
        Sample {
            ground,
            depth,
            road: roadside.map_or(BANKS, |roadside| roadside.distance),
            mountain,
        }
    }

    /// How far from the centre line the ground is in the road's plane. It grows with the mesh's cells, so
    /// that it holds every cell that is under the road.
    fn shelf(&self) -> f64 {
        2.3 + 1.3 * self.cell
    }

    /// Holds the ground to the road's surface across the shelf, and to a slope from there.
    fn banked(&self, ground: f64, roadside: Roadside) -> f64 {
        let out = (roadside.distance - self.shelf()).max(0.0);
        let gap = ground - roadside.height;
        let most = out * (if gap > 0.0 { CUTTING } else { EMBANKMENT } + 0.04 * out) + 1e-9;
        let held = roadside.height + gap * most / (gap * gap + most * most).sqrt();
        lerp(ground, held, roadside.influence())
    }

    /// The height of what is ridden on: the ground, the water's surface, or a bridge.
    pub(crate) fn surface(&self, point: DVec2, sample: Sample) -> f64 {
        let height = sample.ground + sample.depth.max(0.0);
        self.rivers.iter().fold(height, |height, (river, _)| river.over(point, height))
    }
}
