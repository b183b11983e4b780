//! Haunts: open places by the road where animals gather. Which species is there is settled as the rider nears.

use glam::{DVec2, IVec2};

use super::{Group, Sites, herds};
use crate::land::{Clearing, Water};
use crate::landform::Landform;
use crate::road::{Feature, Leg, Segment, Spot, Style};
use crate::util::random::{Rng, SpatialRng};
use crate::util::spatial_index::{Bounded, SpatialIndex};

/// The least and the most metres of a journey from one to the next, and how far one is moved on if it has no room.
const SPACING: (f64, f64) = (150.0, 250.0);
const SHIFT: f64 = 14.0;
/// Its middle is this far from the centre line, and it is open for as far again.
const OUT: f64 = 16.0;
/// It is kept in view from this far up the road.
const APPROACH: f64 = 70.0;
const POND_RADII: DVec2 = DVec2::new(8.5, 13.0);
/// A pond lies only where the road is less steep than this.
const POND_GRADE: f64 = 0.04;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Haunt {
    pub(crate) number: usize,
    /// The route distance of the point of the centre line that it is beside.
    pub(crate) distance: f64,
    pub(crate) centre: DVec2,
    /// The road's direction there, and the way from the road to it.
    pub(crate) ahead: DVec2,
    pub(crate) out: DVec2,
    pub(crate) pond: Option<Water>,
}

impl Haunt {
    /// A point so far along the road from it, and so far from the centre line.
    pub(crate) fn point(&self, along: f64, out: f64) -> DVec2 {
        self.centre + self.ahead * along + self.out * (out - OUT)
    }

    fn beside(leg: &Leg, along: f64, side: f64) -> Self {
        let bearing = leg.bearing_at(along);
        let (ahead, out) = (bearing.ahead(), bearing.right() * side);
        Self {
            number: 0,
            distance: leg.start + along,
            centre: leg.centre(along) + out * OUT,
            ahead,
            out,
            pond: None,
        }
    }
}

impl Bounded for Haunt {
    const CELL: f64 = 256.0;

    fn middle(&self) -> DVec2 {
        self.centre
    }

    fn radius(&self) -> f64 {
        0.0
    }
}

/// A road's haunts. A journey's add to `clearings`, and any other road's are in those of its cattle and ponds.
pub(crate) fn haunts(
    landform: &Landform,
    sites: &[Sites],
    seed: u64,
    clearings: &mut Vec<Clearing>,
) -> SpatialIndex<Haunt> {
    let legs = &landform.road.legs;
    let mut haunts = vec![];
    if legs[0].style == Style::Journey {
        along_a_journey(landform, SpatialRng::new(seed).at(IVec2::MIN), &mut haunts, clearings);
    } else {
        haunts.extend(legs.iter().zip(sites).flat_map(|(leg, sites)| by_the_herds(leg, sites)));
    }
    SpatialIndex::new(
        haunts.into_iter().enumerate().map(|(number, haunt)| Haunt { number, ..haunt }),
    )
}

fn by_the_herds(leg: &Leg, sites: &Sites) -> impl Iterator<Item = Haunt> {
    sites.all().filter_map(|(group, site)| match group {
        Group::Cattle => Some(Haunt::beside(leg, 44.0, -1.0)),
        Group::Landmark => {
            let pond = herds::water(&site, herds::pond(&leg.segment)?, 0.0);
            let Spot { along, across } = leg.spot(pond.centre);
            Some(Haunt { pond: Some(pond), ..Haunt::beside(leg, along, across.signum()) })
        }
        _ => None,
    })
}

fn along_a_journey(
    landform: &Landform,
    mut rng: Rng,
    haunts: &mut Vec<Haunt>,
    clearings: &mut Vec<Clearing>,
) {
    let mut distance = 90.0;
    for leg in &landform.road.legs {
        while distance < leg.end() {
            let (along, side) = (distance - leg.start, rng.pick(&[-1.0, 1.0]));
            let sides = [side, -side].map(|side| Haunt::beside(leg, along, side));
            let Some(haunt) = sides.into_iter().find(|haunt| has_room(haunt, leg, landform)) else {
                distance += SHIFT;
                continue;
            };
            let [before, level, after] =
                [-15.0, 0.0, 15.0].map(|on| landform.profile.height(distance + on));
            let is_level = (before - level).abs().max((after - level).abs()) < 15.0 * POND_GRADE;
            let share = landform.landscapes().blend(haunt.centre, |biome| biome.density.waterholes);
            let pond = Water {
                centre: haunt.centre,
                radii: POND_RADII,
                bearing: leg.bearing_at(along),
                level: level - 0.3,
            };
            let has_a_pond = rng.fraction() < share
                && is_level
                && landform.road.distance(haunt.centre, OUT) > OUT - 0.5
                && [-10.0, 10.0]
                    .iter()
                    .all(|&along| landform.road.distance(haunt.point(along, OUT), OUT) > OUT - 2.0);
            let pond = has_a_pond.then_some(pond);
            let slope =
                Some(if has_a_pond { 0.0 } else { Clearing::slope_to(landform, haunt.centre) });
            let viewpoint = landform.road.centre(distance - APPROACH);
            clearings.push(Clearing { viewpoint, centre: haunt.centre, radius: OUT, slope, pond });
            haunts.push(Haunt { pond, ..haunt });
            distance += rng.between(SPACING.0, SPACING.1);
        }
    }
}

/// Whether it is clear of the road, the rivers, a homestead, a migration and the finish.
fn has_room(haunt: &Haunt, leg: &Leg, landform: &Landform) -> bool {
    let along = haunt.distance - leg.start;
    let is_taken = leg.feature == Some(Feature::Homestead) && (along - Feature::ALONG).abs() < 50.0
        || leg.segment.migration && (along - Segment::MIGRATION).abs() < 130.0
        || leg.crossing.as_ref().is_some_and(|crossing| (along - crossing.anchor).abs() < 40.0)
        || leg.bend.is_none() && along > leg.length() - 100.0;
    !is_taken
        && landform.road.distance(haunt.centre, OUT) > OUT - 2.0
        && landform
            .rivers
            .near(haunt.centre, 0.0)
            .all(|river| river.crossing.distance(haunt.centre) > 60.0)
}

/// The open ground that a migration runs over, and the view of it from the road.
pub(crate) fn migration_clearings(leg: &Leg) -> impl Iterator<Item = Clearing> {
    (-8..=8).filter(|_| leg.segment.migration).map(|number: i32| {
        let centre = leg.world(Spot::new(Segment::MIGRATION, 42.0 * f64::from(number)));
        let is_near = number.abs() <= 2;
        let viewpoint = if is_near { leg.centre(Segment::MIGRATION - 130.0) } else { centre };
        Clearing { viewpoint, centre, radius: 42.0, slope: is_near.then_some(0.09), pond: None }
    })
}
