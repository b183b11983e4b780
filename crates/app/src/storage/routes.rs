//! Reading route files, and identifying routes.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use safari_sim::Route;

use super::files;

pub(crate) fn read(path: &Path) -> Result<Route> {
    let read = || {
        let text = files::read_text(path, Route::LARGEST_FILE as u64 >> 20)?;
        anyhow::Ok(Route::from_toml(&text)?)
    };
    read().with_context(|| format!("can't read {} as a route", path.display()))
}

/// A route's short identifier. Two routes share one only if they look and ride the same.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RouteId {
    Classic,
    Seed(u64),
    Fingerprint(u64),
}

impl RouteId {
    pub(crate) fn of(route: &Route) -> Self {
        match route.fingerprint() {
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
            Self::Fingerprint(hash) => write!(f, "route {hash:016x}"),
        }
    }
}
