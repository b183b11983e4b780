//! An animal's mind. It picks one thing to do for a while, and goes only by ways that it has checked.

use glam::{DVec2, DVec3};

use super::gait::Stride;
use super::{Life, Passing, Species};
use crate::chance::{Chance, Dice};
use crate::entity::{Entity, World};
use crate::math::DEGREE;
use crate::route::Route;
use crate::scenery::solids;
use crate::units::{Bearing, Step};

const STEPS_PER_GLANCE: u32 = 4;
/// It notices a rider within this many metres, and so many steps of their speed.
const NOTICING: (f64, f64) = (35.0, 32.0);
/// How many steps ahead it foresees the rider's way.
const FORESIGHT: f64 = 40.0;
/// The ways that it tries to run, as turns from straight away.
const ESCAPES: [f64; 7] = [0.0, 35.0, -35.0, 70.0, -70.0, 110.0, -110.0];
/// How far from the centre line it keeps, and how far from a shore.
const ROAD_ROOM: f64 = 3.3;
const SHORE_ROOM: f64 = 0.6;
/// How far a herd drifts from home, in about how many steps, and how far one strays from its place in it.
const DRIFT: (f64, f64) = (9.0, 900.0);
const STRAYING: f64 = 2.5;
/// How far the young stay from their mothers, and how far they let them get.
const HEEL: (f64, f64) = (2.2, 4.0);
/// It bolts for a burrow this near, and runs on this far out of the other end.
const BOLTING: (f64, f64) = (25.0, 4.0);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Doing {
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
    doing: Doing,
    until: Step,
    chance: Chance,
    /// Its whole herd has the same, and so drifts together.
    herd: Dice,
}

/// What to do, for how many steps, and at what velocity.
type Choice = (Doing, f64, DVec2);

/// An animal's own body, and all round it.
struct Senses<'a> {
    place: DVec2,
    species: &'static Species,
    /// Where its mother is, and whether she runs.
    mother: Option<(DVec2, bool)>,
    world: &'a World,
    passing: &'a Passing<'a>,
}

pub(super) fn think(life: &mut Life, passing: &Passing) {
    let is_due = |&(row, (_, animal)): &(u32, (Entity, &Animal))| {
        passing.clock >= animal.until || (passing.clock.0 + row).is_multiple_of(STEPS_PER_GLANCE)
    };
    let due: Vec<_> =
        (0..).zip(life.animals.iter()).filter(is_due).map(|(_, (entity, _))| entity).collect();
    for entity in due {
        think_for(life, entity, passing);
    }
}

fn think_for(life: &mut Life, entity: Entity, passing: &Passing) -> Option<()> {
    let world = &life.world;
    let mother = life.animals.get(entity)?.mother.and_then(|mother| {
        Some((
            world.place.get(mother)?.truncate(),
            life.animals.get(mother)?.doing == Doing::Running,
        ))
    });
    let species = Species::of(world.look.get(entity)?.kind)?;
    let senses =
        Senses { place: world.place.get(entity)?.truncate(), species, mother, world, passing };
    let animal = life.animals.get_mut(entity)?;
    let (doing, steps, velocity) = animal.choose(&senses)?;
    (animal.doing, animal.until) = (doing, passing.clock + (steps as u32).max(1));

    let pose = match doing {
        Doing::Standing => species.stand,
        Doing::Grazing => species.graze,
        Doing::Watching => species.alert,
        Doing::Walking | Doing::Running => {
            let gait = if doing == Doing::Walking { species.walk } else { species.run };
            let heights = life.strides.get(entity).map_or(0.0, |stride| stride.heights);
            life.strides.insert(entity, Stride { gait, heights });
            life.world.velocity.insert(entity, velocity.extend(0.0));
            return Some(());
        }
    };
    life.world.velocity.remove(entity);
    life.world.look.get_mut(entity).map(|look| look.pose = pose)
}

/// Whether a creature at `place` is aware of the rider. It must be near enough, and able to see them.
pub(super) fn notices(place: DVec2, passing: &Passing) -> bool {
    place.distance(passing.rider) < NOTICING.0 + NOTICING.1 * passing.velocity.length()
        && passing.route.land().is_clear(place, passing.rider)
}

impl Animal {
    pub(super) fn new(
        home: DVec2,
        mother: Option<Entity>,
        stays: bool,
        mut chance: Chance,
        herd: Dice,
        now: Step,
    ) -> Self {
        let until = now + chance.between(1.0, 90.0) as u32;
        Self { home, mother, stays, doing: Doing::Standing, until, chance, herd }
    }

