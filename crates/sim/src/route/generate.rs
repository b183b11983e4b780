//! A route from a seed: fast sweeps and slow twists by turns, until well into the night.
//!
//! Every bearing lies in one half of the compass, so the road can never come back to itself.

use std::ops::RangeInclusive;

use super::{Accent, Curve, Encounter, Landmark, Pigs, Segment};
use crate::chance::Chance;
use crate::landscape::Landscape;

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
const ROOMY: f64 = 250.0;

/// A run of segments in one mood. Each pair is a least and a most.
struct Phrase {
    segments: &'static [u32],
    length: (f64, f64),
    bend: (f64, f64),
    radius: (f64, f64),
    /// Whether it ends in a corner.
    cornered: bool,
}

const FAST: Phrase = Phrase {
    segments: &[3, 4],
    length: (250.0, 420.0),
    bend: (20.0, 50.0),
    radius: (130.0, 280.0),
    cornered: false,
};

const SLOW: Phrase = Phrase {
    segments: &[3, 4],
    length: (110.0, 220.0),
    bend: (45.0, 80.0),
    radius: (35.0, 70.0),
    cornered: true,
};

struct Composer {
    chance: Chance,
    segments: Vec<Segment>,
    bearing: f64,
    /// About how many steps the tour has taken.
    clock: f64,
    cats: usize,
    /// Dealt from a shuffled pack, so that all come up and none too often.
    landmarks: Vec<Landmark>,
}

pub(super) fn compose(seed: u64) -> (Vec<Segment>, Landscape) {
    let mut chance = Chance::new(seed);
    let landscape = chance.pick(Landscape::ALL);
    let mut composer =
        Composer { chance, segments: vec![], bearing: 0.0, clock: 0.0, cats: 0, landmarks: vec![] };
    for phrase in [FAST, SLOW].iter().cycle() {
        for left in (0..composer.chance.pick(phrase.segments)).rev() {
            composer.add(phrase, phrase.cornered && left == 0 && composer.clock < LAST_CORNER);
            if composer.clock > STEPS {
                composer.segments.push(Segment { bull: true, ..Segment::new(ROOMY, None) });
                return (composer.segments, landscape);
            }
        }
    }
    unreachable!("the phrases go round for ever")
}

impl Composer {
    fn add(&mut self, phrase: &Phrase, cornered: bool) {
        let mut segment = Segment::new(self.round(phrase.length, 10.0), Some(self.bend(phrase)));
        segment.radius = (!cornered).then(|| self.round(phrase.radius, 5.0));
        self.furnish(&mut segment);
        self.bearing += segment.bend_degrees.unwrap_or(0.0);
        self.clock += steps(&segment);
        self.segments.push(segment);
    }

    fn round(&mut self, (least, most): (f64, f64), unit: f64) -> f64 {
        (self.chance.between(least, most) / unit).round() * unit
    }

    fn bend(&mut self, phrase: &Phrase) -> f64 {
        let size = self.round(phrase.bend, 5.0);
        let back = self
            .segments
            .last()
            .and_then(|last| last.bend_degrees)
            .map_or(-1.0, |bend| -bend.signum());
        let way = if SUNSET.0.contains(&self.clock) {
            (SUNSET.1 - self.bearing).signum()
        } else {
            self.chance.pick(&[back, back, -back])
        };
        if BEARINGS.contains(&(self.bearing + way * size)) { way * size } else { -way * size }
    }

    fn furnish(&mut self, segment: &mut Segment) {
        segment.accent =
            self.chance.pick(&[Accent::Green, Accent::Green, Accent::Red, Accent::Gold]);
        segment.bull = self.chance.share() < 0.4;
        segment.pigs = self.chance.pick(&[
            None,
            None,
            None,
            Some(Pigs::Small),
            Some(Pigs::Small),
            Some(Pigs::Big),
        ]);
        segment.landmark = Some(self.deal());
        if segment.length < ROOMY {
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
                if is_slow { Some(Encounter::Elephant) } else { self.chance.pick(&choices) };
        }
    }

    fn deal(&mut self) -> Landmark {
        use Landmark::{Elephants, Giraffes, Pond, Rhinos, Zebras};
        if self.landmarks.is_empty() {
            self.landmarks = vec![Elephants, Giraffes, Pond, Rhinos, Zebras];
        }
        self.landmarks.swap_remove((self.chance.bits() % self.landmarks.len() as u64) as usize)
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
