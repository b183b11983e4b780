//! One pose, and its rasterising.

use std::sync::Arc;

use glam::Vec2;
use image::RgbaImage;
use resvg::{tiny_skia, usvg};

use super::bitmap::Bitmap;
use super::png_source::{Original, PngSource};
use super::{Sheet, svg};
use crate::error::Error;

/// The SVG units in one sprite size.
const UNITS: f32 = 1000.0;
/// A pose is sharp up to this many pixels tall.
pub(super) const SHARPEST: f32 = 2048.0;
/// A pose's page is found from a raster of this many texels a sprite size, and at most this many.
const BOUNDS_RASTER: (f32, u32) = (250.0, 4096);
/// A drawing stands on its page's lower edge if it comes within this share of the page's height.
const FOOTING: f32 = 0.02;
/// The opacity that is left at the very foot of a plant.
const FAINTEST_FOOT: f32 = 0.1;
/// A user's SVG is searched for its drawing at this many pixels a side.
const SEARCH: f32 = 1024.0;
/// A user's PNG is kept as sharp as a screen of this height needs.
const KEPT_FOR: f32 = 1200.0;

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// A group of a sheet.
    Group(Arc<usvg::Node>),
    /// With the part of its page that is used.
    Svg(Arc<usvg::Tree>, Page),
    Png(Arc<PngSource>),
}

/// A rectangle, in SVG units right and down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Finish {
    Plain,
    Glowing,
    /// It is lit as the ground at its foot is.
    Grassy,
}

/// How a pose takes the light and the wind.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Material {
    pub(crate) finish: Finish,
    pub(crate) casts_shadow: bool,
    /// In [`SWAY_STEPS`](Self::SWAY_STEPS) of its height.
    pub(crate) sway: u8,
    /// Whether it is a user's picture, in place of one of a sheet's.
    pub(crate) is_replaced: bool,
}

impl Material {
    pub(crate) const SWAY_STEPS: f32 = 1024.0;

    /// The most that the wind moves a row, for each metre that it is above the foot.
    pub(crate) fn sway_share(self) -> f32 {
        f32::from(self.sway) / Self::SWAY_STEPS
    }
}

