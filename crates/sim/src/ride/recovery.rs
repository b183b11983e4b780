//! After a crash the bike waits, and is then put back on a clear part of the road.

use super::Ride;
use crate::rider::{Bike, Crash, Rider};
use crate::road::RoadPlace;

/// The bike is put back this far into the next segment, if it was stopped this near a corner.
const ROUND_THE_CORNER: (f64, f64) = (5.0, 16.0);
/// It is put back at least this far from the truck and from a crossing, and short of the finish.
const TRUCK_ROOM: f64 = 30.0;
const ROOM: f64 = 8.0;

pub(super) fn recover(crash: Crash, mut rider: Rider, ride: &Ride) -> Rider {
    rider.eyes.turn_toward(0.0);
    rider.bike.lean *= 0.8;
    rider.crash =
        (crash.steps + 1 < Crash::STEPS).then_some(Crash { steps: crash.steps + 1, ..crash });
    if rider.crash.is_none() {
        rider.bike = Bike { place: clear_road(ride), yaw: 0.0, speed: 0.0, lean: 0.0 };
    }
    rider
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
