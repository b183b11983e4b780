//! A crash, and what caused it.

/// What stops a rider who steers for themselves. Nothing stops the tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Obstacle {
    /// A guard rail, or anything else that is built.
    Rail,
    /// A trunk.
    Tree,
    /// A boulder.
    Rock,
    /// A pond, a lake or a river.
    Water,
    /// The truck.
    Truck,
    /// An animal that couldn't get clear. The bike stops short of it.
    Animal,
    /// Being 300 m from the road.
    Wilderness,
}

/// A bike that has been stopped. It ignores the controls until it is put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Crash {
    /// What stopped it.
    pub obstacle: Obstacle,
    /// How many steps ago.
    pub steps: u32,
}

impl Crash {
    /// How long it lasts.
    pub const STEPS: u32 = 36;
}
