//! `atlas`: a labelled sheet of every pose, and the built-in art as a pack.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use image::{Rgba, RgbaImage, imageops};
use safari_render::Art;
use safari_sim::glam::Vec2;
use safari_sim::{Kind, Route, Species};

use crate::offscreen::Painter;
use crate::storage::output::{FileKind, Output, Outputs, make_folder};
use crate::storage::pack::{Pack, SHEET};
use crate::theme::INK;

const COLUMNS: u32 = 20;
/// In pixels: a cell's side, the padding round its picture, and its label's height.
const CELL: u32 = 300;
const PADDING: u32 = 12;
const LABEL: u32 = 30;
/// A mid-tone, so that both light and dark art are visible.
const BACKGROUND: Rgba<u8> = Rgba([0xB4, 0xCA, 0xD2, 0xFF]);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The output folder, which is created if it is missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write only the sheet, using this sprite pack's pictures
    #[arg(long, value_name = "DIR")]
    sprites_from: Option<PathBuf>,
}

/// A kind, a pose's index, and their names.
type Pose<'a> = (Kind, u8, &'a str, &'a str);

/// Those of each built-in kind, and of a route's own species.
fn poses(route: &Route) -> impl Iterator<Item = Pose<'_>> {
    let built_in = Kind::BUILT_IN.iter().flat_map(|&kind| {
        (0..).zip(kind.poses()).map(move |(pose, &name)| (kind, pose, kind.name(), name))
    });
    let own = route.species().skip(Species::built_in().len());
    built_in.chain(own.flat_map(|species| {
        (0..)
            .zip(species.poses())
            .map(|(pose, name)| (species.kind(), pose, species.name(), &**name))
    }))
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let pack = Pack::open(args.sprites_from.as_deref())?;
    let route = pack.populate(&Route::classic())?;
    let (art, poses) = (pack.art(&route)?, poses(&route).collect::<Vec<_>>());
    let outputs = Outputs::new(pack.files());
    let sheet_file = output_in(&outputs, &args.out, SHEET, FileKind::Png)?;
    if args.sprites_from.is_none() {
        write_pack(&art, &poses, &args.out, &outputs)?;
    }
    sheet_file.save_png(&sheet(&art, &poses))?;
    Ok(writeln!(io::stdout(), "Every pose is on {}", args.out.join(SHEET).display())?)
}

fn output_in(outputs: &Outputs, folder: &Path, name: &str, kind: FileKind) -> Result<Output> {
    make_folder(folder)?;
    outputs.check(&folder.join(name), kind)
}

/// Writes the built-in art as a pack. Fails, writing nothing, if an existing picture has been
/// edited.
fn write_pack(art: &Art, poses: &[Pose], out: &Path, outputs: &Outputs) -> Result<()> {
    let file = |&(kind, pose, folder, name): &Pose| {
        Some((out.join(folder), format!("{name}.svg"), art.built_in_svg(kind, pose)?))
    };
    let files: Vec<_> = poses.iter().filter_map(file).collect();
    for (folder, name, svg) in &files {
        let path = folder.join(name);
        let changed = fs::read(&path).is_ok_and(|bytes| bytes != svg.as_bytes());
        ensure!(
            !changed,
            "{} has been changed, so nothing was written. Choose another folder",
            path.display()
        );
    }
    let mut missing = files.iter().filter(|(folder, name, _)| !folder.join(name).is_file());
    missing.try_for_each(|(folder, name, svg)| {
        output_in(outputs, folder, name, FileKind::Svg)?.save(svg.as_bytes())
    })
}

fn sheet(art: &Art, poses: &[Pose]) -> RgbaImage {
    let corner = |cell: u32| (cell % COLUMNS * CELL, cell / COLUMNS * (CELL + LABEL));
    let rows = (poses.len() as u32).div_ceil(COLUMNS);
    let mut image = RgbaImage::from_pixel(COLUMNS * CELL, rows * (CELL + LABEL), BACKGROUND);
    for ((x, y), &(kind, pose, ..)) in (0..).map(corner).zip(poses) {
        let Some(picture) = art.picture(kind, pose, CELL - 2 * PADDING) else { continue };
        let (x, y) = (x + (CELL - picture.width()) / 2, y + CELL - picture.height());
        imageops::overlay(&mut image, &picture, x.into(), y.into());
    }
    let mut painter = Painter::new(&image);
    for ((x, y), (.., kind, name)) in (0..).map(corner).zip(poses) {
        painter.draw_text(
            &format!("{kind}/{name}"),
            Vec2::new((x + PADDING) as f32, (y + CELL + 4) as f32),
            19.0,
            INK,
        );
    }
    painter.finish()
}
