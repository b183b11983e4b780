//! Making render pipelines, and the bind groups and instance buffers that they draw with.

pub(crate) mod binding;
mod instanced_draw;
mod vertex;

use safari_shaders::Shader;
use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};

pub(crate) use instanced_draw::{InstancedDraw, capacity};
pub(crate) use vertex::{Vertex, attributes};

/// What a render pass draws into. A pipeline suits only the target that it was made for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) samples: u32,
    pub(crate) depth: Option<wgpu::TextureFormat>,
}

/// Makes every pipeline of the renderer.
pub(crate) struct PipelineFactory<'a> {
    pub(crate) device: &'a wgpu::Device,
    pub(crate) queue: &'a wgpu::Queue,
    pub(crate) target: Target,
    /// The layout of bind group 0, and the values of the `override` constants, that all shaders share.
    pub(crate) scene: &'a wgpu::BindGroupLayout,
    pub(crate) constants: &'a [(&'a str, f64)],
}

/// How one pipeline differs from the others. The default is one opaque quad.
#[derive(Default)]
pub(crate) struct PipelineDesc<'a> {
    /// A pipeline with instances blends over what is behind it.
    pub(crate) instances: Option<wgpu::VertexBufferLayout<'a>>,
    /// Whether it draws an indexed list of triangles, and not a four-vertex strip.
    pub(crate) indexed: bool,
    /// The layout of bind group 1.
    pub(crate) bindings: Option<&'a wgpu::BindGroupLayout>,
    /// The values of its own shader's `override` constants.
    pub(crate) constants: &'a [(&'a str, f64)],
}

impl PipelineDesc<'_> {
    pub(crate) fn instanced<T: Vertex>() -> Self {
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<T>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: T::ATTRIBUTES,
        };
        Self { instances: Some(layout), ..Self::default() }
    }
}

impl PipelineFactory<'_> {
    pub(crate) fn pipeline(&self, shader: Shader, desc: PipelineDesc) -> wgpu::RenderPipeline {
        let (label, Target { format, samples, depth }) = (Some(shader.name), self.target);
        let source = wgpu::ShaderSource::Wgsl(shader.wgsl.into());
        let module =
            &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(self.scene), desc.bindings],
            immediate_size: 0,
        });
        let encodes = ("TARGET_ENCODES", f64::from(u8::from(format.is_srgb())));
        let constants = &[self.constants, desc.constants, &[encodes]].concat();
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let blend =
            desc.instances.is_some().then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[desc.instances],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: if desc.indexed { TriangleList } else { TriangleStrip },
                ..Default::default()
            },
            // Depth is reversed: nearer is greater. Only what is opaque writes it.
            depth_stencil: depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(blend.is_none()),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
