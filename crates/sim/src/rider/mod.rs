//! The rider: one motorcycle, a pair of eyes, and the minds that may ride it.

mod bike;
mod controls;
mod crash;
mod gaze;
mod hands;
mod homing;
pub(crate) mod lens;
mod pursuit;
mod roaming;
mod steering;
mod throttle;

use glam::DVec2;

pub use bike::Bike;
pub(crate) use bike::{TOP_SPEED, TURN_PER_LEAN};
pub use controls::Controls;
pub(crate) use controls::Mind;
pub use crash::{Crash, Obstacle};
pub use gaze::Eyes;
pub use hands::Hands;
pub(crate) use homing::safe_speed;
pub(crate) use throttle::BRAKING_ZONE;

use crate::ride::Ride;
use crate::route::{Leg, Route};
use crate::units::Bearing;

/// In metres a step. The tour takes even the sharpest corner faster than this.
const CRAWL: f64 = 0.09;
/// The metres after a corner in which the tour straightens up.
const CORNER_EXIT: f64 = 20.0;
const STALLED_STEPS: u32 = 150;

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
    /// Whose controls it last took.
    pub(crate) mind: Mind,
}

impl Rider {
    pub(crate) fn at_the_start() -> Self {
        Self { bike: Bike::AT_THE_START, eyes: Eyes::AHEAD, crash: None, mind: Mind::Touring }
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

    /// Whether riding could have led to it, for one that has come from a file.
    #[cfg(any(feature = "toml", feature = "serde"))]
    pub(crate) fn is_possible(&self, route: &Route) -> bool {
        /// No rider is further than this outside their segment.
        const ASTRAY: f64 = 10_000.0;
        /// The tour never wraps its yaw, which the longest ride can't turn further than this.
        const MOST_YAW: f64 = 1e6;
        let Self { bike, eyes, crash, .. } = self;
        route.legs().get(bike.place.segment).is_some_and(|leg| {
            (-ASTRAY..leg.length() + ASTRAY).contains(&bike.place.along)
                && bike.place.across.abs() < ASTRAY
                && bike.yaw.abs() < MOST_YAW
                && (0.0..=TOP_SPEED).contains(&bike.speed)
                && bike.lean.abs() <= bike::STEEPEST_LEAN
                && eyes.gaze.abs() <= Eyes::FURTHEST_TURN
                && (0.0..=1.0).contains(&eyes.look_depth)
                && (1.0..=*Eyes::ZOOMS.end()).contains(&eyes.zoom)
                && crash.is_none_or(|crash| crash.steps < Crash::STEPS)
        })
    }

    pub(crate) fn heading(&self, route: &Route) -> Bearing {
        self.leg(route).bearing_at(self.bike.place.along) + self.bike.yaw
    }
}

/// The rider of `ride`, one step on.
pub(crate) fn moved(ride: &Ride, controls: Controls) -> Rider {
    let (mut rider, route) = (Rider { mind: controls.mind, ..*ride.rider() }, ride.route());
    if let Some(recorded) = controls.recorded {
        return if recorded.bike.place.segment < route.legs().len() {
            recorded
        } else {
            *ride.rider()
        };
    }
    rider.eyes.work_the_camera(&controls);
    if let Some(crash) = rider.crash {
        return crash.recover(rider, ride);
    }
    if controls.mind != Mind::Touring {
        return roaming::roam(rider, controls, ride);
    }
    rider.bike.ride(controls, rider.leg(route).curve());
    rider.bike.cross_seam(rider.leg(route));
    let leg = rider.leg(route);
    rider.eyes.follow(&rider.bike, leg, controls.look);
    rider
}

/// What the autopilot does next.
pub(crate) fn autopilot(ride: &Ride) -> Controls {
    if ride.rider().mind != Mind::Touring && !homing::is_home(ride) {
        return homing::controls(ride);
    }
    let controls = touring(ride);
    // Stalling is rare and looking ahead is slow, so it is done only as a stall begins.
    if begins_to_stall(ride, &controls) && ride.is_stranded_by(touring) {
        return homing::controls(ride);
    }
    controls
}

/// Whether the bike is just slowing to a crawl out of a corner, or has just gone too long without progress.
///
/// After a sharp corner into a short segment, the tour brakes for the next bend before it has
/// straightened up, and may then circle for ever.
fn begins_to_stall(ride: &Ride, controls: &Controls) -> bool {
    let Bike { place, speed, .. } = ride.rider().bike;
    let slows_to_a_crawl = speed >= CRAWL && speed + controls.acceleration < CRAWL;
    slows_to_a_crawl && place.along < CORNER_EXIT || ride.steps_without_progress() == STALLED_STEPS
}

/// The tour's own controls. It never steers for a corner: it crosses the seam, then recovers.
fn touring(ride: &Ride) -> Controls {
    let (bike, leg) = (&ride.rider().bike, ride.leg());
    let limit = throttle::acceleration(bike, leg, ride.is_held());
    let (lean, acceleration) = pursuit::lean(bike, leg).map_or_else(
        || {
            let lean = steering::lean(bike);
            (lean, throttle::shoulder(bike, lean).map_or(limit, |shoulder| shoulder.min(limit)))
        },
        |lean| (lean, limit),
    );
    Controls { mind: Mind::Touring, ..Controls::new(lean, acceleration) }
}
