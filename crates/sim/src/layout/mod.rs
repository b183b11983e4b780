//! Where things stand along a road: each leg's herds, pond and towers, moved clear of the road.

pub(crate) mod herds;
mod site;
pub(crate) mod towers;

use crate::frame::Sprite;
use crate::road::Leg;
pub(crate) use site::{Site, Sites};

/// A set of things on one leg, numbered within it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Group {
    Trees,
    Cattle,
    Pigs,
    Landmark,
    Rail,
    EndTower,
    MiddleTower,
    Crossing,
    Truck,
    Warren,
    Flock,
    Locals,
    Ghost,
    Gate,
}

impl Group {
    /// The sprite id of one of it.
    pub(crate) fn id(self, leg: &Leg, number: u32) -> u64 {
        Sprite::FIRST_RIDE_ID | self.seed(leg, number)
    }

    /// The random seed of one of it.
    pub(crate) fn seed(self, leg: &Leg, number: u32) -> u64 {
        (self as u64) << 56 | (leg.index as u64) << 32 | u64::from(number)
    }
}