    /// `None` to go on as it is.
    fn choose(&mut self, senses: &Senses) -> Option<Choice> {
        let is_done = senses.passing.clock >= self.until;
        if self.doing == Doing::Running && !is_done {
            return None;
        }
        let is_aware = notices(senses.place, senses.passing);
        if !self.stays {
            let follows = is_done
                || self.doing != Doing::Walking
                || senses.mother.is_some_and(|(_, runs)| runs);
            let urgent =
                senses.threat().filter(|_| is_aware).and_then(|threat| self.flee(threat, senses));
            if let Some(choice) = urgent.or_else(|| follows.then(|| senses.follow()).flatten()) {
                return Some(choice);
            }
        }
        // Some are quicker to look up than others.
        let is_following = self.doing == Doing::Walking && senses.mother.is_some();
        if is_aware && (is_done || !is_following && self.chance.share() < 0.45) {
            return Some((Doing::Watching, self.chance.between(25.0, 70.0), DVec2::ZERO));
        }
        is_done.then(|| self.pass_the_time(senses))
    }

    fn flee(&mut self, threat: DVec2, senses: &Senses) -> Option<Choice> {
        let speed = senses.species.speeds.1 * self.chance.between(0.9, 1.1);
        let away = Bearing::of(senses.place - threat) + self.chance.between(-0.4, 0.4);
        let distance = speed * self.chance.between(45.0, 80.0);
        let ways = [distance, distance / 3.0]
            .into_iter()
            .flat_map(|distance| ESCAPES.map(|turn| (away + turn * DEGREE).ahead() * distance));
        senses
            .bolt(speed)
            .or_else(|| ways.into_iter().find_map(|way| senses.go(Doing::Running, way, speed)))
    }

    fn pass_the_time(&mut self, senses: &Senses) -> Choice {
        let time = f64::from(senses.passing.clock.0) / DRIFT.1;
        let drift = DVec2::from([0.0, 9.0].map(|row| self.herd.noise(DVec2::new(time, row)) - 0.5))
            * DRIFT.0;
        let own = DVec2::from([(); 2].map(|()| self.chance.between(-STRAYING, STRAYING)));
        let wanders = !self.stays
            && self.mother.is_none()
            && self.doing != Doing::Walking
            && self.chance.share() < 0.45;
        let walk = wanders.then(|| {
            senses.go(
                Doing::Walking,
                self.home + drift + own - senses.place,
                senses.species.speeds.0,
            )
        });
        let (doing, longest) = self.chance.pick(&[
            (Doing::Grazing, 170.0),
            (Doing::Grazing, 110.0),
            (Doing::Standing, 80.0),
        ]);
        walk.flatten().unwrap_or((doing, self.chance.between(35.0, longest), DVec2::ZERO))
    }
}

impl Senses<'_> {
    /// The nearest point of the rider's way, if that is too near for their speed.
    fn threat(&self) -> Option<DVec2> {
        let Passing { rider, velocity, .. } = *self.passing;
        let steps = ((self.place - rider).dot(velocity) / velocity.length_squared().max(1e-9))
            .clamp(0.0, FORESIGHT);
        let (nearest, (near, fast)) = (rider + velocity * steps, self.species.berth);
        (nearest.distance(self.place) < near + fast * velocity.length()).then_some(nearest)
    }

    fn follow(&self) -> Option<Choice> {
        let (mother, runs) =
            self.mother.filter(|(mother, _)| mother.distance(self.place) > HEEL.1)?;
        let way = mother.move_towards(self.place, HEEL.0) - self.place;
        let (walking, running) = self.species.speeds;
        if runs || way.length() > 2.0 * HEEL.1 {
            self.go(Doing::Running, way, 0.9 * running)
        } else {
            self.go(Doing::Walking, way, walking)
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
            self.go(Doing::Running, way, speed).filter(|_| way.length() < BOLTING.0)?;
        let beyond = way.normalize_or_zero() * (BOLTING.1 + 2.0);
        is_open(self.passing.route, self.species, exit, beyond).then_some((
            Doing::Running,
            steps + BOLTING.1 / speed,
            velocity,
        ))
    }

    fn go(&self, doing: Doing, way: DVec2, speed: f64) -> Option<Choice> {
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
            && is_open(self.passing.route, self.species, self.place, way))
        .then(|| (doing, way.length() / speed, way.normalize() * speed))
    }
}

/// Whether a straight way keeps off the road, clear of anything solid, and on the right side of a shore.
fn is_open(route: &Route, species: &Species, from: DVec2, way: DVec2) -> bool {
    let (survey, paces) = (&route.land().survey, way.length().ceil() as u32);
    let ponds: Vec<_> = survey.ponds(from + way / 2.0, way.length() / 2.0 + SHORE_ROOM).collect();
    let suits = |point: DVec2| {
        let shore = ponds.iter().map(|pond| pond.shore(point)).fold(f64::INFINITY, f64::min);
        let margin = if species.swims { -shore } else { shore };
        margin > SHORE_ROOM && survey.road.distance(point, ROAD_ROOM) >= ROAD_ROOM
    };
    // One that already stands within its radius of a trunk is still kept out of the trunk itself.
    let blocks = |fixture: &solids::Fixture| {
        [species.radius, 0.0]
            .iter()
            .any(|&radius| fixture.blocks(from, from + way, radius).is_some())
    };
    (1..=paces).all(|pace| suits(from + way * (f64::from(pace) / f64::from(paces))))
        && !solids::near(route, from, from + way, species.radius).iter().any(blocks)
}
