//! A route from a seed: fast sweeps and slow twists by turns, until well into the night.
//!
//! Every bearing lies in one half of the compass, so the road can never come back to itself.

use std::ops::RangeInclusive;

use crate::landscape::Landscape;
use crate::road::{Accent, Curve, Encounter, Landmark, Pigs, Segment};
use crate::util::random::Rng;

const BEARINGS: RangeInclusive<f64> = -160.0..=5.0;
/// In these steps the road makes for the setting sun, which is at about this bearing.
const SUNSET: (RangeInclusive<f64>, f64) = (2300.0..=3900.0, -125.0);
const STEPS: f64 = 6000.0;
/// Later than this the truck is so near that the rider would run up to it in a corner.
const LAST_CORNER: f64 = 4400.0;
/// The first long enough segment after each of these steps has a cat.
const CATS: [f64; 3] = [400.0, 2600.0, 4900.0];
const WATCHED_PIG: f64 = 1100.0;
/// A segment this long has room for anything.
const LONG_SEGMENT: f64 = 250.0;

/// A run of similar segments. Each pair is a least and a most.
struct Section {
    segments: &'static [u32],
    length: (f64, f64),
    bend: (f64, f64),
    radius: (f64, f64),
    /// Whether it ends in a corner.
    cornered: bool,
}

const FAST: Section = Section {
    segments: &[3, 4],
    length: (250.0, 420.0),
    bend: (20.0, 50.0),
    radius: (130.0, 280.0),
    cornered: false,
};

const SLOW: Section = Section {
    segments: &[3, 4],
    length: (110.0, 220.0),
    bend: (45.0, 80.0),
    radius: (35.0, 70.0),
    cornered: true,
};

struct RouteGenerator {
    rng: Rng,
    segments: Vec<Segment>,
    bearing: f64,
    /// About how many steps the tour has taken.
    clock: f64,
    cats: usize,
    /// Those not yet used. They are drawn without replacement, so that all come up equally.
    landmarks: Vec<Landmark>,
}

pub(super) fn compose(seed: u64) -> (Vec<Segment>, Landscape) {
    let mut rng = Rng::new(seed);
    let landscape = rng.pick(&[Landscape::Highland, Landscape::Savanna]);
    let mut generator = RouteGenerator {
        rng,
        segments: vec![],
        bearing: 0.0,
        clock: 0.0,
        cats: 0,
        landmarks: vec![],
    };
    for section in [FAST, SLOW].iter().cycle() {
        for left in (0..generator.rng.pick(section.segments)).rev() {
            generator.add(section, section.cornered && left == 0 && generator.clock < LAST_CORNER);
            if generator.clock > STEPS {
                generator.segments.push(Segment { bull: true, ..Segment::new(LONG_SEGMENT, None) });
                return (generator.segments, landscape);
            }
        }
    }
    unreachable!("the phrases go round for ever")
}

impl RouteGenerator {
    fn add(&mut self, section: &Section, cornered: bool) {
        let mut segment = Segment::new(self.round(section.length, 10.0), Some(self.bend(section)));
        segment.radius = (!cornered).then(|| self.round(section.radius, 5.0));
        self.add_features(&mut segment);
        self.bearing += segment.bend_degrees.unwrap_or(0.0);
        self.clock += steps(&segment);
        self.segments.push(segment);
    }

    fn round(&mut self, (least, most): (f64, f64), unit: f64) -> f64 {
        (self.rng.between(least, most) / unit).round() * unit
    }

    fn bend(&mut self, section: &Section) -> f64 {
        let size = self.round(section.bend, 5.0);
        let back = self
            .segments
            .last()
            .and_then(|last| last.bend_degrees)
            .map_or(-1.0, |bend| -bend.signum());
        let way = if SUNSET.0.contains(&self.clock) {
            (SUNSET.1 - self.bearing).signum()
        } else {
            self.rng.pick(&[back, back, -back])
        };
        if BEARINGS.contains(&(self.bearing + way * size)) { way * size } else { -way * size }
    }

    fn add_features(&mut self, segment: &mut Segment) {
        segment.accent = self.rng.pick(&[Accent::Green, Accent::Green, Accent::Red, Accent::Gold]);
        segment.bull = self.rng.fraction() < 0.4;
        segment.pigs = self.rng.pick(&[
            None,
            None,
            None,
            Some(Pigs::Small),
            Some(Pigs::Small),
            Some(Pigs::Big),
        ]);
        segment.landmark = Some(self.deal());
        if segment.length < LONG_SEGMENT {
            return;
        }
        let watched = self.segments.iter().any(|earlier| earlier.pigs == Some(Pigs::Watched));
        if CATS.get(self.cats).is_some_and(|&due| self.clock >= due) {
            self.cats += 1;
            segment.encounter = Some(Encounter::Cat);
        } else if !watched && self.clock >= WATCHED_PIG {
            segment.pigs = Some(Pigs::Watched);
        } else {
            // After a slow bend, an elephant has the time to amble.
            let is_slow = self
                .segments
                .last()
                .is_some_and(|last| last.radius.is_none_or(|radius| radius < FAST.radius.0));
            let choices =
                [Some(Encounter::Bird), Some(Encounter::Bird), Some(Encounter::Zebras), None];
            segment.encounter =
                if is_slow { Some(Encounter::Elephant) } else { self.rng.pick(&choices) };
        }
    }

    fn deal(&mut self) -> Landmark {
        use Landmark::{Elephants, Giraffes, Pond, Rhinos, Zebras};
        if self.landmarks.is_empty() {
            self.landmarks = vec![Elephants, Giraffes, Pond, Rhinos, Zebras];
        }
        self.landmarks.swap_remove((self.rng.bits() % self.landmarks.len() as u64) as usize)
    }
}

/// About how long the tour takes over a segment. It need only tell afternoon from sunset.
fn steps(segment: &Segment) -> f64 {
    let gawking = if segment.pigs == Some(Pigs::Watched) { 480.0 } else { 0.0 };
    let riding = match segment.bend_degrees.zip(segment.radius) {
        Some((degrees, radius)) => {
            let curve = Curve::new(0.0, degrees, radius);
            curve.end() / curve.speed() + segment.length / curve.speed().midpoint(2.3)
        }
        None => segment.length / 1.5 + 130.0,
    };
    gawking + riding
}
