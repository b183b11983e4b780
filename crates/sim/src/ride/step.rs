//! A step: the rider moves, and then the world answers.

use glam::DVec2;

use super::{Ride, free_riding, recovery};
use crate::obstacles::truck::Truck;
use crate::rider::{Bike, Controls, Crash, Driver, Obstacle, Rider};
use crate::road::Plan;
use crate::safari::{Photograph, Sighting, SightingTracker, sight};
use crate::wildlife::{Actor, StepContext, noise};

/// No riding goes this far in a step, though a recording may say so.
const TELEPORT_DISTANCE: f64 = 3.0;

/// After a crash the bike limps for so many steps, for each metre a step that it was over this speed.
const LIMPING: f64 = 280.0;
const GENTLE_CRASH: f64 = 0.7;
const LIMPING_SPEED: f64 = 0.55;
/// After a scrape it gains no speed for so many steps, for each metre a step that it was over that.
const WOBBLING: f64 = 120.0;

/// What happened in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Events {
    /// The rider passed to another segment.
    pub new_segment: bool,
    /// The rider reached the end of the route.
    pub finish: bool,
    /// What has just stopped the bike.
    pub crash: Option<Obstacle>,
    /// A sighting that this ride had not had.
    pub sighting: Option<Sighting>,
    /// The animal that has been held in view for long enough to be sighted, even if it was before.
    pub watching: Option<Sighting>,
    /// The marks of the photograph that was taken, if the shutter was pressed and it shows an animal.
    pub photograph: Option<Photograph>,
}

impl Ride {
    /// Moves the rider, and then updates the world. On a finished ride it changes nothing.
    pub fn step(&mut self, controls: Controls) -> Events {
        if self.is_finished() {
            return Events::default();
        }
        self.update_world(moved_rider(self, controls.checked(self.clock())))
    }

    /// The second half of a step: updates the truck, the crossing and the wildlife for the moved rider.
    fn update_world(&mut self, rider: Rider) -> Events {
        let before = (std::mem::replace(&mut self.rider, rider), self.truck);
        let (is_new_segment, distance) =
            (rider.bike.place.segment != before.0.bike.place.segment, self.distance());
        self.clock = self.clock + 1;
        self.fork.follow(&before.0.bike, &rider.bike);
        self.truck.drive(&self.route, distance);
        self.actors.values_mut().for_each(Actor::advance);
        if is_new_segment || self.plan == Plan::Unplanned {
            let crossing = self.leg().crossing.as_ref();
            let Bike { place, yaw, speed, .. } = rider.bike;
            self.plan =
                crossing.map_or(Plan::Unplanned, |c| c.plan(place.along, yaw, speed, self.clock));
        }
        let covered = distance.min(self.leg().end()) as u32;
        if covered > self.furthest.0 || rider.driver == Driver::Own {
            self.furthest = (covered, self.clock);
        }
        let watching = if self.has_wildlife { self.update_wildlife(before) } else { None };
        let sighting = watching.filter(|&seen| self.tracker.note(seen));
        let crash = rider.crash.filter(|crash| crash.steps == 0).map(|crash| crash.obstacle);
        let excess = (before.0.bike.speed - GENTLE_CRASH).max(0.0);
        if crash.is_some() {
            self.limp = (self.clock + Crash::STEPS + (LIMPING * excess) as u32, LIMPING_SPEED);
        } else if rider.is_scraping {
            self.limp = (
                self.limp.0.max(self.clock + (WOBBLING * excess) as u32),
                rider.bike.speed.max(LIMPING_SPEED),
            );
        }
        Events {
            new_segment: is_new_segment,
            finish: self.is_finished(),
            crash,
            sighting,
            watching,
            photograph: rider.eyes.shutter.then(|| self.photograph()).flatten(),
        }
    }

    /// The animals move, and the rider sees them. It gives the one that is being watched.
    fn update_wildlife(&mut self, (rider, truck): (Rider, Truck)) -> Option<Sighting> {
        let position = self.position();
        let way = position - rider.position(&self.route);
        let velocity = if rider.crash.is_none() && way.length() < TELEPORT_DISTANCE {
            way
        } else {
            DVec2::ZERO
        };
        let (speed, loudness) = (velocity.length(), self.rider.engine.loudness());
        self.wildlife.step(&StepContext {
            route: &self.route,
            clock: self.clock,
            actors: &self.actors,
            rider: position,
            velocity,
            heading: self.heading(),
            speed,
            noise: noise(loudness, speed, self.fork.acceleration / Bike::FULL_THROTTLE),
            horn: self.rider.horn,
            loudness,
            leg: self.leg().index,
            distance: self.distance(),
            gaze: self.rider.eyes.gaze,
            zoom: self.rider.eyes.zoom,
            tosses: self.rider.melon,
            truck: (truck.distance, self.truck.distance),
        });
        if sight::is_due(self.clock) {
            self.seen.add(sight::Look::of(self.observer()), self.route.land());
        }
        if SightingTracker::is_due(self.clock) {
            self.tracker.central = self.tracker.find_central(self.observer());
        }
        self.tracker.hold(&self.route, &self.actors)
    }
}

/// The rider of `ride`, one step on.
fn moved_rider(ride: &Ride, controls: Controls) -> Rider {
    let Controls { driver, horn, melon, engine, .. } = controls;
    let (mut rider, route) =
        (Rider { driver, horn, melon, engine, is_scraping: false, ..*ride.rider() }, ride.route());
    if let Some(recorded) = controls.recorded {
        return if recorded.is_possible(route) { recorded } else { *ride.rider() };
    }
    rider.eyes.update_camera(&controls);
    if let Some(crash) = rider.crash {
        return recovery::recover(crash, rider, ride);
    }
    if controls.driver != Driver::Touring {
        return free_riding::ride_on(rider, controls, ride);
    }
    rider.bike.ride(controls, rider.leg(route).curve());
    rider.bike.enter_next_leg(rider.leg(route));
    rider.eyes.follow(&rider.bike, route, controls.look);
    rider
}
