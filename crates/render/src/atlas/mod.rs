//! The atlas: one texture that holds the poses in use, each at every size.
//!
//! A tree is drawn from 2,000 pixels tall down to two. Ten mips of a shared texture would need gutters
//! 512 texels wide, so it has only four, and each pose has several slots, each an eighth the
//! size of the last. One slot's last mip is the next one's first, so the change can't be seen.

mod art;
#[cfg_attr(target_family = "wasm", path = "background/worker.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "background/thread.rs")]
mod background;
mod bitmap;
mod cache;
mod css;
mod decode;
mod drawing;
mod lookup;
mod mask;
pub(crate) mod normals;
mod png_source;
mod rasterised;
mod slot;
mod space;
mod svg;
mod task;
pub(crate) mod triangle;

pub use art::{Art, Sheet};
#[cfg(target_family = "wasm")]
pub use background::{Rasteriser, rasterise, set_rasteriser};
pub(crate) use bitmap::Bitmap;
pub use cache::Sharpen;
pub(crate) use cache::{AtlasCache, Changes, Demand};
pub(crate) use drawing::{Finish, Material};
pub(crate) use lookup::{Picture, PoseTable};
pub(crate) use mask::Mask;
pub(crate) use slot::Slot;

/// The halvings from one slot to the next.
const HALVINGS: usize = 3;
pub(crate) const MIPS: u32 = HALVINGS as u32 + 1;
/// One texel of the last mip, in texels of the first. Slots align to it, and it is their gutter.
pub(crate) const BLOCK: u32 = 1 << HALVINGS;
const TALLEST_SCREEN: u32 = 2160;

/// Art, and the screen that it is for. A [`Renderer`](crate::Renderer) rasterises each pose when a frame first
/// has it.
#[derive(Debug)]
pub struct Atlas {
    art: Art,
    screen_height: u32,
}

impl Atlas {
    /// `art`, as sharp as a screen of this height in pixels needs.
    ///
    /// A screen over 2,160 high gets the atlas of that one, and [sharpens](Sharpen) more of its poses.
    pub fn new(art: &Art, screen_height: u32) -> Self {
        Self { art: art.clone(), screen_height: screen_height.min(TALLEST_SCREEN) }
    }

    /// The memory that it may grow to on the GPU. Beyond that, the poses seen longest ago make way.
    pub fn bytes(&self) -> u64 {
        (0..MIPS).map(|mip| 4 * u64::from(self.side() >> mip).pow(2)).sum()
    }

    /// The largest is just under 512 MB.
    fn side(&self) -> u32 {
        match self.screen_height {
            ..=720 => 4096,
            721..=1200 => 6144,
            _ => 9728,
        }
    }
}
