//! Short ways to say what wgpu's textures and bind groups need.

use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, ShaderStages};

use super::Target;

pub(crate) const FILTERING: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(crate) fn texture(view_dimension: wgpu::TextureViewDimension, filterable: bool) -> BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable };
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

pub(crate) fn trilinear(device: &wgpu::Device, edges: wgpu::AddressMode) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: edges,
        address_mode_v: edges,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

/// A layout with the bindings numbered in the order given.
pub(super) fn layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = ShaderStages::VERTEX_FRAGMENT;
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = &(0..).zip(types).map(entry).collect::<Vec<_>>();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

/// A bind group and its layout, with the bindings numbered in the order given.
pub(crate) fn bind<const N: usize>(
    device: &wgpu::Device,
    bindings: [(BindingType, BindingResource); N],
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let layout = layout(device, &bindings.each_ref().map(|&(ty, _)| ty));
    let entry = |(binding, (_, resource))| wgpu::BindGroupEntry { binding, resource };
    let entries = &(0..).zip(bindings).map(entry).collect::<Vec<_>>();
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &layout,
        entries,
    });
    (layout, group)
}

/// A texture for shaders to read, of one mip.
pub(crate) fn sampled(
    label: &'static str,
    [width, height, layers]: [u32; 3],
    format: wgpu::TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    }
}

/// A texture to draw into, which shaders may read too if `usage` says so.
pub(crate) fn attachment(
    device: &wgpu::Device,
    label: &'static str,
    [width, height]: [u32; 2],
    Target { format, samples, .. }: Target,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let usage = usage | wgpu::TextureUsages::RENDER_ATTACHMENT;
    let descriptor = wgpu::TextureDescriptor {
        usage,
        sample_count: samples,
        ..sampled(label, [width, height, 1], format)
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

/// Makes a texture from all its mips, one after another.
pub(crate) fn filled(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    descriptor: &wgpu::TextureDescriptor,
    bytes: &[u8],
) -> wgpu::TextureView {
    let texture = device.create_texture_with_data(queue, descriptor, Default::default(), bytes);
    texture.create_view(&Default::default())
}
