//! The art of Safari Ride: one SVG sheet for each kind of sprite, embedded.
//!
//! This package serves `safari-render`, and promises nothing to other users.

/// The poses of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    /// The kind's name.
    pub name: &'static str,
    /// The SVG, with a top-level group for each pose.
    pub svg: &'static str,
    /// The kind's size on screen at its nearest approach, as a share of the screen's height.
    pub nearest: f32,
    /// Whether it gives its own light, and so does not darken at night.
    pub glows: bool,
}

macro_rules! sheet {
    ($name:literal, $nearest:literal) => {
        Sheet {
            name: $name,
            svg: include_str!(concat!("art/", $name, ".svg")),
            nearest: $nearest,
            glows: false,
        }
    };
}

/// Every sheet.
pub const SHEETS: &[Sheet] = &[
    sheet!("conifer", 1.3),
    sheet!("cat", 0.55),
    sheet!("crane", 0.25),
    sheet!("cow", 0.25),
    sheet!("bull", 0.4),
    sheet!("pig", 0.25),
    sheet!("duck", 0.25),
    sheet!("elephant", 0.65),
    sheet!("giraffe", 0.9),
    sheet!("rhino", 0.5),
    sheet!("zebra", 0.45),
    sheet!("truck", 0.3),
    sheet!("steel", 0.06),
    Sheet { glows: true, ..sheet!("light", 0.15) },
    sheet!("birch", 0.7),
    sheet!("bush", 0.2),
    sheet!("grass", 0.14),
    sheet!("flower", 0.16),
    sheet!("boulder", 0.2),
    sheet!("reed", 0.2),
    sheet!("acacia", 0.7),
    sheet!("baobab", 0.9),
    sheet!("mound", 0.3),
    sheet!("thorn", 0.2),
    sheet!("straw", 0.16),
    sheet!("aloe", 0.2),
    sheet!("kopje", 0.3),
    sheet!("cloud", 0.2),
    sheet!("motorcycle", 1.0),
];
