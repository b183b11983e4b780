//! Choosing a road.

use safari_sim::{Route, RouteError, Species};
use web_time::SystemTime;

use crate::storage::RoadKey;
use crate::storage::routes::RouteId;

/// A new road's number is below this, so that it is short enough to tell a friend. The roads of the day are above it.
const NUMBERS: u64 = 1_000_000;
const SECONDS_PER_DAY: u64 = 86_400;

/// It is the same for everyone, and changes at midnight UTC.
pub(crate) fn of_the_day() -> RoadKey {
    let day = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / SECONDS_PER_DAY;
    RoadKey { number: Some(NUMBERS + day), ..RoadKey::default() }
}

pub(crate) fn new_number() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64 % NUMBERS
}

/// `None` for a road from a file.
pub(crate) fn key(id: RouteId) -> Option<RoadKey> {
    match id {
        RouteId::Classic => Some(RoadKey::default()),
        RouteId::Seed(number) => Some(RoadKey { number: Some(number), ..RoadKey::default() }),
        RouteId::Journey(number) => {
            Some(RoadKey { number: Some(number), is_journey: true, landscape: None })
        }
        RouteId::Fingerprint(_) => None,
    }
}

/// A route, with the player's own species from another.
pub(crate) fn with_species_of(route: Route, other: &Route) -> Result<Route, RouteError> {
    other
        .species()
        .skip(Species::built_in().len())
        .try_fold(route, |route, own| route.with_species(own.clone()))
}
