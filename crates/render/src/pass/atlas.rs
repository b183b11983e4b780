//! The atlas on the GPU, for the passes that draw its pictures: the twin of `atlas.wgsl`.

use bytemuck::Pod;
use glam::{Vec2, Vec4};
use safari_shaders::Shader;
use wgpu::{BindingResource, TextureFormat, TextureViewDimension};

use super::binding::{FILTERING, bind, sampled, texture, trilinear};
use super::{Parts, Workshop};
use crate::Error;
use crate::atlas::{Atlas, BLOCK, Bitmap, Catalogue, CloseUp, MIPS, Slot};
use crate::sprites::MOST_SLOTS;

const COLUMNS: u32 = 6;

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
    pub(crate) fn new(workshop: &Workshop, atlas: &Atlas) -> Result<Self, Error> {
        let (device, side) = (workshop.device, atlas.side());
        let rows = (atlas.slots.len() + atlas.catalogue.pictures.len()).max(1) as u32;
        let limits = device.limits();
        let longest = u64::from(limits.max_texture_dimension_2d);
        Error::within("the atlas's side", side.into(), longest)?;
        Error::within("the count of the atlas's slots", rows.into(), longest.min(MOST_SLOTS))?;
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
        let sampler = trilinear(workshop.device, wgpu::AddressMode::ClampToEdge);
        let (layout, group) = bind(
            workshop.device,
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
        let binding = Self { group, layout, queue: workshop.queue.clone(), pages, table };
        // The gutters stay clear, as wgpu zeroes a new texture.
        for (slot, mips) in atlas.slots.iter().zip(atlas.mips()) {
            binding.write_mips(slot, BLOCK, mips);
        }
        binding.write_rows(0, &atlas.slots, &atlas.catalogue);
        Ok(binding)
    }

    pub(crate) fn add(&self, CloseUp { slot, mips }: &CloseUp, catalogue: &Catalogue) {
        self.write_mips(slot, 0, mips);
        self.write_rows(catalogue.pictures[slot.picture].close_up, &[*slot], catalogue);
    }

    /// `inset` is how far into the slot's berth they begin, in texels of the first.
    fn write_mips(&self, Slot { berth, .. }: &Slot, inset: u32, mips: &[Bitmap]) {
        for (mip, bitmap) in (0..).zip(mips) {
            let origin = [(berth.x + inset) >> mip, (berth.y + inset) >> mip, berth.page];
            self.write(&self.pages, mip, origin, bitmap.width, &bitmap.texels);
        }
    }

    fn write_rows(&self, first: u16, slots: &[Slot], catalogue: &Catalogue) {
        let rows: Vec<_> =
            slots.iter().flat_map(|slot| row(slot, catalogue, self.pages.width())).collect();
        self.write(&self.table, 0, [0, first.into(), 0], COLUMNS, &rows);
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
        workshop: &Workshop,
        shader: Shader,
        parts: Parts,
    ) -> wgpu::RenderPipeline {
        let constants = &[("SIDE", f64::from(self.pages.width())), ("BLOCK", f64::from(BLOCK))];
        workshop.pipeline(shader, Parts { bindings: Some(&self.layout), constants, ..parts })
    }
}

/// A slot's row of the table, as `atlas.wgsl` reads it.
fn row(slot: &Slot, catalogue: &Catalogue, side: u32) -> [Vec4; COLUMNS as usize] {
    let (picture, side, gutter) = (&catalogue.pictures[slot.picture], side as f32, BLOCK as f32);
    let [top_left, bottom_right] = picture.as_drawn;
    let berth = Vec2::new(slot.berth.x as f32, slot.berth.y as f32);
    let size = Vec2::from(slot.with_gutters().map(|side| side as f32));
    let anchor = (berth + gutter + slot.anchor) / side;
    let [a, b, c] = picture.wedge.corners.map(|corner| (corner.at, corner.outward).into());
    [
        a,
        b,
        c,
        Vec4::new(top_left.x, -bottom_right.y, bottom_right.x, -top_left.y),
        (anchor, slot.texels_per_size / side, slot.berth.page as f32).into(),
        Vec4::from((berth + gutter / 2.0, berth + size - gutter / 2.0)) / side,
    ]
}
