//! All file input and output: the player's saved data, and the files of commands.

pub(crate) mod album;
pub(crate) mod files;
mod guide;
mod logbook;
pub(crate) mod output;
pub(crate) mod pack;
pub(crate) mod paths;
mod recordings;
pub(crate) mod routes;
mod save_worker;
pub(crate) mod settings;
mod times;

pub(crate) use guide::{Guide, GuideFile, SavedPhoto};
pub(crate) use logbook::{Camp, Logbook, LogbookFile, RoadKey};
pub(crate) use recordings::{RecordFile, read_recording};
pub(crate) use save_worker::SaveWorker;
pub(crate) use times::BestTimes;
