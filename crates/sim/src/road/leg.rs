//! A segment laid on the land.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::corner::Corner;
use super::crossing::Crossing;
use super::curve::Curve;
use super::place::Spot;
use super::{Feature, Segment};
use crate::util::constants::HALF_WIDTH;
use crate::util::units::Bearing;

const CLASSIC_BENDS: RangeInclusive<f64> = 10.0..=90.0;

/// Whether a bend is of the sort that the classic road has, which the tour's own rules can ride.
pub(super) fn is_classic_bend(segment: &Segment, next: &Segment) -> bool {
    segment.bend_degrees.is_some_and(|degrees| CLASSIC_BENDS.contains(&degrees.abs()))
        && segment.length.min(next.length) >= Segment::ROOM_TO_TURN
}

/// What lines a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    /// Trees in exact pairs, and a radio tower at every bend.
    Classic,
    /// Staggered trees, and the same herds on every segment.
    Plain,
    /// Few trees, and the animals of the country.
    Journey,
}

/// How one leg joins the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bend {
    Corner(Corner),
    Curve(Curve),
}

impl Bend {
    /// The bend from one segment into the next. Where the road goes straight on, it is a curve of no length.
    pub(crate) fn between(segment: &Segment, next: &Segment) -> Self {
        /// The radii that a slight bend gets if it is given none, and any other that can't be a corner.
        const RADII: (f64, f64) = (400.0, 25.0);
        let degrees = segment.bend_degrees.unwrap_or(0.0);
        let curve = |radius| Self::Curve(Curve::new(segment.length, degrees, radius));
        match segment.radius {
            Some(radius) => curve(radius),
            None if degrees.abs() < *CLASSIC_BENDS.start() => curve(RADII.0),
            None if is_classic_bend(segment, next) => {
                Self::Corner(Corner::new(segment.length, degrees))
            }
            None => curve(RADII.1),
        }
    }

    pub(crate) fn corner(self) -> Option<Corner> {
        if let Self::Corner(corner) = self { Some(corner) } else { None }
    }

    pub(crate) fn curve(self) -> Option<Curve> {
        if let Self::Curve(curve) = self { Some(curve) } else { None }
    }
}

/// A segment, with all that follows from it and from those before it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leg {
    pub(crate) index: usize,
    pub(crate) segment: Segment,
    /// The route distance at which it begins.
    pub(crate) start: f64,
    /// Of its straight.
    pub(crate) bearing: Bearing,
    /// The bends at its near and far ends.
    pub(crate) entry: Option<Bend>,
    pub(crate) bend: Option<Bend>,
    pub(crate) crossing: Option<Crossing>,
    pub(crate) feature: Option<Feature>,
    pub(crate) style: Style,
    origin: DVec2,
    ahead: DVec2,
}

impl Leg {
    /// Lays `segment` after `previous`, or northward from the world's origin.
    pub(crate) fn new(
        segment: Segment,
        bend: Option<Bend>,
        style: Style,
        previous: Option<&Leg>,
    ) -> Self {
        let (origin, bearing) = previous.map_or_else(Default::default, Leg::exit);
        Self {
            index: previous.map_or(0, |leg| leg.index + 1),
            start: previous.map_or(0.0, Leg::end),
            bearing,
            entry: previous.and_then(|leg| leg.bend),
            bend,
            crossing: segment.crossing.clone().or_else(|| {
                segment.encounter.map(|encounter| Crossing::of(encounter, segment.accent))
            }),
            feature: None,
            style,
            origin,
            ahead: bearing.ahead(),
            segment,
        }
    }

    /// Where the next leg begins, and its bearing.
    fn exit(&self) -> (DVec2, Bearing) {
        match self.corner() {
            Some(corner) => (self.world(corner.exit), self.bearing + corner.turn),
            None => (self.centre(self.length()), self.bearing_at(self.length())),
        }
    }

    pub(crate) fn corner(&self) -> Option<Corner> {
        self.bend?.corner()
    }

    pub(crate) fn curve(&self) -> Option<Curve> {
        self.bend?.curve()
    }

    /// Of its straight and any curve.
    pub(crate) fn length(&self) -> f64 {
        self.curve().map_or(self.segment.length, |curve| curve.end())
    }

    /// The route distance at which it ends.
    pub(crate) fn end(&self) -> f64 {
        self.start + self.length()
    }

    /// The [mitre](Corner::mitre) at its near and far ends.
    pub(crate) fn mitres(&self) -> [f64; 2] {
        [self.entry, self.bend].map(|bend| bend.and_then(Bend::corner).map_or(0.0, |c| c.mitre()))
    }

    /// How far along its centre line meets the centre lines before and after it.
    pub(crate) fn paved(&self) -> (f64, f64) {
        let [before, after] = self.mitres().map(|mitre| HALF_WIDTH * mitre.abs());
        (-before, self.length() + after)
    }

    pub(crate) fn bearing_at(&self, along: f64) -> Bearing {
        self.bearing + self.curve().map_or(0.0, |curve| curve.turned(along))
    }

    pub(crate) fn centre(&self, along: f64) -> DVec2 {
        self.world(Spot::new(along, 0.0))
    }

    pub(crate) fn world(&self, spot: Spot) -> DVec2 {
        let flat = self.curve().map_or(spot, |curve| curve.flat(spot));
        self.origin + self.ahead * flat.along - self.ahead.perp() * flat.across
    }

    pub(crate) fn spot(&self, point: DVec2) -> Spot {
        let offset = point - self.origin;
        let flat = Spot::new(offset.dot(self.ahead), offset.perp_dot(self.ahead));
        self.curve().map_or(flat, |curve| curve.bent(flat))
    }
}
