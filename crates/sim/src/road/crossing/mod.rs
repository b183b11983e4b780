//! Animals that cross the road. A `Plan` says when each starts, and its cues say how it moves.

mod bird;
mod cat;
mod procession;

use std::f64::consts::FRAC_PI_2;

use super::place::Spot;
use super::segment::{Accent, Encounter};
use crate::frame::{Facing, Kind};
use crate::species::Species;
use crate::util::math::ease;
use crate::util::units::{Attention, Step};

/// How long attention takes to fade after a crossing.
const FADING_STEPS: f64 = 83.0;
pub(crate) const MAX_CUES: usize = 10_000;

/// When the crossing on the rider's segment starts. Once made, a plan is never revised.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Plan {
    Unplanned,
    /// The step that it starts on, and how many it lasts.
    StartsAt(Step, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Waiting,
    Playing { frame: u32 },
    Past { steps: u32 },
}

/// One step of a [`Crossing`]: a pose and a place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cue {
    pub(crate) pose: u8,
    pub(crate) spot: Spot,
    pub(crate) lift: f64,
}

impl Cue {
    /// In metres: along its segment, to the right of the centre line, and above the ground.
    pub fn new(pose: u8, along: f64, across: f64, lift: f64) -> Self {
        Self { pose, spot: Spot::new(along, across), lift }
    }
}

/// One animal's way across.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Crosser {
    pub(crate) kind: Kind,
    pub(crate) size: f64,
    pub(crate) facing: Facing,
    waiting: Cue,
    pub(crate) frames: Vec<Cue>,
    past: Cue,
}

impl Crosser {
    pub(crate) fn cue(&self, stage: Stage) -> Cue {
        match stage {
            Stage::Waiting => self.waiting,
            Stage::Playing { frame } => self.frames[frame as usize],
            Stage::Past { .. } => self.past,
        }
    }
}

/// An animal's way over the road, for [`Segment::crossing`](crate::Segment::crossing).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crossing {
    /// There is at least one, and all have the same number of frames.
    pub(crate) cast: Vec<Crosser>,
    /// It is over when a rider at a steady speed is `clearance` metres short of `anchor`.
    pub(crate) anchor: f64,
    clearance: f64,
    /// For a rider who enters the segment too fast, it is hurried, to no fewer steps than this.
    fewest_steps: u32,
    holds_throttle: bool,
    pub(crate) peak_attention: Attention,
}

impl Crossing {
    /// Whether one of its cast, which is of this species, is a young one among its family.
    pub(crate) fn is_young(&self, crosser: &Crosser, species: Option<&Species>) -> bool {
        species.is_some_and(|species| crosser.size < 0.7 * species.height && self.cast.len() > 1)
    }

    /// An animal of this `height` in metres, with a cue for each step.
    ///
    /// It waits at its first cue, and stays at its last. It sets off so as to be done when a rider at
    /// a steady speed is 3 m short, skipping cues if it must, and they can't speed up meanwhile. Their
    /// attention rises to `attention` as it goes.
    ///
    /// Draw it facing right: it is mirrored if it ends to the left of where it began. It stops a rider
    /// who would hit it, so leave its last cue off the road. A [custom](Kind::custom) kind is never a
    /// [sighting](crate::Sighting), and a photograph counts it as resting.
    ///
    /// [`Route::new`](crate::Route::new) refuses one with no cue or over 10,000, a cue that is off
    /// its segment's straight or over 100 m from the road, a pose that a built-in kind lacks, or an
    /// attention that is not from 0 to 2.
    ///
    /// ```
    /// use safari_sim::{Attention, Crossing, Cue, Kind, Route, Segment};
    ///
    /// // A hare of two poses, 100 m along, from 6 m right of the centre line to 6 m left.
    /// let cues = (0..=30).map(|step| Cue::new(step % 2, 100.0, 6.0 - 0.4 * f64::from(step), 0.0));
    /// let mut segment = Segment::new(300.0, None);
    /// segment.crossing = Some(Crossing::new(Kind::custom(0), 0.5, Attention(1.0), cues));
    /// Route::new(vec![segment])?;
    /// # Ok::<(), safari_sim::RouteError>(())
    /// ```
    pub fn new(
        kind: Kind,
        height: f64,
        attention: Attention,
        cues: impl IntoIterator<Item = Cue>,
    ) -> Self {
        let frames: Vec<_> = cues.into_iter().take(MAX_CUES + 1).collect();
        let [waiting, past] = [frames.first(), frames.last()]
            .map(|cue| cue.copied().unwrap_or(Cue::new(0, 0.0, 0.0, 0.0)));
        let facing =
            if past.spot.across < waiting.spot.across { Facing::Left } else { Facing::Right };
        Self {
            anchor: waiting.spot.along,
            cast: vec![Crosser { kind, size: height, facing, waiting, frames, past }],
            clearance: 3.0,
            fewest_steps: 1,
            holds_throttle: true,
            peak_attention: attention,
        }
    }

