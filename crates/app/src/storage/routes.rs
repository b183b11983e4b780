//! Reading route files, and identifying routes.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use safari_sim::{Landscape, Route, Weather};

use super::{RoadKey, files};

pub(crate) const LANDSCAPES: [(&str, Landscape); 3] = [
    ("highland", Landscape::Highland),
    ("savanna", Landscape::Savanna),
    ("wetland", Landscape::Wetland),
];

pub(crate) fn read(path: &Path) -> Result<Route> {
    let read = || {
        let text = files::read_text(path, Route::LARGEST_FILE as u64 >> 20)?;
        anyhow::Ok(Route::from_toml(&text)?)
    };
    read().with_context(|| format!("can't read {} as a route", path.display()))
}

/// The flags that give the route that was made from a key, each after a space.
pub(crate) fn flags(key: RoadKey, route: &Route) -> String {
    let road = key
        .number
        .map(|number| format!(" --{} {number}", if key.is_journey { "journey" } else { "seed" }));
    let named = LANDSCAPES.into_iter().find(|&(_, landscape)| Some(landscape) == key.landscape);
    let landscape = named.map(|(name, _)| format!(" --landscape {name}"));
    road.into_iter().chain(landscape).chain([sky_flags(route)]).collect()
}

/// The flags that give a route its time and weather, each after a space. The defaults need none.
pub(crate) fn sky_flags(route: &Route) -> String {
    let time = route.time().map(|time| format!(" --time {time}"));
    let usual = if route.is_journey() { Weather::Changing } else { Weather::default() };
    let weather = (route.weather() != usual).then(|| format!(" --weather {}", route.weather()));
    time.into_iter().chain(weather).collect()
}

/// A route's short identifier. Two routes share one only if they have the same road and land.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RouteId {
    Classic,
    Seed(u64),
    Journey(u64),
    Fingerprint(u64),
}

impl RouteId {
    pub(crate) fn of(route: &Route) -> Self {
        match route.fingerprint() {
            hash if route.is_journey() && hash == Route::journey(route.seed()).fingerprint() => {
                Self::Journey(route.seed())
            }
            hash if hash == Route::classic().fingerprint() => Self::Classic,
            hash if hash == Route::generate(route.seed()).fingerprint() => Self::Seed(route.seed()),
            hash => Self::Fingerprint(hash),
        }
    }
}

impl fmt::Display for RouteId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic => f.write_str("classic"),
            Self::Seed(seed) => write!(f, "seed {seed}"),
            Self::Journey(seed) => write!(f, "journey {seed}"),
            Self::Fingerprint(hash) => write!(f, "route {hash:016x}"),
        }
    }
}
