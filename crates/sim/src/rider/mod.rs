//! The rider's state: the motorcycle, the head, a crash, and the controls that move them.

mod bike;
mod controls;
mod crash;
mod eyes;
mod fork;
pub(crate) mod lens;

use glam::DVec2;

pub use bike::Bike;
pub(crate) use controls::Driver;
pub use controls::{Controls, Engine};
pub use crash::{Crash, Obstacle};
pub use eyes::Eyes;
pub(crate) use fork::Fork;

use crate::road::Leg;
use crate::route::Route;

use crate::util::math::{lerp, ramp};
use crate::util::units::Bearing;
pub(crate) use eyes::{GAWKING_SPEED, noticed_pig};

/// The motorcycle, and the head of the one who rides it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rider {
    /// The motorcycle.
    pub bike: Bike,
    /// The head.
    pub eyes: Eyes,
    /// What has stopped the bike, until it is put back on the road.
    pub crash: Option<Crash>,
    /// Whether the last step sounded the horn.
    #[cfg_attr(feature = "serde", serde(default))]
    pub horn: bool,
    /// Whether the last step reached for a melon.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) melon: bool,
    /// The engine, in the last step.
    #[cfg_attr(feature = "serde", serde(default))]
    pub engine: Engine,
    /// Whether the last step grazed a rail.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_scraping: bool,
    /// Whose controls it last took.
    #[cfg_attr(feature = "serde", serde(rename = "mind"))]
    pub(crate) driver: Driver,
}

impl Rider {
    pub(crate) fn at_the_start() -> Self {
        Self {
            bike: Bike::AT_THE_START,
            eyes: Eyes::AHEAD,
            crash: None,
            horn: false,
            melon: false,
            engine: Engine::Usual,
            is_scraping: false,
            driver: Driver::Touring,
        }
    }

    pub(crate) fn leg<'a>(&self, route: &'a Route) -> &'a Leg {
        &route.legs()[self.bike.place.segment]
    }

    pub(crate) fn position(&self, route: &Route) -> DVec2 {
        self.leg(route).world(self.bike.place.spot())
    }

    pub(crate) fn distance(&self, route: &Route) -> f64 {
        self.leg(route).start + self.bike.place.along
    }

    pub(crate) fn is_finished(&self, route: &Route) -> bool {
        let leg = self.leg(route);
        leg.bend.is_none() && self.bike.place.along >= leg.length()
    }

    /// Whether riding could have led to it, for one that may have come from a file.
    pub(crate) fn is_possible(&self, route: &Route) -> bool {
        /// No rider is further than this outside their segment.
        const ASTRAY: f64 = 10_000.0;
        /// The tour never wraps its yaw, which the longest ride can't turn further than this.
        const MAX_YAW: f64 = 1e6;
        let Self { bike, eyes, crash, .. } = self;
        route.legs().get(bike.place.segment).is_some_and(|leg| {
            (-ASTRAY..leg.length() + ASTRAY).contains(&bike.place.along)
                && bike.place.across.abs() < ASTRAY
                && bike.yaw.abs() < MAX_YAW
                && (0.0..=Bike::TOP_SPEED).contains(&bike.speed)
                && bike.lean.abs() <= bike::STEEPEST_LEAN
                && eyes.gaze.abs() <= Eyes::FURTHEST_TURN
                && eyes.tilt.abs() <= Eyes::FURTHEST_TILT
                && (0.0..=1.0).contains(&eyes.look_depth)
                && (1.0..=*Eyes::ZOOMS.end()).contains(&eyes.zoom)
                && crash.is_none_or(|crash| crash.steps < Crash::STEPS)
        })
    }

    /// How far the bike's nose is up. It is the slope over several metres, so that it changes smoothly.
    pub(crate) fn pitch(&self, route: &Route) -> f64 {
        /// On the road, the metres behind and ahead that the slope is taken between. Off it, those either way.
        const ON_THE_ROAD: (f64, f64) = (10.0, 18.0);
        const OFF_IT: f64 = 4.0;
        const STEEPEST: f64 = 0.5;
        let (land, distance) = (route.land(), self.distance(route));
        let [behind, ahead] = [-ON_THE_ROAD.0, ON_THE_ROAD.1]
            .map(|on| land.generator.landform.profile.height(distance + on));
        // The tour's yaw jumps by up to 80° at a corner, and the pitch must not.
        let facing = (6.0 * libm::cos(self.bike.yaw)).clamp(-1.0, 1.0);
        let mut slope = facing * (ahead - behind) / (ON_THE_ROAD.0 + ON_THE_ROAD.1);
        let off_the_road = ramp(self.bike.place.across.abs(), 3.0, 8.0);
        if off_the_road > 0.0 {
            let (position, way) = (self.position(route), self.heading(route).ahead() * OFF_IT);
            let heights = land.heights(position, OFF_IT);
            let rise = heights.surface(position + way) - heights.surface(position - way);
            slope = lerp(slope, rise / (2.0 * OFF_IT), off_the_road);
        }
        libm::atan(slope.clamp(-STEEPEST, STEEPEST))
    }

    /// The way that the head points.
    pub(crate) fn gaze_bearing(&self, route: &Route) -> Bearing {
        self.heading(route) + self.eyes.gaze
    }

    pub(crate) fn heading(&self, route: &Route) -> Bearing {
        self.leg(route).bearing_at(self.bike.place.along) + self.bike.yaw
    }
}
