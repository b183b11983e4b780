//! The GPU's cull and sort. Compute shaders turn a frame's stored sprites into instances and the arguments of
//! an indirect draw, so nothing is read back. They keep to the CPU's rules, ties included.

mod kernel;
mod radix;
mod store;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use safari_sim::{Camera, Projection, Ring};
use wgpu::{
    BindGroup, Buffer, BufferUsages, CommandEncoder, ComputePass, ComputePipeline, Device, Queue,
};

use super::{AtlasBinding, table};
use crate::error::Error;
use crate::sprites::{Casting, Instance, SMALLEST, Sprites, sort_key};
use kernel::{THREADS, TILE, buffer, group, pipelines, uniform};
use radix::{RadixSort, Scratch};
use store::Store;

/// The most storage buffers that one shader binds.
const STORAGE_BUFFERS: u32 = 5;
const INSTANCE: u64 = size_of::<Instance>() as u64;

/// The twin of `View` in `cull.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct View {
    eye: Vec3,
    focal_length: f32,
    ahead: Vec2,
    right: Vec2,
    half_level: Vec2,
    rise: f32,
    near: f32,
    casting: Casting,
    spans: u32,
    total: u32,
}

/// Instances that only the GPU knows the count of.
#[derive(Clone, Debug)]
pub(crate) struct Indirect {
    pub(super) instances: Buffer,
    /// The arguments of an indexed draw, and then the count of sprites.
    pub(crate) draw: Buffer,
}

impl Indirect {
    /// Where that count is, in bytes.
    pub(crate) const COUNT: u64 = size_of::<wgpu::util::DrawIndexedIndirectArgs>() as u64;
}

#[derive(Debug)]
pub(crate) struct GpuSorter {
    device: Device,
    queue: Queue,
    store: Store,
    radix: RadixSort,
    view: Buffer,
    /// What is in view, and what casts a shadow. Each is made for the first frame that needs it.
    selections: [Option<Selection>; 2],
}

/// What it takes to choose some of the sprites, and order them.
#[derive(Debug)]
struct Selection {
    /// Each with the bind group of the atlas's table.
    cull: (ComputePipeline, BindGroup),
    pack: (ComputePipeline, BindGroup),
    key_bits: u32,
    /// The indices that each instance of the draw has.
    indices: u32,
    workspace: Option<Workspace>,
}

/// Buffers, and their bind groups for each window. They suit one generation of the store.
#[derive(Debug)]
struct Workspace {
    generation: u64,
    capacity: u32,
    scratch: Scratch,
    culls: Vec<BindGroup>,
    packs: Vec<BindGroup>,
    output: Indirect,
}

impl GpuSorter {
    /// The most sprites that it can sort on a device: none, if that has no compute shaders.
    pub(crate) fn capacity(device: &Device) -> u64 {
        let limits = device.limits();
        let is_able =
            limits.max_compute_invocations_per_workgroup.min(limits.max_compute_workgroup_size_x)
                >= THREADS
                && limits.max_storage_buffers_per_shader_stage >= STORAGE_BUFFERS;
        let dispatched = u64::from(limits.max_compute_workgroups_per_dimension) * u64::from(TILE);
        let most = (limits.max_buffer_size / INSTANCE)
            .min(limits.max_storage_buffer_binding_size / radix::PAIR)
            .min(dispatched);
        u64::from(is_able) * (most / u64::from(TILE) * u64::from(TILE))
    }

    pub(crate) fn new(device: &Device, queue: &Queue) -> Result<Self, Error> {
        if Self::capacity(device) == 0 {
            return Err(Error::NoCompute);
        }
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            store: Store::new(device),
            radix: RadixSort::new(device),
            view: buffer(device, "view", size_of::<View>() as u64, BufferUsages::UNIFORM),
            selections: [None, None],
        })
    }

    /// Uploads the frame's list, and any batch that the GPU doesn't have.
    pub(crate) fn upload(
        &mut self,
        encoder: &mut CommandEncoder,
        sprites: &Sprites,
        casting: Casting,
    ) -> Result<(), Error> {
        let capacity = Self::capacity(&self.device);
        Error::within("the count of sprites", sprites.frame.sprite_count() as u64, capacity)?;
        self.store.upload(&self.device, &self.queue, encoder, sprites, capacity as u32);
        let Projection { eye, focal_length, ahead, right, half_level, rise, .. } =
            *sprites.projection;
        let (spans, total) = (self.store.span_count, self.store.total);
        let view = View {
            eye,
            focal_length,
            ahead,
            right,
            half_level,
            rise,
            near: Camera::NEAR,
            casting,
            spans,
            total,
        };
        self.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&view));
        Ok(())
    }

    /// The sprites in view, far to near.
    pub(crate) fn sort(&mut self, pass: &mut ComputePass, atlas: &AtlasBinding) -> Indirect {
        self.select(pass, atlas, false)
    }

    /// The sprites that may cast a shadow into the picture.
    pub(crate) fn casters(&mut self, pass: &mut ComputePass, atlas: &AtlasBinding) -> Indirect {
        self.select(pass, atlas, true)
    }

    fn select(&mut self, pass: &mut ComputePass, atlas: &AtlasBinding, casters: bool) -> Indirect {
        let Self { device, queue, store, radix, view, .. } = self;
        let selection = self.selections[usize::from(casters)]
            .get_or_insert_with(|| Selection::new(device, atlas, casters));
        let suits = |workspace: &Workspace| {
            workspace.generation == store.generation && workspace.capacity >= store.total
        };
        let workspace = selection
            .workspace
            .take()
            .filter(suits)
            .unwrap_or_else(|| Workspace::new(device, store, radix, view, selection));
        let workspace = selection.workspace.insert(workspace);
        queue.write_buffer(
            &workspace.output.draw,
            0,
            bytemuck::bytes_of(&[selection.indices, 0, 0, 0, 0, 0]),
        );

        let tiles = store.total.div_ceil(TILE).max(1);
        let dispatch =
            |pass: &mut ComputePass, (pipeline, table): &(_, BindGroup), windows: &[BindGroup]| {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(1, table, &[]);
                for window in windows {
                    pass.set_bind_group(0, window, &[]);
                    pass.dispatch_workgroups(tiles, 1, 1);
                }
            };
        dispatch(pass, &selection.cull, &workspace.culls);
        radix.sort(queue, pass, &workspace.scratch, store.total);
        dispatch(pass, &selection.pack, &workspace.packs);
        workspace.output.clone()
    }
}

