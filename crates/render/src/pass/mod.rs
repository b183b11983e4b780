//! The passes. Each is one file here and one shader, and draws instances of a quad.
//!
//! They are painted back to front. The ground is flat and everything else stands on it, so the
//! order is always known, and a depth buffer would only cost its bandwidth.

mod atlas;
mod backdrop;
mod binding;
mod clouds;
mod flats;
mod motorcycle;
mod night;
mod noise;
mod pond;
mod road;
mod scene;
mod shadows;
mod skyline;
mod sprites;
mod stream;

use safari_shaders::Shader;
use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};

pub(crate) use atlas::AtlasBinding;
pub(crate) use backdrop::Backdrop;
pub(crate) use motorcycle::MotorcyclePass;
pub(crate) use scene::SceneBinding;
pub(crate) use sprites::SpritePass;
pub(crate) use stream::capacity;

/// What making any pass needs.
pub(crate) struct Workshop<'a> {
    pub(crate) device: &'a wgpu::Device,
    pub(crate) queue: &'a wgpu::Queue,
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) scene: &'a wgpu::BindGroupLayout,
}

/// What one pipeline has of its own.
#[derive(Default)]
struct Parts<'a> {
    /// A pass with instances blends over what is behind it. One without covers it.
    instances: Option<wgpu::VertexBufferLayout<'a>>,
    /// Whether it draws a list of triangles, and not a four-vertex strip.
    indexed: bool,
    bindings: Option<&'a wgpu::BindGroupLayout>,
    constants: &'a [(&'a str, f64)],
}

impl Parts<'_> {
    fn instanced<T>(attributes: &[wgpu::VertexAttribute]) -> Parts<'_> {
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<T>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        };
        Parts { instances: Some(layout), ..Parts::default() }
    }
}

impl Workshop<'_> {
    fn pipeline(&self, shader: Shader, parts: Parts) -> wgpu::RenderPipeline {
        let label = Some(shader.name);
        let source = wgpu::ShaderSource::Wgsl(shader.wgsl.into());
        let module =
            &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(self.scene), parts.bindings],
            immediate_size: 0,
        });
        let encodes = ("TARGET_ENCODES", f64::from(u8::from(self.format.is_srgb())));
        let constants = &[parts.constants, &[encodes]].concat();
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let blend =
            parts.instances.is_some().then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[parts.instances],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: if parts.indexed { TriangleList } else { TriangleStrip },
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
