//! The player's files in a browser's IndexedDB, through `web/files.js`.
//!
//! That keeps them in memory too, so reading and writing never wait. The page reports a write that fails.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen::prelude::*;

/// The menu's words for [`show_in_folder`] and [`show`].
pub(crate) const SHOW_PHOTOGRAPH: &str = "Download";
pub(crate) const SHOW_REPORT: &str = "Download the report";

mod store {
    use super::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./files.js")]
    extern "C" {
        pub(super) fn exists(path: &str) -> bool;
        /// `None` while a photograph is being fetched.
        pub(super) fn read(path: &str) -> Option<Vec<u8>>;
        pub(super) fn write(path: &str, bytes: Vec<u8>);
        pub(super) fn remove(path: &str);
        pub(super) fn list(folder: &str) -> Vec<String>;
        pub(super) fn download(path: &str);
    }
}

pub(crate) fn config_folder() -> Result<PathBuf> {
    Ok("config".into())
}

pub(crate) fn data_folder() -> Result<PathBuf> {
    Ok("data".into())
}

pub(crate) fn pictures_folder() -> Result<PathBuf> {
    Ok("photographs".into())
}

/// `None` if it has more bytes than `limit`.
pub(super) fn read(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let missing = if exists(path) { ErrorKind::WouldBlock } else { ErrorKind::NotFound };
    let bytes = store::read(&path.to_string_lossy()).ok_or(missing)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Replaces a file whole, or not at all.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    store::write(&path.to_string_lossy(), bytes.to_vec());
    Ok(())
}

/// Writes a file under the first of `names` that is free.
pub(super) fn write_new(mut names: impl Iterator<Item = PathBuf>, bytes: &[u8]) -> Result<PathBuf> {
    let path = names.find(|name| !exists(name)).context("it has no name")?;
    write(&path, bytes).map(|()| path)
}

/// Tabs take no lock. Each is told at once of what another has written.
pub(super) fn lock(_: &Path) -> io::Result<impl Sized> {
    Ok(())
}

/// A folder's files, from the oldest.
pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    store::list(&folder.to_string_lossy()).into_iter().map(Into::into).collect()
}

pub(super) fn exists(path: &Path) -> bool {
    store::exists(&path.to_string_lossy())
}

pub(super) fn remove(path: &Path) {
    store::remove(&path.to_string_lossy());
}

/// Downloads a file.
pub(crate) fn show(path: &Path) -> Result<()> {
    store::download(&path.to_string_lossy());
    Ok(())
}

pub(crate) fn show_in_folder(_folder: &Path, file: Option<&PathBuf>) -> Result<()> {
    file.map_or(Ok(()), |file| show(file))
}
