//! What a frame cost: the CPU's part by stage, and the GPU's by pass.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;
use wgpu::BufferUsages;

/// The CPU's part of drawing a frame, by stage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CpuTimes {
    /// Finding the sprites that are in view, and making their instances.
    pub cull: Duration,
    /// Finding what nearer sprites hide, if that is on.
    pub hide: Duration,
    /// Ordering them far to near.
    pub sort: Duration,
    /// Putting the instances in that order.
    pub pack: Duration,
    /// Handing the buffers to wgpu.
    pub upload: Duration,
    /// Recording the passes and submitting them.
    pub submit: Duration,
}

/// The GPU's part of drawing a frame. A time that the driver gave no sense for is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GpuTimes {
    /// The frame's [`number`](crate::Drawn::number).
    pub number: u64,
    /// From the start of the upload to the end of the last pass.
    pub whole: Option<Duration>,
    /// Copying the instances into the GPU's own buffers.
    pub upload: Option<Duration>,
    /// Culling and sorting them, if the GPU did that.
    pub sort: Option<Duration>,
    /// The passes that draw the shadows, the mirror images, the land and the sky.
    pub background: Option<Duration>,
    /// The billboard pass, with the rain and the motorcycle.
    pub sprites: Option<Duration>,
    /// The bloom, the sun's shafts and the tone mapping. Low quality and a plain background have none.
    pub post: Option<Duration>,
    /// If the GPU sorted them, how many of the frame's sprites were left after culling.
    pub sprites_drawn: Option<usize>,
}

impl GpuTimes {
    fn new(number: u64, [sort, start, a, b, c, d, end]: Stamps, nanoseconds_per_tick: f32) -> Self {
        let span = |from: u64, to: u64| {
            let nanoseconds = || (to - from) as f64 * f64::from(nanoseconds_per_tick);
            (0 < from && from < to).then(|| Duration::from_nanos(nanoseconds() as u64))
        };
        Self {
            number,
            whole: span(start, if end == 0 { d } else { end }),
            upload: span(start, if sort == 0 { a } else { sort }),
            sort: span(sort, a),
            sprites_drawn: None,
            background: span(a, b),
            sprites: span(c, d),
            post: span(d, end),
        }
    }
}

pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    /// The time since the last lap.
    pub(crate) fn lap(&mut self) -> Duration {
        let last = std::mem::replace(&mut self.0, Instant::now());
        self.0 - last
    }
}

/// A moment of a frame's work on the GPU.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stamp {
    /// It comes after the upload's, but is first here so that any frame's stamps are one run.
    SortBegins,
    UploadBegins,
    BackgroundBegins,
    BackgroundEnds,
    SpritesBegin,
    SpritesEnd,
    PostEnds,
}

/// One for each [`Stamp`], or 0 if the frame had no such moment.
type Stamps = [u64; STAMPS as usize];
/// The stamps that were written, and last of all the count of sprites that the GPU kept.
type Readable = [u64; STAMPS as usize + 1];
const STAMPS: u32 = Stamp::PostEnds as u32 + 1;
/// More than any driver keeps in flight. A frame that finds none free goes untimed.
const PROBES: usize = 8;

/// A ring of timestamp queries, each read some frames after it was written, so that none stalls.
#[derive(Debug)]
pub(crate) struct GpuTimer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    probes: Vec<Probe>,
    /// What the pass that marks the start of the upload clears.
    pixel: wgpu::TextureView,
}

#[derive(Debug)]
pub(crate) struct Probe {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// The number of the frame that it is timing.
    timing: Option<u64>,
    /// The stamps that that frame writes. Asking for any other would wait for ever.
    written: Range<u32>,
    /// Set once the GPU has drawn that frame, and once its stamps can be read.
    drawn: Arc<AtomicBool>,
    arrived: Arc<AtomicBool>,
}

