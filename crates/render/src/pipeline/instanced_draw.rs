//! A pipeline and its instance buffer, which grows when it must and is otherwise reused.

use bytemuck::Pod;
use wgpu::CommandEncoder;
use wgpu::util::StagingBelt;

use super::PipelineFactory;
use crate::error::Error;

/// A buffer is a whole number of these, so that a last instance which is partly filled lies within it.
const PAGE: u64 = 4096;

/// The most bytes that an instance buffer holds.
pub(crate) fn capacity(device: &wgpu::Device) -> u64 {
    device.limits().max_buffer_size / PAGE * PAGE
}

#[derive(Debug)]
pub(crate) struct InstancedDraw<T> {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    buffer: wgpu::Buffer,
    belt: StagingBelt,
    pub(crate) instances: Vec<T>,
}

impl<T: Pod> InstancedDraw<T> {
    pub(crate) fn new(factory: &PipelineFactory, pipeline: wgpu::RenderPipeline) -> Self {
        let (device, queue) = (factory.device.clone(), factory.queue.clone());
        let belt = StagingBelt::new(device.clone(), PAGE);
        Self { buffer: buffer(&device, PAGE), belt, device, queue, pipeline, instances: Vec::new() }
    }

    /// Replaces the instances with some that last for many frames.
    pub(crate) fn keep(&mut self, instances: impl Iterator<Item = T>) -> Result<(), Error> {
        self.instances = instances.collect();
        self.reserve()?;
        self.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.instances));
        Ok(())
    }

    /// Replaces the instances with this frame's, and uploads them.
    pub(crate) fn fill(
        &mut self,
        encoder: &mut CommandEncoder,
        instances: impl Iterator<Item = T>,
    ) -> Result<(), Error> {
        self.instances.clear();
        self.instances.extend(instances);
        self.upload(encoder)
    }

    /// The copy goes in the frame's own encoder. The queue would make it before the first timestamp.
    pub(crate) fn upload(&mut self, encoder: &mut CommandEncoder) -> Result<(), Error> {
        if let Some(size) = wgpu::BufferSize::new(self.reserve()?) {
            let staging = self.belt.allocate(size, wgpu::BufferSize::MIN);
            // It can't be mapped once the device is lost, which wgpu reports in its own way.
            if let Ok(mut bytes) = staging.get_mapped_range_mut() {
                bytes.copy_from_slice(bytemuck::cast_slice(&self.instances));
            }
            encoder.copy_buffer_to_buffer(
                staging.buffer(),
                staging.offset(),
                &self.buffer,
                0,
                size.get(),
            );
            self.belt.finish_and_recall_on_submit(encoder);
        }
        Ok(())
    }

    /// Makes room for the instances, and gives their size in bytes.
    fn reserve(&mut self) -> Result<u64, Error> {
        let needed = size_of_val(&self.instances[..]) as u64;
        if needed > self.buffer.size() {
            let limit = capacity(&self.device);
            Error::within("the instance buffer, in bytes,", needed, limit)?;
            let size = (needed / 4 * 5).next_multiple_of(PAGE).min(limit);
            self.buffer = buffer(&self.device, size);
            self.belt = StagingBelt::new(self.device.clone(), size);
        }
        Ok(needed)
    }

    pub(crate) fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        if !self.instances.is_empty() {
            self.bind(pass);
            pass.draw(0..4, 0..self.instances.len() as u32);
        }
    }
}

fn buffer(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("instances"),
        size,
        usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
