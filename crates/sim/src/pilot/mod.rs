//! What gives the controls: the autopilot, and the handling that turns a player's levers into them.

mod arc;
mod guide;
mod hands;
mod homing;
mod par;
mod pursuit;
mod steering;
mod throttle;

pub use hands::Hands;

use crate::ride::Ride;
use crate::rider::{Bike, Controls, Driver};

/// In metres a step. The tour takes even the sharpest corner faster than this.
const CRAWL: f64 = 0.09;
/// The metres after a corner in which the tour straightens up.
const CORNER_EXIT: f64 = 20.0;
const STALLED_STEPS: u32 = 150;

impl Ride {
    /// This state and each one after it under the [autopilot](Self::autopilot), up to the finish.
    ///
    /// It always ends: short of the finish if the rider is [stranded](Self::is_stranded).
    pub fn tour(self) -> impl Iterator<Item = Ride> {
        std::iter::successors(Some(self), |ride| {
            (!ride.is_finished() && !ride.is_stranded()).then(|| {
                let mut next = ride.clone();
                next.step(ride.autopilot());
                next
            })
        })
    }

    /// The controls that the tour gives for the next step.
    ///
    /// On a [journey](crate::Route::journey) it is a guide, who cruises at 67 km/h and slows to watch animals.
    /// After any others, it first brings the bike back from wherever that is.
    pub fn autopilot(&self) -> Controls {
        autopilot(self).stamped(self.clock())
    }

    /// The most speed, in metres a step, from which braking by 0.022 a step is in time for the next bend.
    pub fn safe_speed(&self) -> f64 {
        homing::safe_speed(self)
    }

    /// Whether following `pilot` would leave the rider stranded on this segment.
    fn is_stranded_by(&self, pilot: fn(&Self) -> Controls) -> bool {
        let mut trial = self.clone_without_wildlife();
        while trial.leg().index == self.leg().index && !trial.is_finished() {
            if trial.is_stranded() {
                return true;
            }
            trial.step(pilot(&trial).stamped(trial.clock()));
        }
        false
    }
}

/// What the autopilot does next.
fn autopilot(ride: &Ride) -> Controls {
    if ride.route().is_journey()
        || !ride.route().road().has_classic_bends
        || guide::notices_an_actor(ride)
    {
        return guide::controls(ride);
    }
    if ride.rider().driver != Driver::Touring && !homing::can_rejoin_tour(ride) {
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
    let limit = throttle::acceleration(bike, ride.route(), ride.is_held());
    let (lean, acceleration) = pursuit::lean(bike, leg).map_or_else(
        || {
            let lean = steering::lean(bike);
            (lean, throttle::shoulder(bike, lean).map_or(limit, |shoulder| shoulder.min(limit)))
        },
        |lean| (lean, limit),
    );
    Controls { driver: Driver::Touring, ..Controls::new(lean, acceleration) }
}
