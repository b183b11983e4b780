//! Reading route files, and identifying routes.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use safari_sim::{Route, Weather};

use super::files;

pub(crate) fn read(path: &Path) -> Result<Route> {
    let read = || {
        let text = files::read_text(path, Route::LARGEST_FILE as u64 >> 20)?;
        anyhow::Ok(Route::from_toml(&text)?)
    };
    read().with_context(|| format!("can't read {} as a route", path.display()))
}

/// The flags that give a route, each after a space. `None` for one that only a file gives.
pub(crate) fn flags(id: RouteId, route: &Route) -> Option<String> {
    let road = match id {
        RouteId::Classic => String::new(),
        RouteId::Seed(seed) => format!(" --seed {seed}"),
        RouteId::Journey(seed) => format!(" --journey {seed}"),
        RouteId::Fingerprint(_) => return None,
    };
    Some(road + &sky_flags(route))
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
