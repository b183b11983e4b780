//! The flags that choose a route.

use std::path::PathBuf;

use anyhow::Result;
use safari_sim::Route;

use crate::storage::routes;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(crate) struct RoadFlags {
    /// Use this route file instead of the classic route
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    route: Option<PathBuf>,
    /// Generate a road from this seed instead of using the classic route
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
