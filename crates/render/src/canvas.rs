//! A picture with no window: a texture to draw into and read back.

use std::sync::mpsc;

use image::RgbaImage;
use wgpu::{TextureFormat, TextureUsages};

use crate::error::Error;
use crate::gpu::Gpu;

/// A picture is read back so many bytes at a time, which spares a second copy of all of it.
const STRIP: u32 = 2 << 20;

/// An off-screen target. A clone is the same texture.
#[derive(Clone, Debug)]
pub struct Canvas {
    gpu: Gpu,
    view: wgpu::TextureView,
}

impl Canvas {
    /// The format that [`new`](Self::new) gives.
    pub const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

    /// A canvas on which sprites blend in linear light.
    ///
    /// # Errors
    /// If a side is 0 or past the GPU's limit, or the GPU is out of memory.
    pub fn new(gpu: &Gpu, width: u32, height: u32) -> Result<Self, Error> {
        Self::with_format(gpu, width, height, Self::FORMAT)
    }

    /// A canvas of another format. On one that is not sRGB, sprites blend in gamma space.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if the format is not RGBA or BGRA with eight bits each.
    pub fn with_format(
        gpu: &Gpu,
        width: u32,
        height: u32,
        format: TextureFormat,
    ) -> Result<Self, Error> {
        if !matches!(
            format.remove_srgb_suffix(),
            TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm
        ) {
            return Err(Error::Format(format));
        }
        gpu.check_size(width, height)?;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("canvas"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        gpu.check()?;
        Ok(Self { gpu: gpu.clone(), view })
    }

    /// What to draw into.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Waits for the GPU, and gives what has been drawn, as sRGB.
    ///
    /// # Errors
    /// If the GPU has failed.
    pub fn read(&self) -> Result<RgbaImage, Error> {
        pollster::block_on(self.read_with(async || self.gpu.finish()))
    }

    /// As [`read`](Self::read), for a browser, which can't block. It awaits `wait` until the GPU is ready,
    /// and that should poll the device and yield.
    ///
    /// # Errors
    /// If the GPU has failed, or `wait` does.
    pub async fn read_with(
        &self,
        wait: impl AsyncFn() -> Result<(), Error>,
    ) -> Result<RgbaImage, Error> {
        let (device, texture) = (&self.gpu.device, self.view.texture());
        let (width, height, row) = (texture.width(), texture.height(), padded_row(texture.width()));
        let rows = (STRIP / row).min(height);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read-back"),
            size: (row * rows).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let mut picture = RgbaImage::new(width, height);
        for (strip, y) in
            picture.chunks_mut((4 * width * rows) as usize).zip((0..).step_by(rows as usize))
        {
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..texture.as_image_copy()
                },
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                wgpu::Extent3d { height: rows.min(height - y), ..texture.size() },
            );
            self.gpu.queue.submit([encoder.finish()]);
            self.gpu.check()?;
            let (sender, mapping) = mpsc::channel();
            buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
            while mapping.try_recv() == Err(mpsc::TryRecvError::Empty) {
                wait().await?;
            }
            let mapped =
                buffer.get_mapped_range(..).map_err(|error| Error::Device(error.to_string()))?;
            for (to, from) in strip.chunks_mut(4 * width as usize).zip(mapped.chunks(row as usize))
            {
                to.copy_from_slice(&from[..to.len()]);
            }
            drop(mapped);
            buffer.unmap();
        }
        if texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm {
            picture.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        Ok(picture)
    }
}

fn padded_row(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
