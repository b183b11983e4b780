//! A pipeline that draws a quad for each instance, and its instances.

use bytemuck::Pod;

use super::{PipelineFactory, UploadBuffer};

#[derive(Debug)]
pub(crate) struct InstancedDraw<T> {
    pipeline: wgpu::RenderPipeline,
    pub(crate) instances: UploadBuffer<T>,
}

impl<T: Pod> InstancedDraw<T> {
    pub(crate) fn new(factory: &PipelineFactory, pipeline: wgpu::RenderPipeline) -> Self {
        Self { pipeline, instances: UploadBuffer::new(factory, wgpu::BufferUsages::VERTEX) }
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.instances.draw_quads(&self.pipeline, pass);
    }
}
