//! The folder of photographs.

use std::path::{Path, PathBuf};

use super::host;

/// The photographs in a folder, from the newest. A folder that is missing has none.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let is_photograph = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "png") && !subject(path).starts_with('.')
    };
    host::list(folder).into_iter().rev().filter(is_photograph).collect()
}

/// The name of the species that a photograph's file is named for.
pub(crate) fn subject(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').map_or(&*stem, |(name, _)| name).into()
}
