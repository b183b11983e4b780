//! An animal's decisions. It picks an activity for a while, and moves only along paths that it has checked.

use glam::{DVec2, DVec3};

use super::animation::Stride;
use super::{StepContext, Wildlife};
use crate::entity::{Entity, World};
use crate::land::Terrain;
use crate::obstacles::colliders;
use crate::route::Route;
use crate::species::Species;
use crate::util::constants::EYE_HEIGHT;
use crate::util::math::DEGREE;
use crate::util::random::{Rng, SpatialRng};
use crate::util::units::{Bearing, Step};

const STEPS_PER_DECISION: u32 = 4;
/// It notices a rider within this many metres, and so many steps of their speed.
const NOTICING: (f64, f64) = (35.0, 32.0);
/// How many steps ahead it foresees the rider's way.
const FORESIGHT: f64 = 40.0;
/// The directions that it tries to flee in, as degrees from straight away.
const ESCAPES: [f64; 7] = [0.0, 35.0, -35.0, 70.0, -70.0, 110.0, -110.0];
/// How far from the centre line it keeps, and how far from a shore.
const ROAD_ROOM: f64 = 3.3;
const SHORE_ROOM: f64 = 0.6;
/// How far a herd drifts from home, in about how many steps, and how far one strays from its place in it.
const DRIFT: (f64, f64) = (9.0, 900.0);
const STRAYING: f64 = 2.5;
/// How far the young stay from their mothers, and how far they let them get.
const FOLLOWING: (f64, f64) = (2.2, 4.0);
/// It bolts for a burrow this near, and runs on this far out of the other end.
const BOLTING: (f64, f64) = (25.0, 4.0);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Activity {
    Standing,
    Grazing,
    Watching,
    Walking,
    Running,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Animal {
    pub(super) home: DVec2,
    mother: Option<Entity>,
    stays: bool,
    #[cfg_attr(feature = "serde", serde(rename = "doing"))]
    activity: Activity,
    until: Step,
    #[cfg_attr(feature = "serde", serde(rename = "chance"))]
    rng: Rng,
    /// The noise that its herd drifts by. All of one herd have the same.
    herd: SpatialRng,
}

/// What to do, for how many steps, and at what velocity.
type Choice = (Activity, f64, DVec2);

/// What an animal knows when it decides.
struct Senses<'a> {
    place: DVec2,
    species: &'static Species,
    /// Where its mother is, and whether she runs.
    mother: Option<(DVec2, bool)>,
    world: &'a World,
    context: &'a StepContext<'a>,
}

pub(super) fn think(wildlife: &mut Wildlife, context: &StepContext) {
    let is_due = |&(row, (_, animal)): &(u32, (Entity, &Animal))| {
        context.clock >= animal.until || (context.clock.0 + row).is_multiple_of(STEPS_PER_DECISION)
    };
    let due: Vec<_> =
        (0..).zip(wildlife.animals.iter()).filter(is_due).map(|(_, (entity, _))| entity).collect();
    for entity in due {
        think_for(wildlife, entity, context);
    }
}

fn think_for(wildlife: &mut Wildlife, entity: Entity, context: &StepContext) -> Option<()> {
    let world = &wildlife.world;
    let mother = wildlife.animals.get(entity)?.mother.and_then(|mother| {
        Some((
            world.place.get(mother)?.truncate(),
            wildlife.animals.get(mother)?.activity == Activity::Running,
        ))
    });
    let species = Species::of(world.look.get(entity)?.kind)?;
    let senses =
        Senses { place: world.place.get(entity)?.truncate(), species, mother, world, context };
    let animal = wildlife.animals.get_mut(entity)?;
    let (activity, steps, velocity) = animal.choose(&senses)?;
    (animal.activity, animal.until) = (activity, context.clock + (steps as u32).max(1));

    let pose = match activity {
        Activity::Standing => species.stand,
        Activity::Grazing => species.graze,
        Activity::Watching => species.alert,
        Activity::Walking | Activity::Running => {
            let gait = if activity == Activity::Walking { species.walk } else { species.run };
            let distance = wildlife.strides.get(entity).map_or(0.0, |stride| stride.distance);
            wildlife.strides.insert(entity, Stride { gait, distance });
            wildlife.world.velocity.insert(entity, velocity.extend(0.0));
            return Some(());
        }
    };
    wildlife.world.velocity.remove(entity);
    wildlife.world.look.get_mut(entity).map(|look| look.pose = pose)
}

