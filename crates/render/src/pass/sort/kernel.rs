//! Short ways to make what a compute shader needs.

use safari_shaders::Shader;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, ComputePipeline, Device};

/// The items that one workgroup takes, and its threads, as in `tiles.wgsl`.
pub(super) const TILE: u32 = 2048;
pub(super) const THREADS: u32 = 256;

/// One for each entry point, with the layout that its code implies.
pub(super) fn pipelines<const N: usize>(
    device: &Device,
    shader: Shader,
    entries: [&str; N],
    constants: &[(&str, f64)],
) -> [ComputePipeline; N] {
    let source = wgpu::ShaderSource::Wgsl(shader.wgsl.into());
    let module = &device
        .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(shader.name), source });
    let constants = &[constants, &[("TILE", TILE.into())]].concat();
    entries.map(|entry| {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: None,
            module,
            entry_point: Some(entry),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        })
    })
}

pub(super) fn group(
    device: &Device,
    pipeline: &ComputePipeline,
    index: u32,
    bindings: &[(u32, BindingResource)],
) -> BindGroup {
    let entries: Vec<_> = bindings
        .iter()
        .cloned()
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(index),
        entries: &entries,
    })
}

/// It can be written to.
pub(super) fn buffer(device: &Device, label: &str, size: u64, usage: BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

pub(super) fn uniform(device: &Device, words: [u32; 4]) -> Buffer {
    let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
    device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: bytemuck::bytes_of(&words),
        usage,
    })
}
