//! One view of every sort of animal: an entity, a migrant, one of a crossing, one that keeps to its spot, and an actor.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};

use super::Observer;
use crate::entity::{Entity, Look};
use crate::frame::{Facing, Kind, Variant};
use crate::layout::Group;
use crate::road::{Leg, Stage};
use crate::species::Behaviour;
use crate::util::units::Bearing;
use crate::wildlife::{actor, stationary};

/// How far off animals are listed, and how far from its stretch of road one may stand.
const LISTED_WITHIN: f64 = 200.0;
const BESIDE_THE_ROAD: f64 = 40.0;

/// An animal as it is on one step. [`Ride::animals`](crate::Ride::animals) lists them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Animal {
    /// It is the same on every step, and is that of its [sprite](crate::Sprite::id). An actor's is its number.
    #[cfg_attr(feature = "serde", serde(with = "crate::util::id_as_text"))]
    pub id: u64,
    /// Its species' kind. [`Route::species_of`](crate::Route::species_of) has the rest.
    pub kind: Kind,
    /// What it is doing.
    pub behaviour: Behaviour,
    /// Between its feet, in the world. Its `z` is its height above the [ground](crate::Land::height_at).
    pub place: DVec3,
    /// The way that it faces.
    pub heading: Bearing,
    /// Its standing height, in metres.
    pub height: f64,
    /// Whether it is a calf, a cub or a chick.
    pub is_young: bool,
    /// How far its body reaches from its place, in metres.
    pub radius: f64,
}

impl Animal {
    pub(crate) fn middle(&self) -> DVec3 {
        self.place + DVec3::Z * self.height / 2.0
    }
}

/// All that are near, on any leg.
pub(crate) fn animals(observer: Observer) -> impl Iterator<Item = Animal> {
    let (route, position) = (observer.route, observer.position());
    // A bend's pond is beside the start of the next leg.
    let near = route.road().stretches.near(position, LISTED_WITHIN + BESIDE_THE_ROAD);
    let mut legs: Vec<_> =
        near.flat_map(|stretch| [stretch.leg.saturating_sub(1), stretch.leg]).collect();
    legs.sort_unstable();
    legs.dedup();
    let by_the_road = legs
        .into_iter()
        .map(|index| &route.legs()[index])
        .flat_map(move |leg| crossing(observer, leg).chain(locals(observer, leg)));
    let looks = observer.wildlife.world.look.iter();
    let all = looks
        .filter_map(move |(entity, look)| roaming(observer, entity, look))
        .chain(migrants(observer, LISTED_WITHIN))
        .chain(by_the_road)
        .chain(actors(observer));
    all.filter(move |animal| {
        animal.place.truncate().distance_squared(position) <= LISTED_WITHIN * LISTED_WITHIN
    })
}

/// Those that the rider may meet or take note of. Of a migration's thousands, it gives only those within `reach`.
///
/// It may leave out one whose place and height `wanted` refuses, which saves finding the rest.
pub(crate) fn subjects(
    observer: Observer,
    reach: f64,
    wanted: impl Fn(DVec2, f64) -> bool,
) -> impl Iterator<Item = Animal> {
    let (leg, mut found) = (observer.rider.leg(observer.route), vec![]);
    let world = &observer.wildlife.world;
    for (entity, look) in world.look.iter() {
        if let Some(middle) = world.place.get(entity)
            && wanted(middle.truncate(), look.size.into())
        {
            found.extend(roaming(observer, entity, look));
        }
    }
    found.extend(migrants(observer, reach));
    if leg.crossing.is_some() {
        found.extend(crossing(observer, leg));
    }
    for leg in &observer.route.legs()[leg.index.saturating_sub(1)..=leg.index] {
        if stationary::may_be_on(observer.route, leg, &wanted) {
            found.extend(locals(observer, leg));
        }
    }
    found.extend(actors(observer));
    found.into_iter()
}

