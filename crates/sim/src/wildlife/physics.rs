//! Moves the entities, and bounces them off the ground, the motorcycle and whatever is solid.
//!
//! An animal walks only where it has checked the way. So on most steps nothing can touch anything, and nothing is tested.

use glam::{DQuat, DVec2, DVec3};
use smallvec::SmallVec;

use super::StepContext;
use crate::entity::{self, Entity, Solid, World};
use crate::obstacles::nearby::NearbyColliders;
use crate::util::math::DEGREE;

/// An entity outside this box round the rider is despawned. The truck's melons are inside it.
pub(super) const BOUNDS: DVec3 = DVec3::new(800.0, 800.0, 120.0);
pub(super) const GROUND: Solid = Solid::new(DVec3::new(4000.0, 4000.0, 2.0));
/// The motorcycle is a box that leans back and is partly sunk, so that what it strikes flies up.
const MOTORCYCLE: Solid = Solid { restitution: 0.5, ..Solid::new(DVec3::new(0.9, 2.0, 2.6)) };
const RAKE: f64 = 13.0 * DEGREE;
/// No ball touches it from further off than this many metres, beyond their two moves and twice its radius.
const MOTORCYCLE_REACH: f64 = 1.8;
/// A rider who has gone this many metres in a step has been put somewhere else.
const JUMP: f64 = 50.0;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Physics {
    pub(super) ground: Entity,
    pub(super) motorcycle: Entity,
    #[cfg_attr(feature = "serde", serde(skip))]
    colliders: NearbyColliders,
}

impl Physics {
    pub(super) fn new(world: &mut World) -> Self {
        let (ground, motorcycle) = (world.spawn(DVec3::ZERO), world.spawn(DVec3::ZERO));
        world.solid.insert(ground, GROUND);
        Self { ground, motorcycle, colliders: NearbyColliders::default() }
    }

    /// Whether the rider is now far from where they were.
    pub(super) fn has_lost(&self, world: &World, rider: DVec2) -> bool {
        world
            .place
            .get(self.ground)
            .is_none_or(|last| last.truncate().distance_squared(rider) > JUMP * JUMP)
    }

    pub(super) fn cull(&self, world: &mut World, rider: DVec2) {
        self.follow(world, rider);
        entity::cull(world, rider.extend(0.0) - BOUNDS, rider.extend(0.0) + BOUNDS);
    }

    pub(super) fn step(&mut self, world: &mut World, context: &StepContext) {
        entity::accelerate(world);
        entity::advance(world);
        self.follow(world, context.rider);
        self.collide(world, context);
        entity::teleport(world);
    }

    fn follow(&self, world: &mut World, rider: DVec2) {
        world.place.insert(self.motorcycle, rider.extend(-0.1));
        world.place.insert(self.ground, rider.extend(-GROUND.size.z / 2.0));
    }

    /// The motorcycle and the colliders are solid only for the steps on which something is near them.
    fn collide(&mut self, world: &mut World, context: &StepContext) {
        let reach = MOTORCYCLE_REACH + context.speed;
        let is_near = |place: DVec3, margin: f64| {
            place.truncate().distance_squared(context.rider) < (reach + margin) * (reach + margin)
        };
        let (mut balls, mut colliders) = (SmallVec::<[Entity; 16]>::new(), vec![]);
        let mut is_struck = false;
        for entity in world.at_rest() {
            if world.place.get(entity).is_some_and(|&place| is_near(place, 2.0 * place.z)) {
                balls.push(entity);
                is_struck = true;
            }
        }
        for (entity, velocity) in world.velocity.iter() {
            let Some(ball) = world.ball.get(entity) else { continue };
            let Some(&place) = world.place.get(entity) else { continue };
            let margin = velocity.abs().element_sum() + 2.0 * ball.radius;
            // What has no acceleration is an animal.
            let (is_near, is_loose) = (is_near(place, margin), world.acceleration.contains(entity));
            let known = colliders.len();
            if is_loose {
                self.colliders.visit(
                    context.route,
                    place.truncate(),
                    velocity.truncate().length() + 2.0 * ball.radius,
                    |collider| colliders.push(collider),
                );
            }
            let may_touch = is_loose && (place.z < margin || colliders.len() > known);
            if may_touch || is_near {
                balls.push(entity);
                is_struck |= is_near;
            }
        }
        if balls.is_empty() {
            return;
        }
        if is_struck {
            let turn = DQuat::from_rotation_z(-context.heading.0) * DQuat::from_rotation_x(RAKE);
            world.solid.insert(self.motorcycle, Solid { turn, ..MOTORCYCLE });
            world.velocity.insert(self.motorcycle, context.velocity.extend(0.0));
        }
        let blocks: SmallVec<[_; 8]> = colliders
            .iter()
            .map(|collider| {
                let block = world.spawn(collider.place);
                world.solid.insert(block, collider.solid);
                block
            })
            .collect();
        entity::collide_only(world, |entity| balls.contains(&entity));
        blocks.into_iter().for_each(|block| world.despawn(block));
        world.solid.remove(self.motorcycle);
        world.velocity.remove(self.motorcycle);
    }
}
