//! The drawings that an atlas is made from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use image::RgbaImage;

use safari_sim::{Behaviour, Kind, Landscape, Species, Variant};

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

pub(super) const VARIANTS: [Variant; 4] =
    [Variant::Usual, Variant::Second, Variant::Third, Variant::Young];

/// A drawing for each pose of each kind. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Art {
    pub(super) kinds: BTreeMap<(Kind, Variant), Poses>,
    /// The kinds that are from a sheet of the user's.
    inserted: BTreeSet<Kind>,
    /// The poses that the user has given a picture for.
    given: BTreeSet<(Kind, u8)>,
}

impl Art {
    /// The art of every [built-in kind](Kind::BUILT_IN).
    pub fn built_in() -> Self {
        let mut art = Self::default();
        for &kind in Kind::BUILT_IN {
            let is_drawn = |variant: &Variant| {
                svg::suffix(*variant).is_none_or(|suffix| {
                    Behaviour::all_of(kind).len() > 1
                        && asset(kind)
                            .is_some_and(|sheet| sheet.svg.contains(&format!("{suffix}\"")))
                })
            };
            for variant in VARIANTS.into_iter().filter(is_drawn) {
                art.kinds.insert((kind, variant), Poses::built_in(kind, variant));
            }
        }
        art
    }

    /// Without the plants, rocks and animals of other landscapes. A journey needs them all.
    #[must_use]
    pub fn for_landscape(mut self, landscape: Landscape) -> Self {
        self.kinds.retain(|&(kind, _), _| landscape.may_have(kind));
        self
    }

    /// Gives `kind` the poses of `sheet`, in place of any that it had.
    ///
    /// # Errors
    /// If the SVG can't be read, or lacks one of the poses.
    pub fn insert(&mut self, kind: Kind, sheet: &Sheet) -> Result<(), Error> {
        let drawings = Drawing::all(sheet)?.into_iter().map(OnceLock::from).collect();
        self.drop_variants(kind);
        self.kinds.insert(
            (kind, Variant::Usual),
            Poses { kind, variant: Variant::Usual, drawings, is_changed: true },
        );
        self.inserted.insert(kind);
        Ok(())
    }

    /// Gives a species of your own a grey block as tall as itself for each pose, for pictures to
    /// [replace](Self::replace_with_svg).
    pub fn insert_blank(&mut self, species: &Species) {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"><path id="a" fill="grey" d="M-500 0v-1000h1000V0z"/></svg>"#;
        let poses = vec!["a"; species.poses().len()];
        let sheet = Sheet { nearest: 0.16, casts_shadow: true, ..Sheet::new(svg, &poses) };
        self.insert(species.kind(), &sheet).expect("the blank sheet has its pose");
    }

    /// Puts a whole SVG in place of one pose.
    ///
    /// Its page is made as tall as that pose, and shares the middle of its lower edge. A drawing that
    /// doesn't reach that edge is first cut out of its page, so that it stands on the ground.
    ///
    /// So that an animal is all in one hand, it then has no [variants](Variant), and those of its views and
    /// moments that you give no picture for borrow the nearest that you do.
    ///
    /// # Errors
    /// If it can't be read, draws nothing or links to another file, or there is no such pose.
    pub fn replace_with_svg(&mut self, kind: Kind, pose: u8, svg: &str) -> Result<(), Error> {
        // A pack that was written whole has many poses that are just as they were.
        if self.restore_if_unchanged(kind, pose, svg).is_some() {
            return Ok(());
        }
        self.replace(kind, pose, |drawing| drawing.replace_with_svg(svg))
    }

    /// As [`replace_with_svg`](Self::replace_with_svg), for a PNG with no side over 4,096 pixels.
    ///
    /// # Errors
    /// If it can't be read, is too large or is wholly clear, or there is no such pose.
    pub fn replace_with_png(&mut self, kind: Kind, pose: u8, png: &[u8]) -> Result<(), Error> {
        self.replace(kind, pose, |drawing| drawing.replace_with_png(Original::Bytes(png.into())))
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
        self.replace(kind, pose, |drawing| drawing.replace_with_png(Original::File(path.into())))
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
        let poses = self.kinds.get(&(kind, Variant::Usual))?;
        (usize::from(pose) < poses.count()).then(|| poses.drawing(pose.into()))
    }

