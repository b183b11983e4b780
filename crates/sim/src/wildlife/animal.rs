//! An animal's decisions. It picks something to do for a while, and moves only along ways that it has checked.

use std::cell::LazyCell;

use glam::DVec2;
use smallvec::SmallVec;

use super::circuit::Circuit;
use super::senses::{Senses, Way, is_within_sight, notices};
use super::{Body, StepContext, Wildlife};
use crate::entity::{Entity, Look};
use crate::frame::Variant;
use crate::species::Behaviour::{self, *};
use crate::util::math::DEGREE;
use crate::util::random::{Rng, SpatialRng};
use crate::util::units::{Bearing, Step};

const STEPS_PER_DECISION: u32 = 8;
/// The directions that it tries to flee in, as degrees from straight away.
const ESCAPES: [f64; 7] = [0.0, 35.0, -35.0, 70.0, -70.0, 110.0, -110.0];
/// How far a herd drifts from home, in about how many steps, and how far one strays from its place in it.
const DRIFT: (f64, f64) = (9.0, 900.0);
const STRAYING: f64 = 2.5;
/// The chance that one with nothing to do wanders, and the same in a crowd, where some always do.
const WANDERING: (f64, f64) = (0.4, 0.18);
/// How far the young stay from their mothers, and how far they let them get.
const FOLLOWING: (f64, f64) = (2.2, 4.0);
/// It smells a melon this far off, and takes so many steps to eat one.
const MELON: (f64, f64) = (30.0, 120.0);
/// It cares only for one within this many metres of the rider.
const BAIT: f64 = 150.0;
/// Above this [noise](StepContext::noise), it leaves off what it is doing to look.
const DISTURBING: f64 = 0.45;
/// It has a rare moment only for a rider within so many metres, and no louder than this.
const RARE: (f64, f64) = (45.0, 0.25);
/// A flock lifts, and a chase begins, when the rider is within so many metres of the haunt.
const LIFTING: f64 = 90.0;
const CHASING: f64 = 27.0;
const FLIGHT_STEPS: f64 = 700.0;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Animal {
    pub(super) home: DVec2,
    pub(super) mother: Option<Entity>,
    /// The one that it spars with.
    pub(super) rival: Option<Entity>,
    pub(super) stays: bool,
    pub(super) is_afloat: bool,
    pub(super) is_in_a_crowd: bool,
    /// Whether [its herd](super::activation::Herd) has.
    pub(super) has_a_view: bool,
    /// Whether it matters to the rider. If not, it is about to go [dormant](super::dormancy).
    pub(super) is_lively: bool,
    /// What it goes back to until it is put to flight. `Running` is the part of a hunter's quarry.
    pub(super) moment: Option<Behaviour>,
    /// Where it flies or is chased, if it is of a haunt.
    pub(super) circuit: Option<Circuit>,
    pub(super) doing: Behaviour,
    pub(super) since: Step,
    pub(super) until: Step,
    /// The velocity that it will set off at, once it has turned.
    intended: Option<DVec2>,
    pub(super) body: Body,
    rng: Rng,
    /// The noise that its herd drifts by. All of one herd have the same.
    herd: SpatialRng,
}

/// What to do, at what velocity, and for how many steps.
type Choice = (Behaviour, Way);

fn still(behaviour: Behaviour, steps: f64) -> Choice {
    (behaviour, (DVec2::ZERO, steps))
}

pub(super) fn think(wildlife: &mut Wildlife, context: &StepContext) {
    let mut due = SmallVec::<[Entity; 64]>::new();
    for (row, (entity, animal)) in (0..).zip(wildlife.animals.iter_mut()) {
        if let Some(velocity) = animal.intended.take_if(|_| context.clock >= animal.since) {
            wildlife.world.velocity.insert(entity, velocity.extend(0.0));
        }
        if context.clock >= animal.until
            || context.horn
            || (context.clock.0 + row).is_multiple_of(STEPS_PER_DECISION)
        {
            due.push(entity);
        }
    }
    if due.is_empty() {
        return;
    }
    let world = &wildlife.world;
    let is_lying_near = |&entity: &Entity| {
        world
            .place
            .get(entity)
            .is_some_and(|place| place.truncate().distance_squared(context.rider) < BAIT * BAIT)
    };
    let melons: SmallVec<[_; 8]> = world.at_rest().filter(is_lying_near).collect();
    for entity in due {
        think_for(wildlife, entity, &melons, context);
    }
}

