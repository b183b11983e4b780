//! A vertex or index buffer that is filled from the CPU. It grows when it must and is otherwise reused.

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
pub(crate) struct UploadBuffer<T> {
    device: wgpu::Device,

    buffer: wgpu::Buffer,
    belt: StagingBelt,
    pub(crate) items: Vec<T>,
}

impl<T: Pod> UploadBuffer<T> {
    pub(crate) fn new(factory: &PipelineFactory, usage: wgpu::BufferUsages) -> Self {
        let device = factory.device.clone();
        let belt = StagingBelt::new(device.clone(), PAGE);
        Self { buffer: buffer(&device, PAGE, usage), belt, device, items: Vec::new() }
    }

    /// Replaces the items with this frame's, and uploads them.
    pub(crate) fn fill(
        &mut self,
        encoder: &mut CommandEncoder,
        items: impl Iterator<Item = T>,
    ) -> Result<(), Error> {
        self.items.clear();
        self.items.extend(items);
        self.upload(encoder)
    }

    /// The copy goes in the frame's own encoder. The queue would make it before the first timestamp.
    pub(crate) fn upload(&mut self, encoder: &mut CommandEncoder) -> Result<(), Error> {
        if let Some(size) = wgpu::BufferSize::new(self.reserve()?) {
            let staging = self.belt.allocate(size, wgpu::BufferSize::MIN);
            // It can't be mapped once the device is lost, which wgpu reports in its own way.
            if let Ok(mut bytes) = staging.get_mapped_range_mut() {
                bytes.copy_from_slice(bytemuck::cast_slice(&self.items));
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

    /// Makes room for the items, and gives their size in bytes.
    fn reserve(&mut self) -> Result<u64, Error> {
        let needed = size_of_val(&self.items[..]) as u64;
        if needed > self.buffer.size() {
            let limit = capacity(&self.device);
            Error::within("the instance buffer, in bytes,", needed, limit)?;
            let size = (needed / 4 * 5).next_multiple_of(PAGE).min(limit);
            self.buffer = buffer(&self.device, size, self.buffer.usage());
            self.belt = StagingBelt::new(self.device.clone(), size);
        }
        Ok(needed)
    }

    /// Draws a quad for each item, as an instance.
    pub(crate) fn draw_quads(&self, pipeline: &wgpu::RenderPipeline, pass: &mut wgpu::RenderPass) {
        if !self.items.is_empty() {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.slice());
            pass.draw(0..4, 0..self.items.len() as u32);
        }
    }

    pub(crate) fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}

fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("items"),
        size,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
