//! The WGSL of Safari Ride. A shader is `scene.wgsl`, `light.wgsl`, and then the files that it lists.
//!
//! This package serves `safari-render`, and promises nothing to other users.

/// A whole shader, with the entry points `vertex` and `fragment`.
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

        /// Every shader.
        pub const ALL: &[Shader] = &[$($constant),*];
    };
}

shaders! {
    SKY: "sky_grid", "sky";
    OVERCAST: "sky_grid", "overcast";
    NIGHT: "night";
    CLOUDS: "atlas", "screen_sprite", "clouds";
    SKYLINE: "skyline";
    ROAD_DEPTH: "road_depth";
    ROAD: "shadow_map", "gloss", "road";
    WATER: "shadow_map", "gloss", "ground", "water";
    TERRAIN: "shadow_map", "ground", "terrain";
    TERRAIN_LOW: "shadow_map", "ground", "terrain_low";
    SHADOWS: "atlas", "shadows";
    SPRITES: "atlas", "shadow_map", "billboard", "picture", "sprites";
    SPRITES_LOW: "atlas", "shadow_map", "billboard", "picture_low", "sprites";
    SPRITES_PLAIN: "atlas", "billboard", "sprites_plain";
    MOTORCYCLE: "atlas", "shadow_map", "screen_sprite", "picture", "motorcycle";
    MOTORCYCLE_LOW: "atlas", "shadow_map", "screen_sprite", "picture_low", "motorcycle";
    RAIN: "rain";
    BEAM: "beam";
    RAINBOW: "rainbow";
    LIGHTNING: "lightning";
    HIGHLIGHTS: "post", "highlights";
    BLUR: "post", "blur";
    SHAFTS: "post", "shafts";
    TONE_MAP: "post", "tone_map";
}
