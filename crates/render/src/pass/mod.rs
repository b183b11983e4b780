//! What is drawn. A "pass" here is one pipeline and its buffers, and several share one wgpu render pass.
//!
//! Only the terrain writes depth. Everything else is blended back to front, and tests against that.

mod atlas;
mod backdrop;

mod clouds;
mod motorcycle;
mod night;
mod noise;

mod road;
mod scene;
mod screen_sprite;
mod shadow_map;
mod shadows;
mod sky;
mod skyline;
mod sprites;
mod terrain;
#[cfg(test)]
mod twins;

pub(crate) use atlas::AtlasBinding;
pub(crate) use backdrop::Backdrop;
pub(crate) use motorcycle::MotorcyclePass;
pub(crate) use scene::SceneBinding;
pub(crate) use sprites::SpritePass;