#[derive(Clone, Debug)]
pub(super) struct Drawing {
    source: Source,
    /// What the source covers, from the sprite's place.
    page: Page,
    pub(super) nearest: f32,
    /// The share of its size over which its foot fades, so that it takes the colour of the ground behind it.
    pub(super) rooted: f32,
    pub(super) material: Material,
    /// What of a user's picture can't be drawn.
    pub(super) warnings: Vec<String>,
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
        let (tree, warnings) = svg::parse(sheet.svg)?;
        let sway = (sheet.sway * Material::SWAY_STEPS).round() as u8;
        let finish = match sheet {
            Sheet { glows: true, .. } => Finish::Glowing,
            Sheet { casts_shadow: false, .. } if sway > 0 => Finish::Grassy,
            _ => Finish::Plain,
        };
        let material =
            Material { finish, casts_shadow: sheet.casts_shadow, sway, is_replaced: false };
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
                rooted: 0.0,
                material,
                warnings: warnings.clone(),
            })
        };
        sheet.poses.iter().map(drawing).collect()
    }

    pub(super) fn replace_with_svg(&mut self, text: &str) -> Result<(), Error> {
        let (tree, warnings) = svg::parse(text)?;
        let size = Vec2::new(tree.size().width(), tree.size().height());
        let (whole, scale) = (Page { corner: Vec2::ZERO, size }, SEARCH / size.max_element());
        let mut pixmap = pixmap(size * scale, SEARCH as u32);
        render(&tree, whole, scale, &mut pixmap);
        let drawn = drawn_part(pixmap.width(), pixmap.data(), &warnings)?;
        let drawn = Page { corner: drawn.corner / scale, size: drawn.size / scale };
        let (crop, page) = self.fit(size, drawn);
        *self = Self { source: Source::Svg(Arc::new(tree), crop), page, warnings, ..*self };
        self.material.is_replaced = true;
        Ok(())
    }

    pub(super) fn replace_with_png(&mut self, original: Original) -> Result<(), Error> {
        let (picture, warning) = original.read()?;
        let size = Vec2::new(picture.width() as f32, picture.height() as f32);
        let (crop, page) = self.fit(size, drawn_part(picture.width(), &picture, &[])?);
        let kept = page.size / UNITS * self.nearest * KEPT_FOR;
        let kept = kept * (SHARPEST / kept.max_element()).min(1.0);
        let source = Source::Png(Arc::new(PngSource::new(original, &picture, crop, kept)));
        *self = Self { source, page, warnings: warning.into_iter().collect(), ..*self };
        self.material.is_replaced = true;
        Ok(())
    }

    /// The part of a picture of `size` to use, and the page that makes it as tall as this pose.
    ///
    /// Clear margins are kept if the drawing stands on the lower edge, since they are how an artist
    /// sizes it and lines it up with the next pose. So are those of a pose in the air, on its own page.
    fn fit(&self, size: Vec2, drawn: Page) -> (Page, Page) {
        let old = self.shown_page();
        let stands = drawn.corner.y + drawn.size.y >= (1.0 - FOOTING) * size.y;
        let is_airborne = (old.corner.y + old.size.y).abs() > 4.0 * FOOTING * old.size.y;
        let is_its_own_page = (size.x / size.y * old.size.y / old.size.x - 1.0).abs() < 0.01;
        let whole = Page { corner: Vec2::ZERO, size };
        let crop = if stands || is_airborne && is_its_own_page { whole } else { drawn };
        let size = crop.size * (old.size.y / crop.size.y);
        (crop, Page { corner: old.corner + (old.size - size) / 2.0, size })
    }

    /// What a sheet of poses shows: all that a built-in one draws, or a user's picture with its margins.
    fn shown_page(&self) -> Page {
        if matches!(self.source, Source::Group(_)) { self.tight_page() } else { self.page }
    }

    /// Where it is on its sheet, if it is on one.
    pub(super) fn page_on_sheet(&self) -> Option<Page> {
        let (Source::Group(node), page) = (&self.source, self.tight_page()) else { return None };
        Some(Page { corner: page.corner + origin(node), ..page })
    }

    /// A group's bounds take in whatever was clipped away, so they are often loose.
    fn tight_page(&self) -> Page {
        let Raster { bitmap, anchor, texels_per_size } =
            self.raster(BOUNDS_RASTER.0, BOUNDS_RASTER.1);
        let (size, unit) =
            (Vec2::new(bitmap.width as f32, bitmap.height as f32), UNITS / texels_per_size);
        Page { corner: (-anchor * unit).floor(), size: (size * unit).ceil() + 1.0 }
    }

    pub(super) fn thumbnail(&self, side: u32) -> RgbaImage {
        let longest = self.shown_page().size.max_element() / UNITS;
        let texels_per_size = (side as f32 - 2.0).max(1.0) / longest;
        let Bitmap { width, height, texels } = match self.source {
            Source::Group(_) => self.raster(texels_per_size, BOUNDS_RASTER.1).bitmap,
            _ => self.whole_page(texels_per_size, BOUNDS_RASTER.1).0,
        };
        RgbaImage::from_fn(width.min(side), height.min(side), |x, y| {
            let [r, g, b, alpha] = texels[(y * width + x) as usize];
            let [r, g, b] =
                [r, g, b].map(|value| (u32::from(value) * 255 / u32::from(alpha.max(1))) as u8);
            [r, g, b, alpha].into()
        })
    }

    pub(super) fn raster(&self, texels_per_size: f32, longest: u32) -> Raster {
        let (page, scale) = self.whole_page(texels_per_size, longest);
        let (bitmap, trimmed) = Bitmap::trimmed(page.width, &page.texels);
        Raster {
            bitmap,
            anchor: -self.page.corner * scale - trimmed,
            texels_per_size: scale * UNITS,
        }
    }

    /// Its page with any margins, and the texels in one SVG unit.
    fn whole_page(&self, texels_per_size: f32, longest: u32) -> (Bitmap, f32) {
        let scale =
            (texels_per_size / UNITS).min((longest - 1) as f32 / self.page.size.max_element());
        let extent = self.page.size * scale;
        let mut pixmap = pixmap(extent, longest);
        let (width, height) = (pixmap.width(), pixmap.height());
        match &self.source {
            Source::Group(node) => {
                let scaled = usvg::Transform::from_scale(scale, scale);
                _ = resvg::render_node(node, scaled, &mut pixmap.as_mut());
            }
            Source::Svg(tree, crop) => render(tree, *crop, extent.y / crop.size.y, &mut pixmap),
            Source::Png(png) => {
                pixmap
                    .data_mut()
                    .copy_from_slice(&png.at_size(Vec2::new(width as f32, height as f32)));
            }
        }
        self.fade_foot(&mut pixmap, scale);
        (Bitmap { width, height, texels: bytemuck::cast_slice(pixmap.data()).into() }, scale)
    }

    fn fade_foot(&self, pixmap: &mut tiny_skia::Pixmap, scale: f32) {
        let row_bytes = 4 * pixmap.width() as usize;
        for (y, row) in
            pixmap.data_mut().chunks_mut(row_bytes).enumerate().filter(|_| self.rooted > 0.0)
        {
            let height = -(self.page.corner.y + (y as f32 + 0.5) / scale) / UNITS;
            let kept = (height / self.rooted).clamp(FAINTEST_FOOT, 1.0);
            if kept < 1.0 {
                row.iter_mut().for_each(|value| *value = (f32::from(*value) * kept).ceil() as u8);
            }
        }
    }
}

fn pixmap(extent: Vec2, longest: u32) -> tiny_skia::Pixmap {
    let [width, height] = extent.ceil().to_array().map(|side| (side as u32).clamp(1, longest));
    tiny_skia::Pixmap::new(width, height).expect("the size is above 0 and within a page")
}

fn render(tree: &usvg::Tree, part: Page, scale: f32, pixmap: &mut tiny_skia::Pixmap) {
    let placed =
        usvg::Transform::from_scale(scale, scale).pre_translate(-part.corner.x, -part.corner.y);
    resvg::render(tree, placed, &mut pixmap.as_mut());
}

/// The box round all that shows in some rows of RGBA. If nothing does, `warnings` may say why.
fn drawn_part(width: u32, rgba: &[u8], warnings: &[String]) -> Result<Page, Error> {
    let nothing =
        || Error::Picture([&["it draws nothing".into()], warnings].concat().join(", and "));
    let [left, top, right, bottom] =
        Bitmap::bounds(width, bytemuck::cast_slice(rgba)).ok_or_else(nothing)?.map(|n| n as f32);
    Ok(Page {
        corner: Vec2::new(left, top),
        size: Vec2::new(right + 1.0 - left, bottom + 1.0 - top),
    })
}

/// The sprite's place on its sheet.
fn origin(node: &usvg::Node) -> Vec2 {
    Vec2::new(node.abs_transform().tx, node.abs_transform().ty)
}
