//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, RgbaImage};
use tempfile::NamedTempFile;

/// A file that is known to be writable. Making one first spares long work that can't be saved.
#[derive(Debug)]
pub(crate) struct Output(PathBuf);

impl Output {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let output = Self(path.to_owned());
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!path.is_dir() && !names_a_folder, "{}: it is a folder", output.failure());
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
        let replace = || -> io::Result<()> {
            let mut draft = self.draft()?;
            draft.as_file_mut().write_all(bytes)?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(self.destination()).map(drop)?)
        };
        if self.is_stream() { fs::write(&self.0, bytes) } else { replace() }
            .with_context(|| self.failure())
    }

    pub(crate) fn save_png(&self, picture: &RgbaImage) -> Result<()> {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png)?;
        self.save(png.get_ref())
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
