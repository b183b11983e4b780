//! Checks that loaded wildlife is in a state that stepping could have reached.

use glam::{DVec2, DVec3};

use super::Wildlife;
use super::physics::{BOUNDS, GROUND};
use crate::entity::{Column, Entity};

/// The limit on any size in metres, and on any speed in metres a step.
const MOST: f64 = 20.0;

impl Wildlife {
    pub(crate) fn is_possible(&self, rider: DVec2) -> bool {
        let world = &self.world;
        let is_near = |place: &DVec3| (place - rider.extend(0.0)).abs().cmple(2.0 * BOUNDS).all();
        let is_share = |share: f64| (0.0..=1.0).contains(&share);
        let is_small = |metres: f64| (0.0..MOST).contains(&metres);
        let is_known = |entity: &Entity| world.is_alive(*entity);
        [self.physics.ground, self.physics.motorcycle].iter().all(is_known)
            && all(&world.place, is_near)
            && all(&world.velocity, |velocity| is_small(velocity.length()))
            && all(&world.acceleration, |acceleration| is_share(10.0 * acceleration.length()))
            && all(&world.ball, |ball| {
                is_small(ball.radius) && is_share(ball.restitution) && is_share(ball.friction)
            })
            && all(&world.solid, |solid| {
                solid.size.cmpgt(DVec3::ZERO).all()
                    && solid.size.cmple(GROUND.size.max(DVec3::splat(MOST))).all()
                    && solid.turn.is_normalized()
                    && is_share(solid.restitution)
            })
            && all(&world.steerable, |steerable| is_share(steerable.speed))
            && all(&world.portal, |portal| is_small(portal.radius))
            && all(&world.look, |look| look.size > 0.0 && is_small(look.size.into()))
            && self.animals.iter().chain(self.dormant.iter()).all(|(_, animal)| {
                is_near(&animal.home.extend(0.0))
                    && animal.body.is_possible()
                    && animal.circuit.is_none_or(|circuit| {
                        is_near(&circuit.centre.extend(0.0)) && circuit.ahead.is_normalized()
                    })
            })
            && all(&self.strides, |stride| {
                stride.cycle.first.checked_add(stride.cycle.count).is_some()
            })
    }
}

fn all<T>(column: &Column<T>, holds: impl Fn(&T) -> bool) -> bool {
    column.iter().all(|(_, value)| holds(value))
}
