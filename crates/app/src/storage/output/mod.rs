//! The files that a command writes. Each is checked before the work starts, so that none destroys another.

mod atomic;
mod kind;

use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, RgbaImage};
use same_file::Handle;

pub(crate) use atomic::AtomicFile;
pub(crate) use kind::FileKind;

/// The files of one command: those that it reads, and those that it will write.
#[derive(Debug)]
pub(crate) struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<Output>,
}

/// An output path that has passed the checks.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    path: PathBuf,
    kind: FileKind,
    sink: Sink,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sink {
    /// A regular file, which is replaced atomically.
    File,
    Stdout,
    /// A pipe, a device or an open descriptor, which is appended to.
    Stream,
}

impl Outputs {
    pub(crate) fn new(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { inputs: inputs.into_iter().collect(), claimed: vec![] }
    }

    /// Checks and registers an output. Fails if it is also an input or another output, or holds a
    /// file of another kind.
    pub(crate) fn claim(&mut self, path: &Path, kind: FileKind) -> Result<Output> {
        let output = self.check(path, kind)?;
        if let Some(other) = self.claimed.iter().find(|other| output.is_same_as(other)) {
            anyhow::bail!(
                "{}: another output, {}, is the same file",
                output.error_context(),
                other.path.display()
            );
        }
        self.claimed.push(output.clone());
        Ok(output)
    }

    /// As [`claim`](Self::claim), for one of many files whose names are known to differ.
    pub(crate) fn check(&self, path: &Path, kind: FileKind) -> Result<Output> {
        let output = Output { path: path.to_owned(), kind, sink: Sink::of(path) };
        let check = || {
            ensure!(!is_folder(path), "it is a folder");
            let is_misnamed =
                ImageFormat::from_path(path).is_ok_and(|named| named != ImageFormat::Png);
            ensure!(kind != FileKind::Png || !is_misnamed, "the picture is a PNG, so name it .png");
            let is_to_terminal = output.is_stdout() && io::stdout().is_terminal();
            ensure!(kind != FileKind::Png || !is_to_terminal, "a terminal can't show a PNG");
            ensure!(
                !self.inputs.iter().any(|input| is_same_path(input, path)),
                "this command reads that file. Give it another file"
            );
            if output.sink == Sink::File {
                output.check_existing_file()?;
                AtomicFile::new(path)?;
            }
            Ok(())
        };
        check().with_context(|| output.error_context())?;
        Ok(output)
    }

    /// The stream for messages: standard output, or standard error if an output file is going
    /// there.
    pub(crate) fn console(&self) -> Box<dyn Write> {
        match self.claimed.iter().any(Output::is_stdout) {
            true => Box::new(io::stderr()),
            false => Box::new(io::stdout()),
        }
    }
}

impl Sink {
    fn of(path: &Path) -> Self {
        // Opening a pipe to find out what it is would wait for a writer.
        let is_special = path.metadata().is_ok_and(|metadata| !metadata.is_file());
        let descriptor = atomic::symlink_chain(path).find(|link| {
            link.starts_with("/dev/fd")
                || link.starts_with("/proc")
                    && link.parent().is_some_and(|folder| folder.ends_with("fd"))
        });
        let is_redirected_to =
            || Handle::from_path(path).ok().zip(Handle::stdout().ok()).is_some_and(|(a, b)| a == b);
        if is_dash(path)
            || descriptor.as_ref().is_some_and(|link| link.ends_with("1"))
            || !is_special && is_redirected_to()
        {
            Self::Stdout
        } else if is_special || descriptor.is_some() {
            Self::Stream
        } else {
            Self::File
        }
    }
}

impl Output {
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Fails for a pipe, a device or standard output.
    pub(crate) fn require_regular_file(self) -> Result<Self> {
        ensure!(
            self.sink == Sink::File,
            "{}: {} needs a file",
            self.error_context(),
            self.kind.name()
        );
        Ok(self)
    }

    pub(crate) fn save(&self, bytes: &[u8]) -> Result<()> {
        let save = || match self.sink {
            Sink::File => self.commit(AtomicFile::with_contents(&self.path, bytes)?),
            Sink::Stdout => {
                Ok(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())?)
            }
            Sink::Stream => Ok(File::options().append(true).open(&self.path)?.write_all(bytes)?),
        };
        save().with_context(|| self.error_context())
    }

    pub(crate) fn save_png(&self, picture: &RgbaImage) -> Result<()> {
        self.save(&png(picture)?)
    }

    /// Calls `make` to write the file at a temporary path, and then commits it.
    pub(crate) fn save_with(&self, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let temp = AtomicFile::new(&self.path).with_context(|| self.error_context())?;
        make(temp.path())?;
        self.commit(temp).with_context(|| self.error_context())
    }

    /// Copies the existing file, if it has any contents, to a new name in its folder. Returns that
    /// path.
    pub(crate) fn back_up(&self) -> Result<Option<PathBuf>> {
        let has_contents =
            self.sink == Sink::File && self.path.metadata().is_ok_and(|old| old.len() > 0);
        has_contents
            .then(|| atomic::back_up(&self.path))
            .transpose()
            .with_context(|| self.error_context())
    }

    /// Checks the destination again, as it may have changed during a long job.
    fn commit(&self, temp: AtomicFile) -> Result<()> {
        temp.commit_or_keep(|| self.check_existing_file())
    }

    fn check_existing_file(&self) -> Result<()> {
        if self.path.try_exists()? {
            atomic::ensure_not_read_only(&self.path)?;
            File::options().write(true).open(&self.path)?;
            ensure!(
                self.kind.may_replace(&self.path)?,
                "it holds something that is not {}. Give another name, or remove that file",
                self.kind.name()
            );
        }
        Ok(())
    }

    fn is_stdout(&self) -> bool {
        self.sink == Sink::Stdout
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.is_stdout() && other.is_stdout() || is_same_path(&self.path, &other.path)
    }

    fn error_context(&self) -> String {
        format!("can't write {}", self.path.display())
    }
}

/// Creates the folder for a command that writes many files.
pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    ensure!(!is_dash(folder), "many files can't go to standard output: name a folder");
    fs::create_dir_all(folder)
        .with_context(|| format!("can't make the folder {}", folder.display()))
}

pub(crate) fn png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

/// Whether the path is an existing folder, or ends with a separator.
pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir() && !is_dash(path) || path.to_string_lossy().ends_with(std::path::is_separator)
}

fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether two paths resolve to the same file, which need not exist yet.
fn is_same_path(one: &Path, other: &Path) -> bool {
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false);
    }
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let ends = atomic::symlink_chain(one).last().zip(atomic::symlink_chain(other).last());
    ends.is_some_and(|(one, other)| {
        one == other || ignores_case && one.as_os_str().eq_ignore_ascii_case(other)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_work_is_kept_if_its_file_cannot_be_replaced_at_the_end() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.b.gif");
        let output = Outputs::new([]).claim(&path, FileKind::Gif).unwrap();
        fs::write(&path, "notes").unwrap();
        let message = format!("{:#}", output.save(b"GIF89a").unwrap_err());
        assert!(message.contains("kept as") && message.contains("a.b-1.gif"), "{message}");
        assert_eq!(fs::read(&path).unwrap(), b"notes");
        assert_eq!(fs::read(folder.path().join("a.b-1.gif")).unwrap(), b"GIF89a");
    }
}
