#![doc = include_str!("../README.md")]

mod atlas;
mod canvas;
mod error;
mod gpu;
mod lighting;
mod options;
mod pass;
mod pipeline;
mod renderer;
mod sprites;
mod srgb;
mod timing;

pub use atlas::{Art, Atlas, Sharpen, Sheet};
#[cfg(target_family = "wasm")]
pub use atlas::{Rasteriser, rasterise, set_rasteriser};
pub use canvas::Canvas;
pub use error::Error;
pub use gpu::Gpu;
pub use options::{Options, Sort};
pub use renderer::{Drawn, Renderer};
pub use timing::{CpuTimes, GpuTimes};
pub use {image, wgpu};
