//! The passes. Each is one file here and one shader, and draws instances of a quad.
//!
//! They are painted back to front. The ground is flat and everything else stands on it, so the
//! order is always known, and a depth buffer would only cost its bandwidth.

mod atlas;
mod backdrop;

mod clouds;
mod motorcycle;
mod night;
mod noise;
mod pond;
mod road;
mod scene;
mod screen_sprite;
mod shadows;
mod skyline;
mod sprites;
#[cfg(test)]
mod twins;

pub(crate) use atlas::AtlasBinding;
pub(crate) use backdrop::Backdrop;
pub(crate) use motorcycle::MotorcyclePass;
pub(crate) use scene::SceneBinding;
pub(crate) use sprites::SpritePass;
