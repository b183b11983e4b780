//! The wildlife round the rider: herds, flocks and melons, as [entities](crate::entity).
//!
//! It reacts to the rider and never changes their course. Only what is near is simulated.

mod activation;
pub(crate) mod actor;
mod animal;
mod animation;
mod body;
mod circuit;
mod flock;
mod gathering;
mod melon;
mod migration;
#[cfg(feature = "serde")]
mod saved;
mod senses;
pub(crate) mod stationary;

use glam::{DQuat, DVec2, DVec3};

use crate::entity;
use crate::entity::{Column, Entity, Look, Solid, Steerable, World};
use crate::frame::Kind;
use crate::layout::Group;
use crate::obstacles::colliders;
use crate::route::Route;
use crate::species::{Behaviour, Species};
use crate::util::math::DEGREE;
use crate::util::units::{Bearing, Step};
use activation::Herd;
pub use actor::{Actor, Actors};
use animal::Animal;
use animation::Stride;
pub(crate) use body::Body;
pub(crate) use migration::Migration;

/// An entity outside this box round the rider is despawned. The truck's melons are inside it.
const BOUNDS: DVec3 = DVec3::new(800.0, 800.0, 120.0);
const GROUND: Solid = Solid::new(DVec3::new(4000.0, 4000.0, 2.0));
/// The motorcycle is a box that leans back and is partly sunk, so that what it strikes flies up.
const MOTORCYCLE: Solid = Solid { restitution: 0.5, ..Solid::new(DVec3::new(0.9, 2.0, 2.6)) };
const RAKE: f64 = 13.0 * DEGREE;

/// What the wildlife needs to know of a step.
pub(crate) struct StepContext<'a> {
    pub(crate) route: &'a Route,
    pub(crate) clock: Step,
    pub(crate) actors: &'a Actors,
    /// Where the rider now is, and what the step moved them by.
    pub(crate) rider: DVec2,
    pub(crate) velocity: DVec2,
    pub(crate) heading: Bearing,
    /// Their leg, and their route distance.
    pub(crate) leg: usize,
    pub(crate) distance: f64,
    /// As a share of a full throttle's.
    pub(crate) acceleration: f64,
    pub(crate) horn: bool,
    /// The engine's, as a share of its usual.
    pub(crate) loudness: f64,
    /// The turn of the head, if the rider reaches for a melon.
    pub(crate) toss: Option<f64>,
    /// The truck's route distance before the step and after it.
    pub(crate) truck: (f64, f64),
}

/// An animal to [look for](crate::Ride::wish_for).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wish {
    /// Its species' kind.
    pub kind: Kind,
    /// What it should be doing, if that matters.
    pub behaviour: Option<Behaviour>,
}

/// One of a herd, as it draws the eye.
pub(crate) struct Member {
    /// Its `z` is its height above the ground.
    pub(crate) place: DVec3,
    pub(crate) height: f64,
    /// Whether it has a part in its haunt's moment.
    pub(crate) is_a_star: bool,
}

