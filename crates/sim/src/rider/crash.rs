//! Being stopped, and put back on the road.

use super::{Bike, Rider};
use crate::ride::Ride;
use crate::route::RoadPlace;

/// The bike is put back this far into the next segment, if it was stopped this near a corner.
const ROUND_THE_CORNER: (f64, f64) = (5.0, 16.0);
/// It is put back at least this far from the truck and from a crossing, and short of the finish.
const TRUCK_ROOM: f64 = 30.0;
const ROOM: f64 = 8.0;

/// What stops a rider who steers for themselves. Nothing stops the tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Obstacle {
    /// A guard rail.
    Rail,
    /// A trunk.
    Tree,
    /// A boulder.
    Rock,
    /// A pond.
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

    pub(super) fn recover(self, mut rider: Rider, ride: &Ride) -> Rider {
        rider.eyes.turn_toward(0.0);
        rider.bike.lean *= 0.8;
        rider.crash =
            (self.steps + 1 < Self::STEPS).then_some(Self { steps: self.steps + 1, ..self });
        if rider.crash.is_none() {
            rider.bike = Bike { place: clear_road(ride), yaw: 0.0, speed: 0.0, lean: 0.0 };
        }
        rider
    }
}

fn clear_road(ride: &Ride) -> RoadPlace {
    let (leg, along) = (ride.leg(), ride.rider().bike.place.along);
    let along = match &leg.crossing {
        _ if leg.corner().is_some() && along > leg.length() - ROUND_THE_CORNER.1 => {
            leg.length() + ROUND_THE_CORNER.0
        }
        Some(crossing) if (along - crossing.anchor).abs() < ROOM => crossing.anchor + ROOM,
        _ => along.clamp(ROUND_THE_CORNER.0, leg.length()),
    };
    let (wanted, truck) = (leg.start + along, ride.truck().distance);
    let distance = if (wanted - truck).abs() < TRUCK_ROOM { truck - TRUCK_ROOM } else { wanted };
    ride.route().place_at(distance.min(ride.route().length() - ROOM)).unwrap_or_default()
}
