//! Making render pipelines, and the bind groups and instance buffers that they draw with.

pub(crate) mod binding;
mod instanced_draw;
mod upload_buffer;
mod vertex;

use safari_shaders::Shader;
use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};

pub(crate) use instanced_draw::InstancedDraw;
pub(crate) use upload_buffer::{UploadBuffer, capacity};
pub(crate) use vertex::{Vertex, attributes};

/// What a render pass draws into. A pipeline suits only the target that it was made for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) samples: u32,
    pub(crate) depth: Option<wgpu::TextureFormat>,
}

/// Makes every pipeline of the renderer.
#[derive(Clone, Copy)]
pub(crate) struct PipelineFactory<'a> {
    pub(crate) device: &'a wgpu::Device,
    pub(crate) queue: &'a wgpu::Queue,
    pub(crate) target: Target,
    /// The layout of bind group 0, and the values of the `override` constants, that all shaders share.
    pub(crate) scene: &'a wgpu::BindGroupLayout,
    pub(crate) constants: &'a [(&'a str, f64)],
}

/// How one pipeline differs from the others. The default is one opaque quad that tests depth.
#[derive(Default)]
pub(crate) struct PipelineDesc<'a> {
    pub(crate) vertices: Option<wgpu::VertexBufferLayout<'a>>,
    /// Whether it is blended over what is behind it.
    pub(crate) blends: bool,
    pub(crate) writes_depth: bool,
    pub(crate) keeps_colour: bool,
    /// Whether it is seen only from above, as the ground is.
    pub(crate) culls_back_faces: bool,
    /// Whether it draws an indexed list of triangles, and not a four-vertex strip.
    pub(crate) indexed: bool,
    /// The layouts of bind groups 1 and 2, if its shader reads them.
    pub(crate) atlas: Option<&'a wgpu::BindGroupLayout>,
    pub(crate) shadow_map: Option<&'a wgpu::BindGroupLayout>,
    /// The values of its own shader's `override` constants.
    pub(crate) constants: &'a [(&'a str, f64)],
}

impl PipelineDesc<'_> {
    /// A blended quad for each `T`.
    pub(crate) fn instanced<T: Vertex>() -> Self {
        Self {
            vertices: Some(layout::<T>(wgpu::VertexStepMode::Instance)),
            blends: true,
            ..Self::default()
        }
    }

    /// Opaque, indexed triangles of `T`, seen from above.
    pub(crate) fn mesh<T: Vertex>() -> Self {
        Self {
            vertices: Some(layout::<T>(wgpu::VertexStepMode::Vertex)),
            indexed: true,
            culls_back_faces: true,
            ..Self::default()
        }
    }
}

fn layout<T: Vertex>(step_mode: wgpu::VertexStepMode) -> wgpu::VertexBufferLayout<'static> {
    wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode,
        attributes: T::ATTRIBUTES,
    }
}

impl PipelineFactory<'_> {
    /// The same, for a target of this format with no depth.
    pub(crate) fn without_depth(self, format: wgpu::TextureFormat) -> Self {
        Self { target: Target { format, depth: None, ..self.target }, ..self }
    }

    pub(crate) fn pipeline(&self, shader: Shader, desc: PipelineDesc) -> wgpu::RenderPipeline {
        let (label, Target { format, samples, depth }) = (Some(shader.name), self.target);
        let source = wgpu::ShaderSource::Wgsl(shader.wgsl.into());
        let module =
            &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(self.scene), desc.atlas, desc.shadow_map],
            immediate_size: 0,
        });
        let encodes = ("TARGET_ENCODES", f64::from(u8::from(format.is_srgb())));
        let constants = &[self.constants, desc.constants, &[encodes]].concat();
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let blend = desc.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[desc.vertices],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend,
                    write_mask: if desc.keeps_colour {
                        wgpu::ColorWrites::empty()
                    } else {
                        wgpu::ColorWrites::ALL
                    },
                })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: if desc.indexed { TriangleList } else { TriangleStrip },
                cull_mode: desc.culls_back_faces.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            // Depth is reversed: nearer is greater.
            depth_stencil: depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(desc.writes_depth),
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
