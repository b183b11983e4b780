//! Herds become entities as the rider nears, just as they stood, and scenery again when far behind.

use glam::{DVec2, IVec2};

use super::animal::Animal;
use super::{StepContext, Wildlife, flock};
use crate::entity::{Ball, Entity, Look};
use crate::frame::Kind;
use crate::layout::{Group, Site, herds};
use crate::road::Leg;
use crate::species::Species;

const STEPS_PER_CHECK: u32 = 8;
const ACTIVATION_RANGE: f64 = 220.0;
/// At this distance, a herd's jump back to its starting places is too small to see.
const DEACTIVATION_RANGE: f64 = 380.0;
/// What comes this near a burrow's mouth goes in, if it is no wider.
const BURROW_MOUTH: f64 = 0.6;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Herd {
    pub(super) leg: usize,
    pub(super) group: Group,
    place: DVec2,
    members: Vec<Entity>,
}

pub(super) fn update(wildlife: &mut Wildlife, context: &StepContext) {
    if context.clock.0 % STEPS_PER_CHECK != 1 {
        return;
    }
    for herd in wildlife
        .awake
        .extract_if(.., |herd| herd.place.distance(context.rider) > DEACTIVATION_RANGE)
    {
        herd.members.into_iter().for_each(|member| wildlife.world.despawn(member));
    }
    let mut legs: Vec<_> = context
        .route
        .road()
        .stretches
        .near(context.rider, ACTIVATION_RANGE)
        .map(|stretch| stretch.leg)
        .collect();
    legs.sort_unstable();
    legs.dedup();
    for leg in legs.into_iter().map(|index| &context.route.legs()[index]) {
        let is_due = |wildlife: &Wildlife, group, place: DVec2| {
            place.distance(context.rider) < ACTIVATION_RANGE
                && !wildlife.is_active(leg.index, group)
        };
        for (group, site) in context.route.sites(leg).all() {
            let first = herds::herd(leg, group).next().map(|member| site.world(member.spot));
            if let Some(place) = first.filter(|&place| is_due(wildlife, group, place)) {
                let members = spawn(wildlife, context, leg, group, &site);
                wildlife.awake.push(Herd { leg: leg.index, group, place, members });
            }
        }
        if let Some(crown) =
            flock::roost(leg).filter(|crown| is_due(wildlife, Group::Flock, crown.truncate()))
        {
            let roost = wildlife.world.spawn(crown);
            wildlife.roosts.insert(roost, ());
            wildlife.awake.push(Herd {
                leg: leg.index,
                group: Group::Flock,
                place: crown.truncate(),
                members: vec![roost],
            });
        }
    }
}

fn spawn(
    wildlife: &mut Wildlife,
    context: &StepContext,
    leg: &Leg,
    group: Group,
    site: &Site,
) -> Vec<Entity> {
    let spatial_rng = context.route.land().generator.rng.fork(group.seed(leg, 0));
    let mut members: Vec<Entity> = vec![];
    for (number, member) in (0..).zip(herds::herd(leg, group)) {
        let (home, species) = (site.world(member.spot), Species::of(member.kind));
        let entity = wildlife
            .world
            .spawn(home.extend(species.map_or(BURROW_MOUTH / 2.0, |species| species.radius)));
        let look = Look::new(entity, member.kind, member.pose(number), member.height as f32);
        wildlife
            .world
            .look
            .insert(entity, Look { id: group.id(leg, number), facing: member.facing, ..look });
        wildlife.world.ball.insert(
            entity,
            Ball::new(species.map_or(BURROW_MOUTH / 2.0, |species| species.radius), 0.0, 0.0),
        );
        if species.is_some() {
            let mother = member.mother.map(|number| members[number as usize]);
            let rng = spatial_rng.at(IVec2::new(number as i32, 0));
            wildlife.animals.insert(
                entity,
                Animal::new(home, mother, member.stays, rng, spatial_rng, context.clock),
            );
        } else if let (Kind::BURROW, &[twin]) = (member.kind, &members[..]) {
            wildlife.world.link(twin, entity, BURROW_MOUTH);
        }
        members.push(entity);
    }
    members
}
