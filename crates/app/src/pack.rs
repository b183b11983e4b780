//! A sprite pack: a folder for each kind, with an SVG or a PNG for each pose that it replaces.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use safari_render::Art;
use safari_sim::Kind;

use crate::store;

const MOST_MEGABYTES: u64 = 16;

/// The built-in art, with a pack's pictures in place of its own.
pub(crate) fn art(pack: Option<&Path>) -> Result<Art> {
    let mut art = Art::built_in();
    let Some(pack) = pack else { return Ok(art) };
    let mut replaced = 0;
    for folder in listing(pack)?.iter().filter(|path| path.is_dir()) {
        let names: Vec<_> = Kind::BUILT_IN.iter().map(|kind| kind.name()).collect();
        let kind = Kind::BUILT_IN[named(folder, &names, "kind")?];
        // A PNG comes later, and so wins over the SVG that it was painted from.
        let mut pictures = listing(folder)?;
        pictures
            .retain(|path| extension(path) == "svg" || image::ImageFormat::from_path(path).is_ok());
        pictures.sort_by_key(|path| extension(path) == "png");
        for path in &pictures {
            let pose = named(path, kind.poses(), "pose")? as u8;
            replace(&mut art, kind, pose, path)
                .with_context(|| format!("can't use {}", path.display()))?;
        }
        replaced += pictures.len();
    }
    ensure!(
        replaced > 0,
        "{} has no pose in it, such as cat/frozen.svg or cat/frozen.png",
        pack.display()
    );
    Ok(art)
}

fn replace(art: &mut Art, kind: Kind, pose: u8, path: &Path) -> Result<()> {
    ensure!(path.metadata()?.is_file(), "it is not a file");
    let bytes = store::read(path, MOST_MEGABYTES)?;
    match &*extension(path) {
        "svg" => Ok(art.replace_with_svg(kind, pose, str::from_utf8(&bytes)?)?),
        "png" => Ok(art.replace_with_png(kind, pose, &bytes)?),
        _ => bail!("a pose is an SVG or a PNG"),
    }
}

/// In order, without the hidden files that desktops and archives leave.
fn listing(folder: &Path) -> Result<Vec<PathBuf>> {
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

/// Which of `names` a file or folder has, in any letter case.
fn named(path: &Path, names: &[&str], what: &str) -> Result<usize> {
    let found = names
        .iter()
        .position(|name| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)));
    found.with_context(|| {
        format!("{} is not named for a {what}. They are: {}", path.display(), names.join(", "))
    })
}
