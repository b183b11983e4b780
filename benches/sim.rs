//! What the sim costs: `cargo bench -p safari-benches --bench sim`.

use divan::Bencher;
use divan::counter::ItemsCount;
use safari_sim::{Controls, Frame, Quality, Ride, Route, Segment, View};

fn main() {
    divan::main();
}

const ROUTES: [&str; 2] = ["classic", "1000 km"];

/// The classic route, or its segments over and over, as far as the limits allow.
fn route(name: &str) -> Route {
    let classic = Route::classic();
    if name == "classic" {
        return classic;
    }
    let lap: Vec<_> = classic.segments().take(18).cloned().collect();
    // Every second lap is mirrored, so that the road goes on and never comes round.
    let mut segments: Vec<_> = (0..1999)
        .map(|n| {
            let mut segment = lap[n % 18].clone();
            segment.bend_degrees =
                segment.bend_degrees.map(|bend| if n / 18 % 2 == 0 { bend } else { -bend });
            segment
        })
        .collect();
    let so_far: f64 = segments.iter().map(|segment| segment.length).sum();
    segments.push(Segment::new(1e6 - so_far, None));
    Route::new(segments).expect("it is within the limits")
}

/// An item is one of the tour's first 6,000 steps, autopilot and all.
#[divan::bench(args = ROUTES, sample_count = 10)]
fn step(bencher: Bencher, name: &str) {
    let route = route(name);
    bencher.counter(ItemsCount::new(6000_u32)).bench(|| Ride::new(route.clone()).tour().nth(6000));
}

/// An item is a step with no wildlife, under controls that are given: those of a rider who keeps to
/// the road for the whole route, or of one who rides in circles on the grass.
#[divan::bench(args = ["classic", "seed 1", "grass"], sample_count = 30)]
fn rider_alone(bencher: Bencher, name: &str) {
    let start = Ride::without_wildlife(if name == "seed 1" {
        Route::generate(1)
    } else {
        Route::classic()
    });
    let (mut ride, mut given) = (start.clone(), vec![]);
    while !ride.is_finished() && given.len() < 10_000 {
        let Controls { lean, acceleration, .. } =
            if name == "grass" { Controls::new(0.1, 0.01) } else { ride.autopilot() };
        given.push(Controls::new(lean, acceleration));
        ride.step(given[given.len() - 1]);
    }
    bencher.counter(ItemsCount::new(given.len())).bench(|| {
        let mut ride = start.clone();
        given.iter().for_each(|&controls| _ = ride.step(controls));
        ride
    });
}

/// One frame's list, for each step in turn. The slowest is the worst hitch.
fn frames(bencher: Bencher, name: &str, quality: Quality) {
    let rides: Vec<_> = Ride::new(route(name)).tour().take(6001).collect();
    let (view, mut frame) = (View::default().with_quality(quality), Frame::default());
    rides[0].frame(&view, &mut frame);
    let mut rides = rides.iter().cycle();
    bencher
        .bench_local(|| rides.next().map(|ride| ride.frame(&view, divan::black_box(&mut frame))));
}

#[divan::bench(args = ROUTES, sample_count = 6000, sample_size = 1)]
fn frame_high(bencher: Bencher, name: &str) {
    frames(bencher, name, Quality::High);
}

#[divan::bench(args = ROUTES, sample_count = 6000, sample_size = 1)]
fn frame_low(bencher: Bencher, name: &str) {
    frames(bencher, name, Quality::Low);
}

#[divan::bench(args = ROUTES, sample_count = 10)]
fn load(bencher: Bencher, name: &str) {
    let text = route(name).to_toml();
    bencher.bench(|| Route::from_toml(&text));
}
