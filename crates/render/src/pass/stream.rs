//! A pipeline and its instance buffer, which grows when it must and is otherwise reused.

use bytemuck::Pod;

use super::Workshop;
use crate::Error;

/// A buffer is a whole number of these, so that a last instance which is partly filled lies within it.
const PAGE: u64 = 4096;

/// The most bytes that a stream holds.
pub(crate) fn capacity(device: &wgpu::Device) -> u64 {
    device.limits().max_buffer_size / PAGE * PAGE
}

#[derive(Debug)]
pub(super) struct Stream<T> {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    buffer: wgpu::Buffer,
    pub(super) instances: Vec<T>,
}

impl<T: Pod> Stream<T> {
    pub(super) fn new(workshop: &Workshop, pipeline: wgpu::RenderPipeline) -> Self {
        let (device, queue) = (workshop.device.clone(), workshop.queue.clone());
        Self { buffer: buffer(&device, PAGE), device, queue, pipeline, instances: Vec::new() }
    }

    /// Replaces the instances, and uploads them.
    pub(super) fn fill(&mut self, instances: impl Iterator<Item = T>) -> Result<(), Error> {
        self.instances.clear();
        self.instances.extend(instances);
        self.upload()
    }

    pub(super) fn upload(&mut self) -> Result<(), Error> {
        let bytes: &[u8] = bytemuck::cast_slice(&self.instances);
        let needed = bytes.len() as u64;
        if needed > self.buffer.size() {
            let limit = capacity(&self.device);
            Error::within("the instance buffer, in bytes,", needed, limit)?;
            self.buffer = buffer(&self.device, (needed / 2 * 3).next_multiple_of(PAGE).min(limit));
        }
        self.queue.write_buffer(&self.buffer, 0, bytes);
        Ok(())
    }

    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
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
