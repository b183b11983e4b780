//! A fixed workload for every core, timed between a benchmark's runs.
//!
//! A machine's speed drifts between launches, with load and temperature. The runs of one launch
//! can't reveal that, but this workload's time does. It uses no GPU and none of the game's code, so
//! a change to either is never mistaken for drift.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

use web_time::{Duration, Instant};

/// Each pass sorts this many keys and blends this many floats. A rasteriser likewise has branchy
/// set-up and wide arithmetic, which a busy machine slows by different amounts.
const KEYS: u32 = 4096;
const FLOATS: usize = 1 << 15;
/// The passes for each thread. They take some 15 ms, which is several of a scheduler's time slices.
const PASSES: usize = 300;

/// Times the workload. The threads share out its passes, as a software rasteriser's do its tiles.
///
/// They are a pool's, as newly spawned threads often start out on one core.
pub(super) fn time() -> Duration {
    let (passes, taken) = (PASSES * rayon::current_num_threads(), AtomicUsize::new(0));
    let start = Instant::now();
    rayon::broadcast(|_| {
        let (mut keys, mut floats) = (Vec::from_iter(0..KEYS), vec![1.0_f32; FLOATS]);
        while taken.fetch_add(1, Ordering::Relaxed) < passes {
            keys.iter_mut().for_each(|key| *key = key.wrapping_mul(0x9E37_79B1).rotate_left(11));
            black_box(&mut keys).sort_unstable();
            let (under, over) = black_box(&mut floats[..]).split_at_mut(FLOATS / 2);
            under
                .iter_mut()
                .zip(over)
                .for_each(|(under, over)| *under = 0.75 * *under + 0.25 * *over);
        }
    });
    start.elapsed()
}
