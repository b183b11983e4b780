//! The atlas on the GPU, for the passes that draw its pictures: the twin of `atlas.wgsl`.

use bytemuck::Pod;
use glam::Vec4;
use safari_shaders::Shader;
use wgpu::{BindingResource, Device, Queue, Texture, TextureFormat, TextureUsages, TextureView};

use super::table::{self, COLUMNS, Row, SQUARES};
use crate::atlas::{AtlasCache, Changes, MIPS, Picture, normals};
use crate::error::Error;
use crate::pipeline::binding::{FILTERING, bind, sampled, texture, trilinear};
use crate::pipeline::{PipelineDesc, PipelineFactory};

#[derive(Debug)]
pub(crate) struct AtlasBinding {
    pub(crate) group: wgpu::BindGroup,
    layout: wgpu::BindGroupLayout,
    texels: TextureView,
    /// A texture, as old GL has no storage buffers in a vertex shader, and only small uniform ones.
    pub(super) table: TextureView,
    normals: TextureView,
}

impl AtlasBinding {
    pub(crate) fn new(device: &Device, cache: &AtlasCache) -> Result<Self, Error> {
        let pictures = cache.pose_table.pictures.len().max(1);
        let most = Picture::MOST.min(device.limits().max_texture_dimension_2d.into());
        Error::within("the count of the atlas's poses", pictures as u64, most)?;
        let make = |label, size, format| {
            device.create_texture(&sampled(label, size, format)).create_view(&Default::default())
        };
        let [width, height] = table::squares(pictures).map(|count| (count * normals::SIDE) as u32);
        Ok(Self::bound(
            device,
            cache.side(),
            make("table", [COLUMNS, pictures as u32, 1], TextureFormat::Rgba32Float),
            make("normals", [width, height, 1], TextureFormat::Rg8Unorm),
        ))
    }

    /// With a clear texture of this side.
    fn bound(device: &Device, side: u32, table: TextureView, normals: TextureView) -> Self {
        let mut texels = sampled("atlas", [side, side, 1], TextureFormat::Rgba8Unorm);
        (texels.mip_level_count, texels.usage) = (MIPS, texels.usage | TextureUsages::COPY_SRC);
        let texels = device.create_texture(&texels).create_view(&Default::default());
        let view = |view, is_filtered| {
            (
                texture(wgpu::TextureViewDimension::D2, is_filtered),
                BindingResource::TextureView(view),
            )
        };
        let sampler = trilinear(device, wgpu::AddressMode::ClampToEdge);
        let sampler = (FILTERING, BindingResource::Sampler(&sampler));
        let (layout, group) =
            bind(device, [view(&texels, true), sampler, view(&table, false), view(&normals, true)]);
        Self { group, layout, texels, table, normals }
    }

    /// Gives the GPU what has changed.
    pub(crate) fn update(&mut self, device: &Device, queue: &Queue, cache: &mut AtlasCache) {
        let Changes { texels, normals, mut pictures } = std::mem::take(&mut cache.changes);
        if cache.side() != self.texels.texture().width() {
            self.grow(device, queue, cache.side());
            pictures.extend(0..cache.pose_table.pictures.len());
        }
        for (corner, mips) in texels {
            for (mip, bitmap) in (0..).zip(mips) {
                write(
                    queue,
                    self.texels.texture(),
                    mip,
                    corner.map(|n| n >> mip),
                    bitmap.width,
                    &bitmap.texels,
                );
            }
        }
        for (number, square) in normals {
            let corner = [number % SQUARES, number / SQUARES].map(|n| (n * normals::SIDE) as u32);
            write(queue, self.normals.texture(), 0, corner, normals::SIDE as u32, &square.0);
        }
        if let Some((&first, &last)) = pictures.first().zip(pictures.last()) {
            let rows: Vec<_> = (first..=last).map(|number| Row::new(cache, number)).collect();
            write::<Vec4>(
                queue,
                self.table.texture(),
                0,
                [0, first as u32],
                COLUMNS,
                bytemuck::cast_slice(&rows),
            );
        }
    }

    /// The copy is submitted at once, so that it comes before any new texels.
    fn grow(&mut self, device: &Device, queue: &Queue, side: u32) {
        let grown = Self::bound(device, side, self.table.clone(), self.normals.clone());
        let (old, new) = (self.texels.texture(), grown.texels.texture());
        let mut encoder = device.create_command_encoder(&Default::default());
        for mip_level in 0..MIPS {
            let [from, to] = [old, new]
                .map(|texture| wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() });
            encoder.copy_texture_to_texture(
                from,
                to,
                old.size().mip_level_size(mip_level, old.dimension()),
            );
        }
        queue.submit([encoder.finish()]);
        *self = grown;
    }

    /// A pipeline whose shader reads the atlas.
    pub(super) fn pipeline(
        &self,
        factory: &PipelineFactory,
        shader: Shader,
        desc: PipelineDesc,
    ) -> wgpu::RenderPipeline {
        let constants = &[&table::CONSTANTS, desc.constants].concat();
        factory.pipeline(shader, PipelineDesc { atlas: Some(&self.layout), constants, ..desc })
    }
}

fn write<T: Pod>(
    queue: &Queue,
    texture: &Texture,
    mip_level: u32,
    [x, y]: [u32; 2],
    width: u32,
    texels: &[T],
) {
    let (origin, height) = (wgpu::Origin3d { x, y, z: 0 }, texels.len() as u32 / width);
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
        bytemuck::cast_slice(texels),
        wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(width * size_of::<T>() as u32),
            ..Default::default()
        },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
}
