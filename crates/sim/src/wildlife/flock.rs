//! Finches, which sit unseen in a roadside tree until the rider nears, and lift all at once.

use glam::{DVec3, IVec2};

use super::animation::Stride;
use super::{StepContext, Wildlife, senses};
use crate::entity::Look;
use crate::frame::Kind;
use crate::road::Leg;
use crate::road::avenue::Tree;
use crate::species::Cycle;

/// The pair of roadside trees that they are in, and how far up.
const TREE: u32 = Tree::ROOST;
const CROWN: f64 = 0.8;
const BIRDS: u32 = 16;
const HEIGHT: f32 = 0.4;
const HEARING: f64 = 30.0;
/// They are gone at this many metres from the rider, or at this many if they are behind.
const GONE: (f64, f64) = (250.0, 20.0);
const FLAPPING: Stride = Stride { cycle: Cycle { first: 1, count: 3 }, length: 2.6, share: 0.0 };

/// Every second segment has a flock, on either side by turns.
pub(super) fn roost(leg: &Leg) -> Option<DVec3> {
    let tree = Tree::on(leg, TREE).filter(|_| leg.index % 2 == 1)?;
    let tree = if leg.index % 4 == 1 { tree } else { tree.mirrored() };
    Some(leg.world(tree.spot).extend(CROWN * tree.height))
}

/// Despawns the birds that are out of sight.
pub(super) fn disperse(wildlife: &mut Wildlife, context: &StepContext) {
    for (entity, _) in wildlife.strides.iter().filter(|(_, stride)| stride.cycle == FLAPPING.cycle)
    {
        let is_gone = |place: &DVec3| {
            let way = place.truncate() - context.rider;
            way.length() > GONE.0
                || way.length() > GONE.1
                    && way.dot(context.velocity) < -0.8 * way.length() * context.speed
        };
        if wildlife.world.place.get(entity).is_some_and(is_gone) {
            wildlife.world.despawn(entity);
        }
    }
}

pub(super) fn lift(wildlife: &mut Wildlife, context: &StepContext) {
    let crowns = wildlife
        .roosts
        .iter()
        .filter_map(|(roost, ())| Some((roost, *wildlife.world.place.get(roost)?)));
    let startled: Vec<_> = crowns
        .filter(|(_, crown)| senses::notices(crown.truncate(), HEARING, true, context))
        .collect();
    for (roost, crown) in startled {
        wildlife.world.despawn(roost);
        // They start behind the tree, and wheel out over the road.
        let away = (crown.truncate() - context.rider).normalize_or_zero();
        let over = away.perp() * away.perp().dot(context.heading.ahead()).signum();
        let mut rng = context.route.land().generator.rng.at(IVec2::splat(context.clock.0 as i32));
        for _ in 0..BIRDS {
            let mut mixed = |aside: (f64, f64), on: (f64, f64), up: (f64, f64)| {
                (over * rng.between(aside.0, aside.1) + away * rng.between(on.0, on.1))
                    .extend(rng.between(up.0, up.1))
            };
            let bird = wildlife.world.spawn(crown + mixed((-0.4, 0.4), (0.3, 1.0), (-0.6, 0.3)));
            wildlife.world.velocity.insert(bird, mixed((-0.04, 0.2), (0.04, 0.14), (0.03, 0.13)));
            wildlife
                .world
                .acceleration
                .insert(bird, mixed((0.0008, 0.0018), (0.0, 0.001), (0.0, 0.0005)));
            wildlife.world.look.insert(
                bird,
                Look::new(bird, Kind::FINCH, FLAPPING.cycle.first, HEIGHT).with_ride_id(),
            );
            wildlife.strides.insert(bird, Stride { share: rng.fraction(), ..FLAPPING });
        }
    }
}