    pub(crate) fn check(&self, length: f64) -> Result<(), String> {
        let [crosser] = &self.cast[..] else {
            return Err("its crossing must have one animal".into());
        };
        for (cue, number) in crosser.frames.iter().chain([&crosser.waiting, &crosser.past]).zip(1..)
        {
            let Cue { spot: Spot { along, across }, lift, pose } = *cue;
            if !(0.0..=length).contains(&along) {
                return Err(format!(
                    "cue {number} is off its straight: {along} m along, of {length}"
                ));
            } else if !(across.abs() <= 100.0 && lift.abs() <= 100.0) {
                return Err(format!("cue {number} is over 100 m from the road"));
            } else if (1..=usize::from(pose)).contains(&crosser.kind.poses().len()) {
                return Err(format!("cue {number}: a {} has no pose {pose}", crosser.kind.name()));
            }
        }
        let rules = [
            (
                (1..=MAX_CUES).contains(&crosser.frames.len()),
                "its crossing must have from 1 to 10,000 cues",
            ),
            (
                crosser.size > 0.0 && crosser.size <= 100.0,
                "its crossing's height must be above 0, and at most 100 m",
            ),
            (
                (0.0..=2.0).contains(&self.peak_attention.0),
                "its crossing's attention must be from 0 to 2",
            ),
            // Only one that serde has loaded can fail this.
            (
                (Kind::BUILT_IN.contains(&crosser.kind) || crosser.kind.custom_number().is_some())
                    && *self
                        == Self::new(
                            crosser.kind,
                            crosser.size,
                            self.peak_attention,
                            crosser.frames.clone(),
                        ),
                "its crossing is damaged",
            ),
        ];
        rules.into_iter().try_for_each(|(holds, cause)| holds.then_some(()).ok_or(cause.into()))
    }

    pub(crate) fn of(encounter: Encounter, accent: Accent) -> Self {
        match encounter {
            Encounter::Cat => cat::crossing(),
            Encounter::Bird => bird::crossing(accent),
            Encounter::Zebras => procession::ZEBRAS.crossing(),
            Encounter::Elephant => procession::ELEPHANTS.crossing(),
        }
    }

    fn steps(&self) -> u32 {
        self.cast[0].frames.len() as u32
    }

    /// Starts now if a rider who is heading for it, at this speed, would otherwise arrive too soon.
    pub(crate) fn plan(&self, along: f64, yaw: f64, speed: f64, now: Step) -> Plan {
        let gap = self.anchor - along;
        let approaches = speed > 0.0 && gap > 0.0 && yaw.abs() < FRAC_PI_2;
        if approaches && gap <= self.clearance + f64::from(self.steps()) * speed {
            let time = ((gap - self.clearance) / speed) as u32;
            Plan::StartsAt(now, time.clamp(self.fewest_steps, self.steps()))
        } else {
            Plan::Unplanned
        }
    }

    pub(crate) fn stage(&self, plan: Plan, now: Step) -> Stage {
        match plan {
            Plan::Unplanned => Stage::Waiting,
            Plan::StartsAt(start, steps) if now - start < steps => {
                Stage::Playing { frame: (now - start) * self.steps() / steps }
            }
            Plan::StartsAt(start, steps) => Stage::Past { steps: now - start - steps },
        }
    }

    pub(crate) fn holds_throttle(&self, stage: Stage) -> bool {
        self.holds_throttle && matches!(stage, Stage::Playing { .. })
    }

    pub(crate) fn attention(&self, stage: Stage) -> Attention {
        let share = match stage {
            Stage::Waiting => 0.0,
            Stage::Playing { frame } => ease(f64::from(frame) / f64::from(self.steps())),
            Stage::Past { steps } => 1.0 - ease((f64::from(steps) / FADING_STEPS).min(1.0)),
        };
        Attention(self.peak_attention.0 * share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cat_sets_off_at_a_gap_that_suits_the_speed() {
        let cat = cat::crossing();
        for (speed, gap) in [(1.0, 41.0), (1.5, 60.0), (2.0, 79.0)] {
            let plan = |gap: f64| cat.plan(128.0 - gap, 0.0, speed, Step(7));
            assert_eq!(plan(gap + 0.001), Plan::Unplanned);
            assert_eq!(plan(gap), Plan::StartsAt(Step(7), 38));
        }
    }

    #[test]
    fn a_rider_at_rest_plans_nothing() {
        assert_eq!(cat::crossing().plan(127.0, 0.0, 0.0, Step(7)), Plan::Unplanned);
    }

    #[test]
    fn attention_peaks_as_the_cat_lands_and_fades_in_83_steps() {
        let cat = cat::crossing();
        let at = |step| cat.attention(cat.stage(Plan::StartsAt(Step(0), 38), Step(step))).0;
        assert_eq!([at(0), at(19), at(38), at(38 + 83), at(999)], [0.0, 0.9, 1.8, 0.0, 0.0]);
        assert!(at(38 + 82) > 0.0);
    }
}
