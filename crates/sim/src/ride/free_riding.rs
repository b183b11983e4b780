//! A free rider's move. It is made in the world, and the place on the road follows from that.

use glam::{DVec2, DVec3};

use super::Ride;
use crate::frame::Kind;
use crate::land::Land;
use crate::obstacles::colliders::{self, Collider};
use crate::obstacles::rail::PARAPET;
use crate::rider::{Controls, Crash, Driver, Engine, GAWKING_SPEED, Obstacle, Rider};
use crate::road::{Leg, RoadPlace, Spot};
use crate::safari::{Animal, subjects};
use crate::util::constants::{HALF_WIDTH, TURN_PER_LEAN};
use crate::util::math::{DEGREE, finite, wrap};

const RADIUS: f64 = 0.15;
/// The gap that it leaves to an animal, beyond their two radii.
const SHORT_OF_AN_ANIMAL: f64 = 0.5;
/// How far ahead of the rider the bike reaches. It would shove an animal that it did not stop for by then.
const FRONT_WHEEL: f64 = 0.8;
/// No animal further off than this can be in the way.
const NEAR: f64 = 24.0;
const DEEP_WATER: f64 = 0.3;
const FURTHEST_FROM_THE_ROAD: f64 = 300.0;
/// The grass begins this far out, and slows the bike toward this speed by this share a step.
const GRASS: f64 = HALF_WIDTH + 0.4;
const GRASS_SPEED: f64 = 0.6;
const GRASS_DRAG: f64 = 0.035;
/// No rail, trunk or water is this near the centre line, this far from either end of a segment.
const OPEN_ROAD: (f64, f64) = (HALF_WIDTH - 0.3, 8.0);
/// The truck reaches no further than this along the road.
const TRUCK_REACH: f64 = 30.0;
/// From the first of these turns of the head to the second, a look slows the bike more and more.
const LOOKING_OFF: (f64, f64) = (20.0 * DEGREE, 40.0 * DEGREE);
const LOOKING_DRAG: f64 = 0.025;
const ROLLING_DRAG: f64 = 0.0008;

/// A rail that is met at less than this angle turns the bike along it, and this much away.
const GRAZING: (f64, f64) = (25.0 * DEGREE, 1.5 * DEGREE);
/// That takes this share of its speed, and so much more for each radian of the angle.
const SCRAPING: (f64, f64) = (0.3, 1.3);

impl Ride {
    /// Whether the bike is off the road.
    pub fn is_on_grass(&self) -> bool {
        !is_open_road(self.leg(), self.rider().bike.place.spot())
            && self.route().road().distance(self.position(), GRASS) >= GRASS
    }
}

/// Whether a spot is on its leg's road, clear of both ends. There, no collider need be looked for.
fn is_open_road(leg: &Leg, spot: Spot) -> bool {
    spot.across.abs() < OPEN_ROAD.0
        && (OPEN_ROAD.1..leg.length() - OPEN_ROAD.1).contains(&spot.along)
}

pub(super) fn ride_on(mut rider: Rider, controls: Controls, ride: &Ride) -> Rider {
    if ride.route().is_journey() {
        rider.eyes.turn_on_a_journey(controls.look);
    } else {
        rider.eyes.turn_toward(controls.look);
    }
    let acceleration = finite(controls.acceleration).min(limit(&rider, ride));
    rider.bike.take(Controls { acceleration, ..controls });

    let (from, turn) = (ride.position(), TURN_PER_LEAN * rider.bike.lean);
    let to = from + (ride.heading() + turn / 2.0).ahead() * rider.bike.speed;
    let (route, leg) = (ride.route(), ride.leg());
    let spot @ Spot { along, across } = leg.spot(to);
    let is_open = is_open_road(leg, rider.bike.place.spot()) && is_open_road(leg, spot);
    let place = is_open.then_some(RoadPlace { segment: leg.index, along, across });
    // The road is seldom much further off than it was, and a short search is quicker.
    let about = (rider.bike.place.across.abs() + GRASS).min(FURTHEST_FROM_THE_ROAD);
    let place = place
        .or_else(|| route.to_road(to, about))
        .or_else(|| route.to_road(to, FURTHEST_FROM_THE_ROAD));
    let is_clear = is_open && (ride.truck().distance - ride.distance()).abs() > TRUCK_REACH;
    let hit =
        animal(ride, from, to).or_else(|| if is_clear { None } else { solid(ride, from, to) });
    // Out of a corner the tour brushes the rail, and so may the autopilot that takes over from it.
    let brushes = controls.driver == Driver::Homing && across.abs() < HALF_WIDTH;
    match (hit.filter(|&hit| !(brushes && hit == Obstacle::Rail)), place) {
        (None, Some(place)) => {
            let leg = &route.legs()[place.segment];
            (rider.bike.place, rider.bike.yaw) =
                (place, wrap(ride.heading() + turn - leg.bearing_at(place.along)));
            if leg.bend.is_none() {
                rider.bike.enter_next_leg(leg);
            }
        }
        (Some(Obstacle::Rail), _) if let Some(turn) = graze(ride, from, to) => {
            rider.bike.yaw = wrap(rider.bike.yaw + turn + GRAZING.1.copysign(turn));
            rider.bike.speed *= 1.0 - SCRAPING.0 - SCRAPING.1 * turn.abs();
            rider.is_scraping = true;
        }
        (obstacle, _) => {
            rider.bike.speed = 0.0;
            rider.crash =
                Some(Crash { obstacle: obstacle.unwrap_or(Obstacle::Wilderness), steps: 0 });
        }
    }
    rider
}

