//! The flags that say which road is ridden.

use std::fmt;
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
    pub(crate) fn file(&self) -> Option<PathBuf> {
        self.route.clone()
    }

    pub(crate) fn route(&self) -> Result<Route> {
        match &self.route {
            Some(path) => read(path),
            None => Ok(self.seed.map_or_else(Route::classic, Route::generate)),
        }
    }
}

pub(crate) fn read(path: &Path) -> Result<Route> {
    let read = || {
        let text = store::read_text(path, Route::LARGEST_FILE as u64 >> 20)?;
        anyhow::Ok(Route::from_toml(&text)?)
    };
    read().with_context(|| format!("can't read {} as a route", path.display()))
}

/// It is the same for two routes only if they look and ride the same.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Identity {
    Classic,
    Seed(u64),
    Fingerprint(u64),
}

impl Identity {
    pub(crate) fn of(route: &Route) -> Self {
        match route.fingerprint() {
            print if print == Route::classic().fingerprint() => Self::Classic,
            print if print == Route::generate(route.seed()).fingerprint() => {
                Self::Seed(route.seed())
            }
            print => Self::Fingerprint(print),
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic => f.write_str("classic"),
            Self::Seed(seed) => write!(f, "seed {seed}"),
            Self::Fingerprint(print) => write!(f, "route {print:016x}"),
        }
    }
}