fn think_for(
    wildlife: &mut Wildlife,
    entity: Entity,
    melons: &[Entity],
    context: &StepContext,
) -> Option<()> {
    let (world, animals) = (&wildlife.world, &wildlife.animals);
    let (animal, look) = (animals.get(entity)?, world.look.get(entity)?);
    if animal.is_lively && animal.is_committed(context.clock) {
        return None;
    }
    let place_of = |entity| Some(world.place.get(entity)?.truncate());
    let (place, species) = (place_of(entity)?, context.route.species_of(look.kind)?);
    let mother = animal
        .mother
        .and_then(|mother| Some((place_of(mother)?, wildlife.animal(mother)?.doing == Running)));
    let melon = melons
        .iter()
        .filter_map(|&melon| Some((melon, place_of(melon)?)))
        .filter(|(_, melon)| species.likes_melons && melon.distance(place) < MELON.0)
        .min_by(|a, b| a.1.distance(place).total_cmp(&b.1.distance(place)));
    let has_lost_its_rival =
        animal.rival.is_some_and(|rival| animals.get(rival).is_none_or(|it| it.moment.is_none()));
    let senses = Senses {
        place,
        species,
        height: look.size.into(),
        is_afloat: animal.is_afloat,
        mother,
        melon: melon.map(|(_, place)| place),
        world,
        context,
    };
    let animal = wildlife.animals.get_mut(entity)?;
    animal.moment.take_if(|_| has_lost_its_rival);
    if let Some((melon, _)) = melon.filter(|_| animal.has_eaten(&senses)) {
        animal.doing = Resting;
        animal.body.stir();
        wildlife.world.despawn(melon);
        return Some(());
    }
    let (doing, (velocity, steps)) = animal.choose(&senses)?;
    let mut turning = 0;
    animal.body.stir();
    if doing == Walking {
        animal.body.aim = Bearing::of(velocity);
        turning = animal.body.steps_to_turn(senses.height);
    }
    (animal.doing, animal.since) = (doing, context.clock + turning);
    (animal.until, animal.intended) =
        (animal.since + (steps as u32).max(1), (turning > 0).then_some(velocity));
    if velocity == DVec2::ZERO || turning > 0 {
        wildlife.world.velocity.remove(entity);
    } else {
        wildlife.world.velocity.insert(entity, velocity.extend(0.0));
    }
    Some(())
}

impl Animal {
    pub(super) fn new(
        home: DVec2,
        heading: Bearing,
        mut rng: Rng,
        herd: SpatialRng,
        context: &StepContext,
    ) -> Self {
        Self {
            home,
            mother: None,
            rival: None,
            stays: false,
            is_afloat: false,
            is_in_a_crowd: false,
            has_a_view: false,
            is_lively: true,
            moment: None,
            circuit: None,
            intended: None,
            doing: Resting,
            since: context.clock,
            until: context.clock + rng.between(1.0, 90.0) as u32,
            body: Body::new(heading, home - context.rider),
            rng,
            herd,
        }
    }

    /// What a sighting counts it as doing, if its pose shows this.
    pub(super) fn behaviour(&self, look: &Look, shown: Behaviour) -> Behaviour {
        match self.doing {
            Wheeling | Chasing | Drinking => self.doing,
            Resting if look.variant == Variant::Young => WithMother,
            _ => shown,
        }
    }

    /// Whether it has taken up a pose in which it could stand for any time.
    pub(super) fn is_settled(&self, clock: Step) -> bool {
        let is_on_the_move =
            matches!(self.doing, Walking | Running | Chasing) || self.is_airborne();
        !is_on_the_move && self.since < clock && self.body.has_turned()
    }