/// The turn that would take the bike along the rail that is in its way, if that is slight.
fn graze(ride: &Ride, from: DVec2, to: DVec2) -> Option<f64> {
    let blocks = |collider: &&Collider| collider.blocks(from, to, RADIUS).is_some();
    let colliders = colliders::near(ride.route(), from, to, RADIUS);
    let rail = colliders.iter().find(blocks).filter(|collider| collider.kind == Kind::STEEL)?;
    let along = (rail.solid.turn * DVec3::Y).truncate();
    let along = along * along.dot(to - from).signum();
    // The turn is away from the rail, even if the bike is already parallel to it.
    let side = along.perp_dot(rail.place.truncate() - from).signum();
    let turn = ride.heading().turn_toward(along);
    (turn.abs() < GRAZING.0).then(|| (turn * side).max(1e-9) * side)
}

/// The most acceleration that the grass, a look, an animal in the road and the engine allow.
fn limit(rider: &Rider, ride: &Ride) -> f64 {
    let speed = rider.bike.speed;
    let looking =
        ((rider.eyes.gaze.abs() - LOOKING_OFF.0) / (LOOKING_OFF.1 - LOOKING_OFF.0)).min(1.0);
    let drag = LOOKING_DRAG * if speed > GAWKING_SPEED { looking } else { 1.0 };
    [
        ride.is_on_grass().then_some(GRASS_DRAG * (GRASS_SPEED - speed)),
        (looking > 0.0).then_some(drag * (GAWKING_SPEED - speed)),
        ride.is_held().then_some(0.0),
        (rider.engine == Engine::Off).then_some(-ROLLING_DRAG),
        ride.is_limping().then_some(GRASS_DRAG * (ride.limp.1 - speed)),
    ]
    .into_iter()
    .flatten()
    .fold(f64::INFINITY, f64::min)
}

fn animal(ride: &Ride, from: DVec2, to: DVec2) -> Option<Obstacle> {
    let way = to - from + (to - from).normalize_or_zero() * FRONT_WHEEL;
    let is_in_the_way = |Animal { place, radius, .. }| {
        let body = place.truncate();
        let toward = (body - from).dot(way);
        toward > 0.0
            && body.distance(from + way * (toward / way.length_squared()).min(1.0))
                < radius + RADIUS + SHORT_OF_AN_ANIMAL
    };
    // An owl is out only at night, and the hour must not change where the bike can go.
    let is_on_the_ground =
        |animal: &Animal| animal.place.z < 1.0 && ![Kind::FINCH, Kind::OWL].contains(&animal.kind);
    subjects(ride.observer(), NEAR, |place, height| {
        place.distance_squared(from) < (NEAR + 2.0 * height) * (NEAR + 2.0 * height)
    })
    .filter(is_on_the_ground)
    .any(is_in_the_way)
    .then_some(Obstacle::Animal)
}

fn solid(ride: &Ride, from: DVec2, to: DVec2) -> Option<Obstacle> {
    let route = ride.route();
    // The truck moves too, so it may come upon a bike that has not.
    let truck = colliders::of_truck(route, ride.truck().distance);
    if truck
        .is_some_and(|truck| truck.holds(to, RADIUS) || truck.blocks(from, to, RADIUS).is_some())
    {
        return Some(Obstacle::Truck);
    }
    let is_in_deep_water = route.land().generator.tile(Land::tile_at(to)).is_near_water
        && route.road().distance(to, PARAPET) >= PARAPET
        && route.land().heights(to, 0.0).sample(to).depth > DEEP_WATER;
    if is_in_deep_water {
        return Some(Obstacle::Water);
    }
    let hit = colliders::near(route, from, to, RADIUS)
        .into_iter()
        .find(|collider| collider.blocks(from, to, RADIUS).is_some())?;
    Some(match hit.kind {
        Kind::STEEL => Obstacle::Rail,
        Kind::BOULDER | Kind::KOPJE | Kind::CRAG | Kind::TOR | Kind::CAIRN | Kind::WATERFALL => {
            Obstacle::Rock
        }
        Kind::FARM | Kind::STATION | Kind::LODGE => Obstacle::Rail,
        _ => Obstacle::Tree,
    })
}
