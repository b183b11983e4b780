//! The landmarks of the classic tour, reached from the rules alone.

use std::sync::LazyLock;

use safari_sim::{Controls, Frame, History, Kind, Ride, Route, Segment, Step, View};

static TOUR: LazyLock<Vec<Ride>> = LazyLock::new(|| Ride::new(Route::classic()).tour().collect());

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

/// The pose of the nearest cat, and how far ahead it is.
fn cat(ride: &Ride) -> (&'static str, f32) {
    let mut frame = Frame::default();
    ride.frame(&View::default(), &mut frame);
    let cats = frame.sprites.iter().filter(|sprite| sprite.kind == Kind::CAT);
    let cat = cats.min_by(|a, b| a.place.length().total_cmp(&b.place.length())).unwrap();
    (Kind::CAT.poses()[cat.pose as usize], cat.place.y)
}

#[test]
fn the_first_step_leans_a_hair_to_the_left() {
    let bike = TOUR[1].rider().bike;
    assert_near(bike.lean.to_degrees(), -1.0 / 4096.0, 1e-15);
    assert_near(bike.speed, 0.31, 1e-15);
}

#[test]
fn the_first_look() {
    assert_eq!(TOUR[884].rider().eyes.gaze, 0.0);
    for (step, speed, gaze, depth) in [
        (885, 1.94, 4.0, 0.114),
        (1049, 0.2, 34.95, 0.999),
        (1050, 0.2, 34.75, 0.999),
        (1224, 0.2, 0.0, 0.997),
    ] {
        let rider = TOUR[step].rider();
        assert_near(rider.bike.speed, speed, 0.005);
        assert_near(rider.eyes.gaze.to_degrees(), gaze, 0.005);
        assert_near(rider.eyes.look_depth, depth, 0.0005);
    }
    assert!(TOUR[1223].rider().eyes.gaze > 0.0 && TOUR[1224].rider().eyes.gaze == 0.0);
}

#[test]
fn seams_come_on_time_with_the_gaze_home() {
    let mut ride = TOUR[0].clone();
    let mut seams = vec![];
    while !ride.is_finished() {
        let events = ride.step(ride.autopilot());
        assert_eq!(events.finish, ride.is_finished());
        if events.new_segment {
            assert_eq!(ride.rider().eyes.gaze, 0.0);
            seams.push(ride.clock().0);
        }
    }
    assert_eq!(seams[..7], [317, 636, 1397, 1654, 1902, 2230, 2916]);
    assert_eq!(seams.len(), 18);
}

#[test]
fn the_ride_ends_at_rest_on_step_6746_and_stays_there() {
    let mut end = TOUR.last().unwrap().clone();
    assert_eq!((end.clock(), end.distance(), end.rider().bike.speed), (Step(6746), 7520.0, 0.0));
    assert_eq!(end.step(Controls::new(0.1, 1.0)), Default::default());
    assert_eq!(&end, TOUR.last().unwrap());
}

#[test]
fn the_rider_never_leaves_the_road() {
    assert!(TOUR.iter().all(|ride| ride.rider().bike.place.across.abs() < 2.0));
}

#[test]
fn the_first_cat_crosses_on_time_and_holds_the_throttle() {
    let poses = [1507, 1508, 1529, 1541, 1542, 1543, 1545, 1546].map(|step| cat(&TOUR[step]).0);
    assert_eq!(poses, ["rest", "stride", "frozen", "frozen", "coil", "flight", "land", "collapse"]);
    let speed = |step: usize| TOUR[step].rider().bike.speed;
    assert!(speed(1507) < speed(1508) && speed(1508) == speed(1546) && speed(1546) < speed(1547));
    assert_eq!(TOUR[1546].attention().0, 1.8);
    assert_near(TOUR[1546].focal_length(), 204.2822909, 1e-7);
}

fn toward_a_cat_at_1_m_a_step() -> Ride {
    let mut segment = Segment::new(300.0, None);
    segment.encounter = Some(safari_sim::Encounter::Cat);
    let mut ride = Ride::new(Route::new(vec![segment]).unwrap());
    ride.step(Controls::new(0.0, 0.7));
    ride
}

#[test]
fn at_1_m_a_step_the_cat_freezes_at_31_m_and_is_clear_at_3() {
    let mut ride = toward_a_cat_at_1_m_a_step();
    let mut first_seen = |pose| loop {
        ride.step(Controls::default());
        if cat(&ride).0 == pose {
            return cat(&ride).1;
        }
    };
    assert_eq!(
        ["stride", "frozen", "coil", "collapse"].map(&mut first_seen),
        [41.0, 31.0, 7.0, 3.0]
    );
}

#[test]
fn a_rider_who_brakes_finds_that_the_cat_crossed_on_time() {
    let mut ride = toward_a_cat_at_1_m_a_step();
    while cat(&ride).0 != "stride" {
        ride.step(Controls::default());
    }
    (0..37).for_each(|_| _ = ride.step(Controls::new(0.0, -1.0)));
    assert_eq!(cat(&ride), ("land", 41.0));
    ride.step(Controls::default());
    assert_eq!(cat(&ride), ("collapse", 41.0));
}

#[test]
fn the_truck_keeps_ahead_and_brakes_for_bends() {
    assert_near(TOUR[2000].truck().distance, 2274.0, 0.5);
    assert!(TOUR.iter().all(|ride| ride.truck().distance > ride.distance()));
    for pair in TOUR.windows(2) {
        assert_eq!(pair[1].truck().slowing, pair[1].truck().speed < pair[0].truck().speed);
    }
}

#[test]
fn every_state_since_the_start_can_be_had_again() {
    let mut history = History::new(TOUR[0].clone());
    history.rewind(1);
    assert_eq!(history.ride(), &TOUR[0]);
    for _ in 0..7000 {
        history.step(history.ride().autopilot());
    }
    for ride in TOUR.iter().rev() {
        assert_eq!(history.ride(), ride);
        history.rewind(1);
    }
    (0..100).for_each(|_| _ = history.step(history.ride().autopilot()));
    history.rewind(37);
    assert_eq!(history.ride(), &TOUR[63]);
}
