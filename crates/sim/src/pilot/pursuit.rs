//! How the tour leans on a sweeping curve: onto the arc that meets the centre line a little ahead.

use super::steering::LEAN_RATE;
use crate::rider::Bike;
use crate::road::{Bend, Leg};
use crate::util::constants::TURN_PER_LEAN;

/// How far ahead it aims, in steps, and at the least in metres.
const LOOK_AHEAD_STEPS: f64 = 14.0;
const MIN_LOOK_AHEAD: f64 = 4.0;
/// It steers for this many look-ahead distances after a curve, by when the bike is upright.
const SETTLING: f64 = 2.5;

fn look(bike: &Bike) -> f64 {
    (LOOK_AHEAD_STEPS * bike.speed).max(MIN_LOOK_AHEAD)
}

/// The next lean, if the bike is on a curve or near one.
pub(super) fn lean(bike: &Bike, leg: &Leg) -> Option<f64> {
    let (along, look) = (bike.place.along, look(bike));
    let entering = leg.curve().is_some_and(|curve| along + look > curve.start);
    let leaving = matches!(leg.entry, Some(Bend::Curve(_))) && along < SETTLING * look;
    (entering || leaving).then(|| {
        let to_aim = leg.centre(along + look) - leg.world(bike.place.spot());
        let aside = to_aim.dot((leg.bearing_at(along) + bike.yaw).right());
        let curvature = 2.0 * aside / to_aim.length_squared();
        (curvature * bike.speed / TURN_PER_LEAN).clamp(bike.lean - LEAN_RATE, bike.lean + LEAN_RATE)
    })
}
