//! What an hour's history holds: `cargo bench -p safari-benches --bench history`.

use std::time::Instant;

use safari_sim::{History, Ride, Route, Step};

const HOUR: u32 = 3600 * Step::PER_SECOND;

fn main() {
    // The classic route's segments over and over, with every second lap mirrored.
    let lap: Vec<_> = Route::classic().segments().take(18).cloned().collect();
    let mut segments: Vec<_> = lap.iter().cycle().take(18 * 20).cloned().collect();
    for segment in segments.chunks_mut(18).skip(1).step_by(2).flatten() {
        segment.bend_degrees = segment.bend_degrees.map(|bend| -bend);
    }
    segments[18 * 20 - 1].bend_degrees = None;
    let mut history = History::new(Ride::new(Route::new(segments).expect("it never comes round")));

    let held = allocation_counter::measure(|| {
        (0..HOUR).for_each(|_| _ = history.step(history.ride().autopilot()));
    });
    println!("{} steps hold {:.1} MB", history.ride().clock(), held.bytes_current as f64 / 1e6);
    let slowest = (0..3000).map(|_| {
        let start = Instant::now();
        history.rewind(1);
        start.elapsed()
    });
    println!("The slowest of 3,000 steps back takes {:.1?}", slowest.max().unwrap_or_default());
}
