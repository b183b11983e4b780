//! The rider: one motorcycle, a pair of eyes, and the tour's mind.

mod bike;
mod gaze;
mod pursuit;
mod steering;
mod throttle;

pub use bike::{Bike, Controls};
pub(crate) use bike::{TOP_SPEED, TURN_PER_LEAN};
pub use gaze::Eyes;
pub(crate) use throttle::BRAKING_ZONE;

use crate::route::{Leg, Route};

/// All that the first half of a step changes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rider {
    /// The motorcycle.
    pub bike: Bike,
    /// The head.
    pub eyes: Eyes,
}

impl Rider {
    pub(crate) fn at_the_start() -> Self {
        Self { bike: Bike::AT_THE_START, eyes: Eyes::default() }
    }

    pub(crate) fn leg<'a>(&self, route: &'a Route) -> &'a Leg {
        &route.legs()[self.bike.place.segment]
    }

    /// The rider one step on.
    pub(crate) fn moved(mut self, controls: Controls, route: &Route) -> Self {
        self.bike.ride(controls, self.leg(route).curve());
        self.bike.cross_seam(self.leg(route));
        let leg = self.leg(route);
        self.eyes.follow(&self.bike, leg);
        self
    }

    /// What the tour does next. It never steers for a corner: it crosses the seam, then recovers.
    pub(crate) fn autopilot(&self, route: &Route, throttle_held: bool) -> Controls {
        let (bike, leg) = (&self.bike, self.leg(route));
        let limit = throttle::acceleration(bike, leg, throttle_held);
        if let Some(lean) = pursuit::lean(bike, leg) {
            return Controls::new(lean, limit);
        }
        let lean = steering::lean(bike);
        Controls::new(
            lean,
            throttle::shoulder(bike, lean).map_or(limit, |shoulder| shoulder.min(limit)),
        )
    }
}
