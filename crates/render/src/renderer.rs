//! The one path from a frame to a picture.

use glam::Vec2;
use safari_sim::{Frame, Projection};

use crate::atlas::{Atlas, CloseUps, PoseTable, Sharpen};
use crate::error::Error;
use crate::palette::linear_from_srgb;
use crate::pass::{AtlasBinding, Backdrop, MotorcyclePass, SceneBinding, SpritePass};
use crate::pipeline::binding::attachment;
use crate::pipeline::{PipelineFactory, Target};
use crate::sprites::{Batch, Instance, Sorter};
use crate::timing::{CpuTimes, GpuTimer, GpuTimes, Stopwatch};

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// How frames are drawn. They may be changed between any two.
///
/// The default is the whole landscape, with near poses sharpened at once and every switch off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// An sRGB colour to draw the sprites on, in place of the sky, the land and the haze.
    pub plain_background: Option<[u8; 3]>,
    /// Whether the CPU finds what nearer sprites hide, and leaves it out. The picture is the same
    /// but for a few pixels. It pays on a software rasteriser, and in a dense wood.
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
    /// The terrain's depth, at the size of the last target. A plain background needs none.
    depth: Option<wgpu::TextureView>,
    scene: SceneBinding,
    atlas: AtlasBinding,
    backdrop: Backdrop,
    sprites: SpritePass,
    motorcycle: MotorcyclePass,
    pose_table: PoseTable,
    close_ups: CloseUps,
    sorter: Sorter,
    timer: GpuTimer,
    drawn: u64,
}

impl Renderer {
    /// A billboard whose size is no more than this many pixels is left out.
    pub const SMALLEST_SPRITE: f32 = crate::sprites::SMALLEST;

    /// Uploads `atlas`, which may then be dropped, and builds the pipelines.
    ///
    /// A device with wgpu's default limits and no features will do.
    /// Sprites blend in linear light if `format` is an sRGB one, and in gamma space if not.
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
        let factory = PipelineFactory {
            device,
            queue,
            target: Target { format, samples: 1, depth: Some(DEPTH) },
            scene: &scene.layout,
            constants: SceneBinding::CONSTANTS,
        };
        let binding = AtlasBinding::new(&factory, atlas)?;
        let backdrop = Backdrop::new(&factory, &binding);
        Ok(Self {
            options: Options::default(),
            device: device.clone(),
            queue: queue.clone(),
            format,
            depth: None,
            sprites: SpritePass::new(&factory, &binding, &backdrop.shadow_map),
            backdrop,
            motorcycle: MotorcyclePass::new(&factory, &binding),
            atlas: binding,
            scene,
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
        let mut cpu = CpuTimes::default();
        let batch = Batch {
            sprites: &frame.sprites,
            pose_table: &self.pose_table,
            projection: &projection,
        };
        let sprites =
            self.sorter.run(&batch, self.options.cull_hidden, self.sprites.instances(), &mut cpu);

        let mut watch = Stopwatch::start();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let probe =
            self.options.time_gpu.then(|| self.timer.start(self.drawn, &mut encoder)).flatten();
        self.upload(&mut encoder, frame, &projection)
            .inspect_err(|_| probe.into_iter().for_each(|probe| self.timer.cancel(probe)))?;
        cpu.upload = watch.lap();
        self.fit_depth(texture.size());
        self.record(&mut encoder, target, probe);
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

    fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        projection: &Projection,
    ) -> Result<(), Error> {
        let Options { plain_background, dial_in_mph, .. } = self.options;
        self.sprites.upload(encoder)?;
        self.scene.upload(&self.queue, frame, projection, plain_background.is_none());
        if plain_background.is_none() {
            let batch = Batch { sprites: &frame.sprites, pose_table: &self.pose_table, projection };
            self.backdrop.upload(&self.device, encoder, frame, &batch)?;
        }
        self.motorcycle.upload(encoder, frame, projection, &self.pose_table, dial_in_mph)
    }

    fn fit_depth(&mut self, size: wgpu::Extent3d) {
        let kept = self.depth.take().filter(|depth| depth.texture().size() == size);
        let make = || {
            attachment(
                &self.device,
                "depth",
                [size.width, size.height],
                DEPTH,
                wgpu::TextureUsages::empty(),
            )
        };
        self.depth = self.options.plain_background.is_none().then(|| kept.unwrap_or_else(make));
    }

    fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        probe: Option<usize>,
    ) {
        use wgpu::LoadOp::{Clear, Load};
        let Options { plain_background, draw_one_by_one, .. } = self.options;
        let mut begin = |label, view, load, depth, timestamp_writes| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some(label),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                })],
                depth_stencil_attachment: depth,
                timestamp_writes,
                ..Default::default()
            });
            pass.set_bind_group(0, &self.scene.group, &[]);
            pass.set_bind_group(1, &self.atlas.group, &[]);
            pass.forget_lifetime()
        };
        let depth = |load, store| {
            self.depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations { load, store }),
                stencil_ops: None,
            })
        };
        let [mut background_times, sprite_times] =
            [0, 1].map(|number| probe.map(|probe| self.timer.writes(probe, number)));

        if plain_background.is_none() {
            // The background's time begins with its shadows.
            let times = background_times.as_mut().map(|times| wgpu::RenderPassTimestampWrites {
                query_set: times.query_set,
                beginning_of_pass_write_index: times.beginning_of_pass_write_index.take(),
                end_of_pass_write_index: None,
            });
            let (map, clear) = (&self.backdrop.shadow_map.view, Clear(wgpu::Color::TRANSPARENT));
            self.backdrop.draw_shadows(&mut begin("shadows", map, clear, None, times));
        }

        let clear = Clear(clear_colour(plain_background.unwrap_or_default(), self.format));
        let mut background = begin(
            "background",
            target,
            clear,
            depth(Clear(0.0), wgpu::StoreOp::Store),
            background_times,
        );
        if plain_background.is_none() {
            background.set_bind_group(2, &self.backdrop.shadow_map.group, &[]);
            self.backdrop.draw(&mut background);
        }
        drop(background);

        let mut foreground =
            begin("sprites", target, Load, depth(Load, wgpu::StoreOp::Discard), sprite_times);
        foreground.set_bind_group(2, &self.backdrop.shadow_map.group, &[]);
        self.sprites.draw(&mut foreground, self.depth.is_some(), draw_one_by_one);
        self.motorcycle.draw(&mut foreground, self.depth.is_some());
    }
}

fn clear_colour(srgb: [u8; 3], format: wgpu::TextureFormat) -> wgpu::Color {
    let [r, g, b] = srgb.map(|channel| {
        let srgb = f32::from(channel) / 255.0;
        f64::from(if format.is_srgb() { linear_from_srgb(srgb) } else { srgb })
    });
    wgpu::Color { r, g, b, a: 1.0 }
}
