//! SVG: reading a sheet or a user's drawing, and cutting one pose out of a sheet.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::{Arc, Mutex};

use image::ImageFormat;
use resvg::usvg::{self, ImageKind, roxmltree};

use safari_sim::Variant;

use super::css;
use super::decode::decode;
use super::drawing::Page;
use crate::error::Error;

/// No more warnings than this are given of one drawing.
const MAX_WARNINGS: usize = 5;
/// The elements that draw something in a browser and nothing here, each with its warning.
const UNDRAWN: [(&str, &str); 4] = [
    ("text", "its text is not drawn: turn it into paths"),
    ("flowRoot", "its text is not drawn: turn it into paths"),
    ("foreignObject", "its <foreignObject> is not drawn: turn it into paths"),
    ("meshgradient", "its mesh gradient is not drawn"),
];

/// The drawing, and a warning for each thing in it that can't be drawn.
///
/// It may hold pictures of its own. It reaches no other file, and one that tries to is refused.
pub(super) fn parse(svg: &str) -> Result<(usvg::Tree, Vec<String>), Error> {
    let invalid = |error: &dyn ToString| Error::Svg(error.to_string());
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document =
        roxmltree::Document::parse_with_options(svg, options).map_err(|error| invalid(&error))?;
    let mut ignored = BTreeSet::new();
    let svg = css::simplify(&document, &mut ignored);
    let styles = ignored.iter().map(|style| format!("the style `{style:.60}` is not understood"));
    let mut warnings: BTreeSet<_> =
        document.descendants().filter_map(undrawn).chain(styles).collect();

    let outcomes = Mutex::new(vec![]);
    let note = |outcome: Result<(ImageKind, Vec<String>), Error>| {
        let kind = outcome.as_ref().ok().map(|(kind, _)| kind.clone());
        outcomes.lock().ok()?.push(outcome.map(|(_, warnings)| warnings));
        kind
    };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, _, _| note(embedded(&bytes))),
        resolve_string: Box::new(|link, _, _| {
            let cause = format!("its <image> links to the file {link:.60}. Embed the picture");
            note(Err(Error::Picture(cause)))
        }),
    };
    let tree = usvg::Tree::from_str(&svg, &Default::default(), &usvg::Resolvers { image_href });
    for outcome in outcomes.into_inner().unwrap_or_default() {
        warnings.extend(outcome?);
    }
    Ok((tree.map_err(|error| invalid(&error))?, warnings.into_iter().take(MAX_WARNINGS).collect()))
}

fn undrawn(node: roxmltree::Node) -> Option<String> {
    let link = node.attributes().find(|attribute| attribute.name() == "href");
    match link.map(|link| link.value()) {
        Some(link) if node.has_tag_name("use") && !link.starts_with('#') => {
            Some(format!("its <use> of the file {link:.60} is not drawn"))
        }
        _ => UNDRAWN.iter().find(|(tag, _)| node.has_tag_name(*tag)).map(|&(_, why)| why.into()),
    }
}

/// A picture inside an SVG. A bitmap is saved again as sRGB, as resvg ignores colour profiles.
fn embedded(bytes: &[u8]) -> Result<(ImageKind, Vec<String>), Error> {
    let within = |error| Error::Picture(format!("a picture inside it can't be used: {error}"));
    if image::guess_format(bytes).is_err() {
        let (tree, warnings) = parse(&String::from_utf8_lossy(bytes)).map_err(within)?;
        return Ok((ImageKind::SVG(tree), warnings));
    }
    let ((picture, warning), mut png) = (decode(bytes).map_err(within)?, Cursor::new(vec![]));
    picture
        .write_to(&mut png, ImageFormat::Png)
        .map_err(|error| Error::Picture(error.to_string()))?;
    Ok((ImageKind::PNG(Arc::new(png.into_inner())), warning.into_iter().collect()))
}

/// What a variant's parts have at the end of their ids.
pub(super) fn suffix(variant: Variant) -> Option<&'static str> {
    match variant {
        Variant::Second => Some("--b"),
        Variant::Third => Some("--c"),
        Variant::Young => Some("--young"),
        _ => None,
    }
}

/// A sheet without its other poses, and with each `<use>` of a part turned to a variant's own, if it has one.
pub(super) fn isolate(
    sheet: &str,
    poses: &[&str],
    pose: &str,
    variant: Variant,
) -> Result<String, Error> {
    let document =
        roxmltree::Document::parse(sheet).map_err(|error| Error::Svg(error.to_string()))?;
    let ids: BTreeSet<_> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    let (mut svg, mut copied) = (String::new(), 0);
    for part in document.root_element().children() {
        if part.attribute("id").is_some_and(|id| id != pose && poses.contains(&id)) {
            svg += &sheet[copied..part.range().start];
            copied = part.range().end;
            continue;
        }
        for (node, suffix) in part.descendants().filter_map(|node| Some((node, suffix(variant)?))) {
            let Some(link) = node.attribute_node("href") else { continue };
            let own = format!("{}{suffix}", link.value().trim_start_matches('#'));
            // A variant's part may be built on the usual one.
            if ids.contains(&*own)
                && node.ancestors().all(|outer| outer.attribute("id") != Some(&own))
            {
                svg = svg + &sheet[copied..link.range_value().end] + suffix;
                copied = link.range_value().end;
            }
        }
    }
    Ok(svg + &sheet[copied..])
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
