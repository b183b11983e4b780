//! The one path from a frame to a picture.

use std::sync::Arc;

use glam::Vec2;
use safari_sim::{Frame, Kind, Projection, Quality};

use crate::atlas::{Atlas, AtlasCache, Demand, Sharpen};
use crate::error::Error;
use crate::lighting::Lighting;
use crate::options::{Options, Sort};
use crate::pass::{
    AtlasBinding, Instances, LandscapePasses, Mirrored, PlainPasses, SceneBinding, Shot, casting,
};
use crate::pipeline::{PipelineFactory, Recorder, Target};
use crate::sprites::{BatchIndex, BatchMap, Instance, Sprites};
use crate::timing::{CpuTimes, GpuTimer, GpuTimes, Stopwatch};

/// What drawing a frame took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// How many frames the renderer had drawn before this one.
    pub number: u64,
    /// How many of the frame's sprites were left after culling. If the GPU sorted them the CPU can't know,
    /// so this is how many there were before, and [`GpuTimes::sprites_drawn`] has the count.
    pub sprites: usize,
    /// What sorted them.
    pub sort: Sort,
    /// Whether a pose is being sharpened in the background. A still picture is worth drawing again.
    pub is_sharpening: bool,
    /// What the CPU spent.
    pub cpu: CpuTimes,
    /// The work, for waiting on.
    pub submission: wgpu::SubmissionIndex,
}

/// Draws frames into textures of one format, of any size.
#[derive(Debug)]
pub struct Renderer {
    /// How it draws.
    pub options: Options,
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: wgpu::TextureFormat,
    scene: SceneBinding,
    atlas: AtlasBinding,
    instances: Instances,
    /// Each is made for the first frame that needs it.
    plain: Option<PlainPasses>,
    /// For low quality, and for the rest.
    landscapes: [Option<LandscapePasses>; 2],
    cache: AtlasCache,
    batches: BatchMap<Arc<BatchIndex>>,
    /// For each batch of the latest frame, the number of its first sprite, and its index.
    indexes: Vec<(u32, Arc<BatchIndex>)>,
    timer: GpuTimer,
    drawn: u64,
}

impl Renderer {
    /// A billboard whose size is no more than this many pixels is left out.
    pub const SMALLEST_SPRITE: f32 = crate::sprites::SMALLEST;

