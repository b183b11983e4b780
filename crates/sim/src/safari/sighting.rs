//! A sighting: an animal held in the middle of the view, with a clear line to it.

use super::Observer;
use super::subject::{Framed, framed_subjects};
use crate::frame::Kind;
use crate::route::Route;
use crate::species::Behaviour;
use crate::wildlife::Actors;

/// In heights of the picture: how far from the middle its edge may be, and how small it may look.
const MIDDLE: f64 = 0.09;
const SMALLEST: f64 = 0.025;
const HOLDING_STEPS: u32 = 15;

/// An animal, seen doing one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Sighting {
    /// What it is.
    pub kind: Kind,
    /// What it was doing.
    pub behaviour: Behaviour,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SightingTracker {
    /// The kind in the middle of the view, and for how many steps. One of a herd is as good as another.
    held: Option<(Kind, u32)>,
    pub(crate) sightings: Vec<Sighting>,
}

impl SightingTracker {
    /// The animal in the middle of the view, if it can be seen. The kind that is held comes first.
    pub(crate) fn central(&self, observer: Observer) -> Option<Sighting> {
        let is_central = |framed: &Framed| {
            framed.side >= SMALLEST && framed.middle.x.abs() - framed.side / 2.0 < MIDDLE
        };
        let rank = |framed: &Framed| {
            let is_held = self.held.is_some_and(|(kind, _)| kind == framed.subject.kind);
            framed.middle.x.abs() - framed.side + if is_held { 0.0 } else { 0.05 }
        };
        let subject = framed_subjects(observer, SMALLEST)
            .filter(is_central)
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))?
            .among_the_hills(observer)?
            .subject;
        observer
            .can_see(subject.middle())
            .then_some(Sighting { kind: subject.kind, behaviour: subject.behaviour })
    }

    /// Counts the steps that the central animal's kind has been held, and gives it once that is enough.
    pub(crate) fn hold(
        &mut self,
        central: Option<Sighting>,
        route: &Route,
        actors: &Actors,
    ) -> Option<Sighting> {
        let so_far =
            |kind| self.held.filter(|&(held, _)| held == kind).map_or(0, |(_, steps)| steps);
        self.held =
            central.map(|Sighting { kind, .. }| (kind, HOLDING_STEPS.min(so_far(kind) + 1)));
        let is_listed = |seen: &Sighting| {
            route.species_of(seen.kind).is_some_and(|species| species.does(seen.behaviour))
                || actors.values().any(|actor| actor.kind == seen.kind)
        };
        central.filter(|seen| self.progress() == 1.0 && is_listed(seen))
    }

    /// Adds a sighting, and gives whether it is new.
    pub(crate) fn note(&mut self, sighting: Sighting) -> bool {
        let is_new = !self.sightings.contains(&sighting);
        self.sightings.extend(is_new.then_some(sighting));
        is_new
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_possible(&self) -> bool {
        self.held.is_none_or(|(_, steps)| steps <= HOLDING_STEPS)
    }

    pub(crate) fn progress(&self) -> f64 {
        self.held.map_or(0.0, |(_, steps)| f64::from(steps) / f64::from(HOLDING_STEPS))
    }
}
