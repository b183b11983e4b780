//! The folder of photographs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The photographs in a folder, from the newest. A folder that is missing has none.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_photograph = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "png") && !subject(path).starts_with('.')
    };
    let mut photographs: Vec<_> = paths.filter(is_photograph).collect();
    photographs.sort_by_cached_key(|path| {
        std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok())
    });
    photographs
}

/// The name of the species that a photograph's file is named for.
pub(crate) fn subject(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').map_or(&*stem, |(name, _)| name).into()
}

/// Opens a folder or a file, as the desktop would.
pub(crate) fn show(path: &Path) -> Result<()> {
    open::that_detached(path).with_context(|| format!("can't open {}", path.display()))
}
