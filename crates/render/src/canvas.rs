//! A picture with no window: a texture to draw into and read back.

use image::RgbaImage;
use wgpu::{TextureFormat, TextureUsages};

use crate::error::Error;
use crate::gpu::Gpu;

/// An off-screen target.
#[derive(Debug)]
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
        let bytes = u64::from(padded_row(width)) * u64::from(height);
        Error::within(
            "a picture of this size, in bytes,",
            bytes,
            gpu.device.limits().max_buffer_size,
        )?;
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
        let (device, texture) = (&self.gpu.device, self.view.texture());
        let (width, height, row) = (texture.width(), texture.height(), padded_row(texture.width()));
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read-back"),
            size: u64::from(row) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check()?;
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.gpu.finish()?;

        let mapped =
            buffer.get_mapped_range(..).map_err(|error| Error::Device(error.to_string()))?;
        let mut picture = RgbaImage::new(width, height);
        for (to, from) in picture.chunks_mut(width as usize * 4).zip(mapped.chunks(row as usize)) {
            to.copy_from_slice(&from[..to.len()]);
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
