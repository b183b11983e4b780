//! How an animal is turned and posed.
//!
//! Its side is drawn on a card that narrows as it turns toward the eye or away. That gives way to its front
//! or its back, if it has them. One that has neither is never left end on, and swings quickly through that.

use glam::DVec2;

use super::StepContext;
use super::animal::Animal;
use crate::entity::{Column, Look, World};
use crate::frame::Facing;
use crate::species::{Behaviour, Cycle, Species};
use crate::util::math::{fraction, wrap};
use crate::util::units::{Bearing, Step};

/// The most that it turns in a step, in radians: at its ease if it is a metre tall, and when it runs.
const TURNING: (f64, f64) = (0.085, 0.2);
/// The most that its [flank](Body::flank) changes in a step.
const SWINGING: f64 = 0.09;
/// It is drawn end on once less than the first share of its side shows, and until more than the second does.
const END_ON: (f64, f64) = (0.5, 0.62);
/// One that isn't drawn end on shows at least this share, and changes sides when the other shows this much.
const LEAST_FLANK: (f64, f64) = (0.75, 0.15);
/// A flank is steady if, in so many steps, it changes by less than this.
const STEADY: (u32, f64) = (4, 0.03);
/// The steps in one cycle of sparring, of dust-bathing, and of wingbeats for each metre of its height.
const LOOPS: (f64, f64, f64) = (34.0, 26.0, 18.0);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Body {
    pub(crate) heading: Bearing,
    /// The heading that it is turning to.
    pub(super) aim: Bearing,
    /// The share of its side that is drawn, from −1 if it faces left to 1 if right. At 0 it is end on.
    pub(crate) flank: f64,
    /// Its pose from the front or from behind, if it has such views.
    pub(crate) end_pose: Option<u8>,
    /// Whether its pose is fixed until it does something else.
    is_still: bool,
    /// Whether its flank hardly changes, so that it need be found only now and then.
    is_steady: bool,
    is_stepping: bool,
    faces_away: bool,
    /// How far through its gait's cycle it is, from 0 to 1.
    phase: f64,
    /// `heading` as a vector, and the last velocity with the cycles of its gait in a step. They are slow to find.
    ahead: DVec2,
    course: (DVec2, f64),
}

impl Body {
    /// `sight` is the way from the eye to it.
    pub(super) fn new(heading: Bearing, sight: DVec2) -> Self {
        let flank = libm::sin(heading - Bearing::of(sight)).signum();
        Self {
            heading,
            aim: heading,
            ahead: heading.ahead(),
            course: (DVec2::ZERO, 0.0),
            flank,
            end_pose: None,
            is_steady: false,
            is_still: false,
            is_stepping: false,
            faces_away: false,
            phase: wrap(9.0 * heading.0).abs().fract(),
        }
    }

    /// The steps that one of this height takes to come round to its aim, at its ease.
    pub(super) fn steps_to_turn(&self, height: f64) -> u32 {
        (wrap(self.aim - self.heading).abs() / easy_turn(height)) as u32
    }

