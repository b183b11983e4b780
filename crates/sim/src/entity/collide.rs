//! The collide system: swept bounces, and coming to rest.

use glam::DVec3;

use super::broad_phase::{Bounds, BroadPhase};
use super::solid::Entry;
use super::{Ball, Entity, Solid, World};

/// A ball that has bounced this often in one step stays where it last touched.
const MAX_BOUNCES: u32 = 32;
/// A ball rests when it is slower than this share of what one step's fall would add.
const SLOW: f64 = 0.2;

/// A solid, as it moves through this step.
struct Block {
    solid: Solid,
    start: DVec3,
    velocity: DVec3,
}

impl Block {
    /// The margin is for rounding.
    fn bounds(&self, radius: f64) -> Bounds {
        Bounds::swept(
            self.start,
            self.start + self.velocity,
            self.solid.reach(radius) * 1.000_001 + 1e-6,
        )
    }

    /// For a ball that is at `from` when a share `time` of the step has passed.
    fn entry(&self, from: DVec3, velocity: DVec3, time: f64, radius: f64) -> Option<Entry> {
        self.solid.entry(
            from - (self.start + self.velocity * time),
            (velocity - self.velocity) * (1.0 - time),
            radius,
        )
    }
}

/// Bounces whatever has a place and a velocity, and is not solid, off each solid. Run it just after
/// [`advance`](super::advance).
///
/// The whole path of the step is tested, relative to a solid that moves, so nothing passes through
/// at any speed. A slow ball that its acceleration holds against a still solid loses its velocity,
/// and costs nothing until a moving solid strikes it or it is given one again. Give it one, even of
/// zero, if you move it by hand.
pub fn collide(world: &mut World) {
    collide_only(world, |_| true);
}

/// The same, for only those that are `wanted`.
pub(crate) fn collide_only(world: &mut World, wanted: impl Fn(Entity) -> bool) {
    let block = |(entity, &solid): (_, &Solid)| {
        let velocity = world.velocity.get(entity).copied().unwrap_or_default();
        Some(Block { solid, start: world.place.get(entity)? - velocity, velocity })
    };
    let blocks: Vec<_> = world.solid.iter().filter_map(block).collect();
    blocks
        .iter()
        .filter(|block| block.velocity != DVec3::ZERO)
        .for_each(|block| wake(world, block));

    let broad = BroadPhase::new(blocks.iter().map(|block| block.bounds(0.0)).collect());
    let mut settled = vec![];
    for (entity, velocity) in world.velocity.iter_mut().filter(|&(entity, _)| wanted(entity)) {
        let Some(place) = world.place.get_mut(entity).filter(|_| !world.solid.contains(entity))
        else {
            continue;
        };
        let ball = world.ball.get(entity).copied().unwrap_or_default();
        let pull = || world.acceleration.get(entity).copied().unwrap_or_default();
        if bounce(place, velocity, ball, pull, &blocks, &broad) {
            settled.push((entity, *place, ball.radius));
        }
    }
    for (entity, place, radius) in settled {
        world.velocity.remove(entity);
        world.resting.insert(entity, place, radius);
    }
}

/// Gives a velocity back to each resting ball that a block is about to strike.
fn wake(world: &mut World, block: &Block) {
    for entity in world.resting.under(&block.bounds(world.resting.largest)) {
        let radius = world.ball.get(entity).map_or(0.0, |ball| ball.radius);
        let is_struck = |&place: &DVec3| block.entry(place, DVec3::ZERO, 0.0, radius).is_some();
        if !world.velocity.contains(entity) && world.place.get(entity).is_some_and(is_struck) {
            world.velocity.insert(entity, DVec3::ZERO);
            world.resting.remove(entity);
        }
    }
}

/// True if the ball has come to rest.
fn bounce(
    place: &mut DVec3,
    velocity: &mut DVec3,
    ball: Ball,
    pull: impl Fn() -> DVec3,
    blocks: &[Block],
    broad: &BroadPhase,
) -> bool {
    let (mut from, mut time, mut rests) = (*place - *velocity, 0.0, false);
    // A turned box that is grown by the radius grows by up to √3 times that along an axis.
    let reach = DVec3::splat(1.75 * ball.radius);
    for _ in 0..MAX_BOUNCES {
        let mut first: Option<(Entry, usize)> = None;
        broad.each_meeting(&Bounds::swept(from, *place, reach), |index| {
            let entry = blocks[index].entry(from, *velocity, time, ball.radius);
            if let Some(entry) =
                entry.filter(|entry| first.is_none_or(|(first, _)| entry.share < first.share))
            {
                first = Some((entry, index));
            }
        });
        let Some((Entry { share, normal }, index)) = first else { return rests };
        let block = &blocks[index];
        from += *velocity * (share * (1.0 - time));
        time += share * (1.0 - time);

        let relative = *velocity - block.velocity;
        let along = relative.reject_from_normalized(normal) * (1.0 - ball.friction);
        let rebound = -relative.dot(normal) * ball.restitution * block.solid.restitution;
        // One that can't leave the face for a whole step rolls on it. A hair of speed keeps it outside.
        let pressure = -pull().dot(normal);
        let rolls = rebound <= pressure;
        *velocity =
            block.velocity + along + normal * if rolls { 1e-12 * along.length() } else { rebound };
        *place = from + *velocity * (1.0 - time);
        let slope = pull().reject_from_normalized(normal).length();
        rests =
            rolls && block.velocity == DVec3::ZERO && along.length().max(slope) < SLOW * pressure;
    }
    *place = from;
    false
}
