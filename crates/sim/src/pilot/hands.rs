//! The handling: from a player's hands to the controls. All of it is set by feel.

use glam::DVec2;

use super::homing;
use crate::ride::Ride;
use crate::rider::{Bike, Controls, Engine, Eyes};
use crate::util::builders::builders;
use crate::util::constants::TOP_SPEED;
use crate::util::math::{DEGREE, finite, lerp, ramp};

pub(super) const BRAKING: f64 = 0.05;
const COASTING: f64 = 0.0015;
// Each pair is for a slow bike and for one at top speed.
const FULL_LEAN: (f64, f64) = (22.0 * DEGREE, 13.5 * DEGREE);
/// The most that the lean builds in a step. It recovers faster.
const LEAN_RATE: (f64, f64) = (0.95 * DEGREE, 0.55 * DEGREE);
const RECOVERY: (f64, f64) = (3.0, 1.7);
/// It builds this much faster below the speeds at which a corner is taken.
const CORNERING: (f64, f64, f64) = (0.8 * DEGREE, 0.14, 0.26);
/// With help it leans by up to this, and brakes for a bend by this much a step.
const ASSISTED: (f64, f64) = (16.0 * DEGREE, 0.008);
/// Left alone, a bike that points roughly along the road lines itself up, by no more lean than this.
const SELF_RIGHTING: (f64, f64) = (12.0 * DEGREE, 4.5 * DEGREE);
const ROUGHLY_ALONG: f64 = 40.0 * DEGREE;
/// It does so within this many metres of the centre line, and makes for a line within this many.
const NEAR_THE_ROAD: f64 = 4.0;
const LANE: f64 = 1.0;
/// Below this speed the bike is being walked round, and leans less.
const WALKING: f64 = 0.1;

/// What a player does with the handlebars. The default is hands off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Hands {
    /// From 0 to 1.
    pub throttle: f64,
    /// From 0 to 1. It wins over the throttle.
    pub brake: f64,
    /// From −1 for full left to 1 for full right.
    pub lean: f64,
    /// The turn of the head, from −1 to 1 likewise.
    pub look: f64,
    /// The tilt of the head, from −1 for fully down to 1 for fully up.
    pub tilt: f64,
    /// As [`Controls::zoom`].
    pub zoom: f64,
    /// As [`Controls::shutter`].
    pub shutter: bool,
    /// As [`Controls::horn`].
    pub horn: bool,
    /// As [`Controls::melon`].
    pub melon: bool,
    /// As [`Controls::engine`].
    pub engine: Engine,
    /// Whether the bike follows the road by itself while it is not leant, and slows for its bends.
    pub is_assisted: bool,
}

impl Hands {
    builders! {
        with_throttle throttle: f64,
        with_brake brake: f64,
        with_lean lean: f64,
        with_look look: f64,
        with_tilt tilt: f64,
        with_zoom zoom: f64,
        with_shutter shutter: bool,
        with_horn horn: bool,
        with_melon melon: bool,
        with_engine engine: Engine,
        with_assistance is_assisted: bool,
    }

    /// The same, with the head turned and tilted by so many radians, as [`Ride::look_at`] gives them.
    #[must_use]
    pub fn with_aim(self, angles: DVec2) -> Self {
        Self { look: angles.x / Eyes::FURTHEST_TURN, tilt: angles.y / Eyes::FURTHEST_TILT, ..self }
    }

    /// The controls for the next step of `ride`. The lean moves smoothly from what it is now.
    pub fn controls(&self, ride: &Ride) -> Controls {
        let [throttle, brake] =
            [self.throttle, self.brake].map(|lever| finite(lever).clamp(0.0, 1.0));
        let acceleration =
            lerp(lerp(-COASTING, Bike::FULL_THROTTLE, throttle.sqrt()), -BRAKING, brake);
        let for_the_bends = || {
            (homing::speed_for_bends(ride, ASSISTED.1) - ride.rider().bike.speed)
                .max(-2.0 * ASSISTED.1)
        };
        let acceleration =
            if self.is_assisted { acceleration.min(for_the_bends()) } else { acceleration };
        self.looking(Controls::new(self.next_lean(ride), acceleration))
    }

    /// The autopilot's controls for the next step of `ride`, with this head and camera. A head that is left
    /// alone looks where the autopilot would.
    pub fn as_a_passenger(&self, ride: &Ride) -> Controls {
        let guide = ride.autopilot();
        let own = self.looking(guide);
        let is_idle = own.look == 0.0 && own.tilt == 0.0 && self.zoom <= 1.0;
        if is_idle { Controls { look: guide.look, tilt: guide.tilt, ..own } } else { own }
    }

    fn looking(&self, controls: Controls) -> Controls {
        let look = finite(self.look).clamp(-1.0, 1.0) * Eyes::FURTHEST_TURN;
        let tilt = finite(self.tilt).clamp(-1.0, 1.0) * Eyes::FURTHEST_TILT;
        Controls {
            look,
            tilt,
            zoom: self.zoom,
            shutter: self.shutter,
            horn: self.horn,
            melon: self.melon,
            engine: self.engine,
            ..controls
        }
    }

    fn next_lean(&self, ride: &Ride) -> f64 {
        let (bike, push) = (ride.rider().bike, finite(self.lean).clamp(-1.0, 1.0));
        let at_this_speed =
            |(slow, fast): (f64, f64)| lerp(slow, fast, (bike.speed / TOP_SPEED).sqrt());
        let rolling = (bike.speed / WALKING).min(1.0);

        let heading_error = homing::heading_error(ride, bike.place.across.clamp(-LANE, LANE));
        let rights_itself =
            heading_error.abs() < ROUGHLY_ALONG && bike.place.across.abs() < NEAR_THE_ROAD;
        let righting = if self.is_assisted { ASSISTED.0 } else { at_this_speed(SELF_RIGHTING) };
        let most = if rights_itself { righting * rolling } else { 0.0 };
        let righting = (homing::GAIN * heading_error).clamp(-most, most) * (1.0 - push.abs());

        let wanted = push * full_lean(bike.speed) + righting;
        let change = wanted - bike.lean;
        let building = at_this_speed(LEAN_RATE);
        let rate = if change * bike.lean < 0.0 {
            building * at_this_speed(RECOVERY)
        } else {
            building + CORNERING.0 * (1.0 - ramp(bike.speed, CORNERING.1, CORNERING.2))
        };
        bike.lean + (change / 2.0).clamp(-rate, rate)
    }
}

/// The lean that a full push gives.
pub(super) fn full_lean(speed: f64) -> f64 {
    lerp(FULL_LEAN.0, FULL_LEAN.1, (speed / TOP_SPEED).sqrt())
        * lerp(0.6, 1.0, (speed / WALKING).min(1.0))
}
