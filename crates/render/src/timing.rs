//! What a frame cost: the CPU's part by stage, and the GPU's by pass.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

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
    /// From the start of the first pass to the end of the last.
    pub whole: Option<Duration>,
    /// The pass that clears, and draws the sky and the land.
    pub background: Option<Duration>,
    /// The billboard pass.
    pub sprites: Option<Duration>,
}

impl GpuTimes {
    fn new(number: u64, [a, b, c, d]: Stamps, nanoseconds_per_tick: f32) -> Self {
        let span = |from: u64, to: u64| {
            let nanoseconds = || (to - from) as f64 * f64::from(nanoseconds_per_tick);
            (0 < from && from < to).then(|| Duration::from_nanos(nanoseconds() as u64))
        };
        Self { number, whole: span(a, d), background: span(a, b), sprites: span(c, d) }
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

/// The start and the end of each pass.
type Stamps = [u64; 4];
const STAMPS: u32 = 4;
/// More than any driver keeps in flight. A frame that finds none free goes untimed.
const PROBES: usize = 8;

/// A ring of timestamp queries, each read some frames after it was written, so that none stalls.
#[derive(Debug)]
pub(crate) struct GpuTimer {
    probes: Vec<Probe>,
    nanoseconds_per_tick: f32,
}

#[derive(Debug)]
pub(crate) struct Probe {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// The number of the frame that it is timing.
    timing: Option<u64>,
    arrived: Arc<AtomicBool>,
}

impl GpuTimer {
    /// On a device with no timestamps, it times nothing.
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let count =
            if device.features().contains(wgpu::Features::TIMESTAMP_QUERY) { PROBES } else { 0 };
        let probes = (0..count).map(|_| Probe::new(device)).collect();
        Self { probes, nanoseconds_per_tick: queue.get_timestamp_period() }
    }

    pub(crate) fn claim(&mut self, number: u64) -> Option<&Probe> {
        let probe = self.probes.iter_mut().find(|probe| probe.timing.is_none())?;
        probe.timing = Some(number);
        Some(probe)
    }

    pub(crate) fn arrived(&mut self) -> impl Iterator<Item = GpuTimes> {
        let arrived = |probe: &&mut Probe| probe.arrived.swap(false, Ordering::Acquire);
        self.probes.iter_mut().filter(arrived).filter_map(|probe| {
            let stamps = probe
                .readable
                .get_mapped_range(..)
                .map(|bytes| bytemuck::pod_read_unaligned(&bytes));
            probe.readable.unmap();
            Some(GpuTimes::new(probe.timing.take()?, stamps.ok()?, self.nanoseconds_per_tick))
        })
    }
}

impl Probe {
    fn new(device: &wgpu::Device) -> Self {
        let (label, size) = (Some("timestamps"), size_of::<Stamps>() as u64);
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
            arrived: Arc::default(),
        }
    }

    pub(crate) fn writes(&self, pass: u32) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(2 * pass),
            end_of_pass_write_index: Some(2 * pass + 1),
        }
    }

    pub(crate) fn read_back(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.resolve_query_set(&self.queries, 0..STAMPS, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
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
            [times.whole, times.background, times.sprites]
                .map(|time| time.map(|time| time.as_nanos()))
        };
        assert_eq!(times([100, 150, 160, 400]), [Some(600), Some(100), Some(480)]);
        assert_eq!(times([0, 0, 0, 0]), [None; 3]);
        assert_eq!(times([0, 150, 160, 160]), [None; 3]);
        assert_eq!(times([500, 550, 560, 400]), [None, Some(100), None]);
    }
}
