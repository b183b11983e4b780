//! The drawings that an atlas is made from.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};
use safari_sim::Kind;

use super::bitmap::Bitmap;
use crate::Error;

/// The SVG units in one sprite size.
const UNITS: f32 = 1000.0;
/// No pose gets more texels than this for one sprite size.
const SHARPEST: f32 = 2048.0;

/// The poses of one kind, as SVG.
///
/// Each pose is a top-level group with the pose's name as its id. The group's origin is the
/// sprite's place, and 1,000 units are the sprite's size.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sheet<'a> {
    /// The SVG's text.
    pub svg: &'a str,
    /// The groups' ids, by pose index.
    pub poses: &'a [&'a str],
    /// The sprite's size on screen at its nearest, as a share of the screen's height. It sets how
    /// many texels each pose gets.
    pub nearest: f32,
    /// Whether it gives its own light, and so does not darken at night.
    pub glows: bool,
}

impl<'a> Sheet<'a> {
    /// A sheet of poses that don't glow, and that fill half the screen's height at their nearest.
    pub fn new(svg: &'a str, poses: &'a [&'a str]) -> Self {
        Self { svg, poses, nearest: 0.5, glows: false }
    }
}

/// A drawing for each pose of each kind. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Art {
    pub(super) kinds: BTreeMap<Kind, Vec<Drawing>>,
}

impl Art {
    /// The art of every [built-in kind](Kind::BUILT_IN).
    pub fn built_in() -> Self {
        let drawings = |&kind: &Kind| {
            let asset = safari_assets::SHEETS.iter().find(|sheet| sheet.name == kind.name());
            let asset = asset.expect("each built-in kind has a sheet");
            let (svg, nearest, glows) = (asset.svg, asset.nearest, asset.glows);
            let sheet = Sheet { svg, poses: kind.poses(), nearest, glows };
            (kind, Drawing::all(&sheet).expect("each built-in sheet has all its poses"))
        };
        Self { kinds: Kind::BUILT_IN.par_iter().map(drawings).collect() }
    }

    /// Gives `kind` the poses of `sheet`, in place of any that it had.
    ///
    /// # Errors
    /// If the SVG can't be read, or lacks one of the poses.
    pub fn insert(&mut self, kind: Kind, sheet: &Sheet) -> Result<(), Error> {
        self.kinds.insert(kind, Drawing::all(sheet)?);
        Ok(())
    }
}

/// One pose.
#[derive(Clone, Debug)]
pub(super) struct Drawing {
    node: Arc<usvg::Node>,
    /// On the sheet.
    bounds: usvg::NonZeroRect,
    nearest: f32,
    pub(super) glows: bool,
}

/// A pose as texels.
pub(super) struct Raster {
    pub(super) bitmap: Bitmap,
    /// The sprite's place, in texels from the top left.
    pub(super) anchor: Vec2,
    pub(super) texels_per_size: f32,
}

impl Drawing {
    fn all(sheet: &Sheet) -> Result<Vec<Self>, Error> {
        // An SVG reaches no other file.
        let image_href = usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        let tree =
            usvg::Tree::from_str(sheet.svg, &Default::default(), &usvg::Resolvers { image_href })
                .map_err(|error| Error::Svg(error.to_string()))?;
        let drawing = |&pose: &&str| {
            let missing = || Error::MissingPose(pose.to_owned());
            let node = tree.node_by_id(pose).ok_or_else(missing)?;
            let bounds = node.abs_layer_bounding_box().ok_or_else(missing)?;
            Ok(Self {
                node: Arc::new(node.clone()),
                bounds,
                nearest: sheet.nearest,
                glows: sheet.glows,
            })
        };
        sheet.poses.iter().map(drawing).collect()
    }

    /// As sharp as a screen of this height needs, with no side longer than `longest`.
    pub(super) fn rasterise(&self, screen_height: u32, longest: u32) -> Raster {
        let extent = Vec2::new(self.bounds.width(), self.bounds.height());
        let wanted = (self.nearest * screen_height as f32).clamp(1.0, SHARPEST) / UNITS;
        let scale = wanted.min((longest - 1) as f32 / extent.max_element());
        let size = (extent * scale).ceil().max(Vec2::ONE);
        let mut pixmap = tiny_skia::Pixmap::new(size.x as u32, size.y as u32)
            .expect("the size is above 0 and within a page");
        resvg::render_node(
            &self.node,
            usvg::Transform::from_scale(scale, scale),
            &mut pixmap.as_mut(),
        );

        // The bounds take in whatever was clipped away, so they are often loose.
        let (bitmap, trimmed) =
            Bitmap::trimmed(pixmap.width(), bytemuck::cast_slice(pixmap.data()));
        let origin = self.node.abs_transform();
        let anchor = Vec2::new(origin.tx - self.bounds.x(), origin.ty - self.bounds.y()) * scale;
        Raster { bitmap, anchor: anchor - trimmed, texels_per_size: scale * UNITS }
    }
}
