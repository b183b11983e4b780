//! Where things stand along a road: each leg's herds, pond and towers, moved clear of the road.

mod haunts;
pub(crate) mod herds;
mod places;
mod site;
pub(crate) mod towers;

use crate::frame::Sprite;
use crate::road::Leg;
pub(crate) use haunts::{Haunt, haunts, migration_clearings};
pub(crate) use places::{Prop, places};
pub(crate) use site::{Site, Sites};

/// A set of things on one leg, numbered within it. Their order seeds ids and choices, so add to the end.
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
    /// The animals that keep to one spot.
    Locals,
    Ghost,
    Gate,
    Place,
    Bridge,
    /// The animals of a haunt. It is numbered along the whole road, in place of a leg.
    Haunt,
    Migration,
    Dust,
    Sign,
}

impl Group {
    /// The sprite id of its member of this number.
    pub(crate) fn id(self, leg: &Leg, number: u32) -> u64 {
        Sprite::FIRST_RIDE_ID | self.seed(leg, number)
    }

    /// The random seed of that member.
    pub(crate) fn seed(self, leg: &Leg, number: u32) -> u64 {
        self.seed_at(leg.index, number)
    }

    pub(crate) fn seed_at(self, index: usize, number: u32) -> u64 {
        (self as u64) << 56 | (index as u64) << 32 | u64::from(number)
    }
}
