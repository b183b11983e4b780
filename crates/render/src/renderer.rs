//! The one path from a frame to a picture.

use glam::Vec2;
use safari_sim::{Frame, Projection, Quality};

use crate::atlas::{Atlas, CloseUps, PoseTable, Sharpen};
use crate::error::Error;
use crate::lighting::Lighting;
use crate::pass::{
    AtlasBinding, LandscapePasses, Mirrored, PlainPasses, SceneBinding, Shot, SpriteBuffer,
};
use crate::pipeline::{PipelineFactory, Recorder, Target};
use crate::sprites::{Batch, Instance, Sorter};
use crate::timing::{CpuTimes, GpuTimer, GpuTimes, Stopwatch};

/// How frames are drawn. They may be changed between any two.
///
/// The default is the whole landscape, with near poses sharpened at once and every switch off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// An sRGB colour to draw the sprites on, in place of the sky, the land and the haze.
    pub plain_background: Option<[u8; 3]>,
    /// Whether the CPU finds what nearer sprites hide, and leaves it out. The picture is the same
    /// but for a few pixels. It pays on a software rasteriser, and in a dense wood. A frame with a mirror
    /// image is not culled, since that shows what is hidden.
    pub cull_hidden: bool,
    /// Whether each sprite gets a draw call of its own, which measures the driver's overhead.
    pub draw_one_by_one: bool,
    /// When to draw again the poses that are too near to be sharp.
    pub sharpen: Sharpen,
    /// Whether to take timestamps for [`Renderer::gpu_times`].
    pub time_gpu: bool,
    /// Whether the speedometer reads in miles an hour, and not in kilometres.
    pub dial_in_mph: bool,
}

/// What drawing a frame took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// How many frames the renderer had drawn before this one.
    pub number: u64,
    /// How many of the frame's sprites were left after culling.
    pub sprites: usize,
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
    sprites: SpriteBuffer,
    /// Each is made for the first frame that needs it.
    plain: Option<PlainPasses>,
    /// For low quality, and for the rest.
    landscapes: [Option<LandscapePasses>; 2],
    pose_table: PoseTable,
    close_ups: CloseUps,
    sorter: Sorter,
    timer: GpuTimer,
    drawn: u64,
}

impl Renderer {
    /// A billboard whose size is no more than this many pixels is left out.
    pub const SMALLEST_SPRITE: f32 = crate::sprites::SMALLEST;

    /// Uploads `atlas`, which may then be dropped. Pipelines are built by the first frame to need them.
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
        Ok(Self {
            options: Options::default(),
            device: device.clone(),
            queue: queue.clone(),
            format,
            atlas: AtlasBinding::new(&factory, atlas)?,
            sprites: SpriteBuffer::new(&factory),
            scene,
            plain: None,
            landscapes: [None, None],
            pose_table: atlas.pose_table.clone(),
            close_ups: atlas.close_ups(),
            sorter: Sorter::default(),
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
    /// If more sprites are in view than the device's largest buffer holds.
    pub fn draw(&mut self, frame: &Frame, target: &wgpu::TextureView) -> Result<Drawn, Error> {
        let texture = target.texture();
        let projection = Projection::new(
            &frame.camera,
            Vec2::new(texture.width() as f32, texture.height() as f32),
        );
        let is_sharpening =
            self.options.sharpen != Sharpen::Never && self.sharpen(frame, &projection);
        let Options {
            plain_background, cull_hidden, draw_one_by_one, time_gpu, dial_in_mph, ..
        } = self.options;
        let shot = &Shot {
            frame,
            projection: &projection,
            pose_table: &self.pose_table,
            lighting: &Lighting::new(&frame.daylight, &frame.conditions),
            mirrored: plain_background
                .map_or_else(|| Mirrored::of(frame, &projection), |_| Mirrored::default()),
            dial_in_mph,
        };
        let mut cpu = CpuTimes::default();
        let cull_hidden = cull_hidden && shot.mirrored == Mirrored::default();
        let sprites =
            self.sorter.run(&shot.batch(), cull_hidden, self.sprites.instances(), &mut cpu);
        self.sprites.one_by_one = draw_one_by_one;

        let factory = &factory(&self.device, &self.queue, self.format, &self.scene);
        let mut passes = match plain_background {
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

        let mut watch = Stopwatch::start();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut probe = time_gpu.then(|| self.timer.start(self.drawn, &mut encoder)).flatten();
        self.scene.upload(&self.queue, shot, plain_background.is_some());
        self.sprites
            .upload(&mut encoder)
            .and_then(|()| passes.upload(&self.device, &mut encoder, shot))
            .inspect_err(|_| probe.iter_mut().for_each(|probe| probe.cancel()))?;
        cpu.upload = watch.lap();
        let shared = [&self.scene.group, &self.atlas.group];
        passes.record(
            &mut Recorder { encoder: &mut encoder, shared, probe },
            &self.sprites,
            target,
        );
        let submission = self.queue.submit([encoder.finish()]);
        cpu.submit = watch.lap();
        self.drawn += 1;
        Ok(Drawn { number: self.drawn - 1, sprites, is_sharpening, cpu, submission })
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

    /// Gives whether there is more to come.
    fn sharpen(&mut self, frame: &Frame, projection: &Projection) -> bool {
        let batch = Batch { sprites: &frame.sprites, pose_table: &self.pose_table, projection };
        batch.each_size(|picture, pixels| {
            self.close_ups.note_size(&self.pose_table, picture, pixels);
        });
        let upload = |close_up: &_, pose_table: &_| self.atlas.add(close_up, pose_table);
        self.close_ups.make(self.options.sharpen, &mut self.pose_table, upload);
        self.close_ups.is_working()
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

    fn record(&self, recorder: &mut Recorder, sprites: &SpriteBuffer, target: &wgpu::TextureView) {
        match self {
            Self::Plain(passes, colour) => passes.record(recorder, sprites, *colour, target),
            Self::Landscape(passes) => passes.record(recorder, sprites, target),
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
