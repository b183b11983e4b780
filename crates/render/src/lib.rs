#![doc = include_str!("../README.md")]

mod atlas;
mod canvas;
mod error;
mod gpu;
mod lighting;
mod pass;
mod pipeline;
mod renderer;
mod sprites;
mod srgb;
mod timing;

pub use atlas::{Art, Atlas, Sharpen, Sheet};
pub use canvas::Canvas;
pub use error::Error;
pub use gpu::Gpu;
pub use renderer::{Drawn, Options, Renderer};
pub use timing::{CpuTimes, GpuTimes};
pub use {image, wgpu};
