//! Places in road coordinates: metres along a segment, and across it.

/// A place in road coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// A place in the frame of one segment, which the context gives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Spot {
    pub(crate) along: f64,
    pub(crate) across: f64,
}

impl Spot {
    pub(crate) const fn new(along: f64, across: f64) -> Self {
        Self { along, across }
    }
}