/// Whether a creature at `place` is aware of the rider. It must be near enough, and able to see them.
pub(super) fn notices(place: DVec2, context: &StepContext) -> bool {
    place.distance(context.rider) < NOTICING.0 + NOTICING.1 * context.velocity.length()
        && context.route.land().is_clear(place, context.rider)
        && context
            .route
            .land()
            .is_over_the_ground(place.extend(EYE_HEIGHT), context.rider.extend(EYE_HEIGHT))
}

impl Animal {
    pub(super) fn new(
        home: DVec2,
        mother: Option<Entity>,
        stays: bool,
        mut rng: Rng,
        herd: SpatialRng,
        now: Step,
    ) -> Self {
        let until = now + rng.between(1.0, 90.0) as u32;
        Self { home, mother, stays, activity: Activity::Standing, until, rng, herd }
    }

    /// Picks a new activity, or gives `None` to keep the present one.
    fn choose(&mut self, senses: &Senses) -> Option<Choice> {
        let is_done = senses.context.clock >= self.until;
        if self.activity == Activity::Running && !is_done {
            return None;
        }
        let is_aware = notices(senses.place, senses.context);
        if !self.stays {
            let follows = is_done
                || self.activity != Activity::Walking
                || senses.mother.is_some_and(|(_, runs)| runs);
            let urgent =
                senses.threat().filter(|_| is_aware).and_then(|threat| self.flee(threat, senses));
            if let Some(choice) = urgent.or_else(|| follows.then(|| senses.follow()).flatten()) {
                return Some(choice);
            }
        }
        // Some are quicker to look up than others.
        let is_following = self.activity == Activity::Walking && senses.mother.is_some();
        if is_aware && (is_done || !is_following && self.rng.fraction() < 0.45) {
            return Some((Activity::Watching, self.rng.between(25.0, 70.0), DVec2::ZERO));
        }
        is_done.then(|| self.idle(senses))
    }

    fn flee(&mut self, threat: DVec2, senses: &Senses) -> Option<Choice> {
        let speed = senses.species.run_speed * self.rng.between(0.9, 1.1);
        let away = Bearing::of(senses.place - threat) + self.rng.between(-0.4, 0.4);
        let distance = speed * self.rng.between(45.0, 80.0);
        let ways = [distance, distance / 3.0]
            .into_iter()
            .flat_map(|distance| ESCAPES.map(|turn| (away + turn * DEGREE).ahead() * distance));
        senses
            .bolt(speed)
            .or_else(|| ways.into_iter().find_map(|way| senses.go(Activity::Running, way, speed)))
    }

    fn idle(&mut self, senses: &Senses) -> Choice {
        let time = f64::from(senses.context.clock.0) / DRIFT.1;
        let drift = DVec2::from([0.0, 9.0].map(|row| self.herd.noise(DVec2::new(time, row)) - 0.5))
            * DRIFT.0;
        let own = DVec2::from([(); 2].map(|()| self.rng.between(-STRAYING, STRAYING)));
        let wanders = !self.stays
            && self.mother.is_none()
            && self.activity != Activity::Walking
            && self.rng.fraction() < 0.45;
        let walk = wanders.then(|| {
            senses.go(
                Activity::Walking,
                self.home + drift + own - senses.place,
                senses.species.walk_speed,
            )
        });
        let (activity, longest) = self.rng.pick(&[
            (Activity::Grazing, 170.0),
            (Activity::Grazing, 110.0),
            (Activity::Standing, 80.0),
        ]);
        walk.flatten().unwrap_or((activity, self.rng.between(35.0, longest), DVec2::ZERO))
    }
}

