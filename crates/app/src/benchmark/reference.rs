//! A fixed workload for every core, timed between a benchmark's runs.
//!
//! A machine's speed drifts between launches, with load and temperature. The runs of one launch
//! can't reveal that, but this workload's time does. It uses no GPU and none of the game's code, so
//! a change to either is never mistaken for drift.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Each thread blends one half of this many floats into the other: 1 MB.
const FLOATS: usize = 1 << 18;
/// Passes per thread. They take about 25 ms, which is several scheduler time slices.
const PASSES: usize = 600;

pub(super) struct Reference(Vec<Vec<f32>>);

impl Reference {
    pub(super) fn new() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self(vec![vec![1.0; FLOATS]; threads])
    }

    /// Times the workload. Threads take passes from a shared counter, as a software rasteriser's
    /// take tiles.
    pub(super) fn time(&mut self) -> Duration {
        let (passes, taken, start) = (PASSES * self.0.len(), AtomicUsize::new(0), Instant::now());
        std::thread::scope(|scope| {
            for floats in &mut self.0 {
                scope.spawn(|| {
                    while taken.fetch_add(1, Ordering::Relaxed) < passes {
                        let (under, over) = black_box(&mut floats[..]).split_at_mut(FLOATS / 2);
                        under
                            .iter_mut()
                            .zip(over)
                            .for_each(|(under, over)| *under = 0.75 * *under + 0.25 * over.sqrt());
                    }
                });
            }
        });
        start.elapsed()
    }
}
