//! The animals: entities, far herds, stationary animals, and those that cross the road.

use std::f64::consts::{PI, TAU};

use super::moment::Moment;
use super::placer::{SpritePlacer, fade};
use crate::entity;
use crate::frame::{Facing, Frame, Kind, Sprite, Variant};
use crate::land::Land;
use crate::layout::herds;
use crate::layout::{Group, Site};
use crate::ride::Ride;
use crate::species::Behaviour;
use crate::util::math::{lerp, ramp};
use crate::util::random::Rng;
use crate::util::units::Bearing;
use crate::wildlife::stationary::StationaryAnimal;
use crate::wildlife::{Body, actor, stationary};

/// A haunt's animals fade in between these distances.
const FADING: (f64, f64) = (235.0, 285.0);
/// Between these shares of its side, an animal's side fades in, and its front or back fades out.
const SIDE_IN: (f64, f64) = (0.12, 0.38);
const END_OUT: (f64, f64) = (0.26, 0.46);
/// While it does, its side is no narrower than this.
const NARROWEST: f64 = 0.5;
/// A standing animal rises and falls by this share of its height, and nods by this slope, in about so many steps.
const BREATHING: (f64, f64, f64) = (0.008, 0.014, 55.0);
/// Added to an animal's id, it gives that of its front or back, and each multiple that of a puff of its dust.
const END_ID: u64 = 1 << 31;
const DUST_ID: u64 = 1 << 28;
/// An actor moves no further than this in a step.
const ACTOR_STRIDE: f64 = 20.0;
const PUFFS: u32 = 4;
const STEPS_PER_PUFF: f64 = 56.0;

pub(super) fn place_herd(placer: &mut SpritePlacer, group: Group, site: &Site, land: &Land) {
    for (number, (place, member)) in (0..).zip(herds::on_site(placer.leg, group, site, land)) {
        let picture = (member.kind, member.pose(number));
        if let Some(sprite) =
            placer.put((group, number), picture, place.extend(0.0), member.height, member.facing)
        {
            sprite.variant = member.variant(number);
        }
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
    for (number, crosser) in (0..).zip(&crossing.cast) {
        let cue = |ride: &Ride| crosser.cue(ride.stage_on(leg.index));
        let place = |ride: &Ride| leg.world(cue(ride).spot).extend(cue(ride).lift);
        let place = place(moment.before).lerp(place(moment.after), moment.share);
        let picture = (crosser.kind, cue(moment.nearest()).pose);
        let is_young = crossing.is_young(crosser, moment.before.route().species_of(crosser.kind));
        if let Some(sprite) =
            placer.put((Group::Crossing, number), picture, place, crosser.size, crosser.facing)
        {
            sprite.variant =
                if is_young { Variant::Young } else { Variant::ADULTS[number as usize % 3] };
        }
    }
}

/// An actor that has been put somewhere else, and has not just moved, is not drawn between.
pub(super) fn place_actors(placer: &mut SpritePlacer, moment: &Moment) {
    let (nearest, origin) = (moment.nearest(), placer.frame.origin);
    for (id, actor) in actor::sound(nearest.actors()) {
        let place_in = |ride: &Ride| {
            ride.actors()
                .get(&(id as u32))
                .map(|it| it.place)
                .filter(|place| place.distance(actor.place) <= ACTOR_STRIDE)
                .unwrap_or(actor.place)
        };
        let place = place_in(moment.before).lerp(place_in(moment.after), moment.share);
        let facing = if actor.heading.ahead().perp_dot(place.truncate() - origin) < 0.0 {
            Facing::Left
        } else {
            Facing::Right
        };
        placer.put_with_id(id, (actor.kind, actor.pose), place, actor.height, facing);
    }
}

/// Entities move in the plane, with heights from the ground, so each is lifted onto the terrain.
pub(super) fn place_entities<'a>(placer: &mut SpritePlacer, moment: &Moment<'a>) {
    let first = placer.frame.sprites.len();
    entity::draw(moment.before.world(), moment.after.world(), moment.share, placer.frame);
    let (world, nearest) = (moment.before.world(), moment.nearest());
    let drawn = world.look.iter().filter(|&(entity, _)| world.place.contains(entity));
    for ((entity, look), index) in drawn.zip(first..) {
        let sprite = &mut placer.frame.sprites[index];
        sprite.place.z += placer.surface.height_with(sprite.place.truncate(), placer.rivers);
        let body =
            |ride: &'a Ride| ride.wildlife().body(entity).or(moment.before.wildlife().body(entity));
        let (Some((before, _)), Some((after, _)), Some((near, is_of_a_haunt))) =
            (body(moment.before), body(moment.after), body(nearest))
        else {
            continue;
        };
        if is_of_a_haunt {
            let distance = sprite.place.truncate().length().into();
            fade(Some(sprite), 1.0 - ramp(distance, FADING.0, FADING.1));
        }
        let (sprite, species) = (*sprite, nearest.route().species_of(look.kind));
        match species.map(|species| nearest.wildlife().behaviour(entity, look, species)) {
            Some(Behaviour::DustBathing) => raise_dust(placer.frame, &sprite),
            Some(Behaviour::Flying | Behaviour::Wheeling) => continue,
            _ => {}
        }
        turn(placer, index, near, lerp(before.flank, after.flank, moment.share));
    }
}

