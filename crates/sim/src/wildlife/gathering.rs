//! Who is at a haunt: a species that suits its landscape, its water and the hour, and what they are up to.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, IVec2};

use super::animal::Animal;
use super::circuit::Circuit;
use super::senses::is_open;
use super::{StepContext, Wildlife, Wish};
use crate::entity::{Ball, Entity, Look, World};
use crate::frame::{Facing, Sprite, Variant};
use crate::land::{Terrain, Water};
use crate::landscape::Landscape;
use crate::layout::{Group, Haunt};
use crate::species::Behaviour::{self, *};
use crate::species::{Home, Hours, Species};
use crate::util::math::DEGREE;
use crate::util::random::{Rng, SpatialRng};
use crate::util::units::Bearing;

/// It is night for the animals from this darkness on.
const NIGHTFALL: f32 = 0.5;
/// How often a species is met while it is asleep, as a share of its abundance, and how much more often the user's are.
const ASLEEP: f64 = 0.5;
const OWN: f64 = 3.0;
/// About how many metres across a species' range is.
const RANGE: f64 = 14_000.0;
/// How many are common in one place, and how often any other is met there, as a share of its abundance.
const LOCAL_SPECIES: usize = 7;
const STRAY: f64 = 0.02;
/// The chance that a haunt grants a wish, if it can.
const WISH: f64 = 0.45;
/// The chance of a rare moment, of a chase, and of each other habit.
const RARE: f64 = 0.04;
const CHASE: f64 = 0.5;
const HABITS: [(Behaviour, f64); 4] =
    [(Sparring, 0.14), (DustBathing, 0.16), (Sleeping, 0.06), (Wheeling, 0.8)];
/// The height of the young, as a share of their mothers'.
const YOUNG: f64 = 0.55;
/// How many places are tried for each animal.
const TRIES: u32 = 16;

/// Spawns something that stands on the ground.
pub(super) fn stand(world: &mut World, place: DVec2, radius: f64, look: Look) -> Entity {
    let entity = world.spawn(place.extend(radius));
    world.look.insert(entity, look);
    world.ball.insert(entity, Ball::new(radius, 0.0, 0.0));
    entity
}

/// Spawns a haunt's animals. It gives them, and any wish that they grant.
pub(super) fn spawn(
    wildlife: &mut Wildlife,
    haunt: &Haunt,
    context: &StepContext,
) -> (Vec<Entity>, Option<Wish>) {
    let herd = context.route.land().generator.rng.fork(Group::Haunt.seed_at(haunt.number, 0));
    let rng = herd.at(IVec2::NEG_ONE);
    let mut gathering = Gathering { wildlife, haunt, context, herd, rng, members: vec![] };
    let granted = gathering.grant_a_wish();
    if let Some((wish, species)) = granted {
        let moment = wish.behaviour.filter(|&it| {
            Behaviour::HABITS.contains(&it) || matches!(it, Chasing | Flying | Rare | WithMother)
        });
        let usual = if gathering.is_awake(species) {
            gathering.haunt.pond.filter(|_| species.home == Home::Land).map(|_| Drinking)
        } else {
            Some(Sleeping)
        };
        gathering.add_group(species, moment.or(usual));
    } else if let Some(species) = gathering.choose_species() {
        let is_awake = gathering.is_awake(species);
        let moment = if is_awake { gathering.choose_moment(species) } else { Some(Sleeping) };
        gathering.add_group(species, moment);
    }
    (gathering.members, granted.map(|(wish, _)| wish))
}

struct Gathering<'a> {
    wildlife: &'a mut Wildlife,
    haunt: &'a Haunt,
    context: &'a StepContext<'a>,
    herd: SpatialRng,
    rng: Rng,
    members: Vec<Entity>,
}

/// Where one stands, and which way it faces.
type Stance = (DVec2, Bearing);

impl<'a> Gathering<'a> {
    fn is_awake(&self, species: &Species) -> bool {
        let is_night =
            self.context.route.daylight(self.context.clock.0.into()).darkness > NIGHTFALL;
        species.hours != if is_night { Hours::Day } else { Hours::Night }
    }

    fn landscape(&self) -> Landscape {
        self.context.route.land().landscape_at(self.haunt.centre)
    }

