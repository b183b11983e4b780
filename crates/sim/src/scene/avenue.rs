//! The trees that line the road.

use super::placer::SpritePlacer;
use crate::frame::Facing;
use crate::layout::Group;
use crate::road::avenue::beside;
use crate::road::{Encounter, Stretch};
use crate::route::Route;
use crate::util::random::Rng;

pub(super) fn place(placer: &mut SpritePlacer, stretch: &Stretch, route: &Route) {
    let avenue = &route.landscape().biome().avenue;
    for (number, tree) in beside(placer.leg, stretch) {
        let member = (Group::Trees, number);
        let (mut rng, (kind, poses)) =
            (Rng::new(Group::Trees.seed(placer.leg, number)), tree.drawings(avenue));
        let picture = (*kind, rng.among(poses));
        let facing = rng.pick(&[Facing::Left, Facing::Right]);
        // Off the classic road no two of a pair are alike, unless a bird may be on them.
        let is_plain = route.is_classic() || placer.leg.segment.encounter == Some(Encounter::Bird);
        let height = tree.height * if is_plain { 1.0 } else { rng.between(0.8, 1.45) };
        if let Some(sprite) = placer.stand(member, picture, tree.spot, height, facing) {
            sprite.tint[..3].fill_with(|| rng.between(232.0, 256.0) as u8);
        }
    }
}
