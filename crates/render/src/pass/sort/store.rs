//! The sprites on the GPU, in one buffer: room for a frame's list, and then each batch as it first comes.
//!
//! Nothing is freed. When it is full it starts again with only this frame's batches, and as much room again.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rayon::prelude::*;
use safari_sim::{Batch, Ring, Sprite};
use wgpu::util::StagingBelt;
use wgpu::{Buffer, BufferSize, BufferUsages, CommandEncoder, Device, Queue, WriteOnly};

use super::INSTANCE;
use super::kernel::buffer;
use crate::atlas::{Picture, PoseTable};
use crate::sprites::{BatchMap, Instance, Sprites};

/// The least and the most room that is spared for batches to come, in sprites.
const SPARE: (u32, u32) = (1 << 18, 1 << 20);
/// Sprites are shared out among the cores in runs of this many.
const RUN: usize = 1 << 15;

/// The twin of `Span` in `cull.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
struct Span {
    offset: Vec3,
    first: u32,
    stored_at: u32,
    ring: [f32; 7],
}

#[derive(Debug)]
pub(super) struct Store {
    pub(super) sprites: Buffer,
    pub(super) spans: Buffer,
    /// It counts up whenever either of those is replaced.
    pub(super) generation: u64,
    /// Those of the latest frame.
    pub(super) span_count: u32,
    pub(super) total: u32,
    list_room: u32,
    used: u32,
    batches: BatchMap<u32>,
    belt: StagingBelt,
}

impl Store {
    pub(super) fn new(device: &Device) -> Self {
        Self {
            sprites: buffer(device, "sprites", INSTANCE, BufferUsages::STORAGE),
            spans: buffer(device, "spans", size_of::<Span>() as u64, BufferUsages::STORAGE),
            generation: 0,
            span_count: 0,
            total: 0,
            list_room: 0,
            used: 0,
            batches: BatchMap::default(),
            belt: StagingBelt::new(device.clone(), INSTANCE),
        }
    }

    /// The frame has no more sprites than `most`.
    pub(super) fn upload(
        &mut self,
        device: &Device,
        queue: &Queue,
        encoder: &mut CommandEncoder,
        sprites: &Sprites,
        most: u32,
    ) {
        let (frame, pose_table) = (sprites.frame, sprites.pose_table);
        let (listed, total) = (frame.sprites.len() as u32, frame.sprite_count() as u32);
        let new: u32 = frame
            .batches
            .iter()
            .filter(|batch| self.batches.get(batch).is_none())
            .map(length)
            .sum();
        if listed > self.list_room || self.used + new > (self.sprites.size() / INSTANCE) as u32 {
            self.start_again(device, listed, total - listed, most);
        }
        let mut spans = Vec::with_capacity(frame.batches.len() + 1);
        for (batch, &(first, _)) in frame.batches.iter().zip(sprites.indexes) {
            let stored_at = *self.batches.get_or_insert_with(batch, || {
                write_batch(queue, &self.sprites, self.used, batch, pose_table);
                self.used += length(batch);
                self.used - length(batch)
            });
            let Ring { near, far, morph_from, reach, thin_from, thin_to } =
                batch.ring.unwrap_or_default();
            spans.push(Span {
                offset: batch.offset,
                first,
                stored_at,
                ring: [near, far, morph_from, reach, thin_from, thin_to, 0.0],
            });
        }
        spans.push(Span { first: total - listed, ..Span::default() });
        let bytes = bytemuck::cast_slice(&spans);
        if bytes.len() as u64 > self.spans.size() {
            self.spans = buffer(device, "spans", 2 * bytes.len() as u64, BufferUsages::STORAGE);
            self.generation += 1;
        }
        queue.write_buffer(&self.spans, 0, bytes);
        (self.span_count, self.total) = (spans.len() as u32, total);

        // The list's copy goes in the frame's own encoder, where it is timed.
        if let Some(size) = BufferSize::new(u64::from(listed) * INSTANCE) {
            let staging = self.belt.allocate(size, BufferSize::MIN);
            // It can't be mapped once the device is lost, which wgpu reports in its own way.
            if let Ok(mut bytes) = staging.get_mapped_range_mut() {
                pack(&frame.sprites, pose_table, bytes.slice(..).into_chunks().0);
            }
            encoder.copy_buffer_to_buffer(
                staging.buffer(),
                staging.offset(),
                &self.sprites,
                0,
                size.get(),
            );
            self.belt.finish_and_recall_on_submit(encoder);
        }
    }

    fn start_again(&mut self, device: &Device, listed: u32, batched: u32, most: u32) {
        self.list_room = (listed + listed / 4).max(self.list_room).min(most - batched);
        let room = (self.list_room + batched + batched.clamp(SPARE.0, SPARE.1)).min(most);
        if u64::from(room) * INSTANCE > self.sprites.size() {
            self.sprites =
                buffer(device, "sprites", u64::from(room) * INSTANCE, BufferUsages::STORAGE);
            self.generation += 1;
        }
        self.belt = StagingBelt::new(device.clone(), u64::from(self.list_room) * INSTANCE);
        (self.used, self.batches) = (self.list_room, BatchMap::default());
    }
}

fn length(batch: &Batch) -> u32 {
    batch.stored.sprites.len() as u32
}

type Bytes = [u8; INSTANCE as usize];

fn write_batch(queue: &Queue, buffer: &Buffer, at: u32, batch: &Batch, pose_table: &PoseTable) {
    let size = BufferSize::new(u64::from(length(batch)) * INSTANCE);
    let Some(mut bytes) =
        size.and_then(|size| queue.write_buffer_with(buffer, u64::from(at) * INSTANCE, size))
    else {
        return;
    };
    let out = bytes.slice(..).into_chunks().0;
    if batch.ring.is_none() {
        return pack(&batch.stored.sprites, pose_table, out);
    }
    let plants = batch.stored.sprites.iter().zip(&batch.stored.rises);
    out.write_iter(plants.map(|(plant, &rise)| {
        stored(plant, pose_table, |slot| Instance::stored_plant(plant, slot, rise))
    }));
}

fn pack(sprites: &[Sprite], pose_table: &PoseTable, out: WriteOnly<[Bytes]>) {
    let pack_run = |sprites: &[Sprite], out: WriteOnly<[Bytes]>| {
        out.write_iter(
            sprites
                .iter()
                .map(|sprite| stored(sprite, pose_table, |slot| Instance::stored(sprite, slot))),
        );
    };
    let ((runs, rest), (run_outs, rest_out)) =
        (sprites.as_chunks::<RUN>(), out.into_chunks::<RUN>());
    let runs: Vec<_> = runs.iter().zip(run_outs).collect();
    runs.into_par_iter().for_each(|(run, out)| pack_run(run, out.into()));
    pack_run(rest, rest_out);
}

/// One whose picture is not in the art has no size.
#[inline(always)]
fn stored(
    sprite: &Sprite,
    pose_table: &PoseTable,
    with_slot: impl FnOnce(u16) -> Instance,
) -> Bytes {
    let slot = pose_table.number(sprite).map(Picture::first_slot);
    bytemuck::cast(slot.map_or_else(Instance::zeroed, with_slot))
}
