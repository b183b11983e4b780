//! A fixed workload for every core, timed between a benchmark's runs.
//!
//! A machine's speed drifts from one launch to the next, with its load and its heat. The runs of one
//! launch can't show that, and the time of this work does. It uses no GPU and none of the product's
//! code, so a change to either is never mistaken for drift.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Each thread blends one half of this many floats into the other: 1 MB.
const FLOATS: usize = 1 << 18;
/// For each thread. They take some 25 ms, which is several of a scheduler's time slices.
const PASSES: usize = 600;

pub(super) struct Reference(Vec<Vec<f32>>);

impl Reference {
    pub(super) fn new() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self(vec![vec![1.0; FLOATS]; threads])
    }

    /// The threads share out the passes, as a software rasteriser's do its tiles.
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