    pub(super) fn has_turned(&self) -> bool {
        self.heading == self.aim
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_possible(&self) -> bool {
        self.heading.0.abs().max(self.aim.0.abs()) < 1e9
            && (0.0..1e9).contains(&self.course.1)
            && self.ahead.is_normalized()
            && self.flank.abs() <= 1.0
            && self.phase.abs() < 1.0
    }

    /// It has something new to do, and must be posed afresh.
    pub(super) fn stir(&mut self) {
        (self.is_still, self.is_steady) = (false, false);
    }

    /// Swings its flank toward the share of its side that really shows. `sight` is the way from the eye to it.
    fn show_to(&mut self, sight: DVec2, may_be_end_on: bool) {
        let rightward = self.ahead.perp_dot(sight) / sight.length().max(1e-9);
        let limit = if self.flank.abs() < END_ON.0 { END_ON.1 } else { END_ON.0 };
        let side = if rightward.abs() > LEAST_FLANK.1 { rightward } else { self.flank };
        let wanted = if !may_be_end_on {
            rightward.abs().max(LEAST_FLANK.0).copysign(side)
        } else if rightward.abs() < limit {
            0.0
        } else {
            rightward.abs().max(END_ON.1).copysign(rightward)
        };
        let change = (wanted - self.flank).clamp(-SWINGING, SWINGING);
        // One that was steady has changed by this much in several steps, and any other in one.
        self.is_steady =
            change.abs() * if self.is_steady { 1.0 } else { STEADY.0.into() } < STEADY.1;
        (self.flank, self.faces_away) = (self.flank + change, self.ahead.dot(sight) > 0.0);
    }
}

fn easy_turn(height: f64) -> f64 {
    TURNING.0 / height.sqrt()
}

pub(super) fn pose(world: &mut World, animals: &mut Column<Animal>, context: &StepContext) {
    for (row, (entity, animal)) in (0..).zip(animals.iter_mut()) {
        let is_its_turn = (context.clock.0 + row).is_multiple_of(STEADY.0);
        if animal.body.is_still && animal.body.is_steady && !is_its_turn {
            continue;
        }
        let Some(look) = world.look.get_mut(entity) else { continue };
        let Some(species) = context.route.species_of(look.kind) else { continue };
        if !animal.body.is_still {
            let velocity =
                world.velocity.get(entity).map_or(DVec2::ZERO, |velocity| velocity.truncate());
            animate(animal, look, species, velocity, context.clock);
        }
        let body = &mut animal.body;
        let shown = species.rig.behaviour(look.pose);
        let ends = species
            .rig
            .ends
            .as_ref()
            .filter(|_| shown <= Behaviour::Running || shown == Behaviour::Drinking);
        if (is_its_turn || !body.is_steady)
            && let Some(place) = world.place.get(entity)
        {
            body.show_to(place.truncate() - context.rider, ends.is_some());
            look.facing = if body.flank < 0.0 { Facing::Left } else { Facing::Right };
        }
        body.end_pose = ends.map(|ends| {
            let view = &ends[usize::from(body.faces_away)];
            let walk = view.walk.filter(|_| body.is_stepping).map(|cycle| cycle.pose(body.phase));
            walk.or(view.feed.filter(|_| matches!(shown, Behaviour::Feeding | Behaviour::Drinking)))
                .unwrap_or(view.stand)
        });
    }
}

/// Turns it toward its aim, moves its gait on, and gives it its pose from the side.
fn animate(animal: &mut Animal, look: &mut Look, species: &Species, velocity: DVec2, clock: Step) {
    let is_quick =
        matches!(animal.doing, Behaviour::Running | Behaviour::Chasing) || animal.is_airborne();
    let (body, height) = (&mut animal.body, f64::from(look.size));
    let stride = if is_quick { species.run.stride } else { species.walk.stride };
    if velocity != body.course.0 {
        body.course = (velocity, velocity.length() / height / stride);
        body.aim = if velocity == DVec2::ZERO { body.aim } else { Bearing::of(velocity) };
    }
    let mut cycles = body.course.1;
    body.is_stepping = velocity != DVec2::ZERO;
    if !body.has_turned() {
        let most = if is_quick { TURNING.1 } else { easy_turn(height) };
        let turn = wrap(body.aim - body.heading).clamp(-most, most);
        body.heading = if turn.abs() < most { body.aim } else { body.heading + turn };
        (body.ahead, body.is_steady) = (body.heading.ahead(), false);
        cycles = if body.is_stepping { cycles } else { 0.4 * turn.abs() / stride };
        body.is_stepping |= turn.abs() == most;
    }
    body.phase = fraction(body.phase + cycles);
    look.pose = side_pose(animal, species, height, clock);
    animal.body.is_still = !animal.body.is_stepping
        && animal.is_settled(clock)
        && !matches!(animal.doing, Behaviour::Sparring | Behaviour::DustBathing);
}

fn side_pose(animal: &Animal, species: &Species, height: f64, clock: Step) -> u8 {
    let (rig, is_stepping) = (&species.rig, animal.body.is_stepping);
    let striding = |cycle: Option<Cycle>| cycle.map(|cycle| cycle.pose(animal.body.phase));
    let looping = |cycle: Option<Cycle>, steps: f64| {
        cycle.map(|cycle| cycle.pose(f64::from(clock.0) / steps + animal.home.x.abs()))
    };
    let pose = match animal.doing {
        Behaviour::Rare => rig.rare,
        Behaviour::Flying if animal.moment == Some(Behaviour::Rare) => rig.rare,
        Behaviour::Flying | Behaviour::Wheeling => looping(rig.fly, LOOPS.2 * height.min(1.2)),
        Behaviour::Feeding if animal.is_afloat => rig.dabble.or(rig.swim),
        _ if animal.is_afloat => striding(rig.paddle.filter(|_| is_stepping)).or(rig.swim),
        Behaviour::Running | Behaviour::Chasing => striding(rig.run.or(rig.walk)),
        _ if is_stepping => striding(rig.walk.or(rig.run)),
        Behaviour::Feeding => rig.feed,
        Behaviour::Watching => rig.alert,
        Behaviour::Drinking => rig.drink.or(rig.feed),
        Behaviour::Sleeping => rig.lie,
        Behaviour::Sparring => looping(rig.spar, LOOPS.0),
        Behaviour::DustBathing => looping(rig.roll, LOOPS.1),
        _ => None,
    };
    pose.unwrap_or(rig.stand)
}
