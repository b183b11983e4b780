//! The shape of the land: hills, the road's profile through them, lakes and rivers.
//!
//! Nothing of the ride's motion depends on it. The road's profile is stored, and the height of any other
//! point is worked out from the parts of the road and the rivers that are near it.

mod hills;
mod profile;
mod region;
mod river;

use std::sync::Arc;

use glam::DVec2;

use hills::Hills;
pub(crate) use profile::Profile;
pub(crate) use region::{COARSEST_WITH_DETAIL, FINEST_CELL, Region, Roadside, Sample};
use river::Channel;
pub(crate) use river::River;

use crate::landscape::{Landscape, LandscapeMap};
use crate::road::Road;
use crate::util::random::SpatialRng;
use crate::util::spatial_index::{Bounded, SpatialIndex};

/// The nodes of the profile in one run.
const RUN: usize = 8;
/// The lakes lie this far below the lowest point of the road.
const FREEBOARD: f64 = 3.2;
/// The middle of the lake by the road's lowest point: metres aside, and metres ahead.
const BASIN: DVec2 = DVec2::new(170.0, 120.0);

/// Some consecutive nodes of the profile, as one point that the far land is fitted to.
#[derive(Clone, Copy, Debug)]
struct Run {
    first: usize,
    middle: DVec2,
    /// What the land round it is raised by, to bring it near the road.
    lift: f64,
}

impl Bounded for Run {
    const CELL: f64 = 1024.0;

    fn middle(&self) -> DVec2 {
        self.middle
    }

    fn radius(&self) -> f64 {
        55.0
    }
}

#[derive(Debug)]
pub(crate) struct Landform {
    pub(crate) road: Arc<Road>,
    pub(crate) profile: Profile,
    pub(crate) rivers: SpatialIndex<River>,
    /// Every lake has this one level.
    pub(crate) lake_level: f64,
    hills: Hills,
    runs: SpatialIndex<Run>,
    /// The middle of a hollow that is dug below that level, so that every road has a lake in sight.
    basin: Option<DVec2>,
}

impl Landform {
    pub(crate) fn new(road: Arc<Road>, landscape: Landscape, seed: u64, relief: f64) -> Self {
        let mut hills = Hills::new(SpatialRng::new(seed), landscapes(&road, landscape), relief);
        let profile = Profile::new(&road, &mut hills);
        let legs = road.legs.iter().filter(|_| relief > 0.0);
        Self {
            rivers: SpatialIndex::new(legs.filter_map(|leg| River::of(leg, &road, &profile))),
            lake_level: profile.lowest().height - FREEBOARD,
            runs: SpatialIndex::new(runs(&profile, &hills)),
            basin: (relief > 0.0).then(|| basin(&road, &profile)),
            hills,
            profile,
            road,
        }
    }

    pub(crate) fn landscapes(&self) -> &LandscapeMap {
        &self.hills.landscapes
    }

    /// From 0 to 1, how far up a rocky knoll a point is.
    pub(crate) fn knoll(&self, point: DVec2) -> f64 {
        self.hills.knoll(point)
    }

    /// Whether a way over the ground is surely clear of the lakes and rivers. It is far quicker than finding its heights.
    ///
    /// The road's banks and the clearings only draw the hills toward the road, which is above every lake.
    pub(crate) fn is_high_and_dry(&self, from: DVec2, to: DVec2) -> bool {
        /// In so many metres, the hills dip by less than this many.
        const SMOOTHNESS: (f64, f64) = (14.0, 1.0);
        let (middle, length) = (from.midpoint(to), from.distance(to));
        let (region, count) = (
            Region::open(self, middle, length / 2.0, FINEST_CELL),
            (length / SMOOTHNESS.0) as u32 + 1,
        );
        let mut points =
            (1..=count).map(|number| from.lerp(to, f64::from(number) / f64::from(count)));
        !self
            .rivers
            .near(middle, length / 2.0)
            .any(|river| Channel::is_near(river.course(self), middle, length / 2.0))
            && points.all(|point| region.open_ground(point).height > self.lake_level + SMOOTHNESS.1)
    }

    /// The height of a point before the road's own banks, any river or any pond is cut.
    pub(crate) fn open_ground(&self, point: DVec2) -> f64 {
        Region::open(self, point, 0.0, FINEST_CELL).open_ground(point).height
    }
}

/// The road starts in `first`, and a segment may change that.
fn landscapes(road: &Road, first: Landscape) -> LandscapeMap {
    const SPACING: f64 = 100.0;
    let (mut landscape, mut points) = (first, vec![]);
    for leg in &road.legs {
        landscape = leg.segment.landscape.unwrap_or(landscape);
        let alongs =
            (0..(leg.length() / SPACING).ceil() as u32).map(|number| SPACING * f64::from(number));
        points.extend(alongs.map(|along| (leg.centre(along), landscape)));
    }
    LandscapeMap::new(&points)
}

fn runs(profile: &Profile, hills: &Hills) -> impl Iterator<Item = Run> {
    /// Up to this much of the gap between the road and the hills is left to cuttings and embankments.
    const EARTHWORKS: f64 = 5.0;
    let spans = &profile.nodes[..profile.nodes.len() - 1];
    spans.chunks(RUN).zip((0..).step_by(RUN)).map(|(nodes, first)| {
        let middle = nodes[nodes.len() / 2];
        let gap = middle.height
            - hills.near(middle.point, &hills.landscapes.relief(middle.point), f64::INFINITY);
        let left = EARTHWORKS * hills.scale;
        Run { first, middle: middle.point, lift: gap - (0.6 * gap).clamp(-left, left) }
    })
}

/// Beside the road's lowest point, on the side that has more room.
fn basin(road: &Road, profile: &Profile) -> DVec2 {
    let lowest = profile.lowest();
    let leg = &road.legs[road.legs.partition_point(|leg| leg.start <= lowest.distance) - 1];
    let bearing = leg.bearing_at(lowest.distance - leg.start);
    let [left, right] = [-1.0, 1.0]
        .map(|side| lowest.point + bearing.right() * side * BASIN.x + bearing.ahead() * BASIN.y);
    if road.distance(left, BASIN.x) > road.distance(right, BASIN.x) { left } else { right }
}

/// How much a piece of road or river counts at a point, from the square of its distance.
///
/// It falls so steeply that the nearest piece all but decides, and it reaches 0 smoothly at `reach`.
fn weight(squared: f64, reach: f64) -> f64 {
    let (window, near) = ((1.0 - squared / (reach * reach)).max(0.0), squared + 1.0);
    window * window / (near * near * near)
}
