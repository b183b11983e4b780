//! A sprite pack: a folder for each kind, with an SVG or a PNG for each pose that it replaces.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::ImageFormat;
use safari_render::Art;
use safari_sim::Kind;

use super::files;
use crate::platform::console::warn;

const MAX_MEGABYTES: u64 = 16;

/// The contact sheet that `atlas` writes into a pack.
pub(crate) const SHEET: &str = "sheet.png";

/// The built-in art, overridden by a pack's pictures. Unused files get a warning.
pub(crate) fn art(pack: Option<&Path>) -> Result<Art> {
    let mut art = Art::built_in();
    let Some(pack) = pack else { return Ok(art) };
    let Contents { poses, warnings } = Contents::of(pack)?;
    warnings.iter().for_each(|warning| warn(warning));
    ensure!(
        !poses.is_empty(),
        "{} has no pose in it, such as cat/frozen.svg or cat/frozen.png",
        pack.display()
    );
    for ((kind, pose), path) in poses {
        replace(&mut art, kind, pose, &path)
            .with_context(|| format!("can't use {}", path.display()))?;
        art.warnings(kind, pose)
            .iter()
            .for_each(|reason| warn(&format!("{}: {reason}", path.display())));
    }
    Ok(art)
}

/// The files that [`art`] reads.
pub(crate) fn files(pack: Option<&Path>) -> Vec<PathBuf> {
    let contents = pack.and_then(|pack| Contents::of(pack).ok()).unwrap_or_default();
    contents.poses.into_values().collect()
}

#[derive(Default)]
struct Contents {
    poses: BTreeMap<(Kind, u8), PathBuf>,
    /// A warning for each entry that looks like a pose but is not used.
    warnings: Vec<String>,
}

impl Contents {
    fn of(pack: &Path) -> Result<Self> {
        let mut contents = Self::default();
        let names: Vec<_> = Kind::BUILT_IN.iter().map(|kind| kind.name()).collect();
        for path in list_folder(pack)? {
            match find_name(&path, &names) {
                Some(kind) if path.is_dir() => contents.add_folder(Kind::BUILT_IN[kind], &path)?,
                None if path.is_dir() => {
                    contents.warn_unused(
                        &path,
                        &format!("it is not named for a kind. They are: {}", names.join(", ")),
                    );
                }
                _ if is_picture(&path) && !path.ends_with(SHEET) => {
                    contents.warn_unused(
                        &path,
                        "a pose goes in its kind's folder, as in cat/frozen.png",
                    );
                }
                _ => {}
            }
        }
        Ok(contents)
    }

    fn add_folder(&mut self, kind: Kind, folder: &Path) -> Result<()> {
        // A PNG wins over the SVG that it was painted from. Working files, such as a .kra, come last.
        let mut paths = list_folder(folder)?;
        paths.sort_by_key(|path| (extension(path) != "png", extension(path) != "svg"));
        for path in paths {
            match find_name(&path, kind.poses()).map(|pose| (kind, pose as u8)) {
                Some(pose) if self.poses.contains_key(&pose) && !is_unsupported_bitmap(&path) => {}
                Some(pose) if is_picture(&path) && !is_unsupported_bitmap(&path) => {
                    _ = self.poses.insert(pose, path);
                }
                Some(_) => self.warn_unused(&path, "a pose is an SVG or a PNG"),
                None if is_picture(&path) || path.is_dir() => {
                    self.warn_unused(
                        &path,
                        &format!(
                            "it is not named for a pose. They are: {}",
                            kind.poses().join(", ")
                        ),
                    );
                }
                None => {}
            }
        }
        Ok(())
    }

    fn warn_unused(&mut self, path: &Path, reason: &str) {
        self.warnings.push(format!("{} is not used: {reason}", path.display()));
    }
}

fn replace(art: &mut Art, kind: Kind, pose: u8, path: &Path) -> Result<()> {
    ensure!(path.metadata()?.is_file(), "it is not a file");
    let bytes = files::read(path, MAX_MEGABYTES)?;
    match &*extension(path) {
        "svg" => Ok(art.replace_with_svg(kind, pose, &files::text(&bytes)?)?),
        _ => Ok(art.replace_with_png_file(kind, pose, path)?),
    }
}

fn is_picture(path: &Path) -> bool {
    extension(path) == "svg" || ImageFormat::from_path(path).is_ok()
}

/// Whether it is a bitmap in a format other than PNG.
fn is_unsupported_bitmap(path: &Path) -> bool {
    ImageFormat::from_path(path).is_ok_and(|format| format != ImageFormat::Png)
}

/// A folder's entries, sorted, without the hidden files that desktops and archives leave.
fn list_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> =
        paths.with_context(|| format!("can't read the folder {}", folder.display()))?;
    paths.retain(|path| {
        !path.file_name().unwrap_or_default().to_string_lossy().starts_with(['.', '_'])
    });
    paths.sort();
    Ok(paths)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The index in `names` of the path's stem, ignoring case.
fn find_name(path: &Path, names: &[&str]) -> Option<usize> {
    let stem = path.file_stem()?;
    names.iter().position(|name| stem.eq_ignore_ascii_case(name))
}
