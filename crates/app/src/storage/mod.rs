//! All file input and output: the player's saved data, and the files of commands.
//!
//! `host` keeps the saved data: on a disk, or in a browser.

pub(crate) mod album;
pub(crate) mod files;
mod guide;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
pub(crate) mod host;
mod logbook;
pub(crate) mod output;
pub(crate) mod pack;
mod recordings;
pub(crate) mod routes;
pub(crate) mod settings;
mod times;

pub(crate) use guide::{Guide, GuideFile, SavedPhoto};
pub(crate) use logbook::{Camp, Logbook, LogbookFile, RoadKey};
pub(crate) use recordings::{RecordFile, read_recording};
pub(crate) use times::BestTimes;
