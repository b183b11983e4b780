//! The player's files on a disk, in the folders that the system gives.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use directories::{ProjectDirs, UserDirs};

use super::output::AtomicFile;

/// The menu's words for [`show_in_folder`] and [`show`].
pub(crate) const SHOW_PHOTOGRAPH: &str = "Open the folder";
pub(crate) const SHOW_REPORT: &str = "Open the report";

pub(crate) fn config_folder() -> Result<PathBuf> {
    Ok(folders()?.config_dir().to_owned())
}

pub(crate) fn data_folder() -> Result<PathBuf> {
    Ok(folders()?.data_dir().to_owned())
}

pub(crate) fn pictures_folder() -> Result<PathBuf> {
    let user = UserDirs::new().context("there is no home folder")?;
    Ok(user
        .picture_dir()
        .map_or_else(|| user.home_dir().join("Pictures"), Path::to_owned)
        .join("Safari Ride"))
}

fn folders() -> Result<ProjectDirs> {
    ProjectDirs::from("", "", "safari-ride").context("there is no home folder")
}

/// `None` if it has more bytes than `limit`.
pub(super) fn read(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    // A pipe has no size until it is read.
    let fits = file.metadata()?.len() <= limit
        && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
    Ok(fits.then_some(bytes))
}

/// Replaces a file whole, or not at all.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    AtomicFile::with_contents(path, bytes)?.commit()
}

/// Writes a file under the first of `names` that is free.
pub(super) fn write_new(names: impl Iterator<Item = PathBuf>, bytes: &[u8]) -> Result<PathBuf> {
    let mut names = names.peekable();
    let first = names.peek().context("it has no name")?;
    first.parent().map(fs::create_dir_all).transpose()?;
    Ok(AtomicFile::with_contents(first, bytes)?.commit_as_new(names)?)
}

/// Keeps other instances of the game out of a folder, until what it returns is dropped.
pub(super) fn lock(folder: &Path) -> io::Result<impl Sized> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join(".lock"))?;
    file.lock().map(|()| file)
}

/// A folder's files, from the oldest. One that is missing has none.
pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| {
        path.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
    });
    paths
}

pub(super) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(super) fn remove(path: &Path) {
    _ = fs::remove_file(path);
}

/// Opens a file, as the desktop would.
pub(crate) fn show(path: &Path) -> Result<()> {
    open::that_detached(path).with_context(|| format!("can't open {}", path.display()))
}

pub(crate) fn show_in_folder(folder: &Path, _file: Option<&PathBuf>) -> Result<()> {
    show(folder)
}
