//! `export`: a tour or a recording as a film, a frame at a time.

mod ffmpeg;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use safari_sim::{Ride, Step};
use tempfile::{NamedTempFile, TempPath};

use crate::audio::Soundtrack;
use crate::cli::PlaybackFlags;
use crate::cli::graphics::GraphicsFlags;
use crate::offscreen::OffscreenRenderer;
use crate::platform::console::warn;
use crate::platform::{Size, interrupt};
use crate::playback::Playback;
use crate::storage::output::{FileKind, Outputs, is_folder, make_folder};

const MIN_DIGITS: usize = 5;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The first step (30 steps are one second)
    #[arg(long, value_name = "STEP", default_value_t = 0, allow_negative_numbers = true)]
    from: u32,
    /// The last step [default: the end]
    #[arg(long, value_name = "STEP", allow_negative_numbers = true)]
    to: Option<u32>,
    /// Frames per second, from 1 to 1000 [default: 60, or 25 for a GIF]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_fps)]
    fps: Option<f64>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: Size,
    /// A folder for numbered PNGs, or a .mp4, .webm or .gif, which needs ffmpeg
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    playback: PlaybackFlags,
    #[command(flatten)]
    graphics: GraphicsFlags,
}

fn parse_fps(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate| (1.0..=1000.0).contains(rate))
        .ok_or("it must be a number from 1 to 1000")
}

pub(crate) fn run(args: &Args, adapter: Option<&str>) -> Result<()> {
    let (playback, art) = args.graphics.load(args.playback.playback()?)?;
    let mut ride = playback.ride_to(Step(args.from))?;
    let to = match args.to {
        Some(to) => playback.ride_to(Step(to))?.clock(),
        None => {
            let mut end = ride.clone();
            while playback.step(&mut end)? {}
            end.clock()
        }
    };
    ensure!(ride.clock() <= to, "--from {} is after --to {to}", args.from);
    let format = args
        .out
        .extension()
        .filter(|_| !is_folder(&args.out))
        .map(ffmpeg::Format::of)
        .transpose()?;
    let is_gif = format == Some(ffmpeg::Format::Gif);
    let fps = args.fps.unwrap_or(if is_gif { 25.0 } else { 60.0 });
    ensure!(
        !is_gif || fps <= 50.0,
        "a GIF has at most 50 frames a second: viewers slow a faster one down"
    );
    let steps = |frame: u64| frame as f64 * f64::from(Step::PER_SECOND) / fps;
    let count = 1 + (f64::from(to - ride.clock()) * fps / f64::from(Step::PER_SECOND)) as u64;

    let mut outputs = Outputs::new(args.playback.files().chain(args.graphics.files()));
    let film = format
        .map(|format| outputs.claim(&args.out, format.kind())?.require_regular_file())
        .transpose()?;
    let frame_path = |number| numbered_path(&args.out, number, count);
    if film.is_none() {
        make_folder(&args.out)?;
        for path in (0..count).map(frame_path).filter(|path| path.exists()) {
            outputs.check(&path, FileKind::Png)?;
        }
    }

    let mut renderer = OffscreenRenderer::new(args.size, &art, &args.graphics, adapter)?;

    interrupt::catch()?;
    let sound =
        format.filter(|_| !is_gif).map(|_| soundtrack(&playback, ride.clone(), to)).transpose()?;
    let mut next = ride.clone();
    playback.step(&mut next)?;
    let progress = progress_bar(count, "{pos} of {len} frames")?;
    let pictures = progress.wrap_iter(0..count).map(|frame| {
        interrupt::check()?;
        for _ in ride.clock().0..args.from + steps(frame) as u32 {
            ride.clone_from(&next);
            playback.step(&mut next)?;
        }
        renderer.picture_toward(&ride, &next, steps(frame).fract())
    });
    if let Some((film, format)) = film.zip(format) {
        return film
            .save_with(|path| format.encode(pictures, args.size, fps, sound.as_deref(), path));
    }
    for (number, picture) in (0..).zip(pictures) {
        outputs.check(&frame_path(number), FileKind::Png)?.save_png(&picture?)?;
    }
    if frame_path(count).exists() {
        warn(&format!("the frames from {} on are an earlier film's", frame_path(count).display()));
    }
    Ok(())
}

/// A temporary file of the sound from a ride up to a step.
fn soundtrack(playback: &Playback, mut ride: Ride, to: Step) -> Result<TempPath> {
    let (file, path) = NamedTempFile::new()?.into_parts();
    let (mut out, mut soundtrack) = (BufWriter::new(file), Soundtrack::new());
    let progress = progress_bar(u64::from(to - ride.clock()) + 1, "{percent}% of the sound")?;
    for _ in progress.wrap_iter(ride.clock().0..=to.0) {
        interrupt::check()?;
        let before = ride.clone();
        playback.step(&mut ride)?;
        soundtrack.write_step(&before, &ride, &mut out)?;
    }
    out.flush()?;
    Ok(path)
}

/// `amount` is the part of its template that says how much is done.
fn progress_bar(length: u64, amount: &str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{bar:30}} {amount}, {{eta}} left"))?;
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// The path of frame `number`, zero-padded to suit `count` frames.
fn numbered_path(folder: &Path, number: u64, count: u64) -> PathBuf {
    let digits = (count - 1).to_string().len().max(MIN_DIGITS);
    folder.join(format!("{number:0digits$}.png"))
}
