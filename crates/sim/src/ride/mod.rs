//! The whole state of a ride, and its step.

mod free_riding;
mod recovery;
#[cfg(feature = "serde")]
mod saved;

use glam::{DVec2, DVec3, IVec2};

use crate::entity::World;
use crate::obstacles::truck::Truck;
use crate::rider::{Bike, Controls, Crash, Driver, Eyes, Fork, Obstacle, Rider, lens};
use crate::road::{Crossing, Leg, Plan, Stage};
use crate::route::Route;
use crate::safari::sight::Seen;
use crate::safari::{
    Animal, Observer, Photograph, Sighting, SightingTracker, animals, in_view, largest_in_view,
    sight,
};
use crate::util::constants::EYE_HEIGHT;
use crate::util::math::{finite, ramp};
use crate::util::units::{Attention, Bearing, Step};
use crate::wildlife::{Actor, Actors, StepContext, Wildlife, Wish, actor, noise};

/// An autopilot that gains no metre in this many steps is stranded.
const STRANDED_AFTER: u32 = 30 * Step::PER_SECOND;

/// A crossing that was never planned is over once it is this far behind, and so out of view.
const MISSED: f64 = 10.0;

/// No riding goes this far in a step, though a recording may say so.
const TELEPORT_DISTANCE: f64 = 3.0;

/// After a crash the bike limps for so many steps, for each metre a step that it was over this speed.
const LIMPING: f64 = 280.0;
const GENTLE_CRASH: f64 = 0.7;
const LIMPING_SPEED: f64 = 0.55;
/// After a scrape it gains no speed for so many steps, for each metre a step that it was over that.
const WOBBLING: f64 = 120.0;

/// An actor has all its attention within the first of these metres, and none beyond the second.
const ACTOR_RANGE: (f64, f64) = (15.0, 60.0);
const MOST_ATTENTION: f64 = 1.8;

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

    /// What the rider's sight, sightings and photographs depend on.
    pub(crate) fn observer(&self) -> Observer<'_> {
        Observer {
            route: &self.route,
            rider: &self.rider,
            clock: self.clock,
            focal_length: self.focal_length(),
            wildlife: &self.wildlife,
            actors: &self.actors,
            crossing: self.stage_on(self.leg().index),
            has_wildlife: self.has_wildlife,
        }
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

    /// Every animal within 200 m of the rider, and any actor there. It costs a few microseconds, or far more beside a migration.
    ///
    /// A herd by the road stands still while it is behind the rider, or too far ahead to make out at their speed and zoom.
    ///
    /// They are in no order. [Without wildlife](Self::without_wildlife) it has only the crossings and the actors.
    pub fn animals(&self) -> impl Iterator<Item = Animal> {
        animals(self.observer())
    }

    /// Whether an animal is within [sight](Route::visibility), with no hill, wood or rock before it, whichever way the
    /// head is turned. That is slow beside listing it, so it is found only when asked.
    pub fn can_see_animal(&self, animal: &Animal) -> bool {
        self.observer().can_see(animal.middle())
    }

    /// The animals that are in a picture of 16:10 along the gaze, and can be seen. They are in no order.
    pub fn animals_in_view(&self) -> impl Iterator<Item = Animal> {
        in_view(self.observer())
    }

    /// Your own [`Actor`]s.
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

    /// The [look](Controls::look) and the [tilt](Controls::tilt) that would put a place in the middle of a raised camera's
    /// picture. Its `z` is its height above the ground. They may be further than the head can turn.
    ///
    /// They are radians. [`Hands::with_aim`](crate::Hands::with_aim) takes them too.
    pub fn look_at(&self, place: DVec3) -> DVec2 {
        let way = place.truncate() - self.position();
        let turn = self.heading().turn_toward(way);
        let rise =
            self.route.land().height_at(place.truncate()) + place.z - self.height() - EYE_HEIGHT;
        DVec2::new(
            turn,
            libm::atan2(rise, way.length())
                - lens::bike_pitch(&self.rider, &self.route, 1.0) * libm::cos(turn),
        )
    }

    /// Whether something a metre tall at a point is within [sight](Route::visibility), with no hill, wood or
    /// rock before it, whichever way the head is turned.
    pub fn can_see(&self, point: DVec2) -> bool {
        self.observer().can_see(point.extend(1.0))
    }

    /// The [land](Route::land)'s tiles that are in view along the gaze and within 200 m, nearest first.
    pub fn in_sight(&self) -> impl Iterator<Item = IVec2> {
        sight::Look::of(self.observer()).tiles(self.route.land())
    }

    /// Whether a tile has been [in sight](Self::in_sight). The rider takes note about twice a second.
    ///
    /// The first call after a long stretch is slow, as the tiles are found only when they are asked for.
    pub fn has_seen(&self, tile: IVec2) -> bool {
        self.seen.has(tile)
    }

    /// Each sighting so far, in order. An animal counts once for each thing that it is seen doing.
    pub fn sightings(&self) -> &[Sighting] {
        &self.tracker.sightings
    }

    /// From 0 to 1, how near the animal in the middle of the view is to being sighted.
    pub fn sighting_progress(&self) -> f64 {
        self.tracker.progress()
    }

    /// The marks that a picture of 16:10 would get now, or `None` if it would show no animal.
    ///
    /// A herd counts only while it is in the [world](Self::world), which it enters at 220 m.
    pub fn photograph(&self) -> Option<Photograph> {
        self.photograph_of(|_| true)
    }

    /// The same, with the best of only those animals that are `wanted` as its subject.
    pub fn photograph_of(&self, wanted: impl Fn(&Animal) -> bool) -> Option<Photograph> {
        Photograph::of(self.observer(), wanted)
    }

    /// The height of the largest animal in plain view, as a share of the height of a picture of 16:10.
    ///
    /// A hill, a wood or a rock hides one. So that it doesn't depend on the hour or the weather, mist and the dark
    /// do not, and the owls of a road that is not a journey don't count. It is 0 if there is none.
    pub fn subject_size(&self) -> f64 {
        largest_in_view(self.observer())
    }

    /// The strongest of what a crossing animal, a look off the road and an [`Actor`] draw.
    pub fn attention(&self) -> Attention {
        let crossing = self.crossing().map_or(0.0, |(crossing, stage)| crossing.attention(stage).0);
        let drawn = |(_, actor): (_, &Actor)| {
            let way = actor.place.truncate() - self.position();
            let ahead =
                ramp(way.dot(self.heading().ahead()), -ACTOR_RANGE.0 / 2.0, ACTOR_RANGE.0 / 2.0);
            actor.attention.min(MOST_ATTENTION)
                * ahead
                * (1.0 - ramp(way.length(), ACTOR_RANGE.0, ACTOR_RANGE.1))
        };
        Attention(
            actor::sound(&self.actors)
                .map(drawn)
                .fold(crossing.max(self.rider.eyes.attention().0), f64::max),
        )
    }

    /// The focal length that attention, lean and the camera give, in pixels of a 960 × 600 frame.
    ///
    /// It needs no frame. A frame's own also allows for its [`View`](crate::View).
    pub fn focal_length(&self) -> f64 {
        lens::focal_length(&self.rider, self.attention(), 1.0)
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
