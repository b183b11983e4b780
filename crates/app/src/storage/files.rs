//! Reading a file within a size limit, and updating one under a lock.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::output::AtomicFile;

/// Reads a whole file. Fails if it is larger than `megabytes`.
pub(crate) fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let check = |size: u64| {
        ensure!(size <= megabytes << 20, "it is larger than the limit of {megabytes} MB");
        Ok(())
    };
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    check(file.metadata()?.len())?;
    // A pipe has no size until it is read.
    check(file.take((megabytes << 20) + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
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
    let folder = path.parent().unwrap_or(path);
    let lock = || -> io::Result<File> {
        fs::create_dir_all(folder)?;
        let lock_file = File::create(folder.join(".lock"))?;
        lock_file.lock().map(|()| lock_file)
    };
    let _lock = lock().with_context(|| format!("can't write {}", path.display()))?;
    let Some(bytes) = new_contents()? else { return Ok(()) };
    let saved = AtomicFile::with_contents(path, &bytes).and_then(AtomicFile::commit);
    saved.with_context(|| format!("can't write {}", path.display()))
}

/// Fails unless `found` is a format version that this program can read.
pub(crate) fn check_version(found: u32, newest: u32) -> Result<()> {
    ensure!(found > 0, "there is no version 0 of its format");
    ensure!(found <= newest, "it is from a newer Safari Ride, in version {found} of its format");
    Ok(())
}
