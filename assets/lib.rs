//! The art of Safari Ride: one SVG sheet for each kind of sprite, and two typefaces, embedded.
//!
//! This package serves `safari-render` and the game, and promises nothing to other users.

/// The poses of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    /// The kind's name.
    pub name: &'static str,
    /// The SVG, with a top-level group for each pose.
    pub svg: &'static str,
    /// The kind's size on screen at its usual nearest, as a share of the screen's height.
    pub nearest: f32,
    /// The same for its walking and running poses, which are many, and are seen from further off.
    /// A kind that walks or runs must set it.
    pub moving: f32,
    /// Whether it gives its own light, and so does not darken at night.
    pub glows: bool,
    /// Whether it has a shadow on the ground.
    pub casts_shadow: bool,
    /// How far the wind moves its top, as a share of its height.
    pub sway: f32,
    /// The share of its height over which its foot fades into the ground.
    pub rooted: f32,
}

macro_rules! sheet {
    ($name:literal, $nearest:literal $(, $field:ident: $value:literal)*) => {
        Sheet {
            name: $name,
            svg: include_str!(concat!("art/", $name, ".svg")),
            nearest: $nearest,
            $($field: $value,)*
            ..SOLID
        }
    };
}

const SOLID: Sheet = Sheet {
    name: "",
    svg: "",
    nearest: 0.0,
    moving: 0.0,
    glows: false,
    casts_shadow: true,
    sway: 0.0,
    rooted: 0.0,
};

/// Every sheet.
pub const SHEETS: &[Sheet] = &[
    sheet!("conifer", 0.62, sway: 0.008, rooted: 0.04),
    sheet!("cat", 0.42),
    sheet!("crane", 0.2, casts_shadow: false),
    sheet!("cow", 0.2, moving: 0.11),
    sheet!("bull", 0.22, moving: 0.11),
    sheet!("pig", 0.18, moving: 0.09),
    sheet!("duck", 0.15, casts_shadow: false),
    sheet!("elephant", 0.33, moving: 0.2),
    sheet!("giraffe", 0.42, moving: 0.18),
    sheet!("rhino", 0.26, moving: 0.13),
    sheet!("zebra", 0.25, moving: 0.15),
    sheet!("truck", 0.2),
    sheet!("steel", 0.06, casts_shadow: false),
    sheet!("light", 0.15, casts_shadow: false, glows: true),
    sheet!("birch", 0.5, sway: 0.012, rooted: 0.04),
    sheet!("bush", 0.2, sway: 0.02, rooted: 0.14),
    sheet!("grass", 0.16, casts_shadow: false, sway: 0.1, rooted: 0.45),
    sheet!("flower", 0.18, casts_shadow: false, sway: 0.08, rooted: 0.3),
    sheet!("boulder", 0.16, rooted: 0.08),
    sheet!("reed", 0.25, casts_shadow: false, sway: 0.06, rooted: 0.15),
    sheet!("acacia", 0.42, sway: 0.006, rooted: 0.04),
    sheet!("baobab", 0.42, rooted: 0.04),
    sheet!("mound", 0.25, rooted: 0.08),
    sheet!("thorn", 0.16, sway: 0.01, rooted: 0.1),
    sheet!("straw", 0.18, casts_shadow: false, sway: 0.1, rooted: 0.45),
    sheet!("aloe", 0.18, rooted: 0.08),
    sheet!("kopje", 0.25, rooted: 0.06),
    sheet!("cloud", 0.13, casts_shadow: false),
    sheet!("motorcycle", 1.0, casts_shadow: false),
    sheet!("warthog", 0.16, moving: 0.09),
    sheet!("finch", 0.05, casts_shadow: false),
    sheet!("melon", 0.16),
    sheet!("burrow", 0.1),
    sheet!("fox", 0.22),
    sheet!("meerkat", 0.25),
    sheet!("heron", 0.25, casts_shadow: false),
    sheet!("flamingo", 0.25, casts_shadow: false),
    sheet!("owl", 0.28),
    sheet!("ghost", 0.14, casts_shadow: false, glows: true),
    sheet!("gate", 0.2, casts_shadow: false),
    sheet!("oak", 0.36, sway: 0.004, rooted: 0.012),
    sheet!("fig", 0.36, sway: 0.004, rooted: 0.012),
    sheet!("crag", 0.12, rooted: 0.14),
    sheet!("tor", 0.12, rooted: 0.1),
    sheet!("farm", 0.12),
    sheet!("station", 0.12),
    sheet!("lodge", 0.12),
    sheet!("glow", 0.08, casts_shadow: false, glows: true),
    sheet!("cairn", 0.1),
    sheet!("waterfall", 0.16, casts_shadow: false),
    sheet!("lion", 0.16, moving: 0.1),
    sheet!("cheetah", 0.14, moving: 0.1),
    sheet!("hippo", 0.18, moving: 0.11),
    sheet!("crocodile", 0.08, moving: 0.06),
    sheet!("wildebeest", 0.18, moving: 0.11),
    sheet!("gazelle", 0.16, moving: 0.1),
    sheet!("ostrich", 0.22, moving: 0.14),
    sheet!("deer", 0.24, moving: 0.15),
    sheet!("eagle", 0.12),
    sheet!("ankole", 0.24, moving: 0.14),
    sheet!("buffalo", 0.2, moving: 0.11),
    sheet!("willow", 0.42, sway: 0.012, rooted: 0.04),
    sheet!("palm", 0.45, sway: 0.016, rooted: 0.03),
    sheet!("papyrus", 0.25, sway: 0.04, rooted: 0.1),
    sheet!("dust", 0.12, casts_shadow: false),
    sheet!("sign", 0.25),
];

/// Cabin, for text. `fonts/OFL.txt` has its credit and its licence.
pub const TEXT_FONT: &[u8] = include_bytes!("fonts/Cabin-Medium.otf");
/// League Spartan, for headings, under the same licence.
pub const HEADING_FONT: &[u8] = include_bytes!("fonts/LeagueSpartan-Bold.otf");
