//! The rider's eyes, which a pig draws off the road.

use super::Bike;
use crate::math::{DEGREE, ease, finite};
use crate::route::{Leg, Spot};
use crate::units::Attention;

const NOTICING_DISTANCE: f64 = 150.0;
/// On the tour, the head turns no further than this.
const WIDEST_LOOK: f64 = 35.0 * DEGREE;
const TURN_TO_LOOK: f64 = 4.0 * DEGREE;
const TURN_HOME: f64 = 0.2 * DEGREE;
/// A free rider's head: how far it turns, the most in a step, and how near is there.
pub(super) const FURTHEST_TURN: f64 = 70.0 * DEGREE;
const QUICKEST_TURN: f64 = 6.5 * DEGREE;
const SETTLED: f64 = 0.6 * DEGREE;
/// What the look's depth loses each step, once the head is home.
const FADE: f64 = 0.0012;

/// Where the rider looks, and how much the last look still holds them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Eyes {
    /// In radians to the right of the way that the bike points.
    pub gaze: f64,
    /// From 0 to 1. It follows the widest turn of the head, and fades once the head is home.
    pub depth: f64,
}

impl Eyes {
    pub(crate) fn follow(&mut self, bike: &Bike, leg: &Leg) {
        let to_pig = noticed_pig(bike, leg).map(|pig| {
            libm::atan2(pig.across - bike.place.across, pig.along - bike.place.along) - bike.yaw
        });
        match to_pig.filter(|angle| angle.abs() < WIDEST_LOOK) {
            Some(angle) => self.gaze += (angle - self.gaze).clamp(-TURN_TO_LOOK, TURN_TO_LOOK),
            None => self.gaze -= self.gaze.clamp(-TURN_HOME, TURN_HOME),
        }
        self.deepen();
    }

    /// Turns the head toward where a free rider wants it. From the furthest, it is home in 15 steps.
    pub(super) fn turn_toward(&mut self, look: f64) {
        let wanted = finite(look).clamp(-FURTHEST_TURN, FURTHEST_TURN);
        let left = wanted - self.gaze;
        self.gaze = if left.abs() < SETTLED {
            wanted
        } else {
            self.gaze + (left / 2.0).clamp(-QUICKEST_TURN, QUICKEST_TURN)
        };
        self.deepen();
    }

    fn deepen(&mut self) {
        self.depth = if self.gaze == 0.0 {
            (self.depth - FADE).max(0.0)
        } else {
            self.depth.max((self.gaze.abs() / WIDEST_LOOK).min(1.0))
        };
    }

    pub(crate) fn attention(&self) -> Attention {
        Attention(ease(self.depth))
    }
}

/// The watched pig, from when the rider nears it until the straight is left.
pub(super) fn noticed_pig(bike: &Bike, leg: &Leg) -> Option<Spot> {
    let along = bike.place.along;
    let on_a_curve = leg.curve().is_some_and(|curve| along >= curve.start);
    leg.sites.watched_pig.filter(|pig| along >= pig.along - NOTICING_DISTANCE && !on_a_curve)
}
