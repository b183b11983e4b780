//! Herds become entities as the rider nears, just as they stood, and scenery again when far behind.

use glam::{DVec2, IVec2};
use smallvec::SmallVec;

use super::animal::Animal;
use super::gathering::{self, stand};
use super::{StepContext, Wildlife, Wish, flock};
use crate::entity::{Entity, Look, World};
use crate::frame::{Facing, Kind};
use crate::layout::{Group, Site, herds};
use crate::road::Leg;
use crate::species::Species;
use crate::util::units::Bearing;

const ACTIVATION_RANGE: f64 = 220.0;
/// At this distance, a herd's jump back to its starting places is too small to see.
const DEACTIVATION_RANGE: f64 = 380.0;
/// A haunt has no scenery, so its animals come sooner, and fade in.
const HAUNT_RANGE: f64 = 320.0;
/// What comes this near a burrow's mouth goes in, if it is no wider.
const BURROW_MOUTH: f64 = 0.6;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Herd {
    /// A leg's, or a haunt's number.
    pub(super) index: usize,
    pub(super) group: Group,
    pub(super) place: DVec2,
    /// The wish that it grants.
    pub(super) wish: Option<Wish>,
    /// The route distance that it is beside.
    pub(super) distance: f64,
    pub(super) members: Vec<Entity>,
    /// The height of its tallest.
    pub(super) height: f64,
    /// Whether the rider has come into its sight over the hills. It keeps track of them from then on.
    pub(super) has_a_view: bool,
    /// Whether every animal of it is [dormant](super::dormancy).
    pub(super) is_dormant: bool,
}

impl Herd {
    fn new(
        (index, group): (usize, Group),
        place: DVec2,
        distance: f64,
        members: Vec<Entity>,
        world: &World,
    ) -> Self {
        let heights =
            members.iter().filter_map(|&member| Some(f64::from(world.look.get(member)?.size)));
        Self {
            index,
            group,
            place,
            wish: None,
            distance,
            height: heights.fold(0.0, f64::max),
            members,
            has_a_view: false,
            is_dormant: false,
        }
    }
}

pub(super) fn update(wildlife: &mut Wildlife, context: &StepContext) {
    for herd in wildlife
        .awake
        .extract_if(.., |herd| herd.place.distance(context.rider) > DEACTIVATION_RANGE)
    {
        herd.members.into_iter().for_each(|member| wildlife.world.despawn(member));
    }
    if context.route.is_journey() || !context.route.fauna().own.is_empty() {
        for haunt in context.route.haunts().near(context.rider, HAUNT_RANGE) {
            if !wildlife.is_active(haunt.number, Group::Haunt) {
                let (members, wish) = gathering::spawn(wildlife, haunt, context);
                let herd = Herd::new(
                    (haunt.number, Group::Haunt),
                    haunt.centre,
                    haunt.distance,
                    members,
                    &wildlife.world,
                );
                wildlife.awake.push(Herd { wish, ..herd });
            }
        }
    }
    let mut legs: SmallVec<[_; 32]> = context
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
            if let Some(place) = site.leader.filter(|&place| is_due(wildlife, group, place)) {
                let members = spawn(wildlife, context, leg, group, &site);
                let distance = leg.start + leg.spot(place).along;
                wildlife.awake.push(Herd::new(
                    (leg.index, group),
                    place,
                    distance,
                    members,
                    &wildlife.world,
                ));
            }
        }
        if let Some(crown) =
            flock::roost(leg).filter(|crown| is_due(wildlife, Group::Flock, crown.truncate()))
        {
            let roost = wildlife.world.spawn(crown);
            wildlife.roosts.insert(roost, ());
            wildlife.awake.push(Herd::new(
                (leg.index, Group::Flock),
                crown.truncate(),
                leg.start,
                vec![roost],
                &wildlife.world,
            ));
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
    for (number, (home, member)) in
        (0..).zip(herds::on_site(leg, group, site, context.route.land()))
    {
        let species = Species::of(member.kind);
        let radius = species.map_or(BURROW_MOUTH / 2.0, |species| species.radius * species.height);
        let look = Look {
            id: group.id(leg, number),
            kind: member.kind,
            pose: member.pose(number),
            variant: member.variant(number),
            size: member.height as f32,
            facing: member.facing,
        };
        let entity = stand(&mut wildlife.world, home, radius, look);
        if let Some(species) = species {
            let mut rng = spatial_rng.at(IVec2::new(number as i32, 0));
            let side = if member.facing == Facing::Left { -1.0 } else { 1.0 };
            let heading = Bearing::of(home - context.rider) + side * rng.between(0.8, 2.0);
            let mut animal = Animal::new(home, heading, rng, spatial_rng, context);
            animal.mother = member.mother.map(|number| members[number as usize]);
            (animal.stays, animal.is_afloat) = (member.stays, species.rig.walk.is_none());
            animal.is_in_a_crowd = matches!(group, Group::Cattle | Group::Pigs);
            wildlife.dormant.insert(entity, animal);
        } else if let (Kind::BURROW, &[twin]) = (member.kind, &members[..]) {
            wildlife.world.link(twin, entity, BURROW_MOUTH);
        }
        members.push(entity);
    }
    members
}
