//! A journey from a seed.
//!
//! The road follows a course that meanders like a river, and each bend is drawn afresh from a mix that drifts
//! along the way. A segment that would come near an earlier part of the road is drawn again.

use glam::DVec2;

use crate::landscape::Landscape;
use crate::road::{Accent, Bend, Encounter, Leg, Segment, Spot, Style};
use crate::util::math::{DEGREE, lerp};
use crate::util::random::{Rng, SpatialRng};

const LENGTH: f64 = 205_000.0;
/// The least and the most of the road that one landscape has.
const REGION: (f64, f64) = (6000.0, 9500.0);
/// How many degrees the course swings either way, and over about how many metres.
const MEANDER: (f64, f64) = (125.0, 5000.0);
/// The road strays no more degrees than this from the course, but between two hairpins.
const STRAYING: f64 = 80.0;
/// The metres over which the road changes from open to winding.
const MOOD: f64 = 1700.0;
/// Parts of the road keep a gap of this share of the way between them, held between these metres.
const GAP: (f64, f64, f64) = (0.11, 30.0, 220.0);
/// A migration keeps this far from other parts of the road, out to this far on either side.
const MIGRATION_ROOM: (f64, f64) = (70.0, 380.0);

/// A sort of bend, and the straight before it. Each pair is a least and a most.
#[derive(Clone, Copy)]
struct Sort {
    straight: (f64, f64),
    degrees: (f64, f64),
    radius: (f64, f64),
}

const GENTLE: Sort = Sort { straight: (40.0, 420.0), degrees: (3.0, 22.0), radius: (300.0, 900.0) };
const SWEEP: Sort = Sort { straight: (30.0, 340.0), degrees: (20.0, 75.0), radius: (90.0, 280.0) };
const TWIST: Sort = Sort { straight: (20.0, 130.0), degrees: (45.0, 115.0), radius: (38.0, 90.0) };
/// The second half of an S.
const COUNTER: Sort = Sort { straight: (0.0, 30.0), degrees: (30.0, 90.0), radius: (45.0, 130.0) };
const HAIRPIN: Sort =
    Sort { straight: (70.0, 190.0), degrees: (145.0, 180.0), radius: (19.0, 32.0) };

struct JourneyGenerator {
    rng: Rng,
    noise: SpatialRng,
    /// Where each landscape begins.
    regions: Vec<(f64, Landscape)>,
    legs: Vec<Leg>,
}

pub(super) fn compose(seed: u64) -> (Vec<Segment>, Landscape) {
    let mut rng = Rng::new(!seed);
    let regions = regions(&mut rng);
    let mut generator =
        JourneyGenerator { rng, noise: SpatialRng::new(!seed), regions, legs: vec![] };
    // Out of a dead end it backs up, and further each time that it gets no further.
    let (mut furthest, mut retreat) = (0, 0);
    while generator.distance() < LENGTH || !generator.add(Segment::new(300.0, None)) {
        if !(0..8).any(|_| generator.add_any()) {
            retreat += 1;
            generator.legs.truncate(generator.legs.len().saturating_sub(retreat));
        } else if generator.legs.len() > furthest {
            (furthest, retreat) = (generator.legs.len(), 0);
        }
    }
    (generator.segments(), generator.regions[0].1)
}

fn regions(rng: &mut Rng) -> Vec<(f64, Landscape)> {
    let mut regions = vec![(0.0, rng.pick(&Landscape::ALL))];
    while let Some(&(start, last)) = regions.last().filter(|(start, _)| *start < LENGTH) {
        // The savanna has the most species, and so comes most often.
        let others = match last {
            Landscape::Highland => [Landscape::Savanna, Landscape::Savanna, Landscape::Wetland],
            Landscape::Wetland => [Landscape::Savanna, Landscape::Savanna, Landscape::Highland],
            Landscape::Savanna if rng.fraction() < 0.5 => [Landscape::Highland; 3],
            Landscape::Savanna => [Landscape::Wetland; 3],
        };
        regions.push((start + rng.between(REGION.0, REGION.1), rng.pick(&others)));
    }
    regions
}

impl JourneyGenerator {
    fn distance(&self) -> f64 {
        self.legs.last().map_or(0.0, Leg::end)
    }

    fn landscape_at(&self, distance: f64) -> Landscape {
        self.regions[self.regions.partition_point(|&(start, _)| start <= distance) - 1].1
    }

    fn whole(&mut self, (least, most): (f64, f64)) -> f64 {
        self.rng.between(least, most).round()
    }

    fn add_any(&mut self) -> bool {
        let segment = self.draw();
        self.add(segment)
    }

