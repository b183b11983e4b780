//! The motorcycle.

use libm::sincos;

use super::Controls;
use crate::road::{Bend, Curve, Leg, RoadPlace, Spot};
use crate::util::constants::{HALF_WIDTH, TOP_SPEED, TURN_PER_LEAN};
use crate::util::math::{DEGREE, finite};

pub(crate) const STEEPEST_LEAN: f64 = 60.0 * DEGREE;
const STARTING_SPEED: f64 = 0.3;

/// Where the motorcycle is and how it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Bike {
    /// Where it is.
    pub place: RoadPlace,
    /// The way it points, in radians to the right of the road's own direction.
    pub yaw: f64,
    /// In metres a step.
    pub speed: f64,
    /// In radians, right positive.
    pub lean: f64,
}

impl Bike {
    /// 2.5 metres a step, which is 270 km/h.
    pub const TOP_SPEED: f64 = TOP_SPEED;

    /// The acceleration that a full throttle gives, in metres a step each step.
    pub const FULL_THROTTLE: f64 = 0.01;

    /// The shares of the top speed at which it changes up. They are heard and seen, and change no speed.
    pub const GEARS: [f64; 4] = [0.16, 0.32, 0.52, 0.76];

    pub(crate) const AT_THE_START: Self = Self {
        place: RoadPlace { segment: 0, along: 0.0, across: 0.0 },
        yaw: 0.0,
        speed: STARTING_SPEED,
        lean: 0.0,
    };

    /// Takes the controls and moves one step, at the new speed.
    pub(crate) fn ride(&mut self, controls: Controls, curve: Option<Curve>) {
        self.take(controls);
        match curve {
            Some(curve) => self.roll_on_curve(&curve),
            None => self.roll(),
        }
    }

    pub(crate) fn take(&mut self, controls: Controls) {
        self.lean = finite(controls.lean).clamp(-STEEPEST_LEAN, STEEPEST_LEAN);
        self.speed = (self.speed + finite(controls.acceleration)).clamp(0.0, TOP_SPEED);
    }

    /// Moves one step on a curve, by converting to flat coordinates and back.
    fn roll_on_curve(&mut self, curve: &Curve) {
        self.yaw += curve.turned(self.place.along);
        self.move_to(curve.flat(self.place.spot()));
        self.roll();
        self.move_to(curve.bent(self.place.spot()));
        self.yaw -= curve.turned(self.place.along);
    }

    fn move_to(&mut self, spot: Spot) {
        (self.place.along, self.place.across) = (spot.along, spot.across);
    }

    /// Moves one step with the lean and speed that it has.
    pub(crate) fn roll(&mut self) {
        let turn = TURN_PER_LEAN * self.lean;
        let (sin, cos) = sincos(self.yaw + turn / 2.0);
        self.place.along += self.speed * cos;
        self.place.across += self.speed * sin;
        self.yaw += turn;
    }

    /// Passes to the next leg on entering its strip, or stops at the end of the last.
    pub(crate) fn enter_next_leg(&mut self, leg: &Leg) {
        match leg.bend {
            Some(Bend::Corner(corner)) => {
                let beyond = corner.beyond(self.place.spot());
                if beyond.across.abs() < HALF_WIDTH {
                    let (along, across) = (beyond.along, beyond.across);
                    self.place = RoadPlace { segment: leg.index + 1, along, across };
                    self.yaw -= corner.turn;
                }
            }
            Some(Bend::Curve(curve)) if self.place.along >= curve.end() => {
                self.place.segment += 1;
                self.place.along -= curve.end();
            }
            None if self.place.along >= leg.length() => {
                self.place.along = leg.length();
                self.speed = 0.0;
            }
            Some(Bend::Curve(_)) | None => {}
        }
    }

    #[cfg(test)]
    pub(crate) fn at(along: f64, across: f64, yaw: f64, speed: f64) -> Self {
        Self { place: RoadPlace { segment: 0, along, across }, yaw, speed, lean: 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::math::assert_near;

    #[test]
    fn the_new_speed_moves_the_bike_along_its_mean_heading() {
        let mut bike = Bike::at(120.5, 2.25, 0.375, 0.8);
        bike.ride(Controls::new(0.175, 0.01), None);
        assert_near(bike.place.along, 121.2510863975, 1e-10);
        assert_near(bike.place.across, 2.5532642799, 1e-10);
        assert_near(bike.yaw, 0.3925, 1e-12);
    }

    #[test]
    fn the_speed_stays_between_rest_and_the_top() {
        for (acceleration, speed) in [(9.0, 2.5), (-9.0, 0.0), (f64::NAN, 1.0)] {
            let mut bike = Bike::at(0.0, 0.0, 0.0, 1.0);
            bike.ride(Controls::new(f64::INFINITY, acceleration), None);
            assert_eq!((bike.speed, bike.lean), (speed, 0.0));
        }
    }
}
