//! The wildlife round the rider: herds, flocks and melons, as [entities](crate::entity).
//!
//! It reacts to the rider and never changes their course. Only what is near is simulated.

mod activation;
mod animal;
mod animation;
mod flock;
mod melon;
#[cfg(feature = "serde")]
mod saved;
pub(crate) mod stationary;

use glam::{DQuat, DVec2, DVec3};

use crate::entity;
use crate::entity::{Column, Entity, Solid, Steerable, World};
use crate::layout::Group;
use crate::obstacles::colliders;
use crate::route::Route;
use crate::util::math::DEGREE;
use crate::util::units::{Bearing, Step};
use activation::Herd;
use animal::Animal;
use animation::Stride;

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
    /// Where the rider now is, and what the step moved them by.
    pub(crate) rider: DVec2,
    pub(crate) velocity: DVec2,
    pub(crate) heading: Bearing,
    /// The truck's route distance before the step and after it.
    pub(crate) truck: (f64, f64),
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
        Self { world, animals, strides, roosts, awake: vec![], ground, motorcycle }
    }

    pub(crate) fn is_active(&self, leg: usize, group: Group) -> bool {
        self.awake.iter().any(|herd| (herd.leg, herd.group) == (leg, group))
    }

    pub(crate) fn step(&mut self, context: &StepContext) {
        activation::update(self, context);
        melon::spill(self, context);
        flock::lift(self, context);
        animal::think(self, context);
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
