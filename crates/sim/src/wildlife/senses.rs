//! What an animal knows when it decides: the rider, its mother, a melon, and which ways are open.

use glam::{DVec2, DVec3};

use super::{StepContext, actor};
use crate::entity::{Entity, Portal, World};
use crate::land::Terrain;
use crate::obstacles::colliders;
use crate::route::Route;
use crate::species::Species;

/// It sees a rider within this many metres, and so many steps of their speed.
const NOTICING: (f64, f64) = (14.0, 42.0);
/// The [noise](StepContext::noise) that a species' hearing and shyness are given for, and the horn's.
const USUAL_NOISE: f64 = 0.6;
const HORN: f64 = 1.5;
/// Any animal runs from a horn this near.
const HORN_FRIGHT: f64 = 32.0;
/// How many steps ahead it foresees the rider's way.
const FORESIGHT: f64 = 40.0;
/// How far from the centre line it keeps, and how far from a shore.
const ROAD_ROOM: f64 = 3.3;
const SHORE_ROOM: f64 = 0.6;
/// It bolts for a burrow this near, and runs on this far out of the other end.
const BOLTING: (f64, f64) = (25.0, 4.0);

pub(super) struct Senses<'a> {
    pub(super) place: DVec2,
    pub(super) species: &'a Species,
    pub(super) height: f64,
    pub(super) is_afloat: bool,
    /// Where its mother is, and whether she runs.
    pub(super) mother: Option<(DVec2, bool)>,
    /// The nearest one that it would like.
    pub(super) melon: Option<DVec2>,
    pub(super) world: &'a World,
    pub(super) context: &'a StepContext<'a>,
}

/// A checked way: its velocity, and for how many steps.
pub(super) type Way = (DVec2, f64);

/// Whether a creature at `place` hears the rider, which it does through any wood, or sees them.
///
/// It has a view unless a hill is in the way.
pub(super) fn notices(place: DVec2, hearing: f64, has_a_view: bool, context: &StepContext) -> bool {
    let earshot = hearing * if context.horn { HORN } else { context.noise } / USUAL_NOISE;
    place.distance_squared(context.rider) < earshot * earshot
        || has_a_view
            && is_within_sight(place, context)
            && context.route.land().is_clear(place, context.rider)
}

/// Whether a creature at `place` is near enough to notice the rider by eye.
pub(super) fn is_within_sight(place: DVec2, context: &StepContext) -> bool {
    let range = NOTICING.0 * context.loudness + NOTICING.1 * context.speed;
    place.distance_squared(context.rider) < range * range
}

impl Senses<'_> {
    fn radius(&self) -> f64 {
        self.species.radius * self.species.height
    }

    /// The horn, or the nearest point of the rider's way if that is too near for their noise.
    pub(super) fn threat(&self) -> Option<DVec2> {
        let StepContext { rider, velocity, horn, .. } = *self.context;
        if horn && rider.distance(self.place) < HORN_FRIGHT {
            return Some(rider);
        }
        let steps = ((self.place - rider).dot(velocity) / velocity.length_squared().max(1e-9))
            .clamp(0.0, FORESIGHT);
        let closest = rider + velocity * steps;
        let room = self.species.shyness
            * ((1.0 - USUAL_NOISE) * (0.5 + 0.5 * self.context.loudness) + self.context.noise);
        (closest.distance(self.place) < room).then_some(closest)
    }

    /// The place of an actor that is near enough to frighten it.
    pub(super) fn menace(&self) -> Option<DVec2> {
        let mut menaces = actor::sound(self.context.actors)
            .map(|(_, actor)| (actor.place.truncate(), actor.menace));
        menaces.find(|(place, menace)| place.distance(self.place) < *menace).map(|(place, _)| place)
    }

    /// Into the nearest burrow that it fits, and out of the other end.
    pub(super) fn bolt(&self, speed: f64) -> Option<Way> {
        let place = |entity| self.world.place.get(entity).copied().map(DVec3::truncate);
        let burrows = self
            .world
            .portal
            .iter()
            .filter(|(_, portal)| self.radius() <= portal.radius && !self.is_afloat);
        let ends = burrows.filter_map(|(entity, portal)| {
            Some((place(entity)? - self.place, place(portal.twin)?))
        });
        let (way, exit) = ends.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
        let (velocity, steps) = self.go(way, speed).filter(|_| way.length() < BOLTING.0)?;
        let beyond = way.normalize_or_zero() * (BOLTING.1 + 2.0);
        self.is_open(exit, beyond).then_some((velocity, steps + BOLTING.1 / speed))
    }

    pub(super) fn go(&self, way: DVec2, speed: f64) -> Option<Way> {
        let is_worth_it = speed > 0.0 && way.length() > 4.0 * speed;
        // Only a bolt goes down a burrow, as only that has checked the way out.
        let passes = |(entity, portal): (Entity, &Portal)| {
            let to_mouth = self
                .world
                .place
                .get(entity)
                .map_or(DVec2::INFINITY, |mouth| mouth.truncate() - self.place);
            let share = to_mouth.dot(way) / way.length_squared();
            to_mouth != way
                && share > 0.0
                && to_mouth.distance(way * share.min(1.0)) < 1.5 * portal.radius
        };
        (is_worth_it && !self.world.portal.iter().any(passes) && self.is_open(self.place, way))
            .then(|| (way.normalize() * speed, way.length() / speed))
    }

    fn is_open(&self, from: DVec2, way: DVec2) -> bool {
        is_open(self.context.route, from, way, self.radius(), self.is_afloat)
    }
}

/// Whether a straight way keeps off the road, clear of anything solid, and on the right side of a shore.
pub(super) fn is_open(
    route: &Route,
    from: DVec2,
    way: DVec2,
    radius: f64,
    is_afloat: bool,
) -> bool {
    let (generator, length) = (&route.land().generator, way.length());
    let (middle, paces) = (from + way / 2.0, length.ceil() as u32);
    // The far end is the likeliest to fail.
    let points = || (1..=paces).rev().map(|pace| from + way * (f64::from(pace) / f64::from(paces)));
    let is_off_the_road = |point, room| generator.road.distance(point, room) >= room;
    if !(is_off_the_road(middle, ROAD_ROOM + length / 2.0)
        || points().all(|point| is_off_the_road(point, ROAD_ROOM)))
    {
        return false;
    }
    let ponds: Vec<_> = generator.ponds(middle, length / 2.0 + SHORE_ROOM).collect();
    let may_be_wet = ponds.is_empty() && !generator.landform.is_high_and_dry(from, from + way);
    let suits = |point: DVec2| {
        let shore = ponds.iter().map(|pond| pond.shore(point)).fold(f64::INFINITY, f64::min);
        let margin = if is_afloat { -shore } else { shore };
        let is_in_open_water = || may_be_wet && route.land().terrain_at(point) == Terrain::Water;
        margin > SHORE_ROOM && !is_in_open_water()
    };
    // One that already stands within its radius of a trunk is still kept out of the trunk itself.
    let blocks = |collider: &colliders::Collider| {
        [radius, 0.0].iter().any(|&radius| collider.blocks(from, from + way, radius).is_some())
    };
    points().all(suits) && !colliders::near(route, from, from + way, radius).iter().any(blocks)
}
