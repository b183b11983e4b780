//! A texture that one pass draws into and later ones read, with the bind group that they read it by.

use wgpu::{BindingResource, TextureUsages, TextureViewDimension};

use super::Target;
use super::binding::{attachment, bind, layout, texture};

#[derive(Debug)]
pub(crate) struct SampledTarget {
    pub(crate) view: wgpu::TextureView,
    pub(crate) group: wgpu::BindGroup,
}

impl SampledTarget {
    pub(super) fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        layout(device, &[texture(TextureViewDimension::D2, true)])
    }

    pub(crate) fn new(
        device: &wgpu::Device,
        label: &'static str,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Self {
        let target = Target { format, samples: 1, depth: None };
        let view = attachment(
            device,
            label,
            size.map(|side| side.max(1)),
            target,
            TextureUsages::TEXTURE_BINDING,
        );
        let (_, group) = bind(
            device,
            [(texture(TextureViewDimension::D2, true), BindingResource::TextureView(&view))],
        );
        Self { view, group }
    }
}
