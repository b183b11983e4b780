//! What a species of the user's must keep to.

use std::ops::RangeInclusive;

use super::rig::stem;
use super::{Behaviour, Home, Rig, Species};
use crate::frame::Kind;

const MOST_POSES: usize = 64;
/// The first of [`Species::POSES`] that is a cycle.
const FIRST_CYCLE: usize = 11;

/// The key of a species' file that is at fault, and why.
pub(crate) type Fault = (&'static str, String);

fn require(holds: bool, key: &'static str, cause: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err((key, cause())) }
}

fn within(key: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<(), Fault> {
    require(range.contains(&value), key, || {
        format!("{key} must be from {} to {}, not {value}", range.start(), range.end())
    })
}

impl Species {
    /// Whether a name is one of [`POSES`](Self::POSES), with its number if that is a cycle.
    pub fn is_pose(name: &str) -> bool {
        let number = name
            .strip_prefix(stem(name))
            .and_then(|rest| rest.strip_prefix('-')?.parse::<u8>().ok());
        let (stills, cycles) = Self::POSES.split_at(FIRST_CYCLE);
        stills.contains(&name) || number.is_some() && cycles.contains(&stem(name))
    }

    pub(crate) fn check(&self) -> Result<(), Fault> {
        self.check_names()?;
        self.check_fields()
    }

    pub(super) fn check_fields(&self) -> Result<(), Fault> {
        self.check_numbers()?;
        self.check_habits(&Rig::new(&self.poses))?;
        let texts = [
            ("title", &self.title, 40),
            ("rare", &self.rare.name, 40),
            ("hint", &self.hint, 100),
            ("notes", &self.notes, 300),
        ];
        texts.into_iter().try_for_each(|(key, text, most)| {
            require(text.chars().count() <= most, key, || {
                format!("{key} is over the limit of {most} characters")
            })
        })
    }

    fn check_names(&self) -> Result<(), Fault> {
        let Self { name, poses, .. } = self;
        let is_plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        require(is_plain && (1..=40).contains(&name.len()), "name", || {
            "its name must be up to 40 of the letters a to z, digits and -".into()
        })?;
        require(Kind::BUILT_IN.iter().all(|kind| kind.name() != name), "name", || {
            "its name is that of a built-in kind, so choose another".into()
        })?;
        require(poses.len() <= MOST_POSES, "poses", || {
            format!("it has over the limit of {MOST_POSES} poses")
        })?;
        for pose in poses {
            require(Self::is_pose(pose), "poses", || {
                format!(
                    "{:.40} is not a pose's name, such as stand or walk-1",
                    pose.escape_default().to_string()
                )
            })?;
        }
        let fresh = Self::new(name, &poses.iter().map(String::as_str).collect::<Vec<_>>());
        require(fresh.kind == self.kind && fresh.poses == *poses, "name", || {
            "it is damaged".into()
        })?;
        let (key, needed) =
            if self.home == Home::Water { ("home", "swim") } else { ("poses", "stand") };
        require(poses.iter().any(|pose| pose == needed), key, || {
            format!("it needs the pose {needed}")
        })
    }

    fn check_numbers(&self) -> Result<(), Fault> {
        within("height", self.height, 0.1..=8.0)?;
        within("radius", self.radius, 0.05..=2.0)?;
        within("reach", self.reach, 0.0..=4.0)?;
        within("walk", self.walk.speed, 0.0..=30.0)?;
        within("run", self.run.speed, 0.0..=30.0)?;
        within("walk_stride", self.walk.stride, 0.05..=20.0)?;
        within("run_stride", self.run.stride, 0.05..=20.0)?;
        within("abundance", self.abundance, 0.0..=10.0)?;
        within("young", self.young, 0.0..=1.0)?;
        within("shyness", self.shyness, 0.0..=100.0)?;
        within("hearing", self.hearing, 0.0..=200.0)?;
        within("rare_seconds", self.rare.seconds, 0.1..=20.0)?;
        let (&least, &most) = (self.group.start(), self.group.end());
        require(most <= Self::LARGEST_GROUP, "group", || {
            format!("a group of {most} is too large: the limit is {}", Self::LARGEST_GROUP)
        })?;
        require((1..=most).contains(&least), "group", || {
            format!("group must go from 1 or more up to its most, not from {least} to {most}")
        })?;
        let Some(call) = self.call else { return Ok(()) };
        call.pitches
            .into_iter()
            .try_for_each(|hertz| within("call_pitches", hertz, 20.0..=8000.0))?;
        call.formant
            .into_iter()
            .try_for_each(|hertz| within("call_formant", hertz, 100.0..=6000.0))?;
        within("call_seconds", call.seconds, 0.02..=5.0)?;
        within("call_repeats", call.repeats.into(), 1.0..=20.0)?;
        within("call_noisiness", call.noisiness, 0.0..=1.0)
    }

    fn check_habits(&self, rig: &Rig) -> Result<(), Fault> {
        require(!self.landscapes.is_empty(), "landscapes", || {
            "it needs a landscape to live in".into()
        })?;
        for &habit in &self.habits {
            let (is_drawn, pose) = match habit {
                Behaviour::Drinking => (rig.drink.or(rig.feed).is_some(), "drink or graze"),
                Behaviour::Sparring => (rig.spar.is_some(), "spar-1"),
                Behaviour::DustBathing => (rig.roll.is_some(), "roll-1"),
                Behaviour::Sleeping => (rig.lie.is_some(), "lie"),
                Behaviour::Wheeling => (rig.fly.is_some(), "fly-1"),
                Behaviour::Migrating => (rig.run.is_some(), "run-1"),
                _ => return Err(("habits", format!("{} is not a habit", habit.name()))),
            };
            require(is_drawn, "habits", || format!("{} needs the pose {pose}", habit.name()))?;
        }
        let can = match self.rare.during {
            Behaviour::Swimming => self.home == Home::Water,
            Behaviour::Flying => rig.fly.is_some(),
            during => during == Behaviour::Resting,
        };
        require(can, "rare_during", || {
            format!("it can't have its rare moment while {}", self.rare.during.name())
        })?;
        let runs = |prey: &String| {
            Self::built_in().iter().any(|it| it.name == *prey && it.rig.run.is_some())
        };
        require(self.prey.as_ref().is_none_or(runs), "prey", || {
            "prey must be a built-in species that runs, such as \"gazelle\"".into()
        })
    }
}
