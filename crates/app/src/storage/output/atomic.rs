//! Writing a file whole or not at all: it is made beside its place, and then moved there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

/// More links in a row than this are a loop.
const MOST_LINKS: usize = 40;

/// A file that vanishes unless it is moved into place.
pub(crate) struct AtomicFile {
    file: NamedTempFile,
    destination: PathBuf,
}

impl AtomicFile {
    /// It takes the mode and the owner of the file that it will replace.
    pub(crate) fn of(path: &Path) -> Result<Self> {
        let destination = links(path).last().context("it has no name")?;
        let folder = destination.parent().unwrap_or(&destination);
        let file = tempfile::Builder::new()
            .prefix("safari-ride-")
            .suffix(".partial")
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = destination.metadata() {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only some users may give a file away.
                _ = fchown(&file, Some(old.uid()), Some(old.gid()));
            }
            // Some file systems have no modes.
            _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Self { file, destination })
    }

    pub(crate) fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut draft = Self::of(path)?;
        draft.file.as_file_mut().write_all(bytes)?;
        draft.file.as_file().sync_all()?;
        Ok(draft)
    }

    /// Where another program may write it.
    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(crate) fn commit(self) -> Result<()> {
        refuse_read_only(&self.destination)?;
        Ok(self.file.persist(self.destination).map(drop).map_err(io::Error::from)?)
    }

    /// Moves it into place if `check` allows. Otherwise it is kept under a new name, which the error gives.
    ///
    /// On Windows, a file that another program has open can't be replaced.
    pub(super) fn commit_or_keep(self, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let draft = self.file.into_temp_path();
        let (draft, cause) = match check() {
            Err(cause) => (draft, cause),
            Ok(()) => match draft.persist(&self.destination) {
                Ok(()) => return Ok(()),
                Err(failure) => (failure.path, failure.error.into()),
            },
        };
        let kept = take_a_free_name(draft, numbered(&self.destination))?;
        Err(cause.context(format!("the new file is kept as {}", kept.display())))
    }

    /// Gives it the first of `names` that no file has.
    pub(super) fn commit_as_new(self, names: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
        take_a_free_name(self.file.into_temp_path(), names)
    }
}

/// Moving a draft over a file would succeed whatever the file's own mode.
pub(super) fn refuse_read_only(path: &Path) -> Result<()> {
    let is_read_only = path.metadata().is_ok_and(|old| old.permissions().readonly());
    anyhow::ensure!(!is_read_only, "it is read-only");
    Ok(())
}

/// Copies a file to a free name beside it, and gives that name.
pub(super) fn keep_a_copy(path: &Path) -> Result<PathBuf> {
    let draft = AtomicFile::holding(path, &fs::read(path)?)?;
    _ = path.metadata()?.modified().and_then(|time| draft.file.as_file().set_modified(time));
    Ok(draft.commit_as_new(numbered(path))?)
}

/// The path in its real folder, and then each path that it links to, whether or not the last exists.
pub(super) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let in_its_real_folder = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        let folder = path.parent()?;
        Some(folder.canonicalize().unwrap_or_else(|_| folder.into()).join(path.file_name()?))
    };
    std::iter::successors(in_its_real_folder(path), move |link| {
        in_its_real_folder(&link.with_file_name(link.read_link().ok()?))
    })
    .take(MOST_LINKS)
}

/// For `a.ride`, `a-1.ride` and so on.
fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1_u64..).map(|number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    })
}

fn take_a_free_name(
    mut draft: TempPath,
    names: impl Iterator<Item = PathBuf>,
) -> io::Result<PathBuf> {
    for name in names {
        match draft.persist_noclobber(&name) {
            Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => {
                draft = refusal.path
            }
            outcome => return Ok(outcome.map(|()| name)?),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
