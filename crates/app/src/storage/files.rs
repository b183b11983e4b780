//! Reading a file within a size limit, and updating one under a lock.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageFormat};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use web_time::SystemTime;

use super::host;

/// Reads a whole file. Fails if it is larger than `megabytes`.
pub(crate) fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    host::read(path, megabytes << 20)?
        .with_context(|| format!("it is larger than the limit of {megabytes} MB"))
}

pub(crate) fn read_png(path: &Path) -> Result<DynamicImage> {
    Ok(image::load_from_memory_with_format(&read(path, 256)?, ImageFormat::Png)?)
}

/// Whether a read failed only because a browser has yet to fetch the file from its storage.
pub(crate) fn is_loading(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::WouldBlock)
}

/// As [`read`], for text: UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    text(&read(path, megabytes)?)
}

pub(crate) fn text(bytes: &[u8]) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed, "save it as UTF-8 text");
    Ok(text.into_owned())
}

/// Reads a JSON file of up to 1 MB, whose `version` is no newer than this. `None` if it is missing.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<Option<T>> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
    }
    let Some(json) = none_if_missing(read_text(path, 1))? else { return Ok(None) };
    check_version(serde_json::from_str::<Head>(&json)?.version, newest)?;
    Ok(Some(serde_json::from_str(&json)?))
}

/// Turns a file-not-found error into `None`.
pub(crate) fn none_if_missing<T>(read: Result<T>) -> Result<Option<T>> {
    let is_missing = |error: &io::Error| error.kind() == io::ErrorKind::NotFound;
    match read {
        Err(error) if error.downcast_ref().is_some_and(is_missing) => Ok(None),
        read => read.map(Some),
    }
}

/// Atomically replaces a file with what `new_contents` returns, if anything. A lock is held
/// throughout, so a read-modify-write inside it can't lose another instance's changes.
pub(crate) fn update(
    path: &Path,
    new_contents: impl FnOnce() -> Result<Option<Vec<u8>>>,
) -> Result<()> {
    let context = || format!("can't write {}", path.display());
    let _lock = host::lock(path.parent().unwrap_or(path)).with_context(context)?;
    new_contents()?.map_or(Ok(()), |bytes| host::write(path, &bytes).with_context(context))
}

/// Saves a new file as `STEM-TIME.EXTENSION`, and returns the path. The timestamp keeps a name from being
/// reused after its file has been moved.
pub(crate) fn save_timestamped(
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf> {
    let times = SystemTime::UNIX_EPOCH.elapsed()?.as_secs()..;
    let names = times.map(|time| folder.join(format!("{stem}-{time}.{extension}")));
    host::write_new(names, bytes)
        .with_context(|| format!("can't save a file in {}", folder.display()))
}

/// Fails unless `found` is a format version that this program can read.
pub(crate) fn check_version(found: u32, newest: u32) -> Result<()> {
    ensure!(found > 0, "there is no version 0 of its format");
    ensure!(found <= newest, "it is from a newer Safari Ride, in version {found} of its format");
    Ok(())
}
