//! The living world round the rider: herds, flocks and melons, as [entities](crate::entity).
//!
//! It answers the rider and never steers them. Only what is near is awake.

mod animal;
mod flock;
mod gait;
mod melon;
#[cfg(feature = "serde")]
mod saved;
mod species;
mod waking;

use glam::{DQuat, DVec2, DVec3};

pub(crate) use gait::Gait;
pub(crate) use species::Species;

use crate::entity::{self, Column, Entity, Solid, Steerable, World};
use crate::math::DEGREE;
use crate::route::Route;
use crate::scenery::{Group, solids};
use crate::units::{Bearing, Step};
use animal::Animal;
use gait::Stride;
use waking::Herd;

/// The box round the rider that nothing outlives. The truck and its melons are inside it.
const BOUNDS: DVec3 = DVec3::new(800.0, 800.0, 120.0);
const GROUND: Solid = Solid::new(DVec3::new(4000.0, 4000.0, 2.0));
/// The motorcycle is a box that leans back and is partly sunk, so that what it strikes flies up.
const MOTORCYCLE: Solid = Solid { restitution: 0.5, ..Solid::new(DVec3::new(0.9, 2.0, 2.6)) };
const RAKE: f64 = 13.0 * DEGREE;

/// What the living world is told of a step.
pub(crate) struct Passing<'a> {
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
pub(crate) struct Life {
    pub(crate) world: World,
    animals: Column<Animal>,
    strides: Column<Stride>,
    /// Trees with a flock still in them.
    roosts: Column<()>,
    awake: Vec<Herd>,
    ground: Entity,
    motorcycle: Entity,
}

impl Life {
    pub(crate) fn new() -> Self {
        let mut world = World::default();
        let (ground, motorcycle) = (world.spawn(DVec3::ZERO), world.spawn(DVec3::ZERO));
        world.solid.insert(ground, GROUND);
        world.steerable.insert(motorcycle, Steerable::new(1.0));
        let (animals, strides, roosts) = Default::default();
        Self { world, animals, strides, roosts, awake: vec![], ground, motorcycle }
    }

    pub(crate) fn is_awake(&self, leg: usize, group: Group) -> bool {
        self.awake.iter().any(|herd| (herd.leg, herd.group) == (leg, group))
    }

    pub(crate) fn step(&mut self, passing: &Passing) {
        waking::wake_and_sleep(self, passing);
        melon::spill(self, passing);
        flock::lift(self, passing);
        animal::think(self, passing);
        self.follow_the_rider(passing);
        let blocks = self.raise_blocks(passing.route);

        let world = &mut self.world;
        entity::redirect(world, passing.velocity.extend(0.0));
        entity::accelerate(world);
        entity::advance(world);
        entity::collide(world);
        entity::teleport(world);
        entity::cull(world, passing.rider.extend(0.0) - BOUNDS, passing.rider.extend(0.0) + BOUNDS);

        blocks.into_iter().for_each(|block| world.despawn(block));
        self.animals.retain(|entity, _| world.is_alive(entity));
        self.strides.retain(|entity, _| world.is_alive(entity));
        self.roosts.retain(|entity, ()| world.is_alive(entity));
        gait::animate(world, &mut self.strides, passing.rider);
    }

    fn follow_the_rider(&mut self, passing: &Passing) {
        let turn = DQuat::from_rotation_z(-passing.heading.0) * DQuat::from_rotation_x(RAKE);
        self.world.solid.insert(self.motorcycle, Solid { turn, ..MOTORCYCLE });
        self.world.place.insert(self.motorcycle, (passing.rider - passing.velocity).extend(-0.1));
        self.world.place.insert(self.ground, passing.rider.extend(-GROUND.size.z / 2.0));
    }

    /// The land has a million trunks, so one is an entity only for a step in which a ball nears it.
    fn raise_blocks(&mut self, route: &Route) -> Vec<Entity> {
        let world = &mut self.world;
        let loose = world.velocity.iter().filter(|&(entity, _)| !self.animals.contains(entity));
        let near = loose.filter_map(|(entity, velocity)| {
            let (place, ball) = (world.place.get(entity)?.truncate(), world.ball.get(entity)?);
            Some(solids::near(route, place, place, velocity.length() + ball.radius))
        });
        let fixtures: Vec<_> = near.flatten().collect();
        let raise = |fixture: solids::Fixture| {
            let block = world.spawn(fixture.place);
            world.solid.insert(block, fixture.solid);
            block
        };
        fixtures.into_iter().map(raise).collect()
    }
}
