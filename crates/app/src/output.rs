//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, RgbaImage};
use tempfile::NamedTempFile;

/// A file that is known to be writable. Making one first spares long work that can't be saved.
#[derive(Clone, Debug)]
pub(crate) struct Output(PathBuf);

impl Output {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let output = Self(path.to_owned());
        ensure!(!is_a_folder(path), "{}: it is a folder", output.failure());
        if !output.is_stream() {
            output.draft().with_context(|| output.failure())?;
        }
        Ok(output)
    }

    /// As [`new`](Self::new), for a picture.
    pub(crate) fn png(path: &Path) -> Result<Self> {
        let other_format =
            ImageFormat::from_path(path).is_ok_and(|format| format != ImageFormat::Png);
        ensure!(
            !other_format,
            "can't write {}: the picture is a PNG, so name it .png",
            path.display()
        );
        Self::new(path)
    }

    pub(crate) fn save(&self, bytes: &[u8]) -> Result<()> {
        let replace = || Ok(self.written(bytes)?.persist(self.destination()).map(drop)?);
        if self.is_stream() { fs::write(&self.0, bytes) } else { replace() }
            .with_context(|| self.failure())
    }

    /// Saves a picture under `stem` and the time in seconds, so that no name comes up twice, even
    /// if its file has been moved. It gives the path.
    pub(crate) fn save_another_png(
        folder: &Path,
        stem: &str,
        picture: &RgbaImage,
    ) -> Result<PathBuf> {
        let path = |time: u64| folder.join(format!("{stem}-{time}.png"));
        let save = || -> Result<PathBuf> {
            fs::create_dir_all(folder)?;
            let mut draft = Self(path(1)).written(&png(picture)?)?;
            for path in (SystemTime::UNIX_EPOCH.elapsed()?.as_secs()..).map(path) {
                match draft.persist_noclobber(&path) {
                    Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => {
                        draft = refusal.file;
                    }
                    outcome => return Ok(outcome.map(|_| path)?),
                }
            }
            unreachable!("the numbers go on for ever")
        };
        save().with_context(|| format!("can't save a picture in {}", folder.display()))
    }

    pub(crate) fn save_png(&self, picture: &RgbaImage) -> Result<()> {
        self.save(&png(picture)?)
    }

    /// Has another program make the file, at a path that it is given.
    pub(crate) fn save_by(&self, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        ensure!(!self.is_stream(), "{}: it is not a file", self.failure());
        let draft = self.draft().with_context(|| self.failure())?.into_temp_path();
        make(&draft)?;
        draft.persist(self.destination()).with_context(|| self.failure())
    }

    fn written(&self, bytes: &[u8]) -> io::Result<NamedTempFile> {
        let mut draft = self.draft()?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all().map(|()| draft)
    }

    fn failure(&self) -> String {
        format!("can't write {}", self.0.display())
    }

    /// A pipe or a device is written to, never replaced.
    fn is_stream(&self) -> bool {
        self.0.metadata().is_ok_and(|metadata| !metadata.is_file())
    }

    /// Through any link.
    fn destination(&self) -> PathBuf {
        self.0.canonicalize().unwrap_or_else(|_| self.0.clone())
    }

    /// A file beside the destination, which vanishes unless it is moved into place.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let destination = std::path::absolute(self.destination())?;
        let folder = destination.parent().unwrap_or(&destination);
        tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))
    }
}

fn png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

/// Whether it is one, or is written as one.
pub(crate) fn is_a_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}
