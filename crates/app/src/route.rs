//! `route`: print, check or draw a route.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::map;
use crate::output::Output;
use crate::road::{self, Road};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    road: Road,
    /// Check a route file, and say what it holds
    #[arg(long, value_name = "FILE", conflicts_with_all = ["route", "seed"])]
    check: Option<PathBuf>,
    /// Draw the route from above as a PNG, in place of printing it
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let route = args.check.as_deref().map_or_else(|| args.road.route(), road::read)?;
    if let Some(path) = &args.map {
        Output::png(path)?.save_png(&map::poster(&route))?;
    }
    match (&args.check, &args.map) {
        (Some(path), _) => {
            writeln!(io::stdout(), "{} is a good route: {}", path.display(), map::summary(&route))?;
        }
        (None, None) => io::stdout().write_all(route.to_toml().as_bytes())?,
        (None, Some(_)) => {}
    }
    Ok(())
}
