//! A walk or a run: a cycle of poses that follows the distance gone, so that feet do not slide.

/// A cycle of poses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Gait {
    pub(crate) first: u8,
    pub(crate) count: u8,
    /// How far one cycle goes, in heights. The art is drawn to it.
    pub(crate) stride: f64,
}

impl Gait {
    /// The pose after going a distance, which is given in body heights.
    pub(crate) fn pose(self, distance: f64) -> u8 {
        self.first + ((distance / self.stride).fract() * f64::from(self.count)) as u8
    }
}