    /// `atlas` may then be dropped. Poses and pipelines are made by the first frame to need them.
    ///
    /// A device with wgpu's default limits and no features will do.
    /// Sprites blend in linear light. If `format` is not an sRGB one, then at low quality or on a plain
    /// background they blend in gamma space.
    ///
    /// # Errors
    /// If the atlas is past the device's limits.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        atlas: &Atlas,
    ) -> Result<Self, Error> {
        let scene = SceneBinding::new(device, queue);
        let factory = factory(device, queue, format, &scene);
        let cache = AtlasCache::new(atlas, device.limits().max_texture_dimension_2d);
        Ok(Self {
            options: Options::default(),
            device: device.clone(),
            queue: queue.clone(),
            format,
            atlas: AtlasBinding::new(device, &cache)?,
            instances: Instances::new(&factory),
            scene,
            plain: None,
            landscapes: [None, None],
            cache,
            batches: BatchMap::default(),
            indexes: vec![],
            timer: GpuTimer::new(device, queue),
            drawn: 0,
        })
    }

    /// Draws `frame` over the whole of `target`, and submits the work without waiting for it.
    ///
    /// `target` must be the first mip of a render attachment of one sample, in the format that
    /// [`new`](Self::new) was given, or wgpu raises an error of its own.
    /// A sprite whose kind or pose is not in the atlas is left out.
    ///
    /// # Errors
    /// If it has more sprites or poses than the device holds, or the device can't [sort](Options::sort) them.
    pub fn draw(&mut self, frame: &Frame, target: &wgpu::TextureView) -> Result<Drawn, Error> {
        let (texture, options, mut watch) = (target.texture(), self.options, Stopwatch::start());
        let projection = &self.prepare_for(frame, texture.width(), texture.height())?;
        let mut cpu = CpuTimes { cull: watch.lap(), ..CpuTimes::default() };
        let is_plain = options.plain_background.is_some();
        let shot = &Shot {
            frame,
            projection,
            pose_table: &self.cache.pose_table,
            lighting: &Lighting::new(&frame.daylight, &frame.conditions),
            mirrored: if is_plain { Mirrored::default() } else { Mirrored::of(frame, projection) },
            dial_in_mph: options.dial_in_mph,
        };
        let factory = &factory(&self.device, &self.queue, self.format, &self.scene);
        let mut passes = match options.plain_background {
            Some(colour) => Passes::Plain(
                self.plain.get_or_insert_with(|| PlainPasses::new(factory, &self.atlas)),
                colour,
            ),
            None => {
                let is_fine = frame.quality != Quality::Low;
                self.landscapes[usize::from(!is_fine)]
                    .iter_mut()
                    .for_each(LandscapePasses::release_targets);
                let make = || LandscapePasses::new(factory, &self.atlas, is_fine);
                Passes::Landscape(self.landscapes[usize::from(is_fine)].get_or_insert_with(make))
            }
        };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut probe =
            options.time_gpu.then(|| self.timer.start(self.drawn, &mut encoder)).flatten();
        let (count, casting) = (frame.sprite_count(), (!is_plain).then(|| casting(shot)));
        let sort = options.sort_for(&self.device, count);
        let sprites =
            &Sprites { frame, indexes: &self.indexes, pose_table: shot.pose_table, projection };
        let mut upload = || {
            passes.upload(&self.device, &mut encoder, shot)?;
            if sort == Sort::Gpu {
                let commands = (&mut encoder, probe.as_deref_mut());
                self.instances.sort_on_gpu(factory, &self.atlas, commands, sprites, casting)?;
                cpu.upload = watch.lap();
                return Ok(count);
            }
            cpu.upload = watch.lap();
            let cull_hidden = options.cull_hidden && shot.mirrored == Mirrored::default();
            self.instances.sort_on_cpu(&mut encoder, sprites, casting, cull_hidden, &mut cpu)
        };
        let sprites =
            upload().inspect_err(|_| probe.iter_mut().for_each(|probe| probe.cancel()))?;
        watch.lap();
        self.scene.upload(&self.queue, shot, is_plain);
        cpu.upload += watch.lap();
        self.instances.sprites.one_by_one = options.draw_one_by_one;
        let shared = [&self.scene.group, &self.atlas.group];
        passes.record(
            &mut Recorder { encoder: &mut encoder, shared, probe },
            &self.instances,
            target,
        );
        let submission = self.queue.submit([encoder.finish()]);
        cpu.submit = watch.lap();
        self.drawn += 1;
        Ok(Drawn {
            number: self.drawn - 1,
            sprites,
            sort,
            is_sharpening: self.cache.is_working(),
            cpu,
            submission,
        })
    }

    /// Rasterises the poses that `frame` needs in a picture of this size, so that drawing it won't have to.
    ///
    /// # Errors
    /// If it has more poses than the device's largest texture holds.
    pub fn prepare(&mut self, frame: &Frame, width: u32, height: u32) -> Result<(), Error> {
        self.prepare_for(frame, width, height).map(drop)
    }

    /// The GPU's times that have come in since the last call, in no order. It never waits.
    ///
    /// They come a few frames late, and only with [`Options::time_gpu`] on a device that has
    /// `TIMESTAMP_QUERY`. Call it each frame: while eight are unread, frames go untimed. To get the
    /// last of them, wait for the GPU and call it, twice over.
    pub fn gpu_times(&mut self) -> impl Iterator<Item = GpuTimes> {
        self.timer.arrived()
    }

    /// The most sprites that `device` can draw in one frame.
    pub fn most_sprites(device: &wgpu::Device) -> u64 {
        crate::pipeline::capacity(device) / size_of::<Instance>() as u64
    }

    fn prepare_for(&mut self, frame: &Frame, width: u32, height: u32) -> Result<Projection, Error> {
        let (projection, when) = (
            Projection::new(&frame.camera, Vec2::new(width as f32, height as f32)),
            self.options.sharpen,
        );
        self.index_batches(frame);
        let mut demand = self.survey(frame, &projection);
        // A pose's size on the screen can't be known until it has been rasterised.
        if self.cache.load(&demand, when)? {
            demand = self.survey(frame, &projection);
        }
        if when != Sharpen::Never {
            self.cache.sharpen(&demand, when);
        }
        self.atlas.update(&self.device, &self.queue, &mut self.cache);
        Ok(projection)
    }

    fn index_batches(&mut self, frame: &Frame) {
        self.batches.forget_the_dropped();
        self.indexes.clear();
        let mut first = 0;
        for batch in &frame.batches {
            let index = self.batches.get_or_insert_with(batch, || {
                BatchIndex::new(batch, &self.cache.pose_table).into()
            });
            self.indexes.push((first, Arc::clone(index)));
            first += batch.stored.sprites.len() as u32;
        }
    }

    fn survey(&self, frame: &Frame, projection: &Projection) -> Demand {
        let pose_table = &self.cache.pose_table;
        let sprites = Sprites { frame, indexes: &self.indexes, pose_table, projection };
        let mut demand = sprites.survey(self.options.sharpen != Sharpen::Never);
        let on_screen = [
            (Kind::CLOUD, self.options.plain_background.is_none()),
            (Kind::MOTORCYCLE, frame.motorcycle.is_some()),
        ];
        for (kind, _) in on_screen.into_iter().filter(|&(_, shows)| shows) {
            pose_table
                .numbers(kind)
                .for_each(|number| demand.note(number, self.cache.usual_pixels(number)));
        }
        demand
    }
}

/// The passes that a frame is drawn with.
enum Passes<'a> {
    Plain(&'a mut PlainPasses, [u8; 3]),
    Landscape(&'a mut LandscapePasses),
}

impl Passes<'_> {
    fn upload(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
    ) -> Result<(), Error> {
        match self {
            Self::Plain(passes, _) => passes.upload(encoder, shot),
            Self::Landscape(passes) => passes.upload(device, encoder, shot),
        }
    }

    fn record(&self, recorder: &mut Recorder, instances: &Instances, target: &wgpu::TextureView) {
        match self {
            Self::Plain(passes, colour) => {
                passes.record(recorder, &instances.sprites, *colour, target);
            }
            Self::Landscape(passes) => {
                passes.record(recorder, [&instances.sprites, &instances.casters], target);
            }
        }
    }
}

/// Makes pipelines for the final target.
fn factory<'a>(
    device: &'a wgpu::Device,
    queue: &'a wgpu::Queue,
    format: wgpu::TextureFormat,
    scene: &'a SceneBinding,
) -> PipelineFactory<'a> {
    let target = Target { format, samples: 1, depth: None };
    PipelineFactory {
        device,
        queue,
        target,
        scene: &scene.layout,
        constants: SceneBinding::CONSTANTS,
    }
}
