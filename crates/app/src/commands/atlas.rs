//! `atlas`: a labelled sheet of every pose, and the built-in art as a pack.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use image::{Rgba, RgbaImage, imageops};
use safari_render::Art;
use safari_sim::Kind;
use safari_sim::glam::Vec2;

use crate::offscreen::Painter;
use crate::storage::output::{FileKind, Output, Outputs, make_folder};
use crate::storage::pack::{self, SHEET};
use crate::theme::INK;

const COLUMNS: u32 = 12;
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

fn poses() -> impl Iterator<Item = (Kind, u8, &'static str)> {
    Kind::BUILT_IN
        .iter()
        .flat_map(|&kind| (0..).zip(kind.poses()).map(move |(pose, &name)| (kind, pose, name)))
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let art = pack::art(args.sprites_from.as_deref())?;
    let outputs = Outputs::new(pack::files(args.sprites_from.as_deref()));
    let sheet_file = output_in(&outputs, &args.out, SHEET, FileKind::Png)?;
    if args.sprites_from.is_none() {
        write_pack(&art, &args.out, &outputs)?;
    }
    sheet_file.save_png(&sheet(&art))?;
    Ok(writeln!(io::stdout(), "Every pose is on {}", args.out.join(SHEET).display())?)
}

fn output_in(outputs: &Outputs, folder: &Path, name: &str, kind: FileKind) -> Result<Output> {
    make_folder(folder)?;
    outputs.check(&folder.join(name), kind)
}

/// Writes the built-in art as a pack. Fails, writing nothing, if an existing picture has been
/// edited.
fn write_pack(art: &Art, out: &Path, outputs: &Outputs) -> Result<()> {
    let file = |(kind, pose, name): (Kind, u8, &str)| {
        Some((out.join(kind.name()), format!("{name}.svg"), art.built_in_svg(kind, pose)?))
    };
    let files: Vec<_> = poses().filter_map(file).collect();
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

fn sheet(art: &Art) -> RgbaImage {
    let corner = |cell: u32| (cell % COLUMNS * CELL, cell / COLUMNS * (CELL + LABEL));
    let rows = (poses().count() as u32).div_ceil(COLUMNS);
    let mut image = RgbaImage::from_pixel(COLUMNS * CELL, rows * (CELL + LABEL), BACKGROUND);
    for ((x, y), (kind, pose, _)) in (0..).map(corner).zip(poses()) {
        let Some(picture) = art.picture(kind, pose, CELL - 2 * PADDING) else { continue };
        let (x, y) = (x + (CELL - picture.width()) / 2, y + CELL - picture.height());
        imageops::overlay(&mut image, &picture, x.into(), y.into());
    }
    let mut painter = Painter::new(&image);
    for ((x, y), (kind, _, name)) in (0..).map(corner).zip(poses()) {
        painter.draw_text(
            &format!("{}/{name}", kind.name()),
            Vec2::new((x + PADDING) as f32, (y + CELL + 4) as f32),
            19.0,
            INK,
        );
    }
    painter.finish()
}
