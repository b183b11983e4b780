//! The WGSL of Safari Ride. A shader that draws is `scene.wgsl`, `light.wgsl`, and then the files that it lists.
//!
//! This package serves `safari-render`, and promises nothing to other users.

/// A whole shader. One that draws has the entry points `vertex` and `fragment`.
#[derive(Clone, Copy, Debug)]
pub struct Shader {
    /// Its constant's name.
    pub name: &'static str,
    /// Its source.
    pub wgsl: &'static str,
}

macro_rules! shaders {
    ($($constant:ident: $($part:literal),+;)*) => {
        $(
            #[doc = concat!($("`", $part, ".wgsl` "),+)]
            pub const $constant: Shader = Shader {
                name: stringify!($constant),
                wgsl: concat!(
                    include_str!("scene.wgsl"),
                    include_str!("light.wgsl"),
                    $(include_str!(concat!($part, ".wgsl"))),+
                ),
            };
        )*

        /// Every shader that draws.
        pub const ALL: &[Shader] = &[$($constant),*];
    };
}

shaders! {
    SKY: "sky_grid", "sky";
    OVERCAST: "sky_grid", "overcast";
    NIGHT: "night";
    CLOUDS: "table", "atlas", "screen_sprite", "clouds";
    SKYLINE: "skyline";
    ROAD_DEPTH: "road_depth";
    ROAD: "shadow_map", "gloss", "road";
    WATER: "shadow_map", "gloss", "ground", "water";
    TERRAIN: "shadow_map", "ground", "terrain";
    TERRAIN_LOW: "shadow_map", "ground", "terrain_low";
    SHADOWS: "table", "atlas", "instance", "shadows";
    SPRITES: "table", "atlas", "shadow_map", "instance", "billboard", "picture", "sprites";
    SPRITES_LOW: "table", "atlas", "shadow_map", "instance", "billboard", "picture_low", "sprites";
    SPRITES_PLAIN: "table", "atlas", "instance", "billboard", "sprites_plain";
    MOTORCYCLE: "table", "atlas", "shadow_map", "screen_sprite", "picture", "motorcycle";
    MOTORCYCLE_LOW: "table", "atlas", "shadow_map", "screen_sprite", "picture_low", "motorcycle";
    RAIN: "rain";
    BEAM: "beam";
    RAINBOW: "rainbow";
    LIGHTNING: "lightning";
    HIGHLIGHTS: "post", "highlights";
    BLUR: "post", "blur";
    SHAFTS: "post", "shafts";
    TONE_MAP: "post", "tone_map";
}

/// Culls sprites, and packs those that are kept.
pub const CULL: Shader = Shader {
    name: "CULL",
    wgsl: concat!(
        include_str!("tiles.wgsl"),
        include_str!("table.wgsl"),
        include_str!("instance.wgsl"),
        include_str!("cull.wgsl")
    ),
};

/// One pass of the sort.
pub const RADIX: Shader =
    Shader { name: "RADIX", wgsl: concat!(include_str!("tiles.wgsl"), include_str!("radix.wgsl")) };