    /// Whether a species could be here now.
    fn suits(&self, species: &Species) -> bool {
        let (has_a_pond, is_awake) = (self.haunt.pond.is_some(), self.is_awake(species));
        let suits_the_ground = match species.home {
            Home::Land => {
                !has_a_pond || self.context.route.is_journey() && species.does(Drinking) && is_awake
            }
            Home::Water => has_a_pond || !is_awake,
            Home::Shallows => has_a_pond,
        };
        suits_the_ground
            && species.landscapes.contains(&self.landscape())
            && (is_awake || species.does(Sleeping))
    }

    fn grant_a_wish(&self) -> Option<(Wish, &'a Species)> {
        let (route, mut rng) = (self.context.route, self.herd.at(IVec2::NEG_Y));
        let can_be = |(wish, species): &(Wish, &Species)| {
            let is_at_a_waterhole = self.haunt.pond.is_some() && species.home == Home::Land;
            self.suits(species)
                && wish.behaviour.is_none_or(|behaviour| {
                    species.does(behaviour)
                        && match behaviour {
                            Sleeping => !is_at_a_waterhole,
                            _ if !self.is_awake(species) => false,
                            Migrating | Leaping => false,
                            Chasing => self.has_room_for_a_chase(),
                            _ => is_at_a_waterhole == (behaviour == Drinking),
                        }
                })
        };
        let wishes = self
            .wildlife
            .wishes
            .iter()
            .filter_map(|&wish| Some((wish, route.species_of(wish.kind)?)));
        (route.is_journey() && rng.fraction() < WISH)
            .then(|| rng.weighted(wishes, |wish| can_be(wish).into()))?
    }

