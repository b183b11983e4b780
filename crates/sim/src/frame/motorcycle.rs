//! The motorcycle as the rider sees it.

use crate::util::units::Bearing;

/// The motorcycle under the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Motorcycle {
    /// The way that it points.
    pub heading: Bearing,
    /// The way that its headlamp does. That swings with the rider's look.
    pub lamp: Bearing,
    /// How far its nose is up, in radians, as far as the picture follows that.
    pub pitch: f32,
    /// In metres a step.
    pub speed: f32,
    /// From 0 to 1, how far a raised camera has put it out of the picture.
    pub out_of_view: f32,
    /// How far the bars are turned, from −1 at the left to 1 at the right.
    pub steer: f32,
    /// From 0 to 1, how far the throttle is open.
    pub throttle: f32,
    /// From 0 to 1, how hard the brake is pulled. The fork dips with it.
    pub brake: f32,
    /// From 0 to 1, how far the clutch is pulled.
    pub clutch: f32,
    /// From 0 to 1, how hard the ground shakes it.
    pub shake: f32,
}
