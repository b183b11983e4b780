//! How frames are drawn.

use crate::atlas::Sharpen;
use crate::pass::GpuSorter;

/// Under this many sprites, the CPU sorts them in less time than it takes to ask the GPU to.
const FEWEST_FOR_THE_GPU: usize = 4096;

/// What culls and sorts the sprites. The picture is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// One thread of the CPU, which works on any adapter.
    Cpu,
    /// Compute shaders. [Batches](safari_sim::Batch) then stay on the GPU, and cost the CPU almost nothing.
    Gpu,
}

impl Sort {
    /// The quicker for so many sprites on a device. On a software rasteriser that is always the CPU.
    pub fn best(device: &wgpu::Device, sprites: usize) -> Self {
        let suits =
            (FEWEST_FOR_THE_GPU as u64..=GpuSorter::capacity(device)).contains(&(sprites as u64));
        if suits && device.adapter_info().device_type != wgpu::DeviceType::Cpu {
            Self::Gpu
        } else {
            Self::Cpu
        }
    }
}

/// How frames are drawn. They may be changed between any two.
///
/// The default is the whole landscape, with near poses sharpened at once and every switch off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// An sRGB colour to draw the sprites on, in place of the sky, the land and the haze.
    pub plain_background: Option<[u8; 3]>,
    /// What culls and sorts the sprites. By default it is [the best](Sort::best) for each frame, or the CPU if
    /// either of the next two is on. They do nothing when the GPU sorts.
    pub sort: Option<Sort>,
    /// Whether the CPU finds what nearer sprites hide, and leaves it out. The picture is the same
    /// but for a few pixels. It pays on a software rasteriser, and in a dense wood. A frame with a mirror
    /// image is not culled, since that shows what is hidden.
    pub cull_hidden: bool,
    /// Whether each sprite gets a draw call of its own, which measures the driver's overhead.
    pub draw_one_by_one: bool,
    /// When to draw again the poses that are too near to be sharp.
    pub sharpen: Sharpen,
    /// Whether to take timestamps for [`Renderer::gpu_times`](crate::Renderer::gpu_times).
    pub time_gpu: bool,
    /// Whether the speedometer reads in miles an hour, and not in kilometres.
    pub dial_in_mph: bool,
}

impl Options {
    /// What would sort a frame of so many sprites.
    pub fn sort_for(&self, device: &wgpu::Device, sprites: usize) -> Sort {
        let needs_the_cpu = self.cull_hidden || self.draw_one_by_one;
        self.sort
            .unwrap_or_else(|| if needs_the_cpu { Sort::Cpu } else { Sort::best(device, sprites) })
    }
}
