//! The rider's eyes, which a pig draws off the road.

use std::ops::RangeInclusive;

use super::{Bike, Controls};
use crate::road::Spot;
use crate::route::Route;
use crate::util::math::{DEGREE, ease, finite};
use crate::util::units::Attention;

/// The speed that a rider slows to while staring at something, in metres a step.
pub(crate) const GAWKING_SPEED: f64 = 0.2;
const NOTICING_DISTANCE: f64 = 150.0;
/// On the tour, the head turns no further than this.
const WIDEST_LOOK: f64 = 35.0 * DEGREE;
const TURN_TO_LOOK: f64 = 4.0 * DEGREE;
const TURN_HOME: f64 = 0.2 * DEGREE;
/// A player's head: how far it turns, the most in a step, and the error at which it snaps to its aim.
pub(crate) const FURTHEST_TURN: f64 = 70.0 * DEGREE;
const QUICKEST_TURN: f64 = 6.5 * DEGREE;
const SETTLED: f64 = 0.6 * DEGREE;
/// What `look_depth` loses each step, once the head faces ahead.
const FADE: f64 = 0.0012;
/// On a journey it loses this much, as the next animal is never far off. And it goes no deeper than
/// this, so that the animal is not left small.
const JOURNEY_FADE: f64 = 0.004;
const JOURNEY_DEPTH: f64 = 0.45;
/// The share of the remaining zoom that each step covers.
const ZOOMING: f64 = 0.35;

/// Where the rider looks, and how much the last look still holds them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Eyes {
    /// In radians to the right of the way that the bike points.
    pub gaze: f64,
    /// In radians above the way that the bike points.
    #[cfg_attr(feature = "serde", serde(default))]
    pub tilt: f64,
    /// From 0 to 1. It follows the widest turn of the head, and fades once the head is home.
    pub look_depth: f64,
    /// The photo camera's magnification, which is 1 while it is lowered.
    pub zoom: f64,
    /// Whether the last step took a photograph.
    pub shutter: bool,
    /// Whether a passenger has turned the head away from the tour's own look.
    #[cfg_attr(feature = "serde", serde(rename = "is_borrowed"))]
    pub(crate) is_overridden: bool,
}

impl Eyes {
    /// How far the head turns either way: 70°, in radians.
    pub const FURTHEST_TURN: f64 = FURTHEST_TURN;
    /// How far it tilts either way: 35°, in radians.
    pub const FURTHEST_TILT: f64 = 35.0 * DEGREE;
    /// The least zoom of a camera that is fully raised, 1.5, and the most, 6.
    pub const ZOOMS: RangeInclusive<f64> = 1.5..=6.0;

    pub(crate) const AHEAD: Self = Self {
        gaze: 0.0,
        tilt: 0.0,
        look_depth: 0.0,
        zoom: 1.0,
        shutter: false,
        is_overridden: false,
    };

    /// From 0 to 1, how far the camera is up.
    pub fn raised(&self) -> f64 {
        ((self.zoom - 1.0) / (Self::ZOOMS.start() - 1.0)).min(1.0)
    }

    /// Follows the controls' tilt, zoom and shutter.
    pub(crate) fn update_camera(&mut self, controls: &Controls) {
        self.tilt = toward(
            self.tilt,
            finite(controls.tilt).clamp(-Self::FURTHEST_TILT, Self::FURTHEST_TILT),
        );
        let wanted = finite(controls.zoom).clamp(1.0, *Self::ZOOMS.end());
        let left = wanted - self.zoom;
        self.zoom = if left.abs() < 0.01 { wanted } else { self.zoom + ZOOMING * left };
        self.shutter = controls.shutter;
    }

    /// Works the camera while the ride is paused. The head follows `look` only while that is raised.
    pub(crate) fn aim(&mut self, controls: &Controls) {
        let (has_photographed, before) = (self.shutter, *self);
        self.update_camera(controls);
        self.shutter |= has_photographed;
        if controls.zoom > 1.0 && (finite(controls.look) - self.gaze).abs() > 1e-9 {
            self.turn_toward(controls.look);
            (self.look_depth, self.is_overridden) = (before.look_depth, true);
        }
    }

    /// On the tour, a passenger's own `look` wins over the pig.
    pub(crate) fn follow(&mut self, bike: &Bike, route: &Route, look: f64) {
        if self.is_overridden || finite(look) != 0.0 {
            self.turn_toward(look);
            self.is_overridden = self.gaze != 0.0;
            return;
        }
        let to_pig = noticed_pig(bike, route).map(|pig| {
            libm::atan2(pig.across - bike.place.across, pig.along - bike.place.along) - bike.yaw
        });
        match to_pig.filter(|angle| angle.abs() < WIDEST_LOOK) {
            Some(angle) => self.gaze += (angle - self.gaze).clamp(-TURN_TO_LOOK, TURN_TO_LOOK),
            None => self.gaze -= self.gaze.clamp(-TURN_HOME, TURN_HOME),
        }
        self.update_look_depth();
    }

    /// Turns the head toward where a free rider wants it. From the furthest, it is home in 15 steps.
    pub(crate) fn turn_toward(&mut self, look: f64) {
        self.gaze = toward(self.gaze, finite(look).clamp(-FURTHEST_TURN, FURTHEST_TURN));
        self.update_look_depth();
    }

    pub(crate) fn turn_on_a_journey(&mut self, look: f64) {
        let faded = self.look_depth - JOURNEY_FADE;
        self.turn_toward(look);
        self.look_depth = faded.max(JOURNEY_DEPTH * (self.gaze.abs() / WIDEST_LOOK).min(1.0));
    }

    /// What to ask for, so that an angle of the head changes by exactly so much in the next step.
    pub(crate) fn steer(angle: f64, change: f64) -> f64 {
        angle + if change.abs() < SETTLED / 2.0 { change } else { 2.0 * change }
    }

    fn update_look_depth(&mut self) {
        self.look_depth = if self.gaze == 0.0 {
            (self.look_depth - FADE).max(0.0)
        } else {
            self.look_depth.max((self.gaze.abs() / WIDEST_LOOK).min(1.0))
        };
    }

    pub(crate) fn attention(&self) -> Attention {
        Attention(ease(self.look_depth))
    }
}

/// An angle of the head, one step nearer to what is wanted.
fn toward(angle: f64, wanted: f64) -> f64 {
    let left = wanted - angle;
    if left.abs() < SETTLED {
        wanted
    } else {
        angle + (left / 2.0).clamp(-QUICKEST_TURN, QUICKEST_TURN)
    }
}

/// The watched pig, from when the rider nears it until the straight is left.
pub(crate) fn noticed_pig(bike: &Bike, route: &Route) -> Option<Spot> {
    let (leg, along) = (&route.legs()[bike.place.segment], bike.place.along);
    let on_a_curve = leg.curve().is_some_and(|curve| along >= curve.start);
    route.sites(leg).watched_pig.filter(|pig| along >= pig.along - NOTICING_DISTANCE && !on_a_curve)
}
