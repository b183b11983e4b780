//! How an animal is turned and posed.
//!
//! Its side is drawn on a card that narrows as it turns toward the eye or away. That gives way to its front
//! or its back, if it has them. One that has neither is never left end on, and swings quickly through that.

use glam::DVec2;

use super::StepContext;
use super::animal::Animal;
use crate::entity::{Column, World};
use crate::frame::Facing;
use crate::species::{Behaviour, Cycle, Species};
use crate::util::math::wrap;
use crate::util::units::{Bearing, Step};

/// The most that it turns in a step, in radians: at its ease if it is a metre tall, and when it runs.
const TURNING: (f64, f64) = (0.085, 0.2);
/// The most that its [flank](Body::flank) changes in a step.
const SWINGING: f64 = 0.09;
/// It is drawn end on once less than the first share of its side shows, and until more than the second does.
const END_ON: (f64, f64) = (0.5, 0.62);
/// One that isn't drawn end on shows at least this share, and changes sides when the other shows this much.
const LEAST_FLANK: (f64, f64) = (0.75, 0.15);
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
    /// How far through its gait's cycle it is, from 0 to 1.
    phase: f64,
    /// `heading` as a vector, and the last velocity with its bearing. They save trigonometry on most steps.
    ahead: DVec2,
    course: (DVec2, Bearing),
}

impl Body {
    /// `sight` is the way from the eye to it.
    pub(super) fn new(heading: Bearing, sight: DVec2) -> Self {
        let flank = libm::sin(heading - Bearing::of(sight)).signum();
        Self {
            heading,
            aim: heading,
            ahead: heading.ahead(),
            course: (DVec2::ZERO, heading),
            flank,
            end_pose: None,
            phase: wrap(9.0 * heading.0).abs().fract(),
        }
    }

    /// The steps that one of this height takes to come round to its aim, at its ease.
    pub(super) fn steps_to_turn(&self, height: f64) -> u32 {
        (wrap(self.aim - self.heading).abs() / easy_turn(height)) as u32
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_possible(&self) -> bool {
        self.heading.0.abs().max(self.aim.0.abs()) < 1e9
            && self.course.1.0.abs() < 1e9
            && self.ahead.is_normalized()
            && self.flank.abs() <= 1.0
            && self.phase.abs() < 1.0
    }

    /// `rightward` is the share of its side that really shows.
    fn swing(&mut self, rightward: f64, may_be_end_on: bool) {
        let limit = if self.flank.abs() < END_ON.0 { END_ON.1 } else { END_ON.0 };
        let side = if rightward.abs() > LEAST_FLANK.1 { rightward } else { self.flank };
        let wanted = if !may_be_end_on {
            rightward.abs().max(LEAST_FLANK.0).copysign(side)
        } else if rightward.abs() < limit {
            0.0
        } else {
            rightward.abs().max(END_ON.1).copysign(rightward)
        };
        self.flank += (wanted - self.flank).clamp(-SWINGING, SWINGING);
    }
}

fn easy_turn(height: f64) -> f64 {
    TURNING.0 / height.sqrt()
}

pub(super) fn pose(world: &mut World, animals: &mut Column<Animal>, context: &StepContext) {
    for (entity, animal) in animals.iter_mut() {
        let Some((look, place)) = world.look.get_mut(entity).zip(world.place.get(entity)) else {
            continue;
        };
        let Some(species) = context.route.species_of(look.kind) else { continue };
        let velocity =
            world.velocity.get(entity).map_or(DVec2::ZERO, |velocity| velocity.truncate());
        let is_airborne = animal.is_airborne();
        let (body, height) = (&mut animal.body, f64::from(look.size));
        if velocity != DVec2::ZERO {
            if velocity != body.course.0 {
                body.course = (velocity, Bearing::of(velocity));
            }
            body.aim = body.course.1;
        }
        let is_quick =
            matches!(animal.doing, Behaviour::Running | Behaviour::Chasing) || is_airborne;
        let mut is_stepping = velocity != DVec2::ZERO;
        if is_stepping || body.aim != body.heading {
            let most = if is_quick { TURNING.1 } else { easy_turn(height) };
            let turn = wrap(body.aim - body.heading).clamp(-most, most);
            if body.heading + turn != body.heading {
                body.heading = body.heading + turn;
                body.ahead = body.heading.ahead();
            }
            let gait = if is_quick { species.run } else { species.walk };
            let gone = if is_stepping { velocity.length() / height } else { 0.4 * turn.abs() };
            body.phase = (body.phase + gone / gait.stride).fract();
            is_stepping |= turn.abs() == most;
        }
        look.pose = side_pose(animal, species, is_stepping, height, context.clock);

        let (body, sight) =
            (&mut animal.body, (place.truncate() - context.rider).normalize_or_zero());
        let (ahead, shown) = (body.ahead, species.rig.behaviour(look.pose));
        body.end_pose = species.rig.ends.map(|ends| {
            let view = ends[usize::from(ahead.dot(sight) > 0.0)];
            let walk = view.walk.filter(|_| is_stepping).map(|cycle| cycle.pose(body.phase));
            walk.or(view.feed.filter(|_| matches!(shown, Behaviour::Feeding | Behaviour::Drinking)))
                .unwrap_or(view.stand)
        });
        let is_on_its_feet = shown <= Behaviour::Running || shown == Behaviour::Drinking;
        body.swing(ahead.perp_dot(sight), body.end_pose.is_some() && is_on_its_feet);
        body.end_pose.take_if(|_| !is_on_its_feet);
        look.facing = if body.flank < 0.0 { Facing::Left } else { Facing::Right };
    }
}

fn side_pose(
    animal: &Animal,
    species: &Species,
    is_stepping: bool,
    height: f64,
    clock: Step,
) -> u8 {
    let rig = &species.rig;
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
