//! The animals: entities, far herds, stationary animals, and those that cross the road.

use super::moment::Moment;
use super::placer::{SpritePlacer, fade};
use crate::entity;
use crate::layout::herds::herd;
use crate::layout::{Group, Site};
use crate::ride::Ride;

use crate::wildlife::stationary;
use crate::wildlife::stationary::StationaryAnimal;

pub(super) fn place_herd(placer: &mut SpritePlacer, group: Group, site: &Site) {
    for (number, member) in (0..).zip(herd(placer.leg, group)) {
        let place = site.world(member.spot).extend(0.0);
        placer.put(
            (group, number),
            (member.kind, member.pose(number)),
            place,
            member.height,
            member.facing,
        );
    }
}

pub(super) fn place_stationary(placer: &mut SpritePlacer, ride: &Ride) {
    for (number, local) in
        (0..).zip(stationary::on_leg(ride.route(), placer.leg, ride.clock(), ride.position()))
    {
        let StationaryAnimal { kind, pose, place, height, facing, opacity } = local;
        fade(
            placer.put((Group::Locals, number), (kind, pose), place.extend(0.0), height, facing),
            opacity,
        );
    }
}

pub(super) fn place_crossing(placer: &mut SpritePlacer, moment: &Moment) {
    let leg = placer.leg;
    let Some(crossing) = &leg.crossing else { return };
    for (number, actor) in (0..).zip(&crossing.cast) {
        let cue = |ride: &Ride| actor.cue(ride.stage_on(leg.index));
        let place = |ride: &Ride| leg.world(cue(ride).spot).extend(cue(ride).lift);
        let place = place(moment.before).lerp(place(moment.after), moment.share);
        let picture = (actor.kind, cue(moment.nearest()).pose);
        placer.put((Group::Crossing, number), picture, place, actor.size, actor.facing);
    }
}

/// Entities move in the plane, with heights from the ground, so each is lifted onto the terrain.
pub(super) fn place_entities(placer: &mut SpritePlacer, moment: &Moment) {
    let first = placer.frame.sprites.len();
    entity::draw(moment.before.world(), moment.after.world(), moment.share, placer.frame);
    for sprite in &mut placer.frame.sprites[first..] {
        sprite.place.z += placer.surface.height_with(sprite.place.truncate(), placer.rivers);
    }
}
