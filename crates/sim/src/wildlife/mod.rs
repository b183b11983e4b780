//! The wildlife round the rider: herds, flocks and melons, as [entities](crate::entity).
//!
//! It reacts to the rider and never changes their course. Only what is near is simulated.

mod activation;
pub(crate) mod actor;
mod animal;
mod animation;
mod body;
mod circuit;
mod dormancy;
mod flock;
mod gathering;
mod melon;
mod migration;
mod physics;
#[cfg(feature = "serde")]
mod saved;
mod senses;
pub(crate) mod stationary;

use glam::{DVec2, DVec3};

use crate::entity::{Column, Entity, Look, World};
use crate::frame::Kind;
use crate::layout::Group;
use crate::route::Route;
use crate::species::{Behaviour, Species};
use crate::util::units::{Bearing, Step};
use activation::Herd;
pub use actor::{Actor, Actors};
use animal::Animal;
use animation::Stride;
pub(crate) use body::Body;
pub(crate) use migration::Migration;
use physics::Physics;

/// Herds come and go once in the first of these steps, and animals are roused once in the second.
const STEPS_PER_CHECK: (u32, u32) = (16, 8);

/// What the wildlife needs to know of a step.
pub(crate) struct StepContext<'a> {
    pub(crate) route: &'a Route,
    pub(crate) clock: Step,
    pub(crate) actors: &'a Actors,
    /// Where the rider now is, and what the step moved them by.
    pub(crate) rider: DVec2,
    pub(crate) velocity: DVec2,
    pub(crate) heading: Bearing,
    /// The turn of their head, and their camera's magnification.
    pub(crate) gaze: f64,
    pub(crate) zoom: f64,
    /// Their leg, and their route distance.
    pub(crate) leg: usize,
    pub(crate) distance: f64,
    pub(crate) speed: f64,
    /// How [loud](noise) the motorcycle is.
    pub(crate) noise: f64,
    pub(crate) horn: bool,
    /// The engine's, as a share of its usual.
    pub(crate) loudness: f64,
    /// Whether the rider reaches for a melon.
    pub(crate) tosses: bool,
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

/// How loud the motorcycle is, without its horn. It is about 0.6 at 100 km/h.
///
/// `loudness` is a share of the engine's usual, and `acceleration` of a full throttle's.
pub(crate) fn noise(loudness: f64, speed: f64, acceleration: f64) -> f64 {
    loudness * (0.65 * speed + 0.3 * (acceleration - 0.5).clamp(0.0, 0.5))
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Wildlife {
    pub(crate) world: World,
    animals: Column<Animal>,
    /// Those that are [not being simulated](dormancy).
    dormant: Column<Animal>,
    strides: Column<Stride>,
    /// Trees with a flock still in them.
    roosts: Column<()>,
    awake: Vec<Herd>,
    pub(crate) migration: Migration,
    pub(crate) wishes: Vec<Wish>,
    /// The first step on which the rider has another melon to toss.
    next_melon: Step,
    physics: Physics,
}

impl Wildlife {
    pub(crate) fn new() -> Self {
        let mut world = World::default();
        let physics = Physics::new(&mut world);
        let (animals, dormant, strides, roosts) = Default::default();
        Self {
            world,
            animals,
            dormant,
            strides,
            roosts,
            awake: vec![],
            migration: Migration::default(),
            next_melon: Step(0),
            wishes: vec![],
            physics,
        }
    }

    fn animal(&self, entity: Entity) -> Option<&Animal> {
        self.animals.get(entity).or_else(|| self.dormant.get(entity))
    }

    /// What something of a species is doing.
    pub(crate) fn behaviour(&self, entity: Entity, look: &Look, species: &Species) -> Behaviour {
        let shown = species.rig.behaviour(look.pose);
        self.animal(entity).map_or(shown, |animal| animal.behaviour(look, shown))
    }

    /// How an animal is turned, and whether it is of a haunt. A finch from a roadside tree has no such thing.
    pub(crate) fn body(&self, entity: Entity) -> Option<(&Body, bool)> {
        self.animal(entity).map(|animal| (&animal.body, animal.circuit.is_some()))
    }

    /// Each herd that is near: the route distance that it is beside, and its animals.
    pub(crate) fn herds(&self) -> impl Iterator<Item = (f64, impl Iterator<Item = Member>)> {
        let member = |&entity: &Entity| {
            let (animal, place) = (self.animal(entity)?, *self.world.place.get(entity)?);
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
        if context.clock.0 % STEPS_PER_CHECK.0 == 1
            || self.physics.has_lost(&self.world, context.rider)
        {
            activation::update(self, context);
            self.clear_away(context);
            dormancy::update(self, context);
        } else if context.clock.0 % STEPS_PER_CHECK.1 == 1 || context.horn {
            dormancy::update(self, context);
        }
        self.migration.update(context);
        melon::spill(self, context);
        melon::toss(self, context);
        flock::lift(self, context);
        animal::think(self, context);
        circuit::steer(self, context);
        self.physics.step(&mut self.world, context);
        animation::animate(&mut self.world, &mut self.strides, context.rider);
        body::pose(&mut self.world, &mut self.animals, context);
    }

    fn clear_away(&mut self, context: &StepContext) {
        self.physics.cull(&mut self.world, context.rider);
        flock::disperse(self, context);
        let world = &self.world;
        self.animals.retain(|entity, _| world.is_alive(entity));
        self.dormant.retain(|entity, _| world.is_alive(entity));
        self.strides.retain(|entity, _| world.is_alive(entity));
        self.roosts.retain(|entity, ()| world.is_alive(entity));
    }
}