    /// It goes on for a while with what it was doing, so that a herd doesn't stir all at once.
    pub(super) fn rouse(&mut self, clock: Step) {
        self.until = clock + self.rng.between(1.0, 90.0) as u32;
    }

    /// Whether nothing would turn it from what it is doing.
    fn is_committed(&self, clock: Step) -> bool {
        self.is_airborne() || matches!(self.doing, Running | Chasing) && clock < self.until
    }

    pub(super) fn is_airborne(&self) -> bool {
        matches!(self.doing, Flying | Wheeling)
    }

    /// Its circuit, if it is going round that or is about to.
    pub(super) fn circuit_in_use(&self) -> Option<Circuit> {
        self.circuit.filter(|circuit| {
            circuit.is_in_a_chase || self.is_airborne() || self.moment == Some(Chasing)
        })
    }

    fn has_eaten(&self, senses: &Senses) -> bool {
        let is_at_it = senses.melon.is_some_and(|melon| way_to(melon, senses) == DVec2::ZERO);
        is_at_it && self.doing == Feeding && senses.context.clock >= self.until
    }

    /// Picks something new to do, or gives `None` to keep on.
    fn choose(&mut self, senses: &Senses) -> Option<Choice> {
        let context = senses.context;
        let is_done = context.clock >= self.until;
        if !self.is_lively {
            return matches!(self.doing, Walking | Running).then(|| still(Resting, 30.0));
        }
        // A line of sight is slow to find, so it is left until it would decide something.
        let (has_a_view, is_watching) = (self.has_a_view, self.doing == Watching);
        let is_aware = LazyCell::new(|| {
            is_watching && is_within_sight(senses.place, context)
                || notices(senses.place, senses.species.hearing, has_a_view, context)
        });
        let threat = senses
            .threat()
            .filter(|_| *is_aware)
            .or_else(|| senses.menace())
            .filter(|_| !self.stays);
        if let Some(choice) = threat.and_then(|threat| self.flee(threat, senses)) {
            self.moment = None;
            return Some(choice);
        }
        let is_loud = context.horn || context.noise > DISTURBING;
        let is_disturbed = || is_loud && *is_aware;
        if let Some(moment) = self.moment.filter(|_| !is_disturbed()) {
            return self.play(moment, is_done, senses);
        }
        let is_on_its_way = self.doing == Walking && !is_done;
        if !self.stays
            && (!is_on_its_way || senses.mother.is_some_and(|(_, runs)| runs))
            && let Some(choice) = follow(senses)
        {
            return Some(choice);
        }
        if let Some(melon) = senses.melon.filter(|_| !is_disturbed() && !self.stays) {
            let way = way_to(melon, senses);
            if way == DVec2::ZERO {
                self.body.aim = Bearing::of(melon - senses.place);
                self.body.stir();
                return (self.doing != Feeding).then(|| still(Feeding, MELON.1));
            } else if is_on_its_way {
                return None;
            } else if let Some(way) = senses.go(way, 1.3 * senses.species.walk.pace()) {
                return Some((Walking, way));
            }
        }
        // Some are quicker to look up than others, and a quiet rider is soon ignored.
        let chance =
            if is_done { 0.25 + context.noise } else { 0.45 * f64::from(is_loud && !is_watching) };
        let is_following = is_on_its_way && senses.mother.is_some();
        if !is_following && (context.horn || self.rng.fraction() < chance) && *is_aware {
            return Some(self.watch(senses));
        }
        is_done.then(|| self.idle(senses))
    }

    fn watch(&mut self, senses: &Senses) -> Choice {
        if senses.species.rig.ends.is_some()
            && self.moment.is_none()
            && self.doing != Watching
            && self.rng.fraction() < 0.2
        {
            self.body.aim = Bearing::of(senses.context.rider - senses.place);
        }
        still(Watching, self.rng.between(25.0, 70.0))
    }

