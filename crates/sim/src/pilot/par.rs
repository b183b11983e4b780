//! A road's par time: that of a rider with a player's levers, who keeps a good line and brakes late.

use super::hands::{BRAKING, Hands, full_lean};
use super::homing;
use crate::ride::Ride;
use crate::route::Route;
use crate::util::constants::TOP_SPEED;
use crate::util::math::DEGREE;
use crate::util::units::Step;

/// The lean that it takes a curve at, and the share of the tour's speed at which it takes a corner.
const LEAN: f64 = 11.5 * DEGREE;
const CORNERING: f64 = 0.95;
/// It is down to this speed when it points this far off its line.
const ASTRAY: (f64, f64) = (0.12, 45.0 * DEGREE);
/// It keeps this far behind the truck.
const FOLLOWING: f64 = 22.0;

impl Route {
    /// The steps that a skilled rider takes with a player's [`Hands`]. It rides the whole route to find out.
    ///
    /// `None` on a journey, or if that rider doesn't finish.
    pub fn par(&self) -> Option<Step> {
        let mut ride = Some(Ride::without_wildlife(self.clone())).filter(|_| !self.is_journey())?;
        let most = self.length() as u32 * 10;
        (0..most).any(|_| ride.step(racer(&ride).controls(&ride)).finish).then(|| ride.clock())
    }
}

fn racer(ride: &Ride) -> Hands {
    let (bike, error) = (ride.rider().bike, homing::heading_error(ride, 0.0));
    let lead = ride.truck().distance - ride.distance();
    let is_behind_it = lead > 0.0 && ride.truck().distance < ride.route().length();
    let is_astray =
        (error - bike.lean / homing::GAIN).abs().max(error.abs() / 2.0) > ASTRAY.1 / 4.0;
    let wanted = homing::speed_for_a_style(ride, 0.8 * BRAKING, LEAN, CORNERING, TOP_SPEED)
        .min(if is_behind_it { 0.06 * (lead - FOLLOWING).max(0.0) } else { TOP_SPEED })
        .min(if is_astray { bike.speed.max(ASTRAY.0) } else { TOP_SPEED });
    Hands {
        throttle: f64::from(wanted > bike.speed),
        brake: (bike.speed - wanted) / BRAKING,
        lean: homing::GAIN * error / full_lean(bike.speed),
        ..Hands::default()
    }
}
