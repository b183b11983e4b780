//! The whole state of a ride.

mod free_riding;
mod recovery;
#[cfg(feature = "serde")]
mod saved;
mod step;
mod view;

use glam::DVec2;

use crate::entity::World;
use crate::obstacles::truck::Truck;
use crate::rider::{Bike, Driver, Eyes, Fork, Rider};
use crate::road::{Crossing, Leg, Plan, Stage};
use crate::route::Route;
use crate::safari::SightingTracker;
use crate::safari::sight::Seen;
use crate::util::math::finite;
use crate::util::units::{Bearing, Step};
use crate::wildlife::{Actors, Wildlife, Wish};

pub use step::Events;

/// An autopilot that gains no metre in this many steps is stranded.
const STRANDED_AFTER: u32 = 30 * Step::PER_SECOND;

/// A crossing that was never planned is over once it is this far behind, and so out of view.
const MISSED: f64 = 10.0;

/// A ride at one step. It is a plain value: clone it to keep it.
///
/// With the `serde` feature it can be saved, and goes on exactly as it would have, if the format keeps
/// every bit of a float: `serde_json` needs its `float_roundtrip` feature. Loading refuses a state
/// that no ride could be in. The form may change with this crate's version, and a
/// [`Recording`](crate::Recording) is what lasts.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "saved::Unchecked"))]
pub struct Ride {
    route: Route,
    clock: Step,
    rider: Rider,
    fork: Fork,
    truck: Truck,
    plan: Plan,
    #[cfg_attr(feature = "serde", serde(rename = "life"))]
    wildlife: Wildlife,
    actors: Actors,
    seen: Seen,
    #[cfg_attr(feature = "serde", serde(rename = "spotting"))]
    tracker: SightingTracker,
    has_wildlife: bool,
    /// The most whole metres of the route that the autopilot has reached, and when.
    furthest: (u32, Step),
    /// After a crash or a scrape: the step on which the bike has its full power again, and its most speed until then.
    limp: (Step, f64),
}

impl Ride {
    /// Step 0 of a ride on `route`.
    pub fn new(route: Route) -> Self {
        Self {
            route,
            clock: Step(0),
            rider: Rider::at_the_start(),
            fork: Fork::default(),
            truck: Truck::AT_THE_START,
            plan: Plan::Unplanned,
            wildlife: Wildlife::new(),
            actors: Actors::new(),
            seen: Seen::nothing(),
            tracker: SightingTracker::default(),
            has_wildlife: true,
            furthest: (0, Step(0)),
            limp: (Step(0), 0.0),
        }
    }

    /// As [`new`](Self::new), but at rest so many metres along the route. It is held short of the finish.
    pub fn starting_at(route: Route, distance: f64) -> Self {
        const SHORT_OF_THE_FINISH: f64 = 30.0;
        let distance = finite(distance).clamp(0.0, route.length() - SHORT_OF_THE_FINISH);
        let mut ride = Self::new(route);
        ride.rider.bike = Bike {
            place: ride.route.place_at(distance).unwrap_or_default(),
            speed: 0.0,
            ..ride.rider.bike
        };
        (ride.rider.driver, ride.furthest.0) = (Driver::Own, distance as u32);
        ride.truck.distance += distance;
        ride
    }

    /// A ride that has come to this by some way that is not known, and has seen nothing.
    #[cfg(feature = "toml")]
    pub(crate) fn resumed(route: Route, clock: Step, rider: Rider, truck: Truck) -> Self {
        Self {
            clock,
            furthest: (rider.distance(&route) as u32, clock),
            rider,
            truck,
            ..Self::new(route)
        }
    }

    /// Makes some animals, or moments of theirs, much more likely on a journey from now on, in place of any
    /// earlier wishes. A sign by the road tells of each. A [recording](crate::Recording) doesn't keep them.
    pub fn wish_for(&mut self, wishes: &[Wish]) {
        if self.has_wildlife {
            self.wildlife.wishes = wishes.into();
        }
    }

    /// Whether the bike is still slow from a crash or a scrape. The faster that was, the longer it lasts.
    pub fn is_limping(&self) -> bool {
        self.clock < self.limp.0
    }

    /// As [`new`](Self::new), for those who run many rides: it steps many times as fast.
    ///
    /// The road, the truck, the crossings and what is solid are all there. The other animals are only
    /// scenery, no melon falls, and the rider takes no note of what they see.
    pub fn without_wildlife(route: Route) -> Self {
        Self { has_wildlife: false, ..Self::new(route) }
    }

