//! The legs of a route laid on the land, and the way from a point to the nearest of them.

use glam::DVec2;

use super::{Leg, RoadPlace, Segment, Spot};
use crate::index::{Bounded, Index};
use crate::scenery::Sites;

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
    pub(crate) stretches: Index<Stretch>,
}

impl Road {
    pub(super) fn new(segments: Vec<Segment>) -> Self {
        let mut legs = Vec::with_capacity(segments.len());
        for segment in segments {
            legs.push(Leg::new(segment, legs.last()));
        }
        Self { stretches: Index::new(legs.iter().flat_map(Stretch::all_of)), legs }
    }

    /// With a site found for each herd and tower.
    pub(super) fn settled(mut self) -> Self {
        for index in 0..self.legs.len() {
            self.legs[index].sites = Sites::of(&self.legs[index], &self);
        }
        self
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

    /// From a point to the nearest centre line, or `reach` if that is less.
    pub(crate) fn distance(&self, point: DVec2, reach: f64) -> f64 {
        self.within(point, reach).map(|(distance, _)| distance).fold(reach, f64::min)
    }
}
