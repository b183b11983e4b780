//! What is drawn. A "pass" here is one pipeline and its buffers, and several share one wgpu render pass.
//!
//! `landscape` and `plain` each put them in order. Only the terrain writes depth. Everything else is
//! blended back to front, and tests against that.

mod atlas;
mod clouds;
mod hill_shadows;
mod instances;
mod landscape;
mod mirrors;
mod motorcycle;
mod night;
mod noise;
mod plain;
mod post;
mod road;
mod scene;
mod screen_sprite;
mod shadow_map;
mod shadows;
mod sky;
mod skyline;
mod sort;
mod sprites;
mod table;
mod terrain;
#[cfg(test)]
mod twins;
mod weather;

pub(crate) use atlas::AtlasBinding;
pub(crate) use instances::Instances;
pub(crate) use landscape::LandscapePasses;
pub(crate) use mirrors::Mirrored;
pub(crate) use plain::PlainPasses;
pub(crate) use scene::SceneBinding;
pub(crate) use shadows::casting;
pub(crate) use sort::GpuSorter;
use sort::Indirect;
use sprites::SpriteBuffer;

use crate::atlas::PoseTable;
use crate::lighting::Lighting;

// The bind groups that hold the shadow map and a mirror image.
const SHADOW_MAP: u32 = 2;
const MIRROR: u32 = 3;

/// A frame, and what has been worked out from it for every pass.
#[derive(Clone, Copy)]
pub(crate) struct Shot<'a> {
    pub(crate) frame: &'a safari_sim::Frame,
    pub(crate) projection: &'a safari_sim::Projection,
    pub(crate) pose_table: &'a PoseTable,
    pub(crate) lighting: &'a Lighting,
    pub(crate) mirrored: Mirrored,
    pub(crate) dial_in_mph: bool,
}

impl Shot<'_> {
    /// The target's, in pixels.
    fn size(&self) -> [u32; 2] {
        (2.0 * self.projection.half_size).to_array().map(|side| side as u32)
    }
}
