//! The WGSL of Safari Ride: one shader a pass, each with `scene.wgsl` before it.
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
    ($($constant:ident $name:literal),*) => {
        $(
            #[doc = concat!("`", $name, ".wgsl`.")]
            pub const $constant: Shader = Shader {
                name: $name,
                wgsl: concat!(include_str!("scene.wgsl"), include_str!(concat!($name, ".wgsl"))),
            };
        )*

        /// Every shader.
        pub const ALL: &[Shader] = &[$($constant),*];
    };
}

shaders!(SKY "sky", GROUND "ground", SKYLINE "skyline", POND "pond", ROAD "road", SPRITES "sprites");