impl GpuTimer {
    /// On a device with no timestamps, it times nothing.
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let count =
            if device.features().contains(wgpu::Features::TIMESTAMP_QUERY) { PROBES } else { 0 };
        let pixel = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("timer"),
            size: wgpu::Extent3d::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        Self {
            device: device.clone(),
            queue: queue.clone(),
            probes: (0..count).map(|_| Probe::new(device)).collect(),
            pixel: pixel.create_view(&Default::default()),
        }
    }

    /// Starts timing a frame, if a probe is free.
    ///
    /// Many GPUs take timestamps only at the ends of a pass, and Metal skips a pass that does nothing.
    /// So the start is marked by a pass that clears one pixel.
    pub(crate) fn start(
        &mut self,
        number: u64,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Option<&mut Probe> {
        let probe = self.probes.iter_mut().find(|probe| probe.timing.is_none())?;
        (probe.timing, probe.written) = (Some(number), Stamp::UploadBegins as u32..0);
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("start"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.pixel,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            timestamp_writes: probe.writes(Some(Stamp::UploadBegins), None),
            ..Default::default()
        });
        let drawn = Arc::clone(&probe.drawn);
        encoder.on_submitted_work_done(move || drawn.store(true, Ordering::Release));
        Some(probe)
    }

    /// Asks for the stamps of each frame that has been drawn, and gives those that have come.
    ///
    /// Apple's GPUs give stale stamps if they are resolved before the frame's work is complete.
    pub(crate) fn arrived(&mut self) -> impl Iterator<Item = GpuTimes> {
        _ = self.device.poll(wgpu::PollType::Poll);
        for probe in self.probes.iter().filter(|probe| probe.drawn.swap(false, Ordering::Acquire)) {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            probe.read_back(&mut encoder);
            self.queue.submit([encoder.finish()]);
        }
        let nanoseconds_per_tick = self.queue.get_timestamp_period();
        let arrived = |probe: &&mut Probe| probe.arrived.swap(false, Ordering::Acquire);
        self.probes.iter_mut().filter(arrived).filter_map(move |probe| {
            let words = probe
                .readable
                .get_mapped_range(..)
                .map(|bytes| bytemuck::pod_read_unaligned(&bytes));
            probe.readable.unmap();
            let (number, [written @ .., count]): (_, Readable) =
                (probe.timing.take()?, words.ok()?);
            let mut stamps = Stamps::default();
            probe
                .written
                .clone()
                .zip(written)
                .for_each(|(stamp, ticks)| stamps[stamp as usize] = ticks);
            let sprites_drawn =
                probe.written.contains(&(Stamp::SortBegins as u32)).then_some(count as usize);
            Some(GpuTimes { sprites_drawn, ..GpuTimes::new(number, stamps, nanoseconds_per_tick) })
        })
    }
}

impl Probe {
    fn new(device: &wgpu::Device) -> Self {
        let (label, size) = (Some("timestamps"), size_of::<Readable>() as u64);
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let ty = wgpu::QueryType::Timestamp;
        Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label,
                ty,
                count: STAMPS,
            }),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ),
            timing: None,
            written: 0..0,
            drawn: Arc::default(),
            arrived: Arc::default(),
        }
    }

    /// Frees it, as its frame was never submitted.
    pub(crate) fn cancel(&mut self) {
        self.timing = None;
    }

    /// What a pass needs to take these stamps, if there are any.
    pub(crate) fn writes(
        &mut self,
        begins: Option<Stamp>,
        ends: Option<Stamp>,
    ) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        self.written.end = ends.or(begins)? as u32 + 1;
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: begins.map(|stamp| stamp as u32),
            end_of_pass_write_index: ends.map(|stamp| stamp as u32),
        })
    }

    /// What the pass that sorts needs to take its stamp.
    pub(crate) fn sort_writes(&mut self) -> wgpu::ComputePassTimestampWrites<'_> {
        self.written.start = Stamp::SortBegins as u32;
        wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(self.written.start),
            end_of_pass_write_index: None,
        }
    }

    /// Keeps the count of sprites that is at this place of a buffer, to come back with the stamps.
    pub(crate) fn keep_count(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        offset: u64,
    ) {
        encoder.copy_buffer_to_buffer(
            buffer,
            offset,
            &self.readable,
            size_of::<Stamps>() as u64,
            size_of::<u32>() as u64,
        );
    }

    fn read_back(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.resolve_query_set(&self.queries, self.written.clone(), &self.resolved, 0);
        encoder.copy_buffer_to_buffer(
            &self.resolved,
            0,
            &self.readable,
            0,
            size_of::<Stamps>() as u64,
        );
        let arrived = Arc::clone(&self.arrived);
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |mapped| {
            arrived.store(mapped.is_ok(), Ordering::Release);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_and_reversed_timestamps_are_missing_and_never_0_ms() {
        let times = |stamps| {
            let times = GpuTimes::new(0, stamps, 2.0);
            [times.whole, times.upload, times.background, times.sprites]
                .map(|time| time.map(|time| time.as_nanos()))
        };
        assert_eq!(
            times([0, 90, 100, 150, 160, 400, 0]),
            [Some(620), Some(20), Some(100), Some(480)]
        );
        assert_eq!(times([0, 90, 100, 150, 160, 400, 500])[0], Some(820));
        assert_eq!(times([95, 90, 100, 150, 160, 400, 0])[1], Some(10));
        assert_eq!(times([0; 7]), [None; 4]);
        assert_eq!(times([0, 0, 0, 150, 160, 160, 0]), [None; 4]);
        assert_eq!(times([0, 500, 500, 550, 560, 400, 0]), [None, None, Some(100), None]);
    }
}
