//! Which of a species' poses serve for what. It follows from their names.

use super::Behaviour;
use crate::util::math::fraction;

/// Poses that follow each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Cycle {
    pub(crate) first: u8,
    pub(crate) count: u8,
}

impl Cycle {
    /// The pose after going round so many times.
    pub(crate) fn pose(self, turns: f64) -> u8 {
        self.first
            + ((fraction(turns) * f64::from(self.count)) as u8).min(self.count.saturating_sub(1))
    }
}

/// An animal as it is seen from straight ahead, or from straight behind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EndView {
    pub(crate) stand: u8,
    pub(crate) feed: Option<u8>,
    pub(crate) walk: Option<Cycle>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rig {
    pub(crate) stand: u8,
    pub(crate) feed: Option<u8>,
    pub(crate) alert: Option<u8>,
    pub(crate) lie: Option<u8>,
    pub(crate) drink: Option<u8>,
    pub(crate) rare: Option<u8>,
    pub(crate) swim: Option<u8>,
    pub(crate) dabble: Option<u8>,
    pub(crate) walk: Option<Cycle>,
    pub(crate) run: Option<Cycle>,
    pub(crate) paddle: Option<Cycle>,
    pub(crate) fly: Option<Cycle>,
    pub(crate) spar: Option<Cycle>,
    pub(crate) roll: Option<Cycle>,
    /// The front and the back.
    pub(crate) ends: Option<[EndView; 2]>,
    /// What each pose shows.
    pub(super) shows: Vec<Behaviour>,
}

impl Rig {
    pub(super) fn new(poses: &[String]) -> Self {
        let cycle = |names: &[&str]| {
            let is_named = |pose: &String| names.contains(&stem(pose));
            let first = poses.iter().position(is_named)?;
            let count = poses[first..].iter().take_while(|pose| is_named(pose)).count();
            Some(Cycle { first: first as u8, count: count as u8 })
        };
        let still = |names: &[&str]| cycle(names).map(|cycle| cycle.first);
        let end = |stand, feed, walk| {
            Some(EndView { stand: still(&[stand])?, feed: still(&[feed]), walk: cycle(&[walk]) })
        };
        Self {
            stand: still(&["stand", "rest", "perched"]).unwrap_or(0),
            feed: still(&["graze", "feed", "call"]),
            alert: still(&["alert", "frozen"]),
            lie: still(&["lie"]),
            drink: still(&["drink"]),
            rare: still(&["rare"]),
            swim: still(&["swim"]),
            dabble: still(&["dabble"]),
            walk: cycle(&["walk"]),
            run: cycle(&["run"]),
            paddle: cycle(&["paddle"]),
            fly: cycle(&["fly", "up", "level", "down", "side-up", "side-down"]),
            spar: cycle(&["spar"]),
            roll: cycle(&["roll"]),
            ends: end("front", "front-graze", "front-walk")
                .zip(end("back", "back-graze", "back-walk"))
                .map(Into::into),
            shows: poses.iter().map(|pose| shown_by(pose)).collect(),
        }
    }

    /// What a pose shows an animal doing.
    pub(crate) fn behaviour(&self, pose: u8) -> Behaviour {
        self.shows.get(usize::from(pose)).copied().unwrap_or(Behaviour::Resting)
    }
}

/// A pose's name without its number.
pub(super) fn stem(pose: &str) -> &str {
    pose.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('-')
}

fn shown_by(pose: &str) -> Behaviour {
    let pose = ["front-", "back-"].iter().find_map(|view| pose.strip_prefix(view)).unwrap_or(pose);
    match pose.split('-').next().unwrap_or_default() {
        "graze" | "feed" | "dabble" => Behaviour::Feeding,
        "alert" | "frozen" => Behaviour::Watching,
        "walk" | "stride" => Behaviour::Walking,
        "run" => Behaviour::Running,
        "coil" | "flight" | "land" => Behaviour::Leaping,
        "fly" | "side" | "behind" | "dive" | "up" | "level" | "down" => Behaviour::Flying,
        "swim" | "paddle" => Behaviour::Swimming,
        "call" => Behaviour::Calling,
        "drink" => Behaviour::Drinking,
        "spar" => Behaviour::Sparring,
        "roll" => Behaviour::DustBathing,
        "lie" => Behaviour::Sleeping,
        "rare" => Behaviour::Rare,
        _ => Behaviour::Resting,
    }
}