fn roaming(
    Observer { route, wildlife, .. }: Observer,
    entity: Entity,
    look: &Look,
) -> Option<Animal> {
    let world = &wildlife.world;
    let behaviour = wildlife.behaviour(entity, look, route.species_of(look.kind)?);
    let radius = world.ball.get(entity).map_or(0.0, |ball| ball.radius);
    let flight = || world.velocity.get(entity).map(|velocity| Bearing::of(velocity.truncate()));
    Some(Animal {
        id: look.id,
        kind: look.kind,
        behaviour,
        place: world.place.get(entity)? - DVec3::Z * radius,
        heading: wildlife
            .body(entity)
            .map(|(body, _)| body.heading)
            .or_else(flight)
            .unwrap_or_default(),
        height: look.size.into(),
        is_young: look.variant == Variant::Young,
        radius,
    })
}

fn migrants(observer: Observer, reach: f64) -> impl Iterator<Item = Animal> {
    let near = observer.wildlife.migration.near(
        observer.route,
        observer.clock,
        observer.position(),
        reach,
    );
    near.map(|migrant| Animal {
        id: Group::Migration.id(migrant.leg, migrant.number),
        kind: migrant.species.kind(),
        behaviour: if migrant.is_running { Behaviour::Migrating } else { Behaviour::Resting },
        place: migrant.place.extend(0.0),
        heading: across(migrant.leg, Facing::Left),
        height: migrant.height,
        is_young: migrant.variant == Variant::Young,
        radius: migrant.height * migrant.species.radius,
    })
}

fn crossing(observer: Observer, leg: &Leg) -> impl Iterator<Item = Animal> {
    let stage = match leg.index.cmp(&observer.rider.bike.place.segment) {
        std::cmp::Ordering::Less => Stage::Past { steps: u32::MAX },
        std::cmp::Ordering::Equal => observer.crossing,
        std::cmp::Ordering::Greater => Stage::Waiting,
    };
    (0..).zip(leg.crossing.iter().flat_map(|crossing| &crossing.cast)).map(
        move |(number, member)| {
            let cue = member.cue(stage);
            Animal {
                id: Group::Crossing.id(leg, number),
                kind: member.kind,
                behaviour: shown(observer, member.kind, cue.pose),
                place: leg.world(cue.spot).extend(cue.lift),
                heading: across(leg, member.facing),
                height: member.size,
                is_young: leg.crossing.as_ref().is_some_and(|crossing| {
                    crossing.is_young(member, observer.route.species_of(member.kind))
                }),
                radius: member.size / 3.0,
            }
        },
    )
}

fn locals(observer: Observer, leg: &Leg) -> impl Iterator<Item = Animal> {
    let locals = observer
        .has_wildlife
        .then(|| stationary::on_leg(observer.route, leg, observer.clock, observer.position()));
    (0..).zip(locals.into_iter().flatten()).map(move |(number, local)| Animal {
        id: Group::Locals.id(leg, number),
        kind: local.kind,
        behaviour: shown(observer, local.kind, local.pose),
        place: local.place.extend(0.0),
        heading: across(leg, local.facing),
        height: local.height,
        is_young: false,
        radius: local.height / 3.0,
    })
}

fn actors(observer: Observer) -> impl Iterator<Item = Animal> {
    actor::sound(observer.actors).map(|(id, actor)| Animal {
        id,
        kind: actor.kind,
        behaviour: actor.behaviour,
        place: actor.place,
        heading: actor.heading,
        height: actor.height,
        is_young: false,
        radius: actor.height / 3.0,
    })
}

/// What a pose shows an animal doing.
fn shown(observer: Observer, kind: Kind, pose: u8) -> Behaviour {
    observer
        .route
        .species_of(kind)
        .map_or(Behaviour::Resting, |species| species.rig.behaviour(pose))
}

/// The heading of what faces left or right to a rider on a leg's straight.
fn across(leg: &Leg, facing: Facing) -> Bearing {
    leg.bearing + if facing == Facing::Left { -FRAC_PI_2 } else { FRAC_PI_2 }
}
