//! The atlas on the GPU, for the passes that draw its pictures: the twin of `atlas.wgsl`.

use glam::{Vec2, Vec4};
use safari_shaders::Shader;
use wgpu::{BindingResource, TextureFormat, TextureViewDimension};

use super::binding::{FILTERING, bind, filled, sampled, texture, trilinear};
use super::{Parts, Workshop};
use crate::Error;
use crate::atlas::{Atlas, BLOCK, MIPS, Slot};
use crate::sprites::MOST_SLOTS;

#[derive(Debug)]
pub(crate) struct AtlasBinding {
    pub(crate) group: wgpu::BindGroup,
    layout: wgpu::BindGroupLayout,
    side: u32,
}

impl AtlasBinding {
    pub(crate) fn new(workshop: &Workshop, atlas: &Atlas) -> Result<Self, Error> {
        let limits = workshop.device.limits();
        let longest = u64::from(limits.max_texture_dimension_2d);
        Error::within("the atlas's side", atlas.side.into(), longest)?;
        Error::within(
            "the count of the atlas's slots",
            atlas.slots.len() as u64,
            longest.min(MOST_SLOTS),
        )?;
        let most_pages = limits.max_texture_array_layers.into();
        Error::within("the count of the atlas's pages", atlas.pages.into(), most_pages)?;

        let (pages, slots) = (pages(workshop, atlas), slot_table(workshop, atlas));
        let sampler = trilinear(workshop.device, wgpu::AddressMode::ClampToEdge);
        let (layout, group) = bind(
            workshop.device,
            [
                (
                    texture(TextureViewDimension::D2Array, true),
                    BindingResource::TextureView(&pages),
                ),
                (FILTERING, BindingResource::Sampler(&sampler)),
                (texture(TextureViewDimension::D2, false), BindingResource::TextureView(&slots)),
            ],
        );
        Ok(Self { group, layout, side: atlas.side })
    }

    /// A pipeline whose shader reads the atlas.
    pub(super) fn pipeline(
        &self,
        workshop: &Workshop,
        shader: Shader,
        parts: Parts,
    ) -> wgpu::RenderPipeline {
        let constants = &[("SIDE", f64::from(self.side)), ("BLOCK", f64::from(BLOCK))];
        workshop.pipeline(shader, Parts { bindings: Some(&self.layout), constants, ..parts })
    }
}

/// What no slot covers stays clear, as wgpu zeroes a new texture.
fn pages(workshop: &Workshop, atlas: &Atlas) -> wgpu::TextureView {
    let descriptor =
        sampled("atlas", [atlas.side, atlas.side, atlas.pages], TextureFormat::Rgba8Unorm);
    let descriptor = wgpu::TextureDescriptor { mip_level_count: MIPS, ..descriptor };
    let texture = workshop.device.create_texture(&descriptor);
    for slot in &atlas.slots {
        for (mip_level, bitmap) in (0..).zip(atlas.mips(slot)) {
            let [x, y] = [slot.berth.x, slot.berth.y].map(|gutter| (gutter + BLOCK) >> mip_level);
            let origin = wgpu::Origin3d { x, y, z: slot.berth.page };
            workshop.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
                bitmap.texels.as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * bitmap.width),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width: bitmap.width,
                    height: bitmap.height,
                    depth_or_array_layers: 1,
                },
            );
        }
    }
    texture.create_view(&Default::default())
}

/// A texture, as old GL has no storage buffers in a vertex shader, and only small uniform ones.
fn slot_table(workshop: &Workshop, atlas: &Atlas) -> wgpu::TextureView {
    let row = |slot: &Slot| {
        let (picture, side) = (&atlas.catalogue.pictures[slot.picture], atlas.side as f32);
        let [top_left, bottom_right] = picture.as_drawn;
        let (berth, gutter) = (Vec2::new(slot.berth.x as f32, slot.berth.y as f32), BLOCK as f32);
        let anchor = (berth + gutter + slot.anchor) / side;
        let size = Vec2::from(slot.with_gutters().map(|side| side as f32));
        let fence = (berth + gutter / 2.0, berth + size - gutter / 2.0);
        let [a, b, c] = picture.wedge.corners.map(|corner| (corner.at, corner.outward).into());
        [
            a,
            b,
            c,
            Vec4::new(top_left.x, -bottom_right.y, bottom_right.x, -top_left.y),
            (anchor, slot.texels_per_size / side, slot.berth.page as f32).into(),
            Vec4::from(fence) / side,
        ]
    };
    let mut rows: Vec<_> = atlas.slots.iter().map(row).collect();
    rows.resize(rows.len().max(1), Default::default());
    let descriptor = sampled("slots", [6, rows.len() as u32, 1], TextureFormat::Rgba32Float);
    filled(workshop.device, workshop.queue, &descriptor, bytemuck::cast_slice(&rows))
}