    fn replace(
        &mut self,
        kind: Kind,
        pose: u8,
        change: impl FnOnce(&mut Drawing) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let missing = || Error::NoSuchPose { kind, pose };
        let poses = self
            .kinds
            .get_mut(&(kind, Variant::Usual))
            .filter(|poses| usize::from(pose) < poses.count());
        let poses = poses.ok_or_else(missing)?;
        // One that has only borrowed a picture is fitted to its own page.
        let is_built_in = !self.inserted.contains(&kind);
        let mut drawing = if is_built_in {
            built_in_drawing(kind, pose.into(), Variant::Usual)
        } else {
            poses.drawing(pose.into()).clone()
        };
        change(&mut drawing)?;
        poses.is_changed = true;
        self.given.insert((kind, pose));
        for (other, cell) in (0..).zip(Arc::make_mut(&mut poses.drawings)) {
            let borrows = is_built_in
                && !self.given.contains(&(kind, other))
                && stand_in(kind, other) == Some(pose);
            if other == pose || borrows {
                *cell = drawing.clone().into();
            }
        }
        self.drop_variants(kind);
        Ok(())
    }

    /// Gives a pose its own drawing back, if `svg` is exactly that.
    fn restore_if_unchanged(&mut self, kind: Kind, pose: u8, svg: &str) -> Option<()> {
        let poses = self
            .kinds
            .get_mut(&(kind, Variant::Usual))
            .filter(|_| !self.inserted.contains(&kind))?;
        let cell = Arc::make_mut(&mut poses.drawings).get_mut(usize::from(pose))?;
        let drawing = built_in_drawing(kind, pose.into(), Variant::Usual);
        (svg::extract(asset(kind)?.svg, kind.poses(), pose, drawing.page_on_sheet()?)? == svg).then(
            || {
                *cell = OnceLock::new();
                self.given.insert((kind, pose));
            },
        )
    }

    fn drop_variants(&mut self, kind: Kind) {
        self.kinds.retain(|&(other, variant), _| other != kind || variant == Variant::Usual);
    }
}

/// The everyday pose that is most like one of an animal's views or moments.
fn stand_in(kind: Kind, pose: u8) -> Option<u8> {
    let name =
        kind.poses().get(usize::from(pose)).filter(|_| !Behaviour::all_of(kind).is_empty())?;
    match name.split('-').collect::<Vec<_>>()[..] {
        [_, "walk", number] => {
            kind.pose_named(&format!("walk-{}", 2 * number.parse::<u8>().ok()? - 1))
        }
        [_, "graze"] | ["drink" | "spar" | "roll", ..] => kind.pose_named("graze"),
        ["front" | "back" | "lie" | "rare"] => Some(0),
        _ => None,
    }
}

/// The drawings of one variant of a kind. Each built-in one is read when it is first needed.
#[derive(Clone, Debug)]
pub(super) struct Poses {
    kind: Kind,
    variant: Variant,
    drawings: Arc<[OnceLock<Drawing>]>,
    /// Whether any is the user's own.
    #[cfg_attr(
        not(target_family = "wasm"),
        allow(dead_code, reason = "a thread shares the drawings")
    )]
    is_changed: bool,
}

impl Poses {
    pub(super) fn built_in(kind: Kind, variant: Variant) -> Self {
        let drawings = kind.poses().iter().map(|_| OnceLock::new()).collect();
        Self { kind, variant, drawings, is_changed: false }
    }

    /// What [`built_in`](Self::built_in) takes to make the same, if it can.
    #[cfg(target_family = "wasm")]
    pub(super) fn built_in_name(&self) -> Option<(Kind, Variant)> {
        (!self.is_changed).then_some((self.kind, self.variant))
    }

    pub(super) fn count(&self) -> usize {
        self.drawings.len()
    }

    pub(super) fn drawing(&self, pose: usize) -> &Drawing {
        self.drawings[pose].get_or_init(|| built_in_drawing(self.kind, pose, self.variant))
    }
}

fn built_in_drawing(kind: Kind, pose: usize, variant: Variant) -> Drawing {
    let safari_assets::Sheet { svg, nearest, moving, glows, casts_shadow, sway, rooted, .. } =
        *asset(kind).expect("each built-in kind has a sheet");
    let name = kind.poses()[pose];
    let nearest = if name.contains("walk") || name.starts_with("run") { moving } else { nearest };
    let read = |svg: String| {
        Drawing::all(&Sheet { svg: &svg, poses: &[name], nearest, glows, casts_shadow, sway })
    };
    let drawings = svg::isolate(svg, kind.poses(), name, variant).and_then(read);
    let mut drawing = drawings.expect("each built-in sheet has all its poses").remove(0);
    drawing.rooted = rooted;
    drawing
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
