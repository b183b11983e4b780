//! The flags that say which road is ridden.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use safari_sim::Route;

use crate::store;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(crate) struct Road {
    /// A route file, in place of the classic route
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    route: Option<PathBuf>,
    /// The road that this number generates, in place of the classic route
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Road {
    pub(crate) fn route(&self) -> Result<Route> {
        match &self.route {
            Some(path) => read(path),
            None => Ok(self.seed.map_or_else(Route::classic, Route::generate)),
        }
    }
}

pub(crate) fn read(path: &Path) -> Result<Route> {
    let read = || {
        let bytes = store::read(path, Route::LARGEST_FILE as u64 >> 20)?;
        anyhow::Ok(Route::from_toml(str::from_utf8(&bytes).context("save it as UTF-8 text")?)?)
    };
    read().with_context(|| format!("can't read {} as a route", path.display()))
}

/// A few words that are the same for two routes only if they look and ride the same.
pub(crate) fn identity(route: &Route) -> String {
    if route.fingerprint() == Route::classic().fingerprint() {
        "classic".into()
    } else if route.fingerprint() == Route::generate(route.seed()).fingerprint() {
        format!("seed {}", route.seed())
    } else {
        format!("route {:016x}", route.fingerprint())
    }
}

/// What a player would call a route.
pub(crate) fn title(route: &Route) -> String {
    match identity(route).split_once(' ') {
        None => "The classic road".into(),
        Some(("seed", seed)) => format!("Road {seed}"),
        Some(_) => route.name().unwrap_or("A road of your own").chars().take(40).collect(),
    }
}
