//! The flags that several commands share.

pub(crate) mod graphics;
mod playback;
pub(crate) mod road;

pub(crate) use playback::PlaybackFlags;
pub(crate) use road::RoadFlags;
