//! The entities, and a column for each built-in component.

use glam::DVec3;

use super::resting::Resting;
use super::{Ball, Column, Entity, Look, Portal, Solid, Steerable};

/// Entities and their components. It is a plain value, and a clone is complete.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct World {
    /// Where each is.
    pub place: Column<DVec3>,
    /// What is added to the place each step.
    pub velocity: Column<DVec3>,
    /// What is added to the velocity each step.
    pub acceleration: Column<DVec3>,
    /// How each bounces.
    pub ball: Column<Ball>,
    /// What is bounced off.
    pub solid: Column<Solid>,
    /// What follows the controls.
    pub steerable: Column<Steerable>,
    /// The ends of portals.
    pub portal: Column<Portal>,
    /// What is drawn.
    pub look: Column<Look>,
    pub(super) resting: Resting,
    /// Each slot's present generation, and the slots that are free.
    generations: Vec<u32>,
    free: Vec<u32>,
}

impl World {
    /// A new entity, with a place and nothing else.
    pub fn spawn(&mut self, place: DVec3) -> Entity {
        // A damaged save may list a slot that there is not.
        let index = self
            .free
            .pop()
            .filter(|&index| (index as usize) < self.generations.len())
            .unwrap_or_else(|| {
                self.generations.push(0);
                self.generations.len() as u32 - 1
            });
        let entity = Entity { index, generation: self.generations[index as usize] };
        self.place.insert(entity, place);
        entity
    }

    /// Removes an entity and its built-in components. One that is already gone is left so.
    pub fn despawn(&mut self, entity: Entity) {
        if !self.is_alive(entity) {
            return;
        }
        self.generations[entity.index as usize] = entity.generation.wrapping_add(1);
        self.free.push(entity.index);
        self.place.remove(entity);
        self.velocity.remove(entity);
        self.acceleration.remove(entity);
        self.ball.remove(entity);
        self.solid.remove(entity);
        self.steerable.remove(entity);
        self.portal.remove(entity);
        self.look.remove(entity);
        self.resting.remove(entity);
    }

    /// Whether an entity has been spawned here and not despawned.
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.generations.get(entity.index as usize) == Some(&entity.generation)
    }

    /// The balls that have come to rest.
    pub(crate) fn at_rest(&self) -> impl Iterator<Item = Entity> {
        self.resting.all()
    }

    /// Makes two entities the ends of a portal.
    pub fn link(&mut self, one: Entity, other: Entity, radius: f64) {
        self.portal.insert(one, Portal { twin: other, radius });
        self.portal.insert(other, Portal { twin: one, radius });
    }
}
