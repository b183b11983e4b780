//! `play`: the ride in a window.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use safari_sim::{Route, Step};

use crate::benchmark::FrameLog;
use crate::cli::PlaybackFlags;
use crate::cli::graphics::{GraphicsFlags, Switch};
use crate::game::{Preferences, Progress, Seat, Session};
use crate::game_loop::{Game, WorldView};
use crate::platform::window::{Screen, WindowOptions};
use crate::platform::{Size, window};
use crate::playback::Playback;
use crate::storage::output::Outputs;
use crate::storage::settings::{Bounded, QualitySetting, Settings, SettingsFile};
use crate::storage::{BestTimes, RecordFile, host, read_recording};

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(crate) struct Args {
    /// Start riding straight away, skipping the title menu
    #[arg(long, conflicts_with = "tour")]
    ride: bool,
    /// Start as a passenger on autopilot, skipping the title menu
    #[arg(long)]
    tour: bool,
    /// Start at this step of the tour, skipping the title menu (30 steps are one second)
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    step: Option<u32>,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Start in full screen, or in a window with `off`
    #[arg(long, ignore_case = true, num_args = 0..=1, default_missing_value = "on")]
    fullscreen: Option<Switch>,
    /// Synchronise frames with the display's refresh rate
    #[arg(long, ignore_case = true)]
    vsync: Option<Switch>,
    /// The volume, from 0 to 100
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true, value_parser = clap::value_parser!(u16).range(..=100))]
    volume: Option<u16>,
    /// Record the ride to this file. A recording that is already there is kept under a new name
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Race against a recording, on the road where it was made
    #[arg(long, value_name = "FILE")]
    ghost: Option<PathBuf>,
    /// Save the time of every frame that is ridden, as a result for `report` and `compare`
    #[arg(long, value_name = "FILE")]
    frame_log: Option<PathBuf>,
    #[command(flatten)]
    playback: PlaybackFlags,
    #[command(flatten)]
    graphics: GraphicsFlags,
}

impl Args {
    /// Applies the flags on top of the saved settings. `--size` implies a window.
    fn override_settings(&self, file: Settings) -> Settings {
        let is_on =
            |switch: Option<Switch>, default| switch.map_or(default, |switch| switch == Switch::On);
        let mut settings = file;
        settings.quality = self.graphics.quality.map_or(settings.quality, QualitySetting::of);
        settings.fullscreen = is_on(self.fullscreen, settings.fullscreen && self.size.is_none());
        settings.vsync = is_on(self.vsync, settings.vsync);
        settings.volume = self.volume.map_or(settings.volume, Bounded);
        settings
    }
}

pub(crate) fn run(args: &Args, adapter: Option<&str>) -> Result<()> {
    let ghost_recording = args.ghost.as_deref().map(read_recording).transpose()?;
    let playback = args.playback.playback_or(|| {
        ghost_recording.as_ref().map_or_else(Route::classic, |ghost| ghost.route().clone())
    })?;
    let (playback, art) = args.graphics.load(playback)?;
    let is_same_route = ghost_recording.as_ref().is_none_or(|ghost_recording| {
        ghost_recording.route().fingerprint() == playback.route().fingerprint()
    });
    ensure!(
        is_same_route,
        "the ghost was recorded on another road. Leave out the road, and it brings its own"
    );
    let best_time = BestTimes::in_folder(&host::data_folder()?).path(playback.route());
    let mut outputs =
        Outputs::new(args.playback.files().chain(args.ghost.clone()).chain([best_time]));
    let record =
        args.record.as_deref().map(|path| RecordFile::new(path, &mut outputs)).transpose()?;
    let frame_log = args
        .frame_log
        .as_deref()
        .map(|path| FrameLog::new::<Args>(path, &mut outputs))
        .transpose()?;
    let notice = record.as_ref().and_then(RecordFile::existing_recording).map(|path| {
        format!("{} holds an earlier ride, which will be kept beside it", path.display())
    });
    let shows_title =
        !args.ride && !args.tour && args.step.is_none() && matches!(playback, Playback::Tour(_));
    let history = playback.history_to(Step(args.step.unwrap_or(0)))?;
    let session =
        Session::new(playback, history, if args.ride { Seat::Saddle } else { Seat::Passenger });

    let file = SettingsFile::in_folder(&host::config_folder()?);
    let loaded = file.load();
    let settings = args.override_settings(loaded.as_ref().cloned().unwrap_or_default());
    let Settings { fullscreen, vsync, .. } = settings;
    let (graphics, adapter) = (args.graphics.clone(), adapter.map(String::from));
    let options =
        WindowOptions { size: args.size, fullscreen, vsync, srgb: None, adapter: adapter.clone() };
    let has_chosen_a_road = args.playback != PlaybackFlags::default();
    let start = move |screen: &Screen| {
        let progress = Progress::new(ghost_recording, record, screen.waker())?;
        let mut game = Game::new(
            screen,
            session,
            progress,
            Preferences::new(settings, file, screen.waker()),
            WorldView::new(screen, &graphics, art)?,
        );
        (game.frame_log, game.benchmark.adapter) = (frame_log, adapter);
        if shows_title {
            game.ui.menu.open_title(has_chosen_a_road);
        }
        game.ui.hud.notify(notice);
        game.ui.hud.report(loaded.map(drop));
        Ok(game)
    };
    window::run(options, start)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::commands::Cli;

    #[test]
    fn a_flag_wins_over_the_file() {
        let mut file = Settings::default();
        (file.quality, file.fullscreen, file.volume) = (QualitySetting::High, true, Bounded(30));
        let with = |flags: &str| {
            let settings = Cli::parse_from(flags.split(' ')).play.override_settings(file.clone());
            (settings.quality, settings.fullscreen, settings.vsync, settings.volume.0)
        };
        assert_eq!(with("play"), (QualitySetting::High, true, true, 30));
        assert_eq!(
            with("play --quality low --fullscreen off --vsync off --volume 0"),
            (QualitySetting::Low, false, false, 0)
        );
        assert_eq!(
            [with("play --size 9x9").1, with("play --size 9x9 --fullscreen").1],
            [false, true]
        );
    }
}
