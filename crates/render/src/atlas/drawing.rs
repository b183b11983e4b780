//! One pose, and its rasterising.

use std::sync::Arc;

use glam::Vec2;
use image::{RgbaImage, imageops};
use resvg::{tiny_skia, usvg};

use super::bitmap::Bitmap;
use super::{Sheet, pack};
use crate::Error;

/// The SVG units in one sprite size.
const UNITS: f32 = 1000.0;
/// A pose is sharp up to this many pixels tall.
pub(super) const SHARPEST: f32 = 2048.0;
/// A pose's page is found from a raster of this many texels a sprite size, and at most this many.
const SURVEY: (f32, u32) = (250.0, 4096);

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// A group of a sheet.
    Group(Arc<usvg::Node>),
    Svg(Arc<usvg::Tree>),
    /// With its colours times their alpha.
    Png(Arc<RgbaImage>),
}

/// A rectangle, in SVG units right and down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
}

/// How a pose takes the light and the wind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nature {
    pub(crate) glows: bool,
    pub(crate) casts_shadow: bool,
    /// In [`SWAY_STEPS`](Self::SWAY_STEPS) of its height.
    pub(crate) sway: u8,
}

impl Nature {
    pub(crate) const SWAY_STEPS: f32 = 1024.0;
}

#[derive(Clone, Debug)]
pub(super) struct Drawing {
    source: Source,
    /// What the source covers, from the sprite's place.
    page: Page,
    pub(super) nearest: f32,
    pub(super) nature: Nature,
}

/// A pose as texels.
pub(super) struct Raster {
    pub(super) bitmap: Bitmap,
    /// The sprite's place, in texels from the top left.
    pub(super) anchor: Vec2,
    pub(super) texels_per_size: f32,
}

impl Drawing {
    pub(super) fn all(sheet: &Sheet) -> Result<Vec<Self>, Error> {
        let tree = pack::parse(sheet.svg)?;
        let sway = (sheet.sway * Nature::SWAY_STEPS).round() as u8;
        let nature = Nature { glows: sheet.glows, casts_shadow: sheet.casts_shadow, sway };
        let drawing = |&pose: &&str| {
            let missing = || Error::MissingPose(pose.to_owned());
            let node = tree.node_by_id(pose).ok_or_else(missing)?;
            let bounds = node.abs_layer_bounding_box().ok_or_else(missing)?;
            let corner = Vec2::new(bounds.x(), bounds.y()) - origin(node);
            let page = Page { corner, size: Vec2::new(bounds.width(), bounds.height()) };
            Ok(Self {
                source: Source::Group(Arc::new(node.clone())),
                page,
                nearest: sheet.nearest,
                nature,
            })
        };
        sheet.poses.iter().map(drawing).collect()
    }

    /// Fits a picture of this size to the pose's page.
    pub(super) fn replace(&mut self, (source, size): (Source, Vec2)) -> Result<(), Error> {
        let old =
            if matches!(self.source, Source::Group(_)) { self.close_page() } else { self.page };
        let size = size * (old.size.y / size.y);
        let page = Page { corner: old.corner + (old.size - size) / 2.0, size };
        let new = Self { source, page, ..*self };
        if new.raster(SURVEY.0, SURVEY.1).bitmap.texels.iter().all(|texel| texel[3] == 0) {
            return Err(Error::Picture("it draws nothing".into()));
        }
        *self = new;
        Ok(())
    }

    /// Where it is on its sheet, if it is on one.
    pub(super) fn page_on_sheet(&self) -> Option<Page> {
        let (Source::Group(node), page) = (&self.source, self.close_page()) else { return None };
        Some(Page { corner: page.corner + origin(node), ..page })
    }

    /// A group's bounds take in whatever was clipped away, so they are often loose.
    fn close_page(&self) -> Page {
        let Raster { bitmap, anchor, texels_per_size } = self.raster(SURVEY.0, SURVEY.1);
        let (size, unit) =
            (Vec2::new(bitmap.width as f32, bitmap.height as f32), UNITS / texels_per_size);
        Page { corner: (-anchor * unit).floor(), size: (size * unit).ceil() + 1.0 }
    }

    pub(super) fn thumbnail(&self, side: u32) -> RgbaImage {
        let longest = self.close_page().size.max_element() / UNITS;
        let Bitmap { width, height, texels } =
            self.raster((side as f32 - 2.0).max(1.0) / longest, SURVEY.1).bitmap;
        RgbaImage::from_fn(width.min(side), height.min(side), |x, y| {
            let [r, g, b, alpha] = texels[(y * width + x) as usize];
            let [r, g, b] =
                [r, g, b].map(|value| (u32::from(value) * 255 / u32::from(alpha.max(1))) as u8);
            [r, g, b, alpha].into()
        })
    }

    /// As sharp as a screen of this height needs, with no side longer than `longest`.
    pub(super) fn rasterise(&self, screen_height: u32, longest: u32) -> Raster {
        self.raster((self.nearest * screen_height as f32).clamp(1.0, SHARPEST), longest)
    }

    pub(super) fn raster(&self, texels_per_size: f32, longest: u32) -> Raster {
        let scale =
            (texels_per_size / UNITS).min((longest - 1) as f32 / self.page.size.max_element());
        let extent = self.page.size * scale;
        let [width, height] = extent.ceil().to_array().map(|side| (side as u32).clamp(1, longest));
        let mut pixmap =
            tiny_skia::Pixmap::new(width, height).expect("the size is above 0 and within a page");
        let scaled = |scale| usvg::Transform::from_scale(scale, scale);
        match &self.source {
            Source::Group(node) => {
                _ = resvg::render_node(node, scaled(scale), &mut pixmap.as_mut());
            }
            Source::Svg(tree) => {
                resvg::render(tree, scaled(extent.y / tree.size().height()), &mut pixmap.as_mut());
            }
            Source::Png(picture) => pixmap.data_mut().copy_from_slice(&imageops::resize(
                &**picture,
                width,
                height,
                imageops::Triangle,
            )),
        }
        let (bitmap, trimmed) = Bitmap::trimmed(width, bytemuck::cast_slice(pixmap.data()));
        Raster {
            bitmap,
            anchor: -self.page.corner * scale - trimmed,
            texels_per_size: scale * UNITS,
        }
    }
}

/// The sprite's place on its sheet.
fn origin(node: &usvg::Node) -> Vec2 {
    Vec2::new(node.abs_transform().tx, node.abs_transform().ty)
}
