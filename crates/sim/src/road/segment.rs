//! What a route is written in: a list of segments, and what stands along each.

use super::crossing::Crossing;
use crate::landscape::Landscape;

/// A straight length of road, the bend at its far end, and what there is to see along it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Segment {
    /// The length of its straight in metres. A sweeping curve comes after that.
    ///
    /// It may be 0 before a curve. The last segment needs 60, and one with animals up to 300.
    pub length: f64,
    /// The turn at its far end in degrees, right positive, up to 180 either way. With none, the road goes
    /// straight on. The last segment has none.
    pub bend_degrees: Option<f64>,
    /// In metres, from 15 to 1,000. With one, the bend is a sweeping curve. Without, it is a corner if it is from
    /// 10° to 90° and between straights of 60 m or more, and otherwise a curve of a radius that suits it.
    pub radius: Option<f64>,
    /// The metres that it rises from its start to the next segment's, or falls if below 0. With none, it
    /// follows the hills. The most is [`STEEPEST`](Self::STEEPEST) of its length, with any curve.
    #[cfg_attr(feature = "serde", serde(default))]
    pub climb: Option<f64>,
    /// The animal that crosses the road.
    pub encounter: Option<Encounter>,
    /// An encounter of your own, for a segment with no other.
    pub crossing: Option<Crossing>,
    /// The pigs near its far end.
    pub pigs: Option<Pigs>,
    /// Every second pair of roadside trees.
    pub accent: Accent,
    /// Whether a bull stands by the cattle.
    pub bull: bool,
    /// What stands at the bend.
    pub landmark: Option<Landmark>,
    /// The landscape from here on, if it changes.
    #[cfg_attr(feature = "serde", serde(default))]
    pub landscape: Option<Landscape>,
    /// Whether a migration crosses its straight, which must then be 300 m or more.
    #[cfg_attr(feature = "serde", serde(default))]
    pub migration: bool,
}

impl Segment {
    /// The steepest [`climb`](Self::climb), for each metre of the road: 15%.
    pub const STEEPEST: f64 = 0.15;

    /// The shortest straight into or out of a corner, and the shortest last one.
    pub(crate) const ROOM_TO_TURN: f64 = 60.0;

    /// How far along its straight a migration crosses: 200 m.
    pub const MIGRATION: f64 = 200.0;

    /// A segment with only its trees and cattle. Set the other fields afterwards.
    pub fn new(length: f64, bend_degrees: Option<f64>) -> Self {
        Self { length, bend_degrees, ..Self::default() }
    }
}

/// An animal that crosses the road as the rider nears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Encounter {
    /// Freezes in the lane and leaps clear. It holds the throttle and draws attention.
    Cat,
    /// Flies from one treetop to another.
    Bird,
    /// A file of five gallops across. It holds the throttle and draws attention.
    Zebras,
    /// Ambles over with its calf. It holds the throttle and draws attention.
    Elephant,
}

impl Encounter {
    /// About how many metres along its segment it crosses.
    pub const ALONG: f64 = 128.0;
}

/// A herd of pigs on the right of the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Pigs {
    /// Ten pigs.
    Small,
    /// Forty-nine pigs.
    Big,
    /// Forty-nine, one of which the rider slows to stare at.
    Watched,
}

impl Pigs {
    /// About how many metres before the end of its segment's straight the herd begins.
    pub const BEFORE_THE_END: f64 = 60.0;
}

/// The trees that alternate with the tall green ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Accent {
    /// Small and green.
    #[default]
    Green,
    /// Tall and red.
    Red,
    /// Taller still, golden, and set back from the road.
    Gold,
}

/// What stands on the outside of a bend. The animals are an adult and its young.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Landmark {
    Elephants,
    Giraffes,
    Rhinos,
    Zebras,
    Pond,
}
