//! Riding against the clock: par times, and what a mistake costs.

use safari_sim::{Controls, Engine, Hands, Ride, Route, Segment};

fn holding(throttle: f64, lean: f64) -> Hands {
    let mut hands = Hands::default();
    (hands.throttle, hands.lean) = (throttle, lean);
    hands
}

#[test]
fn par_beats_the_tour_and_the_throttle_alone_takes_a_fifth_longer() {
    for route in [Route::classic()].into_iter().chain((0..12).map(Route::generate)) {
        let tour = Ride::without_wildlife(route.clone()).tour().count() as u32;
        let mut ride = Ride::without_wildlife(route.clone());
        while !ride.is_finished() && ride.clock().0 < 3 * tour {
            ride.step(holding(1.0, 0.0).controls(&ride));
        }
        let (par, flat_out) = (route.par().unwrap().0, ride.clock().0);
        assert!(
            par < tour && 5 * flat_out >= 6 * tour && 10 * flat_out > 13 * par,
            "{route:?}: {tour}, {par}, {flat_out}"
        );
    }
    assert_eq!(Route::journey(1).par(), None);
}

#[test]
fn grazing_a_rail_scrapes_off_speed_and_meeting_it_squarely_is_a_crash() {
    let meet = |degrees: f64| {
        let mut first = Segment::new(200.0, Some(degrees));
        first.radius = Some(if degrees < 30.0 { 300.0 } else { 15.0 });
        let mut ride = Ride::new(Route::new(vec![first, Segment::new(200.0, None)]).unwrap());
        while !ride.rider().is_scraping && ride.rider().crash.is_none() {
            ride.step(Controls::new(0.0, 1.5 - ride.rider().bike.speed));
        }
        (ride.rider().bike.speed, ride.rider().crash.is_some())
    };
    assert!(matches!(meet(25.0), (0.75..1.3, false)), "{:?}", meet(25.0));
    assert_eq!(meet(90.0), (0.0, true));
}

#[test]
fn half_a_second_of_steering_at_30_km_h_stays_on_the_road() {
    for side in [-1.0, 1.0] {
        let mut ride = Ride::new(Route::new(vec![Segment::new(900.0, None)]).unwrap());
        for step in 0..150 {
            let mut controls = holding(0.0, if step < 15 { side } else { 0.0 }).controls(&ride);
            controls.acceleration = 30.0 / 108.0 - ride.rider().bike.speed;
            ride.step(controls);
            assert!(ride.rider().bike.place.across.abs() < 1.6, "{:?}", ride.rider().bike);
        }
    }
}

#[test]
fn with_help_the_throttle_alone_follows_a_journey_and_with_the_engine_off_it_stops() {
    let (mut ride, mut hands) = (Ride::starting_at(Route::journey(6), 30_000.0), holding(1.0, 0.0));
    hands.is_assisted = true;
    for _ in 0..6000 {
        let mut controls = hands.controls(&ride);
        controls.acceleration = controls.acceleration.min(0.7 - ride.rider().bike.speed);
        assert!(
            ride.step(controls).crash.is_none_or(|it| it == safari_sim::Obstacle::Animal)
                && !ride.is_on_grass()
        );
    }
    assert!(ride.distance() > 32_500.0);
    hands.engine = Engine::Off;
    (0..1000).for_each(|_| _ = ride.step(hands.controls(&ride)));
    assert_eq!(ride.rider().bike.speed, 0.0);
}
