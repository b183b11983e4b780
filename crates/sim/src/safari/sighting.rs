//! A sighting: an animal held in the middle of the view, with a clear line to it.

use super::Observer;
use super::subject::{Framed, framed_subjects};
use crate::frame::Kind;
use crate::route::Route;
use crate::species::Behaviour;

use crate::util::units::Step;
use crate::wildlife::Actors;

/// In heights of the picture: how far from the middle its edge may be, and how small it may look.
const MIDDLE: f64 = 0.09;
const SMALLEST: f64 = 0.025;
const HOLDING_STEPS: u32 = 15;
/// The animal in the middle is found this often.
const STEPS_PER_SEARCH: u32 = 5;
/// The line of sight to it is tried as a hold begins and as it ends, and then once in so many steps.
const STEPS_PER_LINE: u32 = 30;
/// The ground under that line is tried about this often, in metres.
const SPACING: f64 = 12.0;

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

/// The animal in the middle of the view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Central {
    sighting: Sighting,
    /// Whether it could be seen, and when that was tried.
    is_visible: bool,
    tried: Step,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SightingTracker {
    pub(crate) central: Option<Central>,
    /// The kind in the middle of the view, and for how many steps. One of a herd is as good as another.
    held: Option<(Kind, u32)>,
    pub(crate) sightings: Vec<Sighting>,
}

impl SightingTracker {
    pub(crate) fn is_due(clock: Step) -> bool {
        clock.0 % STEPS_PER_SEARCH == 1
    }

    /// The kind that is held comes first.
    pub(crate) fn find_central(&self, observer: Observer) -> Option<Central> {
        let is_central = |framed: &Framed| {
            framed.side >= SMALLEST && framed.middle.x.abs() - framed.side / 2.0 < MIDDLE
        };
        let rank = |framed: &Framed| {
            let is_held = self.held.is_some_and(|(kind, _)| kind == framed.subject.kind);
            framed.middle.x.abs() - framed.side + if is_held { 0.0 } else { 0.05 }
        };
        let framed = framed_subjects(observer, SMALLEST, MIDDLE)
            .filter(is_central)
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        let sighting = Sighting { kind: framed.subject.kind, behaviour: framed.subject.behaviour };
        let lasts =
            if self.progress() < 1.0 { HOLDING_STEPS - STEPS_PER_SEARCH } else { STEPS_PER_LINE };
        let is_fresh = |last: &Central| {
            last.sighting.kind == sighting.kind && observer.clock - last.tried < lasts
        };
        Some(match self.central.filter(is_fresh) {
            Some(last) => Central { sighting, ..last },
            None => {
                let is_visible = observer.is_within_sight(framed.subject.place.truncate())
                    && framed.is_in_plain_view(observer, SPACING);
                Central { sighting, is_visible, tried: observer.clock }
            }
        })
    }

    /// Counts the steps that the central animal's kind has been held, and gives it once that is enough.
    pub(crate) fn hold(&mut self, route: &Route, actors: &Actors) -> Option<Sighting> {
        let central = self.central.filter(|it| it.is_visible).map(|it| it.sighting);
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
