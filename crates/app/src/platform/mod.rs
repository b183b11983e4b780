//! The operating system or the browser: the terminal, signals, the process, threads and the window.
//!
//! `host` has what differs between the two, under the same names.

pub(crate) mod console;
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
pub(crate) mod host;
pub(crate) mod interrupt;
pub(crate) mod process;
mod size;
mod system;
pub(crate) mod window;
mod worker;

pub(crate) use size::Size;
pub(crate) use system::{Reading, SENSORS, SystemInfo};
pub(crate) use worker::Worker;
