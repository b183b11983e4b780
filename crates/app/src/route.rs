//! `route`: print, check or draw a route.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::console::printable;
use crate::map;
use crate::output::{FileKind, Outputs};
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
    let mut outputs = Outputs::new(args.check.clone().into_iter().chain(args.road.file()));
    if let Some(path) = &args.map {
        outputs.claim(path, FileKind::Png)?.save_png(&map::poster(&route))?;
    }
    match (&args.check, &args.map) {
        (Some(path), _) => {
            let (name, summary) = (printable(&path.to_string_lossy()), map::summary(&route));
            writeln!(outputs.console(), "{name} is a good route: {summary}")?;
        }
        (None, None) => io::stdout().write_all(route.to_toml().as_bytes())?,
        (None, Some(_)) => {}
    }
    Ok(())
}