impl StepContext<'_> {
    /// How loud the motorcycle is, without its horn. It is about 0.6 at 100 km/h.
    fn noise(&self) -> f64 {
        self.loudness
            * (0.65 * self.velocity.length() + 0.3 * (self.acceleration - 0.5).clamp(0.0, 0.5))
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Wildlife {
    pub(crate) world: World,
    animals: Column<Animal>,
    strides: Column<Stride>,
    /// Trees with a flock still in them.
    roosts: Column<()>,
    awake: Vec<Herd>,
    pub(crate) migration: Migration,
    pub(crate) wishes: Vec<Wish>,
    /// The first step on which the rider has another melon to toss.
    next_melon: Step,
    ground: Entity,
    motorcycle: Entity,
}

impl Wildlife {
    pub(crate) fn new() -> Self {
        let mut world = World::default();
        let (ground, motorcycle) = (world.spawn(DVec3::ZERO), world.spawn(DVec3::ZERO));
        world.solid.insert(ground, GROUND);
        world.steerable.insert(motorcycle, Steerable::new(1.0));
        let (animals, strides, roosts) = Default::default();
        Self {
            world,
            animals,
            strides,
            roosts,
            awake: vec![],
            migration: Migration::default(),
            next_melon: Step(0),
            wishes: vec![],
            ground,
            motorcycle,
        }
    }

    /// What something of a species is doing.
    pub(crate) fn behaviour(&self, entity: Entity, look: &Look, species: &Species) -> Behaviour {
        let shown = species.rig.behaviour(look.pose);
        self.animals.get(entity).map_or(shown, |animal| animal.behaviour(look, shown))
    }

    /// How an animal is turned, and whether it is of a haunt. A finch from a roadside tree has no such thing.
    pub(crate) fn body(&self, entity: Entity) -> Option<(&Body, bool)> {
        self.animals.get(entity).map(|animal| (&animal.body, animal.circuit.is_some()))
    }

    /// Each herd that is near: the route distance that it is beside, and its animals.
    pub(crate) fn herds(&self) -> impl Iterator<Item = (f64, impl Iterator<Item = Member>)> {
        let member = |&entity: &Entity| {
            let (animal, place) = (self.animals.get(entity)?, *self.world.place.get(entity)?);
            let is_a_star = animal.moment.is_some() || animal.circuit_in_use().is_some();
            Some(match animal.circuit_in_use() {
                // What goes round a circuit is taken as one thing, which is larger and moves less.
                Some(circuit) => Member {
                    place: place.truncate().lerp(circuit.centre, 0.55).extend(place.z),
                    height: 1.6,
                    is_a_star,
                },
                None => {
                    Member { place, height: self.world.look.get(entity)?.size.into(), is_a_star }
                }
            })
        };
        self.awake.iter().map(move |herd| (herd.distance, herd.members.iter().filter_map(member)))
    }

    /// Each haunt near by that has what is wished for: its number, its route distance, its place and the kind.
    pub(crate) fn wished(&self) -> impl Iterator<Item = (usize, f64, DVec2, Kind)> {
        let is_wanted = |herd: &&Herd| herd.wish.is_some_and(|wish| self.wishes.contains(&wish));
        self.awake
            .iter()
            .filter(is_wanted)
            .filter_map(|herd| Some((herd.index, herd.distance, herd.place, herd.wish?.kind)))
    }

    /// `index` is a leg's, or a haunt's number.
    pub(crate) fn is_active(&self, index: usize, group: Group) -> bool {
        self.awake.iter().any(|herd| (herd.index, herd.group) == (index, group))
    }

    pub(crate) fn step(&mut self, context: &StepContext) {
        activation::update(self, context);
        self.migration.update(context);
        melon::spill(self, context);
        melon::toss(self, context);
        flock::lift(self, context);
        animal::think(self, context);
        circuit::steer(self, context);
        self.follow_the_rider(context);
        let blocks = self.spawn_colliders(context.route);

        let world = &mut self.world;
        entity::redirect(world, context.velocity.extend(0.0));
        entity::accelerate(world);
        entity::advance(world);
        entity::collide(world);
        entity::teleport(world);
        entity::cull(world, context.rider.extend(0.0) - BOUNDS, context.rider.extend(0.0) + BOUNDS);

        blocks.into_iter().for_each(|block| world.despawn(block));
        self.animals.retain(|entity, _| world.is_alive(entity));
        self.strides.retain(|entity, _| world.is_alive(entity));
        self.roosts.retain(|entity, ()| world.is_alive(entity));
        animation::animate(world, &mut self.strides, context.rider);
        body::pose(world, &mut self.animals, context);
    }

    fn follow_the_rider(&mut self, context: &StepContext) {
        let turn = DQuat::from_rotation_z(-context.heading.0) * DQuat::from_rotation_x(RAKE);
        self.world.solid.insert(self.motorcycle, Solid { turn, ..MOTORCYCLE });
        self.world.place.insert(self.motorcycle, (context.rider - context.velocity).extend(-0.1));
        self.world.place.insert(self.ground, context.rider.extend(-GROUND.size.z / 2.0));
    }

    /// Spawns the colliders near each moving ball, for this step only. There are too many to keep.
    fn spawn_colliders(&mut self, route: &Route) -> Vec<Entity> {
        let world = &mut self.world;
        let loose = world.velocity.iter().filter(|&(entity, _)| !self.animals.contains(entity));
        let near = loose.filter_map(|(entity, velocity)| {
            let (place, ball) = (world.place.get(entity)?.truncate(), world.ball.get(entity)?);
            Some(colliders::near(route, place, place, velocity.length() + ball.radius))
        });
        let colliders: Vec<_> = near.flatten().collect();
        let raise = |collider: colliders::Collider| {
            let block = world.spawn(collider.place);
            world.solid.insert(block, collider.solid);
            block
        };
        colliders.into_iter().map(raise).collect()
    }
}
