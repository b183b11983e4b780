//! Single poses as files: reading a stranger's SVG or PNG, and cutting one pose out of a sheet.

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;
use image::{ImageFormat, ImageReader};
use resvg::usvg::{self, roxmltree};

use super::drawing::{Page, Source};
use crate::Error;

const LONGEST_SIDE: u32 = 4096;

/// An SVG reaches no other file, and one that tries is refused.
pub(super) fn parse(svg: &str) -> Result<usvg::Tree, Error> {
    let reaches = AtomicBool::new(false);
    let refuse = || {
        reaches.store(true, Ordering::Relaxed);
        None
    };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| refuse()),
        resolve_string: Box::new(|_, _, _| refuse()),
    };
    let tree = usvg::Tree::from_str(svg, &Default::default(), &usvg::Resolvers { image_href });
    if reaches.load(Ordering::Relaxed) {
        return Err(Error::Picture("it has an <image>, and an SVG may hold only shapes".into()));
    }
    tree.map_err(|error| Error::Svg(error.to_string()))
}

pub(super) fn read_svg(svg: &str) -> Result<(Source, Vec2), Error> {
    let tree = parse(svg)?;
    let size = Vec2::new(tree.size().width(), tree.size().height());
    Ok((Source::Svg(Arc::new(tree)), size))
}

pub(super) fn read_png(png: &[u8]) -> Result<(Source, Vec2), Error> {
    let reader = || ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    let broken = |error| Error::Picture(format!("it is not a whole PNG: {error}"));
    let (width, height) = reader().into_dimensions().map_err(broken)?;
    if width.max(height) > LONGEST_SIDE {
        return Err(Error::Picture(format!(
            "it is {width}x{height}, and the limit is {LONGEST_SIDE} pixels a side"
        )));
    }
    let mut picture = reader().decode().map_err(broken)?.into_rgba8();
    for image::Rgba([red, green, blue, alpha]) in picture.pixels_mut() {
        for value in [red, green, blue] {
            *value = ((u32::from(*value) * u32::from(*alpha) + 127) / 255) as u8;
        }
    }
    Ok((Source::Png(Arc::new(picture)), Vec2::new(width as f32, height as f32)))
}

/// A sheet with one pose's page as its own, and without the other poses. The parts stay, to edit.
pub(super) fn extract(sheet: &str, poses: &[&str], pose: u8, page: Page) -> Option<String> {
    let (document, wanted) =
        (roxmltree::Document::parse(sheet).ok()?, poses.get(usize::from(pose))?);
    let Page { corner, size } = page;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {} {}">"#,
        corner.x, corner.y, size.x, size.y
    );
    for node in document.root_element().children().filter(|node| node.is_element()) {
        if node.attribute("id").is_none_or(|id| id == *wanted || !poses.contains(&id)) {
            svg += &format!("\n  {}", &sheet[node.range()]);
        }
    }
    Some(svg + "\n</svg>\n")
}
