//! The UI's typefaces, and its colours, which are from the art's palette.

pub(crate) mod map;

use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId};

pub(crate) const INK: Color32 = Color32::from_rgb(0x24, 0x1C, 0x2B);
pub(crate) const CREAM: Color32 = Color32::from_rgb(0xF3, 0xE9, 0xD2);
pub(crate) const GOLD: Color32 = Color32::from_rgb(0xEB, 0xC0, 0x3C);
pub(crate) const RED: Color32 = Color32::from_rgb(0xD9, 0x60, 0x3A);
pub(crate) const BLUE: Color32 = Color32::from_rgb(0x3A, 0x52, 0xA8);

const HEADING: &str = "heading";

/// Ours, with any of egui's own behind them for any letter that they lack.
pub(crate) fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, bytes, family) in [
        ("text", safari_assets::TEXT_FONT, FontFamily::Proportional),
        (HEADING, safari_assets::HEADING_FONT, FontFamily::Name(HEADING.into())),
    ] {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.insert(family, [&[name.into()], &fallbacks[..]].concat());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("text".into());
    fonts
}

pub(crate) fn heading(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(HEADING.into()))
}
