//! The WGSL of Safari Ride: one shader a pass, after `scene.wgsl` and, any other part that it needs.
//!
//! This package serves `safari-render`, and promises nothing to other users.

/// A whole shader, with the entry points `vertex` and `fragment`.
#[derive(Clone, Copy, Debug)]
pub struct Shader {
    /// The name of its pass.
    pub name: &'static str,
    /// Its source.
    pub wgsl: &'static str,
}

macro_rules! shaders {
    ($($constant:ident $name:literal $(with $($part:literal)and+)?),*) => {
        $(
            #[doc = concat!("`", $name, ".wgsl`.")]
            pub const $constant: Shader = Shader {
                name: $name,
                wgsl: concat!(include_str!("scene.wgsl"), $($(include_str!(concat!($part, ".wgsl")),)+)? include_str!(concat!($name, ".wgsl"))),
            };
        )*

        /// Every shader.
        pub const ALL: &[Shader] = &[$($constant),*];
    };
}

shaders!(
    SKY "sky", NIGHT "night", SKYLINE "skyline", ROAD_DEPTH "road_depth",
    ROAD "road" with "shadow_map", WATER "water" with "shadow_map" and "ground",
    TERRAIN "terrain" with "shadow_map" and "ground", TERRAIN_LOW "terrain_low" with "shadow_map" and "ground",
    SHADOWS "shadows" with "atlas", SPRITES "sprites" with "atlas" and "shadow_map",
 SCREEN_SPRITES "screen_sprites" with "atlas"
);