impl Senses<'_> {
    /// The nearest point of the rider's way, if that is too near for their speed.
    fn threat(&self) -> Option<DVec2> {
        let StepContext { rider, velocity, .. } = *self.context;
        let steps = ((self.place - rider).dot(velocity) / velocity.length_squared().max(1e-9))
            .clamp(0.0, FORESIGHT);
        let (closest, Species { flight_metres, flight_steps, .. }) =
            (rider + velocity * steps, self.species);
        (closest.distance(self.place) < flight_metres + flight_steps * velocity.length())
            .then_some(closest)
    }

    fn follow(&self) -> Option<Choice> {
        let (mother, runs) =
            self.mother.filter(|(mother, _)| mother.distance(self.place) > FOLLOWING.1)?;
        let way = mother.move_towards(self.place, FOLLOWING.0) - self.place;
        let Species { walk_speed, run_speed, .. } = *self.species;
        if runs || way.length() > 2.0 * FOLLOWING.1 {
            self.go(Activity::Running, way, 0.9 * run_speed)
        } else {
            self.go(Activity::Walking, way, walk_speed)
        }
    }

    /// Into the nearest burrow that it fits, and out of the other end.
    fn bolt(&self, speed: f64) -> Option<Choice> {
        let place = |entity| self.world.place.get(entity).copied().map(DVec3::truncate);
        let burrows = self
            .world
            .portal
            .iter()
            .filter(|(_, portal)| self.species.radius <= portal.radius && !self.species.swims);
        let ends = burrows.filter_map(|(entity, portal)| {
            Some((place(entity)? - self.place, place(portal.twin)?))
        });
        let (way, exit) = ends.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
        let (_, steps, velocity) =
            self.go(Activity::Running, way, speed).filter(|_| way.length() < BOLTING.0)?;
        let beyond = way.normalize_or_zero() * (BOLTING.1 + 2.0);
        is_open(self.context.route, self.species, exit, beyond).then_some((
            Activity::Running,
            steps + BOLTING.1 / speed,
            velocity,
        ))
    }

    fn go(&self, activity: Activity, way: DVec2, speed: f64) -> Option<Choice> {
        let is_worth_it = way.length() > 4.0 * speed;
        // Only a bolt goes down a burrow, as only that has checked the way out.
        let passes = |(entity, portal): (Entity, &crate::entity::Portal)| {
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
        (is_worth_it
            && !self.world.portal.iter().any(passes)
            && is_open(self.context.route, self.species, self.place, way))
        .then(|| (activity, way.length() / speed, way.normalize() * speed))
    }
}

/// Whether a straight way keeps off the road, clear of anything solid, and on the right side of a shore.
fn is_open(route: &Route, species: &Species, from: DVec2, way: DVec2) -> bool {
    let (generator, paces) = (&route.land().generator, way.length().ceil() as u32);
    let ponds: Vec<_> =
        generator.ponds(from + way / 2.0, way.length() / 2.0 + SHORE_ROOM).collect();
    let suits = |point: DVec2| {
        let shore = ponds.iter().map(|pond| pond.shore(point)).fold(f64::INFINITY, f64::min);
        let margin = if species.swims { -shore } else { shore };
        let is_in_open_water =
            || ponds.is_empty() && route.land().terrain_at(point) == Terrain::Water;
        margin > SHORE_ROOM
            && !is_in_open_water()
            && generator.road.distance(point, ROAD_ROOM) >= ROAD_ROOM
    };
    // One that already stands within its radius of a trunk is still kept out of the trunk itself.
    let blocks = |collider: &colliders::Collider| {
        [species.radius, 0.0]
            .iter()
            .any(|&radius| collider.blocks(from, from + way, radius).is_some())
    };
    (1..=paces).all(|pace| suits(from + way * (f64::from(pace) / f64::from(paces))))
        && !colliders::near(route, from, from + way, species.radius).iter().any(blocks)
}
