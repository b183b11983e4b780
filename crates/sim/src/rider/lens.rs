//! How the rider's lean, attention and camera turn, pitch, roll and widen the view.

use super::Rider;
use crate::frame::Camera;
use crate::route::Route;
use crate::util::constants::{RESTING_ASPECT, RESTING_FOCAL_LENGTH};
use crate::util::math::{DEGREE, lerp};
use crate::util::units::{Attention, Bearing};

/// The share of the focal length that a full look takes away.
const WIDENING_PER_ATTENTION: f64 = 0.39;
/// The share that a full lean takes away, and how much lean that is.
const WIDENING_AT_FULL_LEAN: f64 = 0.65;
const FULL_LEAN: f64 = 20.0 * DEGREE;
/// The head turns into a bend by this share of the lean.
const YAW_PER_LEAN: f64 = 0.15;
/// The picture follows only this share of the road's slope, so that a climb looks like one.
const PITCH_PER_SLOPE: f64 = 0.6;
/// The lean dithers on a straight, and the picture should not.
const MIN_ROLL: f64 = 0.001;

/// The focal length, with a share of the widening. A raised camera's is the zoom's alone.
pub(crate) fn focal_length(rider: &Rider, attention: Attention, widening: f64) -> f64 {
    let Rider { bike, eyes, .. } = rider;
    let riding = lerp(widened(bike.lean, attention), RESTING_FOCAL_LENGTH, 1.0 - widening);
    lerp(riding, RESTING_FOCAL_LENGTH * eyes.zoom, eyes.raised())
}

pub(crate) fn heading(rider: &Rider, route: &Route) -> Bearing {
    rider.gaze_bearing(route) + YAW_PER_LEAN * rider.bike.lean
}

/// The bike's pitch, of which a comfort setting keeps a share. A raised camera has it all.
pub(crate) fn bike_pitch(rider: &Rider, route: &Route, share: f64) -> f64 {
    PITCH_PER_SLOPE * rider.pitch(route) * lerp(share, 1.0, rider.eyes.raised())
}

/// How far the picture looks up. The slope counts for less as the head turns across it.
pub(crate) fn pitch(rider: &Rider, route: &Route, share: f64) -> f64 {
    bike_pitch(rider, route, share) * libm::cos(rider.eyes.gaze) + rider.eyes.tilt
}

/// Half the angle that a picture of 16:10 takes in.
pub(crate) fn half_view(focal_length: f64) -> f64 {
    libm::atan2(f64::from(Camera::FRAME_HEIGHT) / 2.0 * RESTING_ASPECT, focal_length)
}

/// A raised camera is held level.
pub(crate) fn roll(rider: &Rider) -> f64 {
    let Rider { bike, eyes, .. } = rider;
    if bike.lean.abs() < MIN_ROLL { 0.0 } else { bike.lean * (1.0 - eyes.raised()) }
}

fn widened(lean: f64, attention: Attention) -> f64 {
    let lean = (lean.abs() / FULL_LEAN).min(1.0);
    let leaning = 1.0 - WIDENING_AT_FULL_LEAN * (lean * lean);
    RESTING_FOCAL_LENGTH * leaning.min(1.0 - WIDENING_PER_ATTENTION * attention.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::math::assert_near;

    #[test]
    fn attention_and_lean_widen_the_view() {
        assert_near(widened(0.0, Attention(0.0)), 480.0 / libm::tan(35.0 * DEGREE), 1e-12);
        assert_near(widened(0.0, Attention(1.0)), 418.1617364, 1e-7);
        assert_near(widened(0.0, Attention(1.8)), 204.2822909, 1e-7);
        assert_near(widened(-20.0 * DEGREE, Attention(1.0)), 239.9288651, 1e-7);
        assert_near(widened(50.0 * DEGREE, Attention(0.0)), 239.9288651, 1e-7);
    }
}