    fn draw(&mut self) -> Segment {
        let distance = self.distance();
        let wander = |row: f64, metres: f64| self.noise.noise(DVec2::new(distance / metres, row));
        let course = MEANDER.0 * (2.0 * wander(0.0, MEANDER.1) - 1.0);
        let hilliness = if self.landscape_at(distance) == Landscape::Highland { 1.0 } else { 0.6 };
        let winding = hilliness * wander(9.0, MOOD);
        let last = self.legs.last();
        let off_course = last.map_or(0.0, |leg| leg.bearing_at(leg.length()).0 / DEGREE) - course;
        let last_bend = last.and_then(|leg| leg.segment.bend_degrees).unwrap_or(0.0);

        let roll = self.rng.fraction();
        let (sort, side) = match self.rng.fraction() {
            _ if off_course.abs() > 1.6 * STRAYING => (HAIRPIN, Some(-off_course.signum())),
            chance if chance < 0.3 && last_bend.abs() > 25.0 && last_bend.abs() < 120.0 => {
                (COUNTER, Some(-last_bend.signum()))
            }
            _ if roll < 0.16 * winding * winding => (HAIRPIN, Some(-off_course.signum())),
            _ if roll < 0.7 * winding => (TWIST, None),
            _ if roll < lerp(0.45, 0.9, winding) => (SWEEP, None),
            _ => (GENTLE, None),
        };
        let degrees = self.whole(sort.degrees);
        let side = side.unwrap_or_else(|| {
            let side = self.rng.pick(&[-1.0, 1.0]);
            if (off_course + side * degrees).abs() < STRAYING { side } else { -off_course.signum() }
        });
        let mut segment = Segment::new(self.whole(sort.straight), Some(side * degrees));
        segment.radius = Some(self.whole(sort.radius));
        segment.accent = self.rng.pick(&[Accent::Green, Accent::Green, Accent::Red]);
        segment
    }

    /// Adds a segment, unless it would come too near the road so far.
    fn add(&mut self, segment: Segment) -> bool {
        let bend = segment.bend_degrees.map(|_| Bend::between(&segment, &segment));
        let leg = Leg::new(segment, bend, Style::Journey, self.legs.last());
        let is_clear = self.legs.iter().rev().all(|earlier| keep_apart(earlier, &leg));
        self.legs.extend(is_clear.then_some(leg));
        is_clear
    }

    /// The segments, with their landscapes, their crossings, and a migration in each savanna that has room.
    fn segments(&mut self) -> Vec<Segment> {
        let (mut segments, mut landscape, mut migration_due) = (vec![], self.regions[0].1, 2500.0);
        for leg in &self.legs {
            let mut segment = leg.segment.clone();
            if landscape != self.landscape_at(leg.start) {
                landscape = self.landscape_at(leg.start);
                segment.landscape = Some(landscape);
                migration_due = leg.start + self.rng.between(1500.0, 6000.0);
            }
            if landscape == Landscape::Savanna
                && leg.start > migration_due
                && self.has_room_to_migrate(leg)
            {
                (segment.migration, migration_due) = (true, f64::INFINITY);
            } else if segment.length >= 250.0 && self.rng.fraction() < 0.25 {
                segment.encounter = Some(match landscape {
                    Landscape::Highland => Encounter::Cat,
                    Landscape::Savanna => self.rng.pick(&[Encounter::Zebras, Encounter::Elephant]),
                    Landscape::Wetland => self.rng.pick(&[Encounter::Bird, Encounter::Elephant]),
                });
            }
            segments.push(segment);
        }
        segments
    }

    fn has_room_to_migrate(&self, leg: &Leg) -> bool {
        let is_clear = |(_, point): (f64, DVec2)| {
            let Spot { along, across } = leg.spot(point);
            (along - Segment::MIGRATION).abs() > MIGRATION_ROOM.0 || across.abs() > MIGRATION_ROOM.1
        };
        let mut others = self.legs.iter().filter(|other| {
            other.index != leg.index && may_come_within(other, leg, MIGRATION_ROOM.1)
        });
        leg.segment.length >= 300.0 && others.all(|other| points(other).all(is_clear))
    }
}

fn may_come_within(one: &Leg, other: &Leg, gap: f64) -> bool {
    one.centre(0.0).distance(other.centre(0.0)) < one.length() + other.length() + gap
}

/// Points about 15 m apart along a leg, each with its route distance.
fn points(leg: &Leg) -> impl Iterator<Item = (f64, DVec2)> {
    let count = (leg.length() / 15.0).ceil();
    (1..=count as u32)
        .map(move |number| leg.length() * f64::from(number) / count)
        .map(|along| (leg.start + along, leg.centre(along)))
}

fn keep_apart(earlier: &Leg, leg: &Leg) -> bool {
    !may_come_within(earlier, leg, GAP.2) || {
        let earlier: Vec<_> = points(earlier).collect();
        points(leg).all(|(distance, point)| {
            earlier.iter().all(|&(before, other)| {
                let way = distance - before;
                way < 2.0 * GAP.1 || point.distance(other) > (GAP.0 * way).clamp(GAP.1, GAP.2)
            })
        })
    }
}