    fn choose_species(&self) -> Option<&'a Species> {
        let (route, landscape) = (self.context.route, self.landscape());
        let weight = |species: &&Species| {
            let is_own = Species::of(species.kind()).is_none();
            if !((is_own || route.is_journey()) && self.suits(species)) {
                return 0.0;
            }
            let presence = if is_own {
                OWN
            } else if self.is_in_its_range(species, landscape) {
                1.0
            } else {
                STRAY
            };
            species.abundance * presence * if self.is_awake(species) { 1.0 } else { ASLEEP }
        };
        self.herd.at(IVec2::NEG_X).weighted(route.species(), weight)
    }

    /// Whether it is one of the few of a landscape's species that are common just here. So no one stretch of road has them all.
    fn is_in_its_range(&self, species: &Species, landscape: Landscape) -> bool {
        let rng = self.context.route.land().generator.rng;
        let luck = |species: &Species| {
            rng.fork(Group::Haunt.seed_at(species.kind().index(), 1))
                .noise(self.haunt.centre / RANGE)
        };
        let natives =
            Species::built_in().iter().filter(|other| other.landscapes.contains(&landscape));
        let own = luck(species);
        natives.filter(|other| luck(other) > own).count() < LOCAL_SPECIES
    }

    fn choose_moment(&mut self, species: &Species) -> Option<Behaviour> {
        if species.rig.rare.is_some() && self.rng.fraction() < RARE {
            Some(Rare)
        } else if species.home == Home::Land && self.haunt.pond.is_some() {
            Some(Drinking)
        } else if species.prey.is_some()
            && self.rng.fraction() < CHASE
            && self.has_room_for_a_chase()
        {
            Some(Chasing)
        } else {
            let habit = HABITS
                .into_iter()
                .find(|&(habit, chance)| species.does(habit) && self.rng.fraction() < chance);
            let soars =
                species.rig.fly.is_some() && !species.does(Wheeling) && self.rng.fraction() < 0.85;
            habit.map(|(habit, _)| habit).or(soars.then_some(Flying))
        }
    }

    fn circuit(&self) -> Circuit {
        Circuit {
            centre: self.haunt.point(0.0, 10.0),
            ahead: self.haunt.ahead,
            is_in_a_chase: false,
        }
    }

    fn has_room_for_a_chase(&self) -> bool {
        let at = |number: u32| self.circuit().at(TAU * f64::from(number) / 10.0);
        (0..10).all(|number| {
            is_open(self.context.route, at(number), at(number + 1) - at(number), 0.6, false)
        })
    }

    fn add_group(&mut self, species: &Species, moment: Option<Behaviour>) {
        let (least, most) = (*species.group.start(), *species.group.end());
        let count = least + (self.rng.fraction() * f64::from(most - least + 1)) as u32;
        let stars = match moment {
            Some(Chasing) => return self.add_chase(species),
            Some(Sparring) => self.add_rivals(species),
            _ => 0,
        };
        for number in stars..count {
            let part = match moment {
                Some(Sleeping | Wheeling | Flying) => moment,
                Some(Drinking) if number % 4 != 3 => moment,
                Some(Rare | DustBathing) if number == 0 => moment,
                _ => None,
            };
            let is_afloat = species.home == Home::Water
                && self.haunt.pond.is_some()
                && (species.rig.walk.is_none()
                    || part.map_or_else(
                        || self.rng.fraction() < 0.5,
                        |part| part == Rare && species.rare.during == Swimming,
                    ));
            let Some(stance) = self.find_stance(species, part, is_afloat, count) else { continue };
            let variant = match (number, species.sexes_differ) {
                (0, true) => Variant::Usual,
                (_, true) => self.rng.pick(&Variant::ADULTS[1..]),
                _ => self.rng.pick(&Variant::ADULTS),
            };
            let adult = self.add(species, variant, stance, part, is_afloat);
            let may_be_a_mother = !(species.sexes_differ && variant == Variant::Usual)
                && part.is_none_or(|part| part == Sleeping || part == Drinking);
            if may_be_a_mother
                && (self.rng.fraction() < species.young || moment == Some(WithMother))
            {
                self.add_young(
                    species,
                    adult,
                    stance,
                    part.filter(|&part| part == Sleeping),
                    is_afloat,
                );
            }
        }
    }

    /// Gives how many there are.
    fn add_rivals(&mut self, species: &Species) -> u32 {
        // They stand side on to a rider who is a little way short of them.
        let axis = (self.haunt.out - 0.7 * self.haunt.ahead).normalize();
        let Some((middle, _)) = self.find_stance(species, Some(Sparring), false, 2) else {
            return 0;
        };
        let [one, other] = [1.0, -1.0].map(|side| {
            let stance =
                (middle - axis * side * species.reach * species.height, Bearing::of(axis * side));
            let variant =
                if side > 0.0 || species.sexes_differ { Variant::Usual } else { Variant::Second };
            self.add(species, variant, stance, Some(Sparring), false)
        });
        for (entity, rival) in [(one, other), (other, one)] {
            self.wildlife
                .animals
                .get_mut(entity)
                .into_iter()
                .for_each(|animal| animal.rival = Some(rival));
        }
        2
    }

    fn add_chase(&mut self, hunter: &Species) {
        let Some(prey) =
            hunter.prey.as_ref().and_then(|name| self.context.route.fauna().named(name))
        else {
            return;
        };
        for (species, part) in [(hunter, Chasing), (prey, Running)] {
            let [place, next] =
                [0.0, 1.0].map(|steps| self.circuit().in_a_chase(part == Chasing, steps));
            let entity = self.add(
                species,
                Variant::Usual,
                (place, Bearing::of(next - place)),
                Some(part),
                false,
            );
            // Neither is put off by the rider, which would leave the other to run alone.
            self.wildlife
                .animals
                .get_mut(entity)
                .into_iter()
                .for_each(|animal| animal.stays = true);
        }
    }

    fn add_young(
        &mut self,
        species: &Species,
        mother: Entity,
        (place, heading): Stance,
        part: Option<Behaviour>,
        is_afloat: bool,
    ) {
        let beside = [-0.5, 0.5, 1.0]
            .map(|turns| place + (heading + turns * PI).ahead() * (0.6 + 0.75 * species.height));
        if let Some(place) =
            beside.into_iter().find(|&place| self.is_free(place, species, is_afloat, 0.0))
        {
            let young = self.add(species, Variant::Young, (place, heading), part, is_afloat);
            self.wildlife
                .animals
                .get_mut(young)
                .into_iter()
                .for_each(|animal| animal.mother = Some(mother));
        }
    }

    fn add(
        &mut self,
        species: &Species,
        variant: Variant,
        (place, heading): Stance,
        part: Option<Behaviour>,
        is_afloat: bool,
    ) -> Entity {
        let number = self.members.len() as u32;
        let scale = match variant {
            Variant::Young => YOUNG,
            _ if part == Some(Sparring) => 1.0,
            Variant::Second | Variant::Third if species.sexes_differ => {
                self.rng.between(0.86, 0.95)
            }
            _ => self.rng.between(0.92, 1.06),
        };
        let look = Look {
            id: Sprite::FIRST_RIDE_ID | Group::Haunt.seed_at(self.haunt.number, number),
            kind: species.kind(),
            pose: species.rig.stand,
            variant,
            size: (species.height * scale) as f32,
            facing: Facing::Right,
        };
        let entity = stand(&mut self.wildlife.world, place, species.radius * species.height, look);
        let rng = self.herd.at(IVec2::new(number as i32, 0));
        let mut animal = Animal::new(place, heading, rng, self.herd, self.context);
        (animal.moment, animal.is_afloat, animal.circuit) = (part, is_afloat, Some(self.circuit()));
        animal.stays = species.home == Home::Shallows;
        animal.until = self.context.clock;
        self.wildlife.animals.insert(entity, animal);
        self.members.push(entity);
        entity
    }

    fn find_stance(
        &mut self,
        species: &Species,
        part: Option<Behaviour>,
        is_afloat: bool,
        count: u32,
    ) -> Option<Stance> {
        let length = species.height * (2.0 * species.reach).max(1.0);
        (0..TRIES).find_map(|attempt| {
            // The first stands nearest the road, and the rest spread out behind it.
            let spread =
                (self.members.len() as f64 + f64::from(attempt) / 2.0).min(count.into()).sqrt();
            let heading = Bearing::of(self.haunt.out)
                + self.rng.pick(&[-0.6, 2.5])
                + self.rng.between(-0.9, 0.9) * spread.clamp(0.4, 1.5);
            let stance = match self.haunt.pond {
                Some(pond) => {
                    let place = self.by_the_pond(&pond, species, part, is_afloat, spread);
                    (
                        place,
                        if part == Some(Drinking) {
                            Bearing::of(pond.centre - place)
                        } else {
                            heading
                        },
                    )
                }
                None => {
                    let (along, out) = (self.rng.between(-1.0, 1.0), self.rng.between(0.0, 1.0));
                    let nearest = (4.0 + 1.4 * length).min(11.0).max(0.5 * species.shyness)
                        + f64::from(part == Some(Sparring)) * 0.5 * length;
                    let room = spread * (1.0 + 1.1 * length);
                    (self.haunt.point(along * room, nearest + out * (1.0 + room)), heading)
                }
            };
            let is_wet = is_afloat || species.home == Home::Shallows;
            self.is_free(stance.0, species, is_wet, 1.05 * length).then_some(stance)
        })
    }

    fn by_the_pond(
        &mut self,
        pond: &Water,
        species: &Species,
        part: Option<Behaviour>,
        is_afloat: bool,
        spread: f64,
    ) -> DVec2 {
        let turn = self.rng.between(-1.0, 1.0) * (20.0 + 30.0 * spread) * DEGREE;
        let direction = (Bearing::of(-self.haunt.out) + turn).ahead();
        let outside = match species.home {
            _ if is_afloat => -self.rng.between(1.5, 2.5 + 1.5 * spread).min(6.0),
            Home::Shallows => -self.rng.between(0.7, 1.5 + spread).min(6.0),
            _ if part == Some(Drinking) => (0.6 * species.reach * species.height).max(0.65),
            _ => self.rng.between(1.0, 2.5 + spread),
        };
        pond.on_the_shore(direction, outside)
    }

    /// Whether a place suits an animal, and is at least `gap` from the others.
    fn is_free(&self, place: DVec2, species: &Species, is_wet: bool, gap: f64) -> bool {
        let (route, world) = (self.context.route, &self.wildlife.world);
        let mut others = self.members.iter().filter_map(|&member| world.place.get(member));
        others.all(|other| other.truncate().distance(place) >= gap)
            && !matches!(route.land().terrain_at(place), Terrain::Wood | Terrain::Rock)
            && is_open(
                route,
                place + self.haunt.out * 0.01,
                self.haunt.out * -0.01,
                species.radius * species.height,
                is_wet,
            )
    }
}
