//! The road: its segments, where they lie, and the way between road and world coordinates.

mod check;
mod classic;
mod corner;
mod index;
mod leg;
mod segment;

use std::sync::Arc;

use glam::DVec2;

pub use check::RouteError;
pub(crate) use corner::Corner;
use index::Index;
pub(crate) use index::Stretch;
pub(crate) use leg::{Leg, Spot};
pub use segment::{Accent, Encounter, Landmark, Pigs, Segment};

/// From the centre line to either edge of the road.
pub(crate) const HALF_WIDTH: f64 = 2.0;

/// A place in road coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoadPlace {
    /// The segment's index, from 0.
    pub segment: usize,
    /// Metres from the segment's start. It is a little below 0 just after a corner.
    pub along: f64,
    /// Metres to the right of the centre line.
    pub across: f64,
}

impl RoadPlace {
    pub(crate) fn spot(self) -> Spot {
        Spot::new(self.along, self.across)
    }
}

/// A road, checked and laid out. It never changes, and a clone is a second handle to it.
#[derive(Clone, Debug)]
pub struct Route(Arc<Layout>);

#[derive(Debug)]
struct Layout {
    legs: Vec<Leg>,
    index: Index,
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.segments().eq(other.segments())
    }
}

impl Route {
    /// Lays the segments end to end, northward from the world's origin.
    ///
    /// # Errors
    /// If they can't be ridden, or are past the limits. The error names the first cause.
    pub fn new(segments: Vec<Segment>) -> Result<Self, RouteError> {
        check::check(&segments)?;
        Ok(Self::lay(segments))
    }

    /// The classic route: 19 segments and 7,520 m.
    pub fn classic() -> Self {
        Self::lay(classic::segments())
    }

    fn lay(segments: Vec<Segment>) -> Self {
        let mut legs = Vec::with_capacity(segments.len());
        for segment in segments {
            legs.push(Leg::new(segment, legs.last()));
        }
        Self(Arc::new(Layout { index: Index::new(&legs), legs }))
    }

    /// The segments, in the order that they are ridden.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = &Segment> {
        self.legs().iter().map(|leg| &leg.segment)
    }

    /// The whole length in metres.
    pub fn length(&self) -> f64 {
        self.legs().last().map_or(0.0, Leg::end)
    }

    /// Where a place on the road is in the world, or `None` if there is no such segment.
    pub fn to_world(&self, place: RoadPlace) -> Option<DVec2> {
        Some(self.legs().get(place.segment)?.world(place.spot()))
    }

    /// A point of the world on the nearest segment, or `None` if no centre line is within `reach`.
    pub fn to_road(&self, point: DVec2, reach: f64) -> Option<RoadPlace> {
        self.stretches_near(point, reach.min(LONGEST_REACH))
            .map(|stretch| {
                let Spot { along, across } = self.legs()[stretch.leg].spot(point);
                let past = along - along.clamp(stretch.from, stretch.to);
                (past * past + across * across, RoadPlace { segment: stretch.leg, along, across })
            })
            .filter(|&(squared, _)| squared <= reach * reach)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, place)| place)
    }

    pub(crate) fn legs(&self) -> &[Leg] {
        &self.0.legs
    }

    /// The first leg whose far end lies strictly beyond a route distance.
    pub(crate) fn leg_at(&self, distance: f64) -> Option<&Leg> {
        self.legs().get(self.legs().partition_point(|leg| leg.end() <= distance))
    }

    pub(crate) fn stretches_near(
        &self,
        point: DVec2,
        reach: f64,
    ) -> impl Iterator<Item = &Stretch> {
        self.0.index.near(point, reach)
    }
}

/// No route is wider than this, so a search need go no further.
const LONGEST_REACH: f64 = 2e6;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{DEGREE, assert_near};

    #[test]
    fn the_classic_route_has_its_starts_and_bearings() {
        let route = Route::classic();
        assert_eq!((route.segments().len(), route.length()), (19, 7520.0));
        for (index, start, bearing) in [(1, 500.0, 50.0), (6, 2120.0, -120.0), (18, 7220.0, -85.0)]
        {
            assert_eq!(route.legs()[index].start, start);
            assert_near(route.legs()[index].bearing.0 / DEGREE, bearing, 1e-9);
        }
        assert_eq!(Route::new(route.segments().cloned().collect()), Ok(route));
    }

    #[test]
    fn a_place_goes_to_the_world_and_back() {
        let route = Route::classic();
        for segment in 0..19 {
            for (along, across) in [(20.0, -7.5), (150.0, 0.0), (280.0, 1.9)] {
                let point = route.to_world(RoadPlace { segment, along, across }).unwrap();
                let back = route.to_road(point, 10.0).unwrap();
                assert_eq!(back.segment, segment);
                assert_near(back.along, along, 1e-9);
                assert_near(back.across, across, 1e-9);
            }
        }
        assert_eq!(route.to_road(DVec2::new(10.1, 100.0), 10.0), None);
        assert!(route.to_road(DVec2::new(9e4, 0.0), f64::INFINITY).is_some());
        assert_eq!(route.to_world(RoadPlace { segment: 19, ..RoadPlace::default() }), None);
    }

    #[test]
    fn a_bad_segment_is_named() {
        let message = |first| Route::new(vec![first, Segment::new(300.0, None)]).unwrap_err();
        assert!(
            message(Segment::new(300.0, Some(9.0))).to_string().starts_with("segment 1: the bend")
        );
        assert!(message(Segment::new(f64::NAN, Some(20.0))).to_string().contains("length"));
        assert_eq!(Route::new(vec![]), Err(RouteError::Empty));
    }
}
