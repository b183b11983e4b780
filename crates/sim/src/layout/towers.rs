//! Which segments have a radio tower, and where.

use super::Group;
use crate::road::{Segment, Spot};

/// How far its middle keeps from any centre line.
pub(super) const ROAD_CLEARANCE: f64 = 12.5;

/// A segment longer than this has a second tower, half way along.
const LONG_SEGMENT: f64 = 1000.0;

/// Where a segment has this tower, if it does.
pub(crate) fn spot(segment: &Segment, group: Group) -> Option<Spot> {
    match group {
        Group::EndTower => Some(Spot::new(segment.length + 160.0, 20.0)),
        Group::MiddleTower if segment.length > LONG_SEGMENT => {
            Some(Spot::new(segment.length / 2.0, -100.0))
        }
        _ => None,
    }
}
