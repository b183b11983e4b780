//! The trees that line the road.

use super::placer::SpritePlacer;
use crate::frame::Facing;
use crate::layout::Group;
use crate::road::Stretch;
use crate::road::avenue::beside;
use crate::route::Route;
use crate::util::random::Rng;

pub(super) fn place(placer: &mut SpritePlacer, stretch: &Stretch, route: &Route) {
    for (number, tree) in beside(placer.leg, stretch) {
        let avenue = &route.land().landscape_at(placer.leg.world(tree.spot)).biome().avenue;
        let member = (Group::Trees, number);
        let (mut rng, (kind, poses)) =
            (Rng::new(Group::Trees.seed(placer.leg, number)), tree.drawings(avenue));
        let picture = (*kind, rng.among(poses));
        let facing = rng.pick(&[Facing::Left, Facing::Right]);
        if let Some(sprite) = placer.stand(member, picture, tree.spot, tree.height, facing) {
            sprite.tint[..3].fill_with(|| rng.between(232.0, 256.0) as u8);
        }
    }
}