    /// Its part in its haunt's moment.
    fn play(&mut self, moment: Behaviour, is_done: bool, senses: &Senses) -> Option<Choice> {
        let (context, rare) = (senses.context, &senses.species.rare);
        let distance =
            self.circuit.map_or(f64::INFINITY, |circuit| circuit.centre.distance(context.rider));
        match moment {
            // Hunter and quarry must start on one step.
            Chasing | Running if distance < CHASING => {
                self.moment = None;
                Some(still(moment, self.circuit.as_mut()?.begin_chase(moment)))
            }
            _ if !is_done => None,
            Chasing => Some(still(Watching, 1.0)),
            Running => Some(still(Feeding, 1.0)),
            Flying | Wheeling if distance < LIFTING => Some(still(moment, FLIGHT_STEPS)),
            Rare if rare.during == Flying && distance < LIFTING => {
                Some(still(Flying, FLIGHT_STEPS))
            }
            Rare if self.doing != Rare && distance < RARE.0 && context.noise < RARE.1 => {
                Some(still(Rare, rare.seconds * f64::from(Step::PER_SECOND)))
            }
            Rare | Flying | Wheeling => Some(still(Resting, self.rng.between(25.0, 45.0))),
            _ => Some(still(moment, 60.0)),
        }
    }

    fn flee(&mut self, threat: DVec2, senses: &Senses) -> Option<Choice> {
        let species = senses.species;
        if species.rig.fly.is_some() && self.circuit.is_some() {
            return Some(still(Flying, FLIGHT_STEPS / 2.0));
        } else if species.walk.speed == 0.0 {
            return None;
        }
        let pace = if self.is_afloat {
            species.run.pace().min(3.0 * species.walk.pace())
        } else {
            species.run.pace()
        };
        let speed = pace * self.rng.between(0.9, 1.1);
        let away = Bearing::of(senses.place - threat) + self.rng.between(-0.4, 0.4);
        let distance = speed * self.rng.between(45.0, 80.0);
        let mut ways = [distance, distance / 3.0]
            .into_iter()
            .flat_map(|distance| ESCAPES.map(|turn| (away + turn * DEGREE).ahead() * distance));
        Some((Running, senses.bolt(speed).or_else(|| ways.find_map(|way| senses.go(way, speed)))?))
    }

    fn idle(&mut self, senses: &Senses) -> Choice {
        let time = f64::from(senses.context.clock.0) / DRIFT.1;
        let drift = DVec2::from([0.0, 9.0].map(|row| self.herd.noise(DVec2::new(time, row)) - 0.5))
            * DRIFT.0;
        // It tends to go on the way that it faces.
        let own = DVec2::from([(); 2].map(|()| self.rng.between(-STRAYING, STRAYING)))
            + STRAYING * self.body.heading.ahead();
        let wanders = !self.stays
            && self.mother.is_none()
            && self.doing != Walking
            && self.rng.fraction() < if self.is_in_a_crowd { WANDERING.1 } else { WANDERING.0 };
        let walk = wanders
            .then(|| senses.go(self.home + drift + own - senses.place, senses.species.walk.pace()));
        let (doing, longest) = self.rng.pick(&[(Feeding, 130.0), (Feeding, 90.0), (Resting, 70.0)]);
        walk.flatten().map_or(still(doing, self.rng.between(35.0, longest)), |way| (Walking, way))
    }
}

/// The way to where its head reaches a melon. It is zero if it is there.
fn way_to(melon: DVec2, senses: &Senses) -> DVec2 {
    let way = melon.move_towards(senses.place, senses.species.reach * senses.height) - senses.place;
    if way.length() < 0.4 { DVec2::ZERO } else { way }
}

fn follow(senses: &Senses) -> Option<Choice> {
    let (mother, runs) =
        senses.mother.filter(|(mother, _)| mother.distance(senses.place) > FOLLOWING.1)?;
    let way = mother.move_towards(senses.place, FOLLOWING.0) - senses.place;
    if (runs || way.length() > 2.0 * FOLLOWING.1) && !senses.is_afloat {
        Some((Running, senses.go(way, 0.9 * senses.species.run.pace())?))
    } else {
        Some((Walking, senses.go(way, senses.species.walk.pace())?))
    }
}
