//! What the sim costs: `cargo bench -p safari-benches --bench sim`.

use divan::Bencher;
use divan::counter::ItemsCount;
use safari_sim::{Frame, Ride, Route, View};

fn main() {
    divan::main();
}

/// An item is one step of the classic tour, autopilot and all.
#[divan::bench(sample_count = 10)]
fn step(bencher: Bencher) {
    let tour = || Ride::new(Route::classic()).tour().count();
    bencher.counter(ItemsCount::new(tour())).bench(tour);
}

/// An item is one frame's list, of frames spread over the classic tour.
#[divan::bench]
fn frame(bencher: Bencher) {
    let rides: Vec<_> = Ride::new(Route::classic()).tour().step_by(100).collect();
    let mut frame = Frame::default();
    bencher.counter(ItemsCount::new(rides.len())).bench_local(|| {
        for ride in &rides {
            ride.frame(&View::default(), divan::black_box(&mut frame));
        }
    });
}
