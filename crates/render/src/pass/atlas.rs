//! The atlas on the GPU, for the passes that draw its pictures: the twin of `atlas.wgsl`.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use safari_shaders::Shader;
use wgpu::{BindingResource, TextureFormat, TextureViewDimension};

use crate::atlas::{Atlas, BLOCK, Bitmap, CloseUp, MIPS, PoseTable, Slot};
use crate::error::Error;
use crate::pipeline::binding::{FILTERING, bind, sampled, texture, trilinear};
use crate::pipeline::{PipelineDesc, PipelineFactory};
use crate::sprites::MAX_SLOTS;

/// A slot's row of the table. `atlas.wgsl` says what each column holds.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Row {
    triangle: [Vec4; 3],
    bounds: Vec4,
    mapping: Vec4,
    uv_limits: Vec4,
}

const COLUMNS: u32 = (size_of::<Row>() / size_of::<Vec4>()) as u32;

#[derive(Debug)]
pub(crate) struct AtlasBinding {
    pub(crate) group: wgpu::BindGroup,
    layout: wgpu::BindGroupLayout,
    queue: wgpu::Queue,
    pages: wgpu::Texture,
    /// A texture, as old GL has no storage buffers in a vertex shader, and only small uniform ones.
    table: wgpu::Texture,
}

impl AtlasBinding {
    pub(crate) fn new(factory: &PipelineFactory, atlas: &Atlas) -> Result<Self, Error> {
        let (device, side) = (factory.device, atlas.side());
        let rows = (atlas.slots.len() + atlas.pose_table.pictures.len()).max(1) as u32;
        let limits = device.limits();
        let longest = u64::from(limits.max_texture_dimension_2d);
        Error::within("the atlas's side", side.into(), longest)?;
        Error::within("the count of the atlas's slots", rows.into(), longest.min(MAX_SLOTS))?;
        let most_pages = limits.max_texture_array_layers.into();
        Error::within("the count of the atlas's pages", atlas.pages().into(), most_pages)?;

        let pages = sampled("atlas", [side, side, atlas.pages()], TextureFormat::Rgba8Unorm);
        let pages =
            device.create_texture(&wgpu::TextureDescriptor { mip_level_count: MIPS, ..pages });
        let table = device.create_texture(&sampled(
            "slots",
            [COLUMNS, rows, 1],
            TextureFormat::Rgba32Float,
        ));
        let [pages_view, table_view] =
            [&pages, &table].map(|texture| texture.create_view(&Default::default()));
        let sampler = trilinear(factory.device, wgpu::AddressMode::ClampToEdge);
        let (layout, group) = bind(
            factory.device,
            [
                (
                    texture(TextureViewDimension::D2Array, true),
                    BindingResource::TextureView(&pages_view),
                ),
                (FILTERING, BindingResource::Sampler(&sampler)),
                (
                    texture(TextureViewDimension::D2, false),
                    BindingResource::TextureView(&table_view),
                ),
            ],
        );
        let binding = Self { group, layout, queue: factory.queue.clone(), pages, table };
        // The gutters stay clear, as wgpu zeroes a new texture.
        for (slot, mips) in atlas.slots.iter().zip(atlas.mips()) {
            binding.write_mips(slot, BLOCK, mips);
        }
        binding.write_rows(0, &atlas.slots, &atlas.pose_table);
        Ok(binding)
    }

    pub(crate) fn add(&self, CloseUp { slot, mips }: &CloseUp, pose_table: &PoseTable) {
        self.write_mips(slot, 0, mips);
        self.write_rows(pose_table.pictures[slot.picture].close_up, &[*slot], pose_table);
    }

    /// `inset` is how far into the slot's placement they begin, in texels of the first.
    fn write_mips(&self, Slot { placement, .. }: &Slot, inset: u32, mips: &[Bitmap]) {
        for (mip, bitmap) in (0..).zip(mips) {
            let origin =
                [(placement.x + inset) >> mip, (placement.y + inset) >> mip, placement.page];
            self.write(&self.pages, mip, origin, bitmap.width, &bitmap.texels);
        }
    }

    fn write_rows(&self, first: u16, slots: &[Slot], pose_table: &PoseTable) {
        let rows: Vec<_> =
            slots.iter().map(|slot| row(slot, pose_table, self.pages.width())).collect();
        self.write(
            &self.table,
            0,
            [0, first.into(), 0],
            COLUMNS,
            bytemuck::cast_slice::<_, Vec4>(&rows),
        );
    }

    fn write<T: Pod>(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        [x, y, z]: [u32; 3],
        width: u32,
        texels: &[T],
    ) {
        let (origin, height) = (wgpu::Origin3d { x, y, z }, texels.len() as u32 / width);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(width * size_of::<T>() as u32),
                ..Default::default()
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    /// A pipeline whose shader reads the atlas.
    pub(super) fn pipeline(
        &self,
        factory: &PipelineFactory,
        shader: Shader,
        desc: PipelineDesc,
    ) -> wgpu::RenderPipeline {
        let column = |offset: usize| (offset / size_of::<Vec4>()) as f64;
        let own = [
            ("SIDE", self.pages.width().into()),
            ("BLOCK", BLOCK.into()),
            ("BOUNDS", column(offset_of!(Row, bounds))),
            ("MAPPING", column(offset_of!(Row, mapping))),
            ("UV_LIMITS", column(offset_of!(Row, uv_limits))),
        ];
        let constants = &[&own, desc.constants].concat();
        factory.pipeline(shader, PipelineDesc { atlas: Some(&self.layout), constants, ..desc })
    }
}

fn row(slot: &Slot, pose_table: &PoseTable, side: u32) -> Row {
    let (picture, side, gutter) = (&pose_table.pictures[slot.picture], side as f32, BLOCK as f32);
    let [top_left, bottom_right] = picture.as_drawn;
    let placement = Vec2::new(slot.placement.x as f32, slot.placement.y as f32);
    let size = Vec2::from(slot.with_gutters().map(|side| side as f32));
    let anchor = (placement + gutter + slot.anchor) / side;
    let [a, b, c] = picture.triangle.corners.map(|corner| (corner.at, corner.outward).into());
    Row {
        triangle: [a, b, c],
        bounds: Vec4::new(top_left.x, -bottom_right.y, bottom_right.x, -top_left.y),
        mapping: (anchor, slot.texels_per_size / side, slot.placement.page as f32).into(),
        uv_limits: Vec4::from((placement + gutter / 2.0, placement + size - gutter / 2.0)) / side,
    }
}