    /// Whether the rider has reached the end of the route.
    pub fn is_finished(&self) -> bool {
        self.rider.is_finished(&self.route)
    }

    /// Whether the autopilot has got no further along the route for half a minute.
    pub fn is_stranded(&self) -> bool {
        self.steps_without_progress() >= STRANDED_AFTER
    }

    pub(crate) fn steps_without_progress(&self) -> u32 {
        self.clock - self.furthest.1
    }

    pub(crate) fn clone_without_wildlife(&self) -> Self {
        Self { has_wildlife: false, ..self.clone() }
    }

    pub(crate) fn eyes_mut(&mut self) -> &mut Eyes {
        &mut self.rider.eyes
    }

    /// The road being ridden.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The number of steps taken.
    pub fn clock(&self) -> Step {
        self.clock
    }

    /// The motorcycle and the rider's eyes.
    pub fn rider(&self) -> &Rider {
        &self.rider
    }

    /// The truck ahead.
    pub fn truck(&self) -> &Truck {
        &self.truck
    }

    /// Your own [`Actor`](crate::Actor)s.
    pub fn actors(&self) -> &Actors {
        &self.actors
    }

    /// The same, to add, steer and remove between steps. A [recording](crate::Recording) doesn't keep them.
    pub fn actors_mut(&mut self) -> &mut Actors {
        &mut self.actors
    }

    /// The entities of the herds, flocks, melons and burrows that are near the rider. [`animals`](Self::animals) has every animal.
    ///
    /// Each has a [`look`](World::look). The entities that have none are the sim's own affair. A place's `z` is
    /// its height above the [ground](crate::Land::height_at).
    pub fn world(&self) -> &World {
        &self.wildlife.world
    }

    /// The rider's distance from the start of the route, in metres.
    pub fn distance(&self) -> f64 {
        self.rider.distance(&self.route)
    }

    /// Where the rider is in the world.
    pub fn position(&self) -> DVec2 {
        self.rider.position(&self.route)
    }

    /// The [height](crate::Land::height_at) of the ground under the rider, in metres.
    pub fn height(&self) -> f64 {
        self.route.land().height_at(self.position())
    }

    /// How far the motorcycle's nose is up, in radians. The hills never change how it moves.
    pub fn pitch(&self) -> f64 {
        self.rider.pitch(&self.route)
    }

    /// The way that the motorcycle points.
    pub fn heading(&self) -> Bearing {
        self.rider.heading(&self.route)
    }

    /// The way that the rider looks.
    pub fn gaze_bearing(&self) -> Bearing {
        self.rider.gaze_bearing(&self.route)
    }

    pub(crate) fn fork(&self) -> &Fork {
        &self.fork
    }

    pub(crate) fn wildlife(&self) -> &Wildlife {
        &self.wildlife
    }

    pub(crate) fn leg(&self) -> &Leg {
        self.rider.leg(&self.route)
    }

    /// Whether an animal in the road holds the throttle.
    pub(crate) fn is_held(&self) -> bool {
        self.crossing().is_some_and(|(crossing, stage)| crossing.holds_throttle(stage))
    }

    fn crossing(&self) -> Option<(&Crossing, Stage)> {
        let crossing = self.leg().crossing.as_ref()?;
        let is_missed =
            self.plan == Plan::Unplanned && self.rider.bike.place.along > crossing.anchor + MISSED;
        Some((
            crossing,
            if is_missed {
                Stage::Past { steps: u32::MAX }
            } else {
                crossing.stage(self.plan, self.clock)
            },
        ))
    }

    /// The stage of the crossing on any leg: those ahead are waiting, and those behind are past.
    pub(crate) fn stage_on(&self, leg: usize) -> Stage {
        match self.crossing() {
            Some((_, stage)) if leg == self.leg().index => stage,
            _ if leg < self.leg().index => Stage::Past { steps: u32::MAX },
            _ => Stage::Waiting,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Segment;

    #[test]
    fn a_tour_that_has_come_to_rest_gets_going_again() {
        // At rest in the braking zone, the tour's own rules give no reason to move.
        let mut ride = Ride::new(Route::new(vec![Segment::new(60.0, None)]).unwrap());
        ride.rider.bike.speed = 0.0;
        assert!(ride.tour().last().unwrap().is_finished());
    }
}
