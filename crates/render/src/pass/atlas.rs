//! The atlas on the GPU, for the passes that draw its pictures: the twin of `atlas.wgsl`.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use safari_shaders::Shader;
use wgpu::{BindingResource, TextureFormat, TextureViewDimension};

use crate::atlas::normals::{self, Normals};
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
    normals: Vec4,
}

const COLUMNS: u32 = (size_of::<Row>() / size_of::<Vec4>()) as u32;

/// The squares of normals in a row of their texture.
const SQUARES: usize = 64;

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
        let [width, height] =
            squares(atlas.normals.len()).map(|count| (count * normals::SIDE) as u32);
        let normals =
            device.create_texture(&sampled("normals", [width, height, 1], TextureFormat::Rg8Unorm));
        let [pages_view, table_view, normals_view] =
            [&pages, &table, &normals].map(|texture| texture.create_view(&Default::default()));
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
                (
                    texture(TextureViewDimension::D2, true),
                    BindingResource::TextureView(&normals_view),
                ),
            ],
        );
        let binding = Self { group, layout, queue: factory.queue.clone(), pages, table };
        // The gutters stay clear, as wgpu zeroes a new texture.
        for (slot, mips) in atlas.slots.iter().zip(atlas.mips()) {
            binding.write_mips(slot, BLOCK, mips);
        }
        let side = normals::SIDE;
        for (row, squares) in atlas.normals.chunks(SQUARES).enumerate() {
            let line =
                |y| squares.iter().flat_map(move |Normals(square)| &square[y * side..][..side]);
            let texels: Vec<[u8; 2]> = (0..side).flat_map(line).copied().collect();
            binding.write(
                &normals,
                0,
                [0, (row * side) as u32, 0],
                (squares.len() * side) as u32,
                &texels,
            );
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
            ("NORMALS", column(offset_of!(Row, normals))),
        ];
        let constants = &[&own, desc.constants].concat();
        factory.pipeline(shader, PipelineDesc { atlas: Some(&self.layout), constants, ..desc })
    }
}

/// The columns and rows of the normals' texture, for so many pictures.
fn squares(pictures: usize) -> [usize; 2] {
    [pictures.clamp(1, SQUARES), pictures.div_ceil(SQUARES).max(1)]
}

/// A picture's anchor in the normals' texture, and the uv that one size spans to the right and up.
fn normals_mapping(number: usize, pose_table: &PoseTable) -> Vec4 {
    let [top_left, bottom_right] = pose_table.pictures[number].as_drawn;
    let squares = Vec2::from(squares(pose_table.pictures.len()).map(|count| count as f32));
    let middle = Vec2::new((number % SQUARES) as f32, (number / SQUARES) as f32) + 0.5;
    let scale = Normals::COVERED / (bottom_right - top_left);
    let anchor = middle - top_left.midpoint(bottom_right) * scale;
    (anchor / squares, scale * Vec2::new(1.0, -1.0) / squares).into()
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
        normals: normals_mapping(slot.picture, pose_table),
    }
}