/// Makes an animal's sprite a card that shows this share of its side, and adds its front or back if that shows.
fn turn(placer: &mut SpritePlacer, index: usize, body: &Body, flank: f64) {
    let mut billboard = placer.frame.sprites[index];
    let mut own = Rng::new(billboard.id);
    let breath =
        TAU * (placer.frame.clock / (BREATHING.2 * own.between(0.8, 1.3)) + own.fraction());
    billboard.size *= (1.0 + BREATHING.0 * libm::sin(breath)) as f32;
    billboard.tint[..3].fill(own.between(226.0, 256.0) as u8);
    let nod = (BREATHING.1 * libm::sin(1.7 * breath)) as f32;
    let sight = Bearing::of(billboard.place.truncate().as_dvec2());
    let angle = libm::asin(if body.end_pose.is_some() {
        flank.abs().max(NARROWEST).copysign(flank)
    } else {
        flank
    });
    let bearing = sight + if libm::cos(body.heading - sight) > 0.0 { angle } else { PI - angle };
    let (point, way) = (billboard.place.truncate(), bearing.ahead().as_vec2());
    let [behind, ahead] =
        [point - way, point + way].map(|point| placer.surface.height_with(point, placer.rivers));
    let mut side = Sprite {
        facing: Facing::Fixed(bearing),
        slope: ((ahead - behind) / 2.0).clamp(-0.12, 0.12) + nod,
        ..billboard
    };
    if let Some(pose) = body.end_pose.filter(|_| flank.abs() < END_OUT.1) {
        let mut end = Sprite { pose, facing: Facing::Right, ..billboard };
        fade(Some(&mut end), 1.0 - ramp(flank.abs(), END_OUT.0, END_OUT.1));
        fade(Some(&mut side), ramp(flank.abs(), SIDE_IN.0, SIDE_IN.1));
        if side.tint[3] == 0 {
            side = end;
        } else {
            placer.frame.sprites.push(Sprite { id: end.id + END_ID, ..end });
        }
    }
    placer.frame.sprites[index] = side;
}

/// Puffs that rise round an animal, swell and thin away.
fn raise_dust(frame: &mut Frame, animal: &Sprite) {
    for number in 0..PUFFS {
        let age = (frame.clock / STEPS_PER_PUFF + f64::from(number) / f64::from(PUFFS)).fract();
        let drift = Bearing(2.4 * f64::from(number)).ahead() * (0.3 + 0.5 * age);
        let place = animal.place + drift.extend(0.45 * age).as_vec3() * animal.size;
        let size = animal.size * lerp(0.3, 0.85, age) as f32;
        let id = animal.id + DUST_ID * u64::from(number + 1);
        let puff = Sprite {
            id,
            tint: animal.tint,
            ..Sprite::new(Kind::DUST, number as u8 % 3, place, size)
        };
        fade(Some(frame.sprites.push_mut(puff)), 0.85 * ramp(age, 0.0, 0.15) * (1.0 - age));
    }
}
