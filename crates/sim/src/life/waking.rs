//! Herds become entities as the rider nears, just as they stood, and scenery again when far behind.

use glam::{DVec2, IVec2};

use super::{Animal, Life, Passing, flock};
use crate::entity::{Ball, Entity, Look};
use crate::frame::Kind;
use crate::route::Leg;
use crate::scenery::{self, Group, Site};

const STEPS_PER_CHECK: u32 = 8;
const WAKING: f64 = 220.0;
/// From here, the few metres that a herd has strayed are too small to see.
const SLEEPING: f64 = 380.0;
/// What comes this near a burrow's mouth goes in, if it is no wider.
const BURROW: f64 = 0.6;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Herd {
    pub(super) leg: usize,
    pub(super) group: Group,
    place: DVec2,
    members: Vec<Entity>,
}

pub(super) fn wake_and_sleep(life: &mut Life, passing: &Passing) {
    if passing.clock.0 % STEPS_PER_CHECK != 1 {
        return;
    }
    for herd in life.awake.extract_if(.., |herd| herd.place.distance(passing.rider) > SLEEPING) {
        herd.members.into_iter().for_each(|member| life.world.despawn(member));
    }
    let mut legs: Vec<_> = passing
        .route
        .road()
        .stretches
        .near(passing.rider, WAKING)
        .map(|stretch| stretch.leg)
        .collect();
    legs.sort_unstable();
    legs.dedup();
    for leg in legs.into_iter().map(|index| &passing.route.legs()[index]) {
        let is_due = |life: &Life, group, place: DVec2| {
            place.distance(passing.rider) < WAKING && !life.is_awake(leg.index, group)
        };
        for (group, site) in leg.sites.all() {
            let first = scenery::herd(leg, group).next().map(|beast| site.world(beast.spot));
            if let Some(place) = first.filter(|&place| is_due(life, group, place)) {
                let members = spawn(life, passing, leg, group, &site);
                life.awake.push(Herd { leg: leg.index, group, place, members });
            }
        }
        if let Some(crown) =
            flock::roost(leg).filter(|crown| is_due(life, Group::Flock, crown.truncate()))
        {
            let roost = life.world.spawn(crown);
            life.roosts.insert(roost, ());
            life.awake.push(Herd {
                leg: leg.index,
                group: Group::Flock,
                place: crown.truncate(),
                members: vec![roost],
            });
        }
    }
}

fn spawn(life: &mut Life, passing: &Passing, leg: &Leg, group: Group, site: &Site) -> Vec<Entity> {
    let dice = passing.route.land().survey.dice.fork(group.seed(leg, 0));
    let mut members: Vec<Entity> = vec![];
    for (number, beast) in (0..).zip(scenery::herd(leg, group)) {
        let (home, species) = (site.world(beast.spot), super::Species::of(beast.kind));
        let entity =
            life.world.spawn(home.extend(species.map_or(BURROW / 2.0, |species| species.radius)));
        let look = Look::new(entity, beast.kind, beast.pose(number), beast.height as f32);
        life.world
            .look
            .insert(entity, Look { id: group.id(leg, number), facing: beast.facing, ..look });
        life.world.ball.insert(
            entity,
            Ball::new(species.map_or(BURROW / 2.0, |species| species.radius), 0.0, 0.0),
        );
        if species.is_some() {
            let mother = beast.mother.map(|number| members[number as usize]);
            let chance = dice.at(IVec2::new(number as i32, 0));
            life.animals.insert(
                entity,
                Animal::new(home, mother, beast.stays, chance, dice, passing.clock),
            );
        } else if let (Kind::BURROW, &[twin]) = (beast.kind, &members[..]) {
            life.world.link(twin, entity, BURROW);
        }
        members.push(entity);
    }
    members
}
