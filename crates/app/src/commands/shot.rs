//! Pictures with no window: `shot`, and the sheet of highlights.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use image::RgbaImage;
use safari_render::Art;
use safari_sim::{Ride, Route, Step};

use crate::cli::PlaybackFlags;
use crate::cli::graphics::GraphicsFlags;
use crate::offscreen::OffscreenRenderer;
use crate::platform::Size;
use crate::storage::output::{FileKind, Outputs};

const HIGHLIGHTS: [u32; 9] = [110, 290, 1000, 1538, 1870, 2850, 3620, 4150, 6250];
const HIGHLIGHT_COLUMNS: u32 = 3;
const HIGHLIGHT_SIZE: Size = Size::new(800, 500);
const HIGHLIGHTS_FILE: &str = "safari-ride-highlights.png";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The step to show (30 steps are one second)
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    step: u32,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: Size,
    /// The PNG file to write, or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    playback: PlaybackFlags,
    #[command(flatten)]
    graphics: GraphicsFlags,
}

pub(crate) fn run(args: &Args, adapter: Option<&str>) -> Result<()> {
    let mut outputs = Outputs::new(args.playback.files().chain(args.graphics.files()));
    let output = outputs.claim(&args.out, FileKind::Png)?;
    let (playback, art) = args.graphics.load(args.playback.playback()?)?;
    let ride = playback.ride_to(Step(args.step))?;
    output.save_png(
        &OffscreenRenderer::new(args.size, &art, &args.graphics, adapter)?.picture(&ride)?,
    )
}

/// Saves a contact sheet of the tour. It is the fallback when there is no display.
pub(crate) fn highlights(adapter: Option<&str>) -> Result<()> {
    let path = std::path::absolute(HIGHLIGHTS_FILE)?;
    let output = Outputs::new([]).claim(&path, FileKind::Png)?;
    let mut renderer = OffscreenRenderer::new(
        HIGHLIGHT_SIZE,
        &Art::built_in(),
        &GraphicsFlags::default(),
        adapter,
    )?;
    let Size { width, height } = HIGHLIGHT_SIZE;
    let rows = HIGHLIGHTS.len() as u32 / HIGHLIGHT_COLUMNS;
    let mut sheet = RgbaImage::new(width * HIGHLIGHT_COLUMNS, height * rows);
    let rides =
        Ride::new(Route::classic()).tour().filter(|ride| HIGHLIGHTS.contains(&ride.clock().0));
    for (cell, ride) in (0..).zip(rides) {
        let (x, y) = (cell % HIGHLIGHT_COLUMNS * width, cell / HIGHLIGHT_COLUMNS * height);
        image::imageops::replace(&mut sheet, &renderer.picture(&ride)?, x.into(), y.into());
    }
    output.save_png(&sheet)?;
    Ok(writeln!(
        io::stdout(),
        "There is no display here, so the tour's highlights are saved in\n  {}\n\
         For a window, run safari-ride on a desktop, or set DISPLAY or WAYLAND_DISPLAY.",
        path.display()
    )?)
}
