//! Begins a frame's render passes, each with the bind groups that all share and its timestamps.

use wgpu::{LoadOp, StoreOp, TextureView};

use crate::timing::{Probe, Stamp};

pub(crate) struct Recorder<'a> {
    pub(crate) encoder: &'a mut wgpu::CommandEncoder,
    /// Bind groups 0 and 1.
    pub(crate) shared: [&'a wgpu::BindGroup; 2],
    pub(crate) probe: Option<&'a mut Probe>,
}

/// How one pass differs from the others. The default clears its target to nothing, and has no depth.
#[derive(Clone, Copy, Default)]
pub(crate) struct PassDesc<'a> {
    pub(crate) label: &'static str,
    pub(crate) clear: wgpu::Color,
    /// Whether it goes on from what its attachments hold, and whether a later pass does so from it.
    pub(crate) resumes: bool,
    pub(crate) is_resumed: bool,
    pub(crate) depth: Option<&'a TextureView>,
    /// Where a multisampled target goes. The target itself is then dropped.
    pub(crate) resolve: Option<&'a TextureView>,
    pub(crate) begins: Option<Stamp>,
    pub(crate) ends: Option<Stamp>,
}

impl Recorder<'_> {
    pub(crate) fn begin(
        &mut self,
        view: &TextureView,
        desc: PassDesc,
    ) -> wgpu::RenderPass<'static> {
        let store = |is_kept| if is_kept { StoreOp::Store } else { StoreOp::Discard };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(desc.label),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: desc.resolve,
                ops: wgpu::Operations {
                    load: if desc.resumes { LoadOp::Load } else { LoadOp::Clear(desc.clear) },
                    store: store(desc.resolve.is_none()),
                },
            })],
            depth_stencil_attachment: desc.depth.map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations {
                        load: if desc.resumes { LoadOp::Load } else { LoadOp::Clear(0.0) },
                        store: store(desc.is_resumed),
                    }),
                    stencil_ops: None,
                }
            }),
            timestamp_writes: self
                .probe
                .as_mut()
                .and_then(|probe| probe.writes(desc.begins, desc.ends)),
            ..Default::default()
        });
        for (index, group) in (0..).zip(self.shared) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.forget_lifetime()
    }
}
