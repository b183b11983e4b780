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
pub(crate) fn key(id: RouteId, route: &Route) -> Option<RoadKey> {
    match id {
        RouteId::Classic => Some(RoadKey::default()),
        RouteId::Seed(number) => Some(RoadKey { number: Some(number), ..RoadKey::default() }),
        RouteId::Journey(number) => {
            Some(RoadKey { number: Some(number), is_journey: true, landscape: None })
        }
        RouteId::Fingerprint(hash) => {
            let in_its_landscape =
                |number| RoadKey { number, is_journey: false, landscape: Some(route.landscape()) };
            [None, Some(route.seed())]
                .map(in_its_landscape)
                .into_iter()
                .find(|key| key.route().fingerprint() == hash)
        }
    }
}

/// A route, with the player's own species from another.
pub(crate) fn with_species_of(route: Route, other: &Route) -> Result<Route, RouteError> {
    other
        .species()
        .skip(Species::built_in().len())
        .try_fold(route, |route, own| route.with_species(own.clone()))
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use safari_sim::{Landscape, TimeOfDay};

    use super::*;
    use crate::cli::RoadFlags;
    use crate::storage::routes;

    #[test]
    fn the_flags_that_are_shared_give_the_same_road_in_any_landscape() {
        #[derive(Parser)]
        struct Line {
            #[command(flatten)]
            road: RoadFlags,
        }
        for (number, landscape) in
            [(None, Some(Landscape::Savanna)), (Some(7), Some(Landscape::Wetland)), (Some(7), None)]
        {
            let chosen = RoadKey { number, is_journey: false, landscape };
            let route = chosen.route().with_time(TimeOfDay::new(5, 30));
            let shared =
                Line::parse_from(routes::flags(chosen, &route).split(' ')).road.route().unwrap();
            assert_eq!(shared.to_toml(), route.to_toml());
            assert_eq!(key(RouteId::of(&shared), &shared), Some(chosen));
        }
    }
}
