//! A segment laid on the land.

use glam::DVec2;

use super::{Corner, HALF_WIDTH, Pigs, Segment};
use crate::encounter::Crossing;
use crate::scenery::watched_pig;
use crate::units::Bearing;

/// A place in the frame of one segment, which the context gives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub(crate) along: f64,
    pub(crate) across: f64,
}

impl Spot {
    pub(crate) const fn new(along: f64, across: f64) -> Self {
        Self { along, across }
    }
}

/// A segment, with all that follows from it and from those before it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leg {
    pub(crate) index: usize,
    pub(crate) segment: Segment,
    /// The route distance at which it begins.
    pub(crate) start: f64,
    pub(crate) bearing: Bearing,
    /// The corners at its near and far ends.
    pub(crate) entry: Option<Corner>,
    pub(crate) corner: Option<Corner>,
    pub(crate) crossing: Option<Crossing>,
    pub(crate) watched_pig: Option<Spot>,
    origin: DVec2,
    ahead: DVec2,
}

impl Leg {
    /// Lays `segment` after `previous`, or northward from the world's origin.
    pub(crate) fn new(segment: Segment, previous: Option<&Leg>) -> Self {
        let entry = previous.and_then(|leg| leg.corner);
        let (origin, bearing) =
            previous.zip(entry).map_or_else(Default::default, |(leg, corner)| {
                (leg.world(corner.exit), leg.bearing + corner.turn)
            });
        Self {
            index: previous.map_or(0, |leg| leg.index + 1),
            start: previous.map_or(0.0, Leg::end),
            bearing,
            entry,
            corner: segment.bend.map(|degrees| Corner::new(segment.length, degrees)),
            crossing: segment.encounter.map(|encounter| Crossing::of(encounter, segment.accent)),
            watched_pig: (segment.pigs == Some(Pigs::Watched)).then(|| watched_pig(segment.length)),
            origin,
            ahead: bearing.ahead(),
            segment,
        }
    }

    pub(crate) fn length(&self) -> f64 {
        self.segment.length
    }

    /// The route distance at which it ends.
    pub(crate) fn end(&self) -> f64 {
        self.start + self.length()
    }

    /// How far along its centre line meets the centre lines before and after it.
    pub(crate) fn paved(&self) -> (f64, f64) {
        let overhang =
            |corner: Option<Corner>| corner.map_or(0.0, |c| HALF_WIDTH * c.mitre().abs());
        (-overhang(self.entry), self.length() + overhang(self.corner))
    }

    pub(crate) fn world(&self, spot: Spot) -> DVec2 {
        self.origin + self.ahead * spot.along - self.ahead.perp() * spot.across
    }

    pub(crate) fn spot(&self, point: DVec2) -> Spot {
        let offset = point - self.origin;
        Spot::new(offset.dot(self.ahead), offset.perp_dot(self.ahead))
    }
}
