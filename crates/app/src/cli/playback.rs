//! The flags that choose a tour or a recording.

use std::path::PathBuf;

use anyhow::Result;
use safari_sim::Route;

use super::road::RoadFlags;
use crate::playback::Playback;
use crate::storage::read_recording;

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[group(id = "playback")]
pub(crate) struct PlaybackFlags {
    #[command(flatten)]
    road: RoadFlags,
    /// Replay this recording instead of the tour
    #[arg(long, value_name = "FILE", conflicts_with_all = ["route", "seed", "journey", "landscape", "time", "weather"])]
    recording: Option<PathBuf>,
}

impl PlaybackFlags {
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        self.road.file().into_iter().chain(self.recording.clone())
    }

    pub(crate) fn is_a_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub(crate) fn playback(&self) -> Result<Playback> {
        self.playback_or(Route::classic)
    }

    /// `default` gives the road if no flag does.
    pub(crate) fn playback_or(&self, default: impl FnOnce() -> Route) -> Result<Playback> {
        Ok(match &self.recording {
            Some(path) => Playback::Recorded(read_recording(path)?),
            None => Playback::Tour(self.road.route_or(default)?),
        })
    }
}
