//! The flags that say which road is ridden.

use std::path::PathBuf;

use anyhow::Result;
use safari_sim::Route;

use crate::storage::routes;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(crate) struct RoadFlags {
    /// A route file, in place of the classic route
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    route: Option<PathBuf>,
    /// The road that this number generates, in place of the classic route
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl RoadFlags {
    pub(crate) fn file(&self) -> Option<PathBuf> {
        self.route.clone()
    }

    pub(crate) fn route(&self) -> Result<Route> {
        match &self.route {
            Some(path) => routes::read(path),
            None => Ok(self.seed.map_or_else(Route::classic, Route::generate)),
        }
    }
}
