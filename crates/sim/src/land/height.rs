//! The land's height with its clearings and ponds: the landform's, made gentle where animals stand.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::{Clearing, TerrainGenerator, Water};
use crate::landform::{Region, Roadside, Sample};
use crate::util::math::{lerp, ramp};

/// A clearing's slope goes on this many metres beyond it, and has blended into the hills by this many.
const CLEARING_MARGIN: f64 = 4.0;
const CLEARING_EDGE: f64 = 30.0;

/// A pond's banks blend into the hills over this many metres.
const POND_EDGE: f64 = 22.0;
/// The slope of a pond's bed, and its greatest depth.
const POND_BED: (f64, f64) = (0.3, 1.2);

/// Heights in one part of the land.
pub(crate) struct Heights<'a> {
    pub(crate) region: Region<'a>,
    clearings: SmallVec<[&'a Clearing; 64]>,
    ponds: SmallVec<[Water; 12]>,
}

impl<'a> Heights<'a> {
    /// For points within `radius` of `centre`, on a mesh with cells of this size.
    pub(crate) fn new(
        generator: &'a TerrainGenerator,
        centre: DVec2,
        radius: f64,
        cell: f64,
    ) -> Self {
        let region = Region::new(&generator.landform, centre, radius, cell);
        let (mut clearings, mut ponds) = (SmallVec::new(), SmallVec::new());
        if region.has_detail() {
            let near = generator.clearings.near(centre, radius + CLEARING_EDGE);
            clearings.extend(near);
            ponds.extend(generator.ponds(centre, radius + POND_EDGE + cell));
        }
        Self { region, clearings, ponds }
    }

    pub(crate) fn sample(&self, point: DVec2) -> Sample {
        let shores = self.ponds.iter().map(|pond| (pond.shore(point), pond.level));
        let pond = shores.min_by(|a, b| a.0.total_cmp(&b.0));
        let depth = |shore: f64| (-POND_BED.0 * shore).min(POND_BED.1);
        let mut sample = self.region.sample(point, |ground, roadside| {
            let ground = roadside.map_or(ground, |roadside| self.graded(point, ground, roadside));
            pond.map_or(ground, |(shore, level)| {
                let beach = 0.5 * self.region.cell;
                lerp(level, ground, ramp(shore, beach, beach + POND_EDGE - 8.0))
            })
        });
        // Its bed is dug last, so that the road's banks can't raise its water.
        if let Some((shore, _)) = pond {
            sample.ground -= depth(shore).max(0.0);
            sample.depth = sample.depth.max(depth(shore));
        }
        sample
    }

    /// The height of what is ridden on: the ground, the water's surface, or a bridge.
    pub(crate) fn surface(&self, point: DVec2) -> f64 {
        self.region.surface(point, self.sample(point))
    }

    /// A place's height in the world, from its height above the ground.
    pub(crate) fn lifted(&self, place: DVec3) -> DVec3 {
        place + DVec3::Z * self.surface(place.truncate())
    }

    /// Whether the ground stays below the line between two [lifted](Self::lifted) places. It is tried about once in `spacing` metres.
    pub(crate) fn is_below(&self, from: DVec3, to: DVec3, spacing: f64) -> bool {
        const MOST_POINTS: f64 = 64.0;
        let count = (from.distance(to) / spacing).ceil().min(MOST_POINTS);
        let mut places = (1..count as u32).map(|number| from.lerp(to, f64::from(number) / count));
        places.all(|place| self.surface(place.truncate()) < place.z)
    }

    /// From a point to the nearest clearing, below 0 in one. Beyond a few metres it is only "far".
    pub(super) fn clearing_distance(&self, point: DVec2) -> f64 {
        self.clearings.iter().map(|clearing| clearing.distance(point)).fold(CLEARING_EDGE, f64::min)
    }

    /// Gives the ground the slope of the clearings that a point is in or near.
    fn graded(&self, point: DVec2, ground: f64, roadside: Roadside) -> f64 {
        let (mut slope, mut total, mut most) = (0.0, 0.0, 0.0_f64);
        for (clearing, own) in
            self.clearings.iter().filter_map(|clearing| Some((clearing, clearing.slope?)))
        {
            let share = 1.0 - ramp(clearing.distance(point), CLEARING_MARGIN, CLEARING_EDGE);
            (slope, total, most) = (slope + share * own, total + share, most.max(share));
        }
        if total == 0.0 {
            return ground;
        }
        lerp(
            ground,
            roadside.height + slope / total * roadside.distance,
            most * roadside.influence(),
        )
    }
}
