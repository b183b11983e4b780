//! Atomic writes: a temporary file is written in the destination's folder, and then renamed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

/// A longer chain of symlinks is taken to be a loop.
const MAX_SYMLINKS: usize = 40;

/// A temporary file that is deleted unless it is committed.
pub(crate) struct AtomicFile {
    file: NamedTempFile,
    destination: PathBuf,
}

impl AtomicFile {
    /// Creates the temporary file, with the permissions and owner of any file that it will replace.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let destination = symlink_chain(path).last().context("it has no name")?;
        let folder = destination.parent().unwrap_or(&destination);
        let file = tempfile::Builder::new()
            .prefix("safari-ride-")
            .suffix(".partial")
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = destination.metadata() {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Changing the owner may need privileges.
                _ = fchown(&file, Some(old.uid()), Some(old.gid()));
            }
            // Some file systems have no permissions.
            _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Self { file, destination })
    }

    pub(crate) fn with_contents(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut temp = Self::new(path)?;
        temp.file.as_file_mut().write_all(bytes)?;
        temp.file.as_file().sync_all()?;
        Ok(temp)
    }

    /// The temporary file's path, for another program to write to.
    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "only a disk has saved data"))]
    pub(crate) fn commit(self) -> Result<()> {
        ensure_not_read_only(&self.destination)?;
        Ok(self.file.persist(self.destination).map(drop).map_err(io::Error::from)?)
    }

    /// Commits the file if `check` passes. On failure it is kept under a new name, which the error
    /// reports.
    ///
    /// On Windows, a file that another program has open can't be replaced.
    pub(super) fn commit_or_keep(self, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let temp = self.file.into_temp_path();
        let (temp, cause) = match check() {
            Err(cause) => (temp, cause),
            Ok(()) => match temp.persist(&self.destination) {
                Ok(()) => return Ok(()),
                Err(failure) => (failure.path, failure.error.into()),
            },
        };
        let backup = persist_to_free_name(temp, numbered_names(&self.destination))?;
        Err(cause.context(format!("the new file is kept as {}", backup.display())))
    }

    /// Commits the file under the first of `names` that is free.
    pub(crate) fn commit_as_new(self, names: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
        persist_to_free_name(self.file.into_temp_path(), names)
    }
}

/// Fails for a read-only file, which a rename would replace regardless.
pub(super) fn ensure_not_read_only(path: &Path) -> Result<()> {
    let is_read_only = path.metadata().is_ok_and(|old| old.permissions().readonly());
    anyhow::ensure!(!is_read_only, "it is read-only");
    Ok(())
}

/// Copies a file to a free name in the same folder, and returns that path.
pub(super) fn back_up(path: &Path) -> Result<PathBuf> {
    let temp = AtomicFile::with_contents(path, &fs::read(path)?)?;
    _ = path.metadata()?.modified().and_then(|time| temp.file.as_file().set_modified(time));
    Ok(temp.commit_as_new(numbered_names(path))?)
}

/// The path and each symlink target that follows from it, with canonical parent folders. The last
/// need not exist.
pub(super) fn symlink_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let with_canonical_parent = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        let folder = path.parent()?;
        Some(folder.canonicalize().unwrap_or_else(|_| folder.into()).join(path.file_name()?))
    };
    std::iter::successors(with_canonical_parent(path), move |link| {
        with_canonical_parent(&link.with_file_name(link.read_link().ok()?))
    })
    .take(MAX_SYMLINKS)
}

/// Turns `a.ride` into `a-1.ride`, `a-2.ride` and so on.
fn numbered_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1_u64..).map(|number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    })
}

fn persist_to_free_name(
    mut temp: TempPath,
    names: impl Iterator<Item = PathBuf>,
) -> io::Result<PathBuf> {
    for name in names {
        match temp.persist_noclobber(&name) {
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
                temp = failure.path;
            }
            outcome => return Ok(outcome.map(|()| name)?),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
