//! A sprite pack: a folder for each kind, with an SVG or a PNG for each pose that it replaces.
//!
//! A folder with a name of its own and a `species.toml` is a new species.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use image::ImageFormat;
use safari_render::Art;
use safari_sim::{Kind, Route, Species};

use super::files;
use crate::platform::console::warn;

const MAX_MEGABYTES: u64 = 16;
const SPECIES_FILE: &str = "species.toml";

/// The contact sheet that `atlas` writes into a pack.
pub(crate) const SHEET: &str = "sheet.png";

/// A pack's files. The default is no pack.
#[derive(Default)]
pub(crate) struct Pack {
    folder: Option<PathBuf>,
    /// By the names of their kind and their pose.
    pictures: BTreeMap<(String, String), PathBuf>,
    /// By the names of their species.
    species_files: BTreeMap<String, PathBuf>,
    /// A warning for each entry that looks like a pose but is not used.
    warnings: Vec<String>,
}

impl Pack {
    pub(crate) fn open(folder: Option<&Path>) -> Result<Self> {
        let mut pack = Self { folder: folder.map(Into::into), ..Self::default() };
        for path in folder.map(list_folder).transpose()?.unwrap_or_default() {
            if path.is_dir() {
                pack.add_folder(&path)?;
            } else if is_picture(&path) && !path.ends_with(SHEET) {
                pack.warn_unused(&path, "a pose goes in its kind's folder, as in cat/frozen.png");
            } else if is_species_file(&path) {
                pack.warn_unused(
                    &path,
                    "it goes beside its species' pictures, as in hare/species.toml",
                );
            }
        }
        Ok(pack)
    }

    /// The files that it reads.
    pub(crate) fn files(self) -> Vec<PathBuf> {
        self.pictures.into_values().chain(self.species_files.into_values()).collect()
    }

    /// A route with its species living along it.
    pub(crate) fn populate(&self, route: &Route) -> Result<Route> {
        self.species_files.iter().try_fold(route.clone(), |route, (name, path)| {
            let poses: Vec<_> = self
                .pictures
                .keys()
                .filter(|(kind, _)| kind == name)
                .map(|(_, pose)| &**pose)
                .collect();
            let add = || {
                anyhow::Ok(route.with_species(
                    Species::new(name, &poses).with_toml(&files::read_text(path, 1)?)?,
                )?)
            };
            add().with_context(|| format!("can't use {}", path.display()))
        })
    }

    /// The built-in art, overridden by its pictures, and with those of a route's own species. Unused files get a warning.
    pub(crate) fn art(&self, route: &Route) -> Result<Art> {
        let mut art = Art::built_in();
        self.warnings.iter().for_each(|warning| warn(warning));
        let mut unused: BTreeMap<_, _> =
            self.pictures.iter().map(|((kind, pose), path)| ((&**kind, &**pose), path)).collect();
        for kind in Kind::BUILT_IN {
            for (pose, &name) in (0..).zip(kind.poses()) {
                unused
                    .remove(&(kind.name(), name))
                    .map(|path| replace(&mut art, *kind, pose, path))
                    .transpose()?;
            }
        }
        for species in route.species().skip(Species::built_in().len()) {
            art.insert_blank(species);
            let name = species.name();
            let files: Vec<_> =
                species.poses().iter().map(|pose| unused.remove(&(name, pose))).collect();
            let Some(&first) = files.iter().flatten().next() else {
                warn(&format!(
                    "the species {name} has no pictures, and is a grey block. Give its pack with --sprites-from"
                ));
                continue;
            };
            for (pose, path) in (0..).zip(files) {
                replace(&mut art, species.kind(), pose, path.unwrap_or(first))?;
            }
        }
        let strays: BTreeSet<_> = unused
            .iter()
            .filter(|((kind, _), _)| !self.species_files.contains_key(*kind))
            .filter_map(|(_, path)| path.parent())
            .collect();
        strays.into_iter().for_each(|folder| {
            warn(&format!("{} is not used: {}", folder.display(), not_a_kind()));
        });
        if let Some(folder) = self
            .folder
            .as_ref()
            .filter(|_| unused.len() == self.pictures.len() && self.species_files.is_empty())
        {
            bail!(
                "{} has no pose in it, such as cat/frozen.svg or cat/frozen.png",
                folder.display()
            );
        }
        Ok(art)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let name = folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
            .replace([' ', '_'], "-");
        let kind = Kind::BUILT_IN.iter().find(|kind| kind.name() == name);
        // A PNG wins over the SVG that it was painted from. Working files, such as a .kra, come last.
        let mut paths = list_folder(folder)?;
        paths.sort_by_key(|path| (extension(path) != "png", extension(path) != "svg"));
        let is_pose = |pose: &str| {
            kind.map_or_else(|| Species::is_pose(pose), |kind| kind.poses().contains(&pose))
        };
        if kind.is_none() && !paths.iter().any(|path| is_species_file(path) || is_pose(&stem(path)))
        {
            self.warn_unused(folder, &not_a_kind());
            return Ok(());
        }
        for path in paths {
            let key = (name.clone(), stem(&path));
            if is_species_file(&path) {
                self.species_files.insert(name.clone(), path);
            } else if !is_pose(&key.1) {
                if is_picture(&path) || path.is_dir() {
                    let poses = kind.map_or_else(
                        || Species::POSES.join(", ") + ", numbered from walk on, as in walk-1",
                        |kind| kind.poses().join(", "),
                    );
                    self.warn_unused(
                        &path,
                        &format!("it is not named for a pose. They are: {poses}"),
                    );
                }
            } else if is_unsupported_bitmap(&path)
                || !is_picture(&path) && !self.pictures.contains_key(&key)
            {
                self.warn_unused(&path, "a pose is an SVG or a PNG");
            } else {
                self.pictures.entry(key).or_insert(path);
            }
        }
        Ok(())
    }

    fn warn_unused(&mut self, path: &Path, reason: &str) {
        self.warnings.push(format!("{} is not used: {reason}", path.display()));
    }
}

fn not_a_kind() -> String {
    let names: Vec<_> = Kind::BUILT_IN.iter().map(|kind| kind.name()).collect();
    format!("it has no {SPECIES_FILE}, and is not named for a kind. They are: {}", names.join(", "))
}

fn replace(art: &mut Art, kind: Kind, pose: u8, path: &Path) -> Result<()> {
    read_picture(art, kind, pose, path).with_context(|| format!("can't use {}", path.display()))?;
    art.warnings(kind, pose)
        .iter()
        .for_each(|reason| warn(&format!("{}: {reason}", path.display())));
    Ok(())
}

fn read_picture(art: &mut Art, kind: Kind, pose: u8, path: &Path) -> Result<()> {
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

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_species_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SPECIES_FILE))
}
