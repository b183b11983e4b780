//! Animals that cross in file, from right to left: the zebras, and the elephant with its calf.

use super::{Crosser, Crossing, Cue};
use crate::frame::{Facing, Kind};
use crate::road::place::Spot;
use crate::road::segment::Encounter;
use crate::species::Species;
use crate::util::units::Attention;

const CLEARANCE: f64 = 6.0;
/// A rider at top speed takes 47 steps from the segment's start.
const FEWEST_STEPS: u32 = 46;

pub(super) struct Procession {
    kind: Kind,
    runs: bool,
    /// Each one's height, and where it waits: metres past the crossing, and right of the centre line.
    members: &'static [(f64, f64, f64)],
    /// How far they all go, and in how many steps.
    distance: f64,
    steps: u32,
    attention: f64,
}

pub(super) const ZEBRAS: Procession = Procession {
    kind: Kind::ZEBRA,
    runs: true,
    members: &[
        (1.65, 0.0, 5.0),
        (1.6, 0.7, 7.5),
        (1.0, 0.2, 9.5),
        (1.55, 0.9, 11.4),
        (1.6, 0.3, 13.8),
    ],
    distance: 18.6,
    steps: 64,
    attention: 1.15,
};

pub(super) const ELEPHANTS: Procession = Procession {
    kind: Kind::ELEPHANT,
    runs: false,
    members: &[(2.8, 1.2, 4.6), (1.4, 0.0, 6.6)],
    distance: 10.2,
    steps: 130,
    attention: 1.0,
};

impl Procession {
    pub(super) fn crossing(&self) -> Crossing {
        Crossing {
            cast: self.members.iter().map(|&member| self.crosser(member)).collect(),
            anchor: Encounter::ALONG,
            clearance: CLEARANCE,
            fewest_steps: FEWEST_STEPS,
            holds_throttle: true,
            peak_attention: Attention(self.attention),
        }
    }

    fn crosser(&self, (size, past, across): (f64, f64, f64)) -> Crosser {
        let species = Species::of(self.kind).expect("what crosses in file is wildlife");
        let rig = &species.rig;
        let (cycle, gait) =
            if self.runs { (rig.run, species.run) } else { (rig.walk, species.walk) };
        let cue = |pose, gone: f64| Cue {
            pose,
            spot: Spot::new(Encounter::ALONG + past, across - gone),
            lift: 0.0,
        };
        // Each begins at its own point of the stride, so they are not in step.
        let frames = (0..self.steps).map(|frame| {
            let gone = self.distance * f64::from(frame) / f64::from(self.steps);
            cue(
                cycle.map_or(rig.stand, |cycle| cycle.pose((gone + across) / size / gait.stride)),
                gone,
            )
        });
        let (waiting, past) = (cue(rig.stand, 0.0), cue(self.kind.pose("alert"), self.distance));
        Crosser {
            kind: self.kind,
            size,
            facing: Facing::Left,
            waiting,
            frames: frames.collect(),
            past,
        }
    }
}
