//! The drawings that an atlas is made from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use image::RgbaImage;

use safari_sim::{Kind, Landscape};

use super::drawing::Drawing;
use super::png_source::Original;
use super::svg;
use crate::error::Error;

/// The poses of one kind, as SVG.
///
/// Each pose is a top-level group with the pose's name as its id. The group's origin is the
/// sprite's place, wherever a `translate` puts it on the sheet. 1,000 units are the sprite's size, and
/// up is negative. Draw it facing right.
///
/// ```
/// use safari_render::{Art, Sheet};
/// use safari_sim::Kind;
///
/// let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000">
///   <g id="cone" transform="translate(500 1000)"><path fill="red" d="M-300 0 0-1000 300 0Z"/></g>
/// </svg>"#;
/// Art::default().insert(Kind::custom(0), &Sheet::new(svg, &["cone"]))?;
/// # Ok::<(), safari_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sheet<'a> {
    /// The SVG's text.
    pub svg: &'a str,
    /// The groups' ids, by pose index.
    pub poses: &'a [&'a str],
    /// The sprite's size on screen at its usual nearest, as a share of the screen's height. It sets
    /// how many texels each pose gets. One that comes nearer is [drawn again](crate::Sharpen).
    pub nearest: f32,
    /// Whether it gives its own light, and so does not darken at night.
    pub glows: bool,
    /// Whether it has a shadow, when it stands on the ground.
    pub casts_shadow: bool,
    /// How far the wind moves its top, as a share of its height, up to a quarter.
    pub sway: f32,
}

impl<'a> Sheet<'a> {
    /// A sheet of plain poses with no shadow, which fill half the screen's height at their nearest.
    pub fn new(svg: &'a str, poses: &'a [&'a str]) -> Self {
        Self { svg, poses, nearest: 0.5, glows: false, casts_shadow: false, sway: 0.0 }
    }
}

/// A drawing for each pose of each kind. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Art {
    pub(super) kinds: BTreeMap<Kind, Poses>,
    /// The kinds that are from a sheet of the user's.
    inserted: BTreeSet<Kind>,
}

impl Art {
    /// The art of every [built-in kind](Kind::BUILT_IN).
    pub fn built_in() -> Self {
        let poses = |&kind: &Kind| {
            (kind, Poses { kind, count: kind.poses().len(), drawings: Arc::default() })
        };
        Self { kinds: Kind::BUILT_IN.iter().map(poses).collect(), ..Self::default() }
    }

    /// Without the plants, rocks and animals of other landscapes.
    #[must_use]
    pub fn for_landscape(mut self, landscape: Landscape) -> Self {
        self.kinds.retain(|&kind, _| landscape.may_have(kind));
        self
    }

    /// Gives `kind` the poses of `sheet`, in place of any that it had.
    ///
    /// # Errors
    /// If the SVG can't be read, or lacks one of the poses.
    pub fn insert(&mut self, kind: Kind, sheet: &Sheet) -> Result<(), Error> {
        let drawings = Arc::new(Drawing::all(sheet)?.into());
        self.kinds.insert(kind, Poses { kind, count: sheet.poses.len(), drawings });
        self.inserted.insert(kind);
        Ok(())
    }

    /// Puts a whole SVG in place of one pose.
    ///
    /// Its page is made as tall as that pose, and shares the middle of its lower edge. A drawing that
    /// doesn't reach that edge is first cut out of its page, so that it stands on the ground.
    ///
    /// # Errors
    /// If it can't be read, draws nothing or links to another file, or there is no such pose.
    pub fn replace_with_svg(&mut self, kind: Kind, pose: u8, svg: &str) -> Result<(), Error> {
        self.drawing_mut(kind, pose)?.replace_with_svg(svg)
    }

    /// As [`replace_with_svg`](Self::replace_with_svg), for a PNG with no side over 4,096 pixels.
    ///
    /// # Errors
    /// If it can't be read, is too large or is wholly clear, or there is no such pose.
    pub fn replace_with_png(&mut self, kind: Kind, pose: u8, png: &[u8]) -> Result<(), Error> {
        self.drawing_mut(kind, pose)?.replace_with_png(Original::Bytes(png.into()))
    }

