//! Steps the sim and that of 0.1.0 in turn, on one core. `scripts/sim-speed` builds it with both.
//!
//! Each tour is on a route that has just been made, so nothing of its land is cached.

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 9;
const JOURNEY_STEPS: u32 = 43_200;

/// The steps a second of a whole tour, wildlife and autopilot and all.
macro_rules! rate {
    ($sim:ident, $route:expr, $most:expr) => {{
        let (mut ride, start) = ($sim::Ride::new($route), Instant::now());
        while !ride.is_finished() && ride.clock().0 < $most {
            black_box(ride.step(ride.autopilot()));
        }
        f64::from(ride.clock().0) / start.elapsed().as_secs_f64()
    }};
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() {
    println!("{:<10}{:>10}{:>10}{:>8}", "steps/s", "0.1.0", "now", "ratio");
    for seed in [None, Some(1), Some(2), Some(7)] {
        let round = |_| {
            let old = rate!(released, seed.map_or_else(released::Route::classic, released::Route::generate), u32::MAX);
            let new = rate!(safari_sim, seed.map_or_else(safari_sim::Route::classic, safari_sim::Route::generate), u32::MAX);
            [old, new, new / old]
        };
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        let [old, new, ratio] = [0, 1, 2].map(|n| median(rounds.iter().map(|round| round[n]).collect()));
        println!("{:<10}{old:>10.0}{new:>10.0}{ratio:>7.1}x", seed.map_or("classic".into(), |seed| format!("seed {seed}")));
    }
    let journeys = (0..3).map(|seed| rate!(safari_sim, safari_sim::Route::journey(seed), JOURNEY_STEPS));
    println!("{:<20}{:>10.0}", "a journey's day", median(journeys.collect()));

    let on_threads = |threads: usize| {
        let start = Instant::now();
        std::thread::scope(|scope| {
            (0..threads).for_each(|_| _ = scope.spawn(|| (0..20).for_each(|seed| _ = rate!(safari_sim, safari_sim::Route::generate(seed), u32::MAX))));
        });
        threads as f64 / start.elapsed().as_secs_f64()
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    println!("{threads} threads ride {:.2}x as much as one", median((0..5).map(|_| on_threads(threads) / on_threads(1)).collect()));
}
