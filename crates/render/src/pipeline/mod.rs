//! Making render pipelines, and the bind groups and instance buffers that they draw with.

pub(crate) mod binding;
mod instanced_draw;
mod recorder;
mod sampled_target;
mod upload_buffer;
mod vertex;

use safari_shaders::Shader;
use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};

pub(crate) use instanced_draw::InstancedDraw;
pub(crate) use recorder::{PassDesc, Recorder};
pub(crate) use sampled_target::SampledTarget;
pub(crate) use upload_buffer::{UploadBuffer, capacity};
pub(crate) use vertex::{Vertex, attributes};

/// What a render pass draws into. A pipeline suits only the target that it was made for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) samples: u32,
    pub(crate) depth: Option<wgpu::TextureFormat>,
}

impl Target {
    /// The format of a scene that holds more than white, and is tone-mapped afterwards.
    pub(crate) const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
    pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
}

/// How what a pipeline draws is combined with what is there.
#[derive(Clone, Copy, Default)]
pub(crate) enum Blend {
    #[default]
    Replace,
    /// For colours that are multiplied by their alpha.
    Over,
    Add,
    /// Each channel is its own coverage.
    Screen,
}

impl Blend {
    fn state(self) -> Option<wgpu::BlendState> {
        let dst_factor = match self {
            Self::Replace => return None,
            Self::Over => wgpu::BlendFactor::OneMinusSrcAlpha,
            Self::Add => wgpu::BlendFactor::One,
            Self::Screen => wgpu::BlendFactor::OneMinusSrc,
        };
        let both = wgpu::BlendComponent { dst_factor, ..wgpu::BlendComponent::REPLACE };
        Some(wgpu::BlendState { color: both, alpha: both })
    }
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
    pub(crate) blend: Blend,
    pub(crate) writes_depth: bool,
    pub(crate) keeps_colour: bool,
    /// Whether it is seen only from above, as the ground is.
    pub(crate) culls_back_faces: bool,
    /// Whether it draws a list of triangles, and not a strip.
    pub(crate) is_a_list: bool,
    /// The layout of bind group 1, if its shader reads the atlas.
    pub(crate) atlas: Option<&'a wgpu::BindGroupLayout>,
    /// The bind groups in which its shader reads a [`SampledTarget`].
    pub(crate) reads: &'a [u32],
    /// The values of its own shader's `override` constants.
    pub(crate) constants: &'a [(&'a str, f64)],
}

impl PipelineDesc<'_> {
    /// A blended quad for each `T`.
    pub(crate) fn instanced<T: Vertex>() -> Self {
        Self {
            vertices: Some(layout::<T>(wgpu::VertexStepMode::Instance)),
            blend: Blend::Over,
            ..Self::default()
        }
    }

    /// Opaque, indexed triangles of `T`, seen from above.
    pub(crate) fn mesh<T: Vertex>() -> Self {
        Self {
            vertices: Some(layout::<T>(wgpu::VertexStepMode::Vertex)),
            is_a_list: true,
            culls_back_faces: true,
            ..Self::default()
        }
    }
}

/// The value of a shader's `override` constant that is a `bool`.
pub(crate) fn flag(name: &str, is_set: bool) -> (&str, f64) {
    (name, u8::from(is_set).into())
}

fn layout<T: Vertex>(step_mode: wgpu::VertexStepMode) -> wgpu::VertexBufferLayout<'static> {
    wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode,
        attributes: T::ATTRIBUTES,
    }
}

impl PipelineFactory<'_> {
    /// The same, for a target of this format with one sample and no depth.
    pub(crate) fn without_depth(self, format: wgpu::TextureFormat) -> Self {
        Self { target: Target { format, samples: 1, depth: None }, ..self }
    }

    /// Whether it is for medium and high quality, which are multisampled.
    pub(crate) fn is_fine(&self) -> bool {
        self.target.samples > 1
    }

    pub(crate) fn pipeline(&self, shader: Shader, desc: PipelineDesc) -> wgpu::RenderPipeline {
        let (label, Target { format, samples, depth }) = (Some(shader.name), self.target);
        let source = wgpu::ShaderSource::Wgsl(shader.wgsl.into());
        let module =
            &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let texture = SampledTarget::layout(self.device);
        let [first, second, third] =
            [1, 2, 3].map(|group| desc.reads.contains(&group).then_some(&texture));
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(self.scene), desc.atlas.or(first), second, third],
            immediate_size: 0,
        });
        let has_headroom = format == Target::HDR && depth.is_some();
        let output = [
            flag("TAKES_LINEAR", format == Target::HDR || format.is_srgb()),
            flag("HAS_HEADROOM", has_headroom),
        ];
        let constants = &[self.constants, desc.constants, &output].concat();
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };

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
                    blend: desc.blend.state(),
                    write_mask: if desc.keeps_colour {
                        wgpu::ColorWrites::empty()
                    } else {
                        wgpu::ColorWrites::ALL
                    },
                })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: if desc.is_a_list { TriangleList } else { TriangleStrip },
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
