//! A dog of your own runs beside the motorcycle, and goes after any herd that comes near.

use safari_sim::glam::DVec3;
use safari_sim::{Actor, Behaviour, Kind, Ride, Route};

const DOG: u32 = 1;
/// In metres a step.
const TOP_SPEED: f64 = 0.9;

fn main() {
    let mut ride = Ride::new(Route::journey(2));
    let dog = Actor::new(Kind::custom(0), DVec3::new(4.0, 8.0, 0.0), 0.8);
    ride.actors_mut().insert(DOG, dog.with_behaviour(Behaviour::Running).with_menace(20.0));
    let mut startled = std::collections::BTreeSet::new();
    while ride.distance() < 3000.0 {
        let place = ride.actors()[&DOG].place;
        let others = || ride.animals().filter(|animal| animal.id != DOG.into());
        let quarry =
            others().find(|animal| animal.place.truncate().distance(ride.position()) < 40.0);
        let heel = ride.position() + 8.0 * ride.heading().ahead() + 4.0 * ride.heading().right();
        let target = quarry.map_or(heel, |animal| animal.place.truncate()).extend(0.0);
        startled.extend(
            others()
                .filter(|animal| animal.behaviour == Behaviour::Running)
                .map(|animal| animal.id),
        );

        ride.actors_mut()
            .entry(DOG)
            .and_modify(|dog| dog.velocity = (target - place).clamp_length_max(TOP_SPEED));
        ride.step(ride.autopilot());
    }
    println!("In {} steps, {} animals were put to flight.", ride.clock(), startled.len());
}
