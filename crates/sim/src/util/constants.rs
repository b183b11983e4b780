//! The numbers that several layers share.

/// From the centre line to either edge of the road, in metres.
pub(crate) const HALF_WIDTH: f64 = 2.0;
/// The motorcycle's top speed, in metres a step.
pub(crate) const TOP_SPEED: f64 = 2.5;
/// The motorcycle's turn in a step for each radian of lean, whatever its speed.
pub(crate) const TURN_PER_LEAN: f64 = 0.1;
/// How many metres before a bend the autopilot and the truck begin to brake.
pub(crate) const BRAKING_ZONE: f64 = 60.0;
/// 480 / tan 35°: a 70° view across a picture of 960 × 600.
pub(crate) const RESTING_FOCAL_LENGTH: f64 = 685.511_043_236_215_1;
/// The width over the height of that picture.
pub(crate) const RESTING_ASPECT: f64 = 1.6;

/// The rider's eye above the ground, in metres.
pub(crate) const EYE_HEIGHT: f64 = 1.2;