    /// As [`replace_with_png`](Self::replace_with_png), but only a small copy stays in memory. The
    /// file is read again whenever the pose must be sharper than that.
    ///
    /// # Errors
    /// As for `replace_with_png`.
    pub fn replace_with_png_file(
        &mut self,
        kind: Kind,
        pose: u8,
        path: &Path,
    ) -> Result<(), Error> {
        self.drawing_mut(kind, pose)?.replace_with_png(Original::File(path.into()))
    }

    /// What of a pose's picture can't be drawn, such as text, in words for its artist.
    pub fn warnings(&self, kind: Kind, pose: u8) -> &[String] {
        self.drawing(kind, pose).map_or(&[], |drawing| &drawing.warnings)
    }

    /// A built-in pose as an SVG of its own, which [replaces](Self::replace_with_svg) it exactly.
    ///
    /// `None` if there is no such pose, or it has been replaced.
    pub fn built_in_svg(&self, kind: Kind, pose: u8) -> Option<String> {
        let page =
            self.drawing(kind, pose).filter(|_| !self.inserted.contains(&kind))?.page_on_sheet()?;
        svg::extract(asset(kind)?.svg, kind.poses(), pose, page)
    }

    /// A pose as a picture with no side longer than `side`, or `None` if there is no such pose.
    pub fn picture(&self, kind: Kind, pose: u8, side: u32) -> Option<RgbaImage> {
        Some(self.drawing(kind, pose)?.thumbnail(side))
    }

    fn drawing(&self, kind: Kind, pose: u8) -> Option<&Drawing> {
        self.kinds.get(&kind)?.drawings().get(usize::from(pose))
    }

    fn drawing_mut(&mut self, kind: Kind, pose: u8) -> Result<&mut Drawing, Error> {
        let drawing = self
            .kinds
            .get_mut(&kind)
            .and_then(|poses| poses.drawings_mut().get_mut(usize::from(pose)));
        drawing.ok_or(Error::NoSuchPose { kind, pose })
    }
}

/// One kind's drawings. A built-in kind's sheet is read when they are first needed.
#[derive(Clone, Debug)]
pub(super) struct Poses {
    kind: Kind,
    pub(super) count: usize,
    drawings: Arc<OnceLock<Vec<Drawing>>>,
}

impl Poses {
    pub(super) fn drawings(&self) -> &[Drawing] {
        self.drawings.get_or_init(|| built_in_drawings(self.kind))
    }

    fn drawings_mut(&mut self) -> &mut [Drawing] {
        self.drawings();
        Arc::make_mut(&mut self.drawings).get_mut().expect("they have just been read")
    }
}

fn built_in_drawings(kind: Kind) -> Vec<Drawing> {
    let safari_assets::Sheet { svg, nearest, moving, glows, casts_shadow, sway, rooted, .. } =
        *asset(kind).expect("each built-in kind has a sheet");
    let sheet = Sheet { svg, poses: kind.poses(), nearest, glows, casts_shadow, sway };
    let mut drawings = Drawing::all(&sheet).expect("each built-in sheet has all its poses");
    for (drawing, pose) in drawings.iter_mut().zip(kind.poses()) {
        drawing.rooted = rooted;
        if pose.starts_with("walk") || pose.starts_with("run") {
            drawing.nearest = moving;
        }
    }
    drawings
}

fn asset(kind: Kind) -> Option<&'static safari_assets::Sheet> {
    safari_assets::SHEETS.iter().find(|sheet| sheet.name == kind.name())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_with_a_sheet_of_ones_own_has_no_built_in_svg() {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"><circle id="a" r="500"/></svg>"#;
        let mut art = Art::built_in();
        art.insert(Kind::CAT, &Sheet::new(svg, &["a"])).unwrap();
        assert!(
            art.built_in_svg(Kind::CAT, 0).is_none() && art.built_in_svg(Kind::PIG, 0).is_some()
        );
    }
}