impl Selection {
    fn new(device: &Device, atlas: &AtlasBinding, casters: bool) -> Self {
        let own = [
            ("CASTERS", u8::from(casters).into()),
            ("THICKENS", Instance::THICKENS.into()),
            ("SMALLEST", SMALLEST.into()),
            ("FADING", Ring::FADING.into()),
        ];
        let constants =
            [&own[..], &table::CONSTANTS, &Instance::SHADER_CONSTANTS, &sort_key::SHADER_CONSTANTS]
                .concat();
        let [cull, pack] = pipelines(device, safari_shaders::CULL, ["cull", "pack"], &constants)
            .map(|pipeline| {
                let table = group(
                    device,
                    &pipeline,
                    1,
                    &[(2, wgpu::BindingResource::TextureView(&atlas.table))],
                );
                (pipeline, table)
            });
        let (key_bits, indices) = if casters {
            (1, super::shadows::INDICES)
        } else {
            (sort_key::KEY_BITS, super::sprites::INDICES)
        };
        Self { cull, pack, key_bits, indices, workspace: None }
    }
}

impl Workspace {
    fn new(
        device: &Device,
        store: &Store,
        radix: &RadixSort,
        view: &Buffer,
        selection: &Selection,
    ) -> Self {
        let capacity = (store.total + store.total / 4 + 1)
            .next_multiple_of(TILE)
            .min(GpuSorter::capacity(device) as u32);
        let output = Indirect {
            instances: buffer(
                device,
                "instances",
                u64::from(capacity) * INSTANCE,
                BufferUsages::STORAGE | BufferUsages::VERTEX,
            ),
            draw: buffer(
                device,
                "draw",
                Indirect::COUNT + 4,
                BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC,
            ),
        };
        let scratch = radix.scratch(device, capacity, selection.key_bits, &output.draw);
        let (mut culls, mut packs) = (vec![], vec![]);
        for (first_stored, stored) in windows(device, &store.sprites) {
            for (first_instance, instances) in windows(device, &output.instances) {
                let firsts = uniform(device, [first_stored, first_instance, 0, 0]);
                let shared = [(0, view), (1, &store.spans), (3, &firsts), (5, &output.draw)];
                let bind = |pipeline, pairs: &Buffer, more: &[_]| {
                    let whole = shared
                        .into_iter()
                        .chain([(4, pairs)])
                        .map(|(n, buffer)| (n, buffer.as_entire_binding()));
                    group(
                        device,
                        pipeline,
                        0,
                        &whole
                            .chain([(2, stored.clone())])
                            .chain(more.to_vec())
                            .collect::<Vec<_>>(),
                    )
                };
                if first_instance == 0 {
                    culls.push(bind(&selection.cull.0, &scratch.unsorted, &[]));
                }
                packs.push(bind(&selection.pack.0, &scratch.sorted, &[(6, instances)]));
            }
        }
        Self { generation: store.generation, capacity, scratch, culls, packs, output }
    }
}

/// A buffer of instances, in parts that are each small enough to bind, with the number of each one's first.
fn windows<'a>(
    device: &Device,
    buffer: &'a Buffer,
) -> impl Iterator<Item = (u32, wgpu::BindingResource<'a>)> + use<'a> {
    let step = 1 << device.limits().max_storage_buffer_binding_size.ilog2().min(31);
    (0..buffer.size().div_ceil(step)).map(move |n| {
        let (offset, size) = (n * step, wgpu::BufferSize::new(step.min(buffer.size() - n * step)));
        (
            (offset / INSTANCE) as u32,
            wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size }),
        )
    })
}
