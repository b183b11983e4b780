//! A stable radix sort of keys with their values. `radix.wgsl` says how a pass works.

use wgpu::{BindGroup, Buffer, BufferUsages, ComputePass, ComputePipeline, Device, Queue};

use super::kernel::{THREADS, TILE, buffer, group, pipelines, uniform};

/// The bytes in a key and its value.
pub(super) const PAIR: u64 = 8;
const DIGIT_BITS: u32 = THREADS.ilog2();

/// Counting, scanning and scattering.
#[derive(Debug)]
pub(super) struct RadixSort([ComputePipeline; 3]);

/// The buffers of one sort.
#[derive(Debug)]
pub(super) struct Scratch {
    pub(super) unsorted: Buffer,
    pub(super) sorted: Buffer,
    /// For each digit, its uniform and the three stages' bind groups.
    passes: Vec<(Buffer, [BindGroup; 3])>,
}

impl RadixSort {
    pub(super) fn new(device: &Device) -> Self {
        Self(pipelines(device, safari_shaders::RADIX, ["count", "scan", "scatter"], &[]))
    }

    /// `draw` ends with the count of the pairs that were not dropped.
    pub(super) fn scratch(
        &self,
        device: &Device,
        capacity: u32,
        key_bits: u32,
        draw: &Buffer,
    ) -> Scratch {
        let pairs = [(); 2]
            .map(|()| buffer(device, "pairs", u64::from(capacity) * PAIR, BufferUsages::STORAGE));
        let counts = buffer(
            device,
            "counts",
            4 * u64::from(THREADS * (capacity / TILE + 1)),
            BufferUsages::STORAGE,
        );
        let pass = |digit: usize| {
            let settings = uniform(device, [0; 4]);
            let buffers = [&settings, draw, &pairs[digit % 2], &counts, &pairs[1 - digit % 2]];
            let bind = |stage: usize, used: &[u32]| {
                let bindings: Vec<_> =
                    used.iter().map(|&n| (n, buffers[n as usize].as_entire_binding())).collect();
                group(device, &self.0[stage], 0, &bindings)
            };
            let groups = [bind(0, &[0, 1, 2, 3]), bind(1, &[0, 3]), bind(2, &[0, 1, 2, 3, 4])];
            (settings, groups)
        };
        let passes: Vec<_> = (0..key_bits.div_ceil(DIGIT_BITS) as usize).map(pass).collect();
        Scratch { unsorted: pairs[0].clone(), sorted: pairs[passes.len() % 2].clone(), passes }
    }

    /// Sorts the first `total` pairs.
    pub(super) fn sort(
        &self,
        queue: &Queue,
        pass: &mut ComputePass,
        scratch: &Scratch,
        total: u32,
    ) {
        let tiles = total.div_ceil(TILE).max(1);
        for ((settings, groups), digit) in scratch.passes.iter().zip(0..) {
            queue.write_buffer(
                settings,
                0,
                bytemuck::bytes_of(&[digit * DIGIT_BITS, tiles, total, 0]),
            );
            for ((pipeline, group), workgroups) in
                self.0.iter().zip(groups).zip([tiles, THREADS, tiles])
            {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, group, &[]);
                pass.dispatch_workgroups(workgroups, 1, 1);
            }
        }
    }
}
