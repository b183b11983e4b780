//! The road alone: its segments, their geometry in the world, and the trees and crossings along them.

pub(crate) mod avenue;
mod corner;
mod crossing;
mod curve;
mod feature;
mod leg;
mod place;
mod segment;

use glam::DVec2;

use crate::util::constants::HALF_WIDTH;
use crate::util::spatial_index::{Bounded, SpatialIndex};
pub(crate) use corner::Corner;
#[cfg(feature = "serde")]
pub(crate) use crossing::MAX_CUES;
pub use crossing::{Crossing, Cue};
pub(crate) use crossing::{Plan, Stage};
pub(crate) use curve::Curve;
pub(crate) use feature::Feature;
pub(crate) use leg::{Bend, Leg, Style};
pub use place::RoadPlace;
pub(crate) use place::Spot;
pub use segment::{Accent, Encounter, Landmark, Pigs, Segment};

/// The longest stretch.
const STRETCH: f64 = 48.0;

/// A short part of one leg's centre line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub(crate) leg: usize,
    pub(crate) from: f64,
    pub(crate) to: f64,
    /// Whether it begins its leg, and whether it ends it.
    pub(crate) first: bool,
    pub(crate) last: bool,
    middle: DVec2,
}

impl Stretch {
    fn all_of(leg: &Leg) -> impl Iterator<Item = Self> {
        let (start, end) = leg.paved();
        let count = ((end - start) / STRETCH).ceil() as u32;
        let along = move |n: u32| start + (end - start) * f64::from(n) / f64::from(count);
        (0..count).map(move |n| {
            let (from, to) = (along(n), along(n + 1));
            let middle = leg.centre(from.midpoint(to));
            Self { leg: leg.index, from, to, first: n == 0, last: n + 1 == count, middle }
        })
    }

    /// Each place along a leg is held by exactly one stretch.
    pub(crate) fn holds(&self, along: f64) -> bool {
        (self.first || self.from <= along) && (self.last || along < self.to)
    }
}

impl Bounded for Stretch {
    fn middle(&self) -> DVec2 {
        self.middle
    }

    fn radius(&self) -> f64 {
        (self.to - self.from) / 2.0
    }
}

#[derive(Debug)]
pub(crate) struct Road {
    pub(crate) legs: Vec<Leg>,
    pub(crate) stretches: SpatialIndex<Stretch>,
    /// The length of its [drive](Self::DRIVE), which is left out if another leg runs near.
    pub(crate) drive: f64,
    /// Whether all its bends are of the sort that the tour's own rules can ride.
    pub(crate) has_classic_bends: bool,
}

impl Road {
    pub(crate) fn new(segments: &[Segment], style: Style) -> Self {
        let mut legs = Vec::with_capacity(segments.len());
        for (index, feature) in Feature::all(segments, style).into_iter().enumerate() {
            let segment = &segments[index];
            let bend = segments.get(index + 1).map(|next| Bend::between(segment, next));
            let leg = Leg::new(segment.clone(), bend, style, legs.last());
            legs.push_mut(leg).feature = feature;
        }
        let road = Self {
            stretches: SpatialIndex::new(legs.iter().flat_map(Stretch::all_of)),
            legs,
            drive: 0.0,
            has_classic_bends: segments
                .array_windows()
                .all(|[segment, next]| leg::is_classic_bend(segment, next)),
        };
        let has_room = road.legs.last().is_some_and(|last| {
            let mut near =
                road.within(last.centre(last.length() + Self::DRIVE / 2.0), 1.5 * Self::DRIVE);
            near.all(|(_, place)| place.segment == last.index)
        });
        Self { drive: if has_room { Self::DRIVE } else { 0.0 }, ..road }
    }

    /// For each stretch within `reach` of a point, its distance and the point's place on that leg.
    pub(crate) fn within(
        &self,
        point: DVec2,
        reach: f64,
    ) -> impl Iterator<Item = (f64, RoadPlace)> {
        self.stretches.near(point, reach).filter_map(move |stretch| {
            let Spot { along, across } = self.legs[stretch.leg].spot(point);
            let distance =
                DVec2::new(along - along.clamp(stretch.from, stretch.to), across).length();
            (distance <= reach)
                .then_some((distance, RoadPlace { segment: stretch.leg, along, across }))
        })
    }

    /// The road is drawn on for this many metres past the finish, up to the lodge. It is not ridden.
    pub(crate) const DRIVE: f64 = 30.0;

    /// Whether a point is on that drive, or within `margin` of it.
    pub(crate) fn is_on_the_drive(&self, point: DVec2, margin: f64) -> bool {
        self.legs.last().is_some_and(|leg| {
            let Spot { along, across } = leg.spot(point);
            across.abs() < HALF_WIDTH + margin
                && (0.0..self.drive).contains(&(along - leg.length()))
        })
    }

    /// The point of the centre line at a route distance. Beyond either end, the road goes straight on.
    pub(crate) fn centre(&self, distance: f64) -> DVec2 {
        let leg =
            &self.legs[self.legs.partition_point(|leg| leg.start <= distance).saturating_sub(1)];
        leg.centre(distance - leg.start)
    }

    /// From a point to the nearest centre line, or `reach` if that is less.
    pub(crate) fn distance(&self, point: DVec2, reach: f64) -> f64 {
        self.within(point, reach).map(|(distance, _)| distance).fold(reach, f64::min)
    }
}
