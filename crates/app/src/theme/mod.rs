//! The UI's colours, taken from the art's palette.

pub(crate) mod map;

use egui::Color32;

pub(crate) const INK: Color32 = Color32::from_rgb(0x24, 0x1C, 0x2B);
pub(crate) const CREAM: Color32 = Color32::from_rgb(0xF3, 0xE9, 0xD2);
pub(crate) const GOLD: Color32 = Color32::from_rgb(0xEB, 0xC0, 0x3C);
pub(crate) const RED: Color32 = Color32::from_rgb(0xD9, 0x60, 0x3A);
pub(crate) const BLUE: Color32 = Color32::from_rgb(0x3A, 0x52, 0xA8);
