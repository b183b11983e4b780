//! Rides many roads in parallel as a passenger who looks for animals, and photographs the best of each kind.
//!
//! `cargo run --release -p safari-sim --example photographer 64`

use std::collections::BTreeMap;
use std::thread;
use std::time::Instant;

use safari_sim::glam::{DVec2, DVec3};
use safari_sim::{Animal, Eyes, Kind, Photograph, Ride, Route};

/// It thinks again, and presses the shutter, once in so many steps.
const STEPS_PER_LOOK: u32 = 6;
/// In metres.
const WORTH_A_LOOK: f64 = 40.0;

fn main() {
    let roads: u64 = std::env::args().nth(1).and_then(|roads| roads.parse().ok()).unwrap_or(16);
    let (threads, start) = (thread::available_parallelism().map_or(1, usize::from), Instant::now());
    let rides: Vec<_> = thread::scope(|scope| {
        let share = |first| {
            scope.spawn(move || (first..roads).step_by(threads).map(ride).collect::<Vec<_>>())
        };
        let workers: Vec<_> = (0..threads as u64).map(share).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    let (seconds, steps) = (
        start.elapsed().as_secs_f64(),
        rides.iter().map(|(steps, _)| f64::from(*steps)).sum::<f64>(),
    );

    let mut best = BTreeMap::<Kind, Photograph>::new();
    for photograph in rides.into_iter().flat_map(|(_, photographs)| photographs) {
        let kept = best.entry(photograph.subject.kind).or_insert(photograph);
        if photograph.score() > kept.score() {
            *kept = photograph;
        }
    }
    for (kind, photograph) in best {
        println!(
            "{:>3}  {}, {:?}, from {:.0} m",
            photograph.score(),
            kind.name(),
            photograph.subject.behaviour,
            photograph.distance
        );
    }
    println!("{roads} roads on {threads} threads: {:.0} steps a second", steps / seconds);
}

/// The steps that a seed's road takes, and its photographs.
fn ride(seed: u64) -> (u32, Vec<Photograph>) {
    let (mut ride, mut eyes, mut photographs) = (Ride::new(Route::generate(seed)), None, vec![]);
    while !ride.is_finished() && !ride.is_stranded() {
        let is_due = ride.clock().0.is_multiple_of(STEPS_PER_LOOK);
        if is_due {
            eyes = aim(&ride);
        }
        let (look, zoom) = eyes.unwrap_or((DVec2::ZERO, 1.0));
        let controls = ride
            .autopilot()
            .with_look(look.x)
            .with_tilt(look.y)
            .with_zoom(zoom)
            .with_shutter(is_due && zoom > 1.0);
        photographs.extend(ride.step(controls).photograph);
    }
    (ride.clock().0, photographs)
}

/// The look and the zoom for the animal that looks largest, if it can be seen.
fn aim(ride: &Ride) -> Option<(DVec2, f64)> {
    let way = |animal: &Animal| animal.place.truncate() - ride.position();
    let turn = |animal: &Animal| ride.heading().turn_toward(way(animal));
    let size = |animal: &Animal| animal.height / way(animal).length();
    let in_reach = ride.animals().filter(|animal| {
        way(animal).length() < WORTH_A_LOOK && turn(animal).abs() < Eyes::FURTHEST_TURN
    });
    let animal = in_reach
        .max_by(|a, b| size(a).total_cmp(&size(b)))
        .filter(|animal| ride.can_see_animal(animal))?;
    Some((
        ride.look_at(animal.place + DVec3::Z * animal.height / 2.0),
        (0.3 / size(&animal)).max(1.5),
    ))
}
