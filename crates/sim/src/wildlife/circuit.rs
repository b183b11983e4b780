//! The oval over a haunt that birds fly round, and that a hunter chases its quarry round.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::animal::Animal;
use super::{StepContext, Wildlife};
use crate::species::{Behaviour, Species};
use crate::util::math::{lerp, ramp};
use crate::util::units::Step;

/// Half its length along the road, and half its width.
const RADII: DVec2 = DVec2::new(11.0, 4.0);
/// A chase turns by this much of the oval in a step. The hunter tires after so many steps, and the quarry
/// runs on for so many more.
const CHASE: (f64, f64, f64) = (0.034, 300.0, 50.0);
/// How far round the oval the hunter is behind: at first, at its nearest, and as it gives up.
const LAGS: [f64; 3] = [0.9, 0.4, 1.0];
/// The least and the greatest height of a flight, in metres.
const ALTITUDE: (f64, f64) = (2.5, 5.0);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Circuit {
    pub(super) centre: DVec2,
    pub(super) ahead: DVec2,
    pub(super) is_in_a_chase: bool,
}

impl Circuit {
    pub(super) fn at(&self, angle: f64) -> DVec2 {
        self.centre + self.ahead.rotate(RADII * DVec2::new(libm::cos(angle), libm::sin(angle)))
    }

    /// Where the hunter, or else the quarry, is so many steps into a chase.
    pub(super) fn in_a_chase(&self, is_hunter: bool, steps: f64) -> DVec2 {
        let share = steps / CHASE.1;
        let lag =
            lerp(lerp(LAGS[0], LAGS[1], ramp(share, 0.0, 0.6)), LAGS[2], ramp(share, 0.75, 1.3));
        self.at(0.4 * TAU + CHASE.0 * steps - if is_hunter { lag } else { 0.0 })
    }

    /// Gives the steps that the animal with this part runs for.
    pub(super) fn begin_chase(&mut self, part: Behaviour) -> f64 {
        self.is_in_a_chase = true;
        if part == Behaviour::Chasing { CHASE.1 } else { CHASE.1 + CHASE.2 }
    }
}

/// Gives each animal that flies, hunts or is hunted its velocity for this step.
pub(super) fn steer(wildlife: &mut Wildlife, context: &StepContext) {
    let world = &mut wildlife.world;
    for (entity, animal) in wildlife.animals.iter_mut() {
        let Some(circuit) = animal.circuit.as_mut() else { continue };
        circuit.is_in_a_chase &= context.clock + 1 < animal.until;
        let circuit = *circuit;
        if !circuit.is_in_a_chase && !animal.is_airborne() {
            continue;
        }
        let species = world.look.get(entity).and_then(|look| context.route.species_of(look.kind));
        let Some((&place, species)) = world.place.get(entity).zip(species) else { continue };
        let perch = animal.home.extend(species.radius * species.height);
        let target = if circuit.is_in_a_chase {
            let steps = f64::from(context.clock - animal.since) + 1.0;
            circuit.in_a_chase(animal.doing == Behaviour::Chasing, steps).extend(place.z)
        } else if context.clock < animal.until {
            in_flight(animal, &circuit, species, context.clock) + DVec3::Z * perch.z
        } else if place.distance(perch) > 1e-3 {
            perch
        } else {
            (animal.doing, animal.until) =
                (Behaviour::Resting, context.clock + 5 * Step::PER_SECOND);
            world.velocity.remove(entity);
            continue;
        };
        world
            .velocity
            .insert(entity, (target - place).clamp_length_max(1.7 * species.run.pace().max(0.1)));
    }
}

/// Each bird keeps its own place in a flock that turns, swells and shrinks as it goes.
fn in_flight(animal: &Animal, circuit: &Circuit, species: &Species, clock: Step) -> DVec3 {
    let own = (animal.home - circuit.centre).clamp_length_max(2.0 * RADII.x);
    let angle = f64::from(clock.0) * species.run.pace() / RADII.x + 0.09 * own.dot(circuit.ahead);
    let swirl =
        DVec2::from(libm::sincos(0.7 * angle)).rotate(own) * (0.45 + 0.12 * libm::sin(1.3 * angle));
    let wave = 0.5 + 0.5 * libm::sin(0.6 * angle + 0.25 * own.x);
    (circuit.at(angle) + swirl).extend(
        lerp(ALTITUDE.0, ALTITUDE.1, wave) + (0.6 + 0.4 * species.height) * libm::sin(7.0 * own.y),
    )
}
