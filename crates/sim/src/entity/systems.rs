//! The systems, but for [`collide`](super::collide). None asks what kind of thing an entity is.

use glam::DVec3;

use super::{Entity, Portal, World};
use crate::frame::{Frame, Sprite};

/// A thing that is further than this from where it was has been teleported, and is not drawn between.
const TELEPORT_DISTANCE: f64 = 15.0;

/// Sets the velocity of whatever is steerable to `direction` times its speed.
pub fn redirect(world: &mut World, direction: DVec3) {
    for (entity, steerable) in world.steerable.iter() {
        world.velocity.insert(entity, direction * steerable.speed);
    }
}

/// Adds each acceleration to its velocity.
pub fn accelerate(world: &mut World) {
    for (entity, velocity) in world.velocity.iter_mut() {
        if let Some(acceleration) = world.acceleration.get(entity) {
            *velocity += acceleration;
        }
    }
}

/// The move system: adds each velocity to its place.
pub fn advance(world: &mut World) {
    for (entity, velocity) in world.velocity.iter() {
        if let Some(place) = world.place.get_mut(entity) {
            *place += velocity;
        }
    }
}

/// Puts whatever has come into one end of a portal just outside the other, moving away as it came.
///
/// A solid stays where it is, and so does a ball that is too large.
pub fn teleport(world: &mut World) {
    let (west, east) =
        world.portal.iter().fold((f64::MAX, f64::MIN), |(west, east), (mouth, portal)| {
            let x = world.place.get(mouth).map_or(f64::NAN, |place| place.x);
            (west.min(x - 2.0 * portal.radius), east.max(x + 2.0 * portal.radius))
        });
    for (entity, &velocity) in world.velocity.iter().filter(|_| west <= east) {
        let is_near = |place: &&DVec3| {
            place.x + velocity.x.abs() >= west && place.x - velocity.x.abs() <= east
        };
        let Some(&place) = world.place.get(entity).filter(is_near) else { continue };
        let way = |(mouth, near): (Entity, &Portal)| {
            let mouth = *world.place.get(mouth)?;
            let to_mouth = mouth - (place - velocity);
            let (toward, speed) = (to_mouth.dot(velocity), velocity.length_squared());
            let enters = toward > 0.0
                && to_mouth.distance_squared(velocity * (toward / speed).min(1.0))
                    <= near.radius * near.radius
                && !world.solid.contains(entity)
                && world.ball.get(entity).is_none_or(|ball| ball.radius <= near.radius);
            enters.then(|| {
                Some((mouth, *world.place.get(near.twin)?, world.portal.get(near.twin)?.radius))
            })?
        };
        if let Some((mouth, exit, radius)) = world.portal.iter().find_map(way) {
            // It keeps its height above the portal, so what rolls or walks in stays on the ground.
            let way = velocity.with_z(0.0).try_normalize().unwrap_or(velocity.normalize());
            world.place.insert(
                entity,
                exit + way * radius + DVec3::Z * (place.z - mouth.z) * (1.0 - way.z.abs()),
            );
        }
    }
}

/// Despawns whatever is outside the box from `low` to `high`, with no velocity or acceleration back.
pub fn cull(world: &mut World, low: DVec3, high: DVec3) {
    let is_lost = |&(entity, place): &(Entity, &DVec3)| {
        (place.cmplt(low) | place.cmpgt(high)).any() && {
            let outward = place - place.max(low).min(high);
            let [velocity, pull] = [&world.velocity, &world.acceleration]
                .map(|column| column.get(entity).copied().unwrap_or_default());
            (outward.cmpne(DVec3::ZERO)
                & (velocity * outward).min(pull * outward).cmpge(DVec3::ZERO))
            .any()
        }
    };
    let lost: Vec<_> = world.place.iter().filter(is_lost).map(|(entity, _)| entity).collect();
    lost.into_iter().for_each(|entity| world.despawn(entity));
}

/// Adds a sprite to `frame` for each look in `world`, a `share` of the way to its place in `next`.
///
/// For one world alone, give it twice. A ball's sprite stands a radius below its place.
pub fn draw(world: &World, next: &World, share: f64, frame: &mut Frame) {
    for (entity, look) in world.look.iter() {
        let Some(&from) = world.place.get(entity) else { continue };
        let to = next
            .place
            .get(entity)
            .copied()
            .filter(|to| to.distance(from) < TELEPORT_DISTANCE)
            .unwrap_or(from);
        let look = next.look.get(entity).filter(|_| share >= 0.5).unwrap_or(look);
        let foot = frame.origin.extend(world.ball.get(entity).map_or(0.0, |ball| ball.radius));
        let sprite =
            Sprite::new(look.kind, look.pose, (from.lerp(to, share) - foot).as_vec3(), look.size);
        frame.sprites.push(Sprite {
            id: look.id,
            variant: look.variant,
            facing: look.facing,
            ..sprite
        });
    }
}
