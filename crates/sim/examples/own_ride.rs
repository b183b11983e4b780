//! A controller of your own, on a route built in code, past an animal of your own.

use safari_sim::{
    Attention, Controls, Crossing, Cue, Frame, Kind, Ride, Route, RouteError, Segment, View,
};

const HARE: Kind = Kind::custom(0);
const SITTING: u8 = 0;
const BOUNDING: u8 = 1;

fn route() -> Result<Route, RouteError> {
    // Three bounds from right to left, 150 m along the segment.
    let cues = (0..=36).map(|step| {
        let (across, bound) = (6.0 - f64::from(step) / 3.0, f64::from(step % 12) / 12.0);
        Cue::new(
            if step % 36 == 0 { SITTING } else { BOUNDING },
            150.0,
            across,
            2.0 * bound * (1.0 - bound),
        )
    });
    let mut first = Segment::new(250.0, Some(-60.0));
    first.radius = Some(80.0);
    first.crossing = Some(Crossing::new(HARE, 0.8, Attention(1.2), cues));
    Route::new(vec![first, Segment::new(150.0, None)])
}

/// Leans toward the road a little ahead, at the speed that the next bend allows.
fn steer(ride: &Ride) -> Controls {
    let (route, speed) = (ride.route(), ride.rider().bike.speed);
    let aim = route.centre_at(ride.distance() + 5.0 + 10.0 * speed);
    let lean = aim.map_or(0.0, |aim| 2.0 * ride.heading().turn_toward(aim - ride.position()));
    Controls::new(lean, (ride.safe_speed() - speed).min(0.01))
}

fn main() -> Result<(), RouteError> {
    let (mut ride, mut frame) = (Ride::new(route()?), Frame::default());
    while !ride.is_finished() {
        if let Some(obstacle) = ride.step(steer(&ride)).crash {
            println!("Stopped by {obstacle:?}");
        }
        ride.frame(&View::default(), &mut frame);
        let hare =
            frame.sprites.iter().find(|sprite| sprite.kind == HARE && sprite.pose == BOUNDING);
        if let Some(hare) = hare.filter(|_| ride.clock().0 % 6 == 0) {
            println!(
                "Step {}: the hare is at {:.1}, and attention is {:.2}",
                ride.clock(),
                hare.place,
                ride.attention().0
            );
        }
    }
    println!("{:.0} m in {} steps", ride.distance(), ride.clock());
    Ok(())
}
