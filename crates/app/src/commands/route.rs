//! `route`: print, check or draw a route.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::RoadFlags;
use crate::offscreen::route_map;
use crate::platform::console::escape_controls;
use crate::storage::output::{FileKind, Outputs};
use crate::storage::routes;
use crate::theme::map;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    road: RoadFlags,
    /// Check a route file, and print a summary
    #[arg(long, value_name = "FILE", conflicts_with_all = ["route", "seed", "journey", "time", "weather"])]
    check: Option<PathBuf>,
    /// Save a map of the route as a PNG, instead of printing it
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let route = args.check.as_deref().map_or_else(|| args.road.route(), routes::read)?;
    let mut outputs = Outputs::new(args.check.clone().into_iter().chain(args.road.file()));
    if let Some(path) = &args.map {
        outputs.claim(path, FileKind::Png)?.save_png(&route_map(&route))?;
    }
    match (&args.check, &args.map) {
        (Some(path), _) => {
            let (name, summary) = (escape_controls(&path.to_string_lossy()), map::summary(&route));
            writeln!(outputs.console(), "{name} is a good route: {summary}")?;
        }
        (None, None) => io::stdout().write_all(route.to_toml().as_bytes())?,
        (None, Some(_)) => {}
    }
    Ok(())
}
