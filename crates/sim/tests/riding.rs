//! A free rider: the handling, what stops the bike, and the way home.

use std::collections::VecDeque;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use safari_sim::glam::DVec2;
use safari_sim::{
    Controls, Crash, Encounter, Frame, Hands, History, Kind, Landmark, Obstacle, Quality, Ride,
    RoadPlace, Route, Segment, View,
};

fn hands(throttle: f64, brake: f64, lean: f64, look: f64) -> Hands {
    let mut hands = Hands::default();
    (hands.throttle, hands.brake, hands.lean, hands.look) = (throttle, brake, lean, look);
    hands
}

fn hold(ride: &mut Ride, hands: Hands, steps: u32) -> Vec<Obstacle> {
    (0..steps).filter_map(|_| ride.step(hands.controls(ride)).crash).collect()
}

fn at_top_speed() -> Ride {
    let mut ride = Ride::new(Route::new(vec![Segment::new(5000.0, None)]).unwrap());
    hold(&mut ride, hands(1.0, 0.0, 0.0, 0.0), 221);
    ride
}

fn turn_to(ride: &Ride, point: DVec2) -> f64 {
    ride.heading().turn_toward(point - ride.position())
}

/// Keys that are down or up, chosen from what was on the screen a quarter of a second ago.
fn newcomer(seen: &Ride) -> Hands {
    let (bike, route) = (seen.rider().bike, seen.route());
    let aim =
        route.place_at((seen.distance() + (26.0 * bike.speed).max(5.0)).min(route.length() - 0.01));
    // They can see how far over the bike is, and allow for the turn that that will bring.
    let error = turn_to(seen, route.to_world(aim.unwrap()).unwrap()) - 1.1 * bike.lean;
    let noticed = if bike.speed > 1.5 { 0.04 } else { 0.07 };
    let lean = if error.abs() > noticed && route.length() - seen.distance() > 5.0 {
        error.signum()
    } else {
        0.0
    };
    let is_too_fast = bike.speed > seen.safe_speed() + 0.02;
    let is_cautious =
        bike.speed > 0.12 && (error.abs() > 0.25 || bike.speed + 0.25 > seen.safe_speed());
    hands((!is_too_fast && !is_cautious).into(), is_too_fast.into(), lean, 0.0)
}

#[test]
fn a_newcomer_on_a_keyboard_finishes_corners_and_all() {
    // A generated road has curves at top speed, which are harder than any corner.
    for (route, most_crashes) in
        [(Route::classic(), 0), (Route::generate(1), 1), (Route::generate(2), 1)]
    {
        let mut ride = Ride::new(route);
        let (mut seen, mut crashes, mut on_grass) =
            (VecDeque::from(vec![ride.clone(); 8]), vec![], 0);
        while !ride.is_finished() && ride.clock().0 < 12_000 {
            let keys = newcomer(&seen.pop_front().unwrap());
            crashes.extend(
                ride.step(keys.controls(&ride)).crash.map(|obstacle| (obstacle, ride.rider().bike)),
            );
            on_grass += u32::from(ride.is_on_grass());
            seen.push_back(ride.clone());
        }
        println!("{} steps, {on_grass} on grass, crashes {crashes:?}", ride.clock());
        assert!(ride.is_finished() && crashes.len() <= most_crashes && on_grass < 100);
    }
}

#[test]
fn full_throttle_pulls_as_the_tour_does_and_a_tap_is_a_small_correction() {
    let mut ride = at_top_speed();
    assert_eq!(ride.rider().bike.speed, 2.5);
    hold(&mut ride, hands(1.0, 0.0, 1.0, 0.0), 3);
    hold(&mut ride, hands(1.0, 0.0, 0.0, 0.0), 60);
    let bike = ride.rider().bike;
    assert!(
        (0.03..0.6).contains(&bike.place.across) && bike.yaw.abs() < 1e-3 && bike.lean.abs() < 1e-3,
        "{bike:?}"
    );
}

#[test]
fn a_rider_may_stop_turn_round_and_go_back_across_a_seam_and_grass_is_slower() {
    let mut ride = Ride::new(Route::generate(1))
        .tour()
        .find(|ride| ride.rider().bike.place.segment == 1)
        .unwrap();
    hold(&mut ride, hands(0.0, 1.0, 0.0, 0.0), 60);
    while ride.rider().bike.yaw.abs() < 3.0 {
        hold(&mut ride, hands(0.0, 1.0, 1.0, 0.0), 1);
    }
    while ride.rider().bike.place.segment == 1 {
        let aim =
            ride.route().to_world(ride.route().place_at(ride.distance() - 8.0).unwrap()).unwrap();
        assert_eq!(
            ride.step(Controls::new(turn_to(&ride, aim), 0.4 - ride.rider().bike.speed)).crash,
            None
        );
    }

    let mut ride = at_top_speed();
    while ride.rider().bike.place.across < 2.6 {
        ride.step(Controls::new((0.02 - ride.rider().bike.yaw) * 5.0, 0.01));
    }
    (0..90).for_each(|_| _ = ride.step(Controls::new(-ride.rider().bike.yaw * 5.0, 0.01)));
    assert!(ride.is_on_grass() && (0.6..0.7).contains(&ride.rider().bike.speed));
}

#[test]
fn each_obstacle_stops_the_bike_which_is_then_put_back_on_the_road() {
    let mut first = Segment::new(300.0, Some(15.0));
    first.landmark = Some(Landmark::Pond);
    // The trees that a bird uses are never moved.
    first.encounter = Some(safari_sim::Encounter::Bird);
    let route = Route::new(vec![first, Segment::new(3000.0, None)]).unwrap();
    for (expected, from, (along, across), speed) in [
        (Obstacle::Tree, 110.0, (126.0, 3.5), 0.5),
        (Obstacle::Rail, 280.0, (298.0, -3.0), 0.5),
        (Obstacle::Water, 240.0, (320.0, -24.0), 0.3),
    ] {
        let mut ride = Ride::new(route.clone()).tour().find(|ride| ride.distance() > from).unwrap();
        let target = route.to_world(RoadPlace { segment: 0, along, across }).unwrap();
        let hit = (0..900).find_map(|_| {
            let turn = turn_to(&ride, target);
            let wanted = if turn.abs() > 0.1 { 0.1 } else { speed };
            ride.step(Controls::new(turn * 10.0, wanted - ride.rider().bike.speed)).crash
        });
        assert_eq!((hit, ride.rider().bike.speed), (Some(expected), 0.0));
        hold(&mut ride, hands(1.0, 0.0, 1.0, 0.0), Crash::STEPS);
        assert_eq!(
            (ride.rider().crash, ride.rider().bike.place.across, ride.rider().bike.yaw),
            (None, 0.0, 0.0)
        );
    }
}

#[test]
fn a_rider_who_runs_up_to_the_truck_is_stopped_by_it() {
    // It takes the curve at a quarter of the rider's speed.
    let mut first = Segment::new(2000.0, Some(90.0));
    first.radius = Some(15.0);
    let mut ride = Ride::new(Route::new(vec![first, Segment::new(60.0, None)]).unwrap());
    let hit = (0..1000).find_map(|_| {
        let turn = turn_to(&ride, ride.route().centre_at(ride.distance() + 5.0)?);
        let speed = if ride.distance() < 1995.0 { 2.5 } else { 1.5 };
        ride.step(Controls::new(6.0 * turn, 0.01_f64.min(speed - ride.rider().bike.speed))).crash
    });
    assert_eq!(hit, Some(Obstacle::Truck));
}

#[test]
fn a_look_widens_the_view_and_slows_the_bike_and_the_head_is_home_in_half_a_second() {
    let mut ride = at_top_speed();
    hold(&mut ride, hands(1.0, 0.0, 0.0, -1.0), 45);
    assert!(
        ride.rider().eyes.gaze == -70_f64.to_radians()
            && ride.attention().0 == 1.0
            && ride.rider().bike.speed < 1.1
    );
    hold(&mut ride, hands(1.0, 0.0, 0.0, 0.0), 15);
    assert!(ride.rider().eyes.gaze == 0.0 && ride.attention().0 > 0.99);
}

#[test]
fn a_cat_is_planned_from_the_players_speed_and_holds_their_throttle() {
    let mut segment = Segment::new(300.0, None);
    segment.encounter = Some(Encounter::Cat);
    let (mut ride, mut frame, mut speeds) =
        (Ride::new(Route::new(vec![segment]).unwrap()), Frame::default(), vec![]);
    while ride.distance() < 140.0 {
        assert_eq!(hold(&mut ride, hands(1.0, 0.0, 0.0, 0.0), 1), []);
        ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
        speeds.extend(
            frame
                .sprites
                .iter()
                .any(|sprite| (sprite.kind, sprite.pose) == (Kind::CAT, 2))
                .then_some(ride.rider().bike.speed),
        );
    }
    assert!(speeds.len() == 24 && speeds[0] == speeds[23]);
}

#[test]
fn comfort_turns_the_roll_and_the_widening_down_to_nothing() {
    let ride = Ride::new(Route::classic()).tour().nth(335).unwrap();
    let (mut view, mut frame) = (View::default(), Frame::default());
    ride.frame(&view, &mut frame);
    assert!(frame.camera.roll.abs() > 0.2 && frame.camera.focal_length < 600.0);
    (view.roll, view.widening) = (0.0, 0.0);
    ride.frame(&view, &mut frame);
    assert_eq!((frame.camera.roll, frame.camera.focal_length), (0.0, 685.51105));
}

fn lever() -> impl Strategy<Value = f64> {
    prop_oneof![4 => Just(0.0), 3 => Just(1.0), 2 => Just(-1.0), 3 => -1.0..1.0, 1 => Just(f64::NAN)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn after_any_riding_the_autopilot_gets_home(
        (seed, start) in (0..6_u64, 0..3000_usize),
        spells in prop::collection::vec(([lever(), lever(), lever()], prop::bool::weighted(0.12), 1..150_u32), 1..60),
    ) {
        let route = if seed < 2 { Route::classic() } else { Route::generate(seed) };
        let mut history = History::new(Ride::new(route).tour().nth(start).unwrap());
        for ([throttle, lean, look], is_passenger, steps) in spells {
            for _ in 0..steps {
                let before = history.ride().clone();
                history.step(if is_passenger { before.autopilot() } else { hands(0.7 + throttle, -throttle, lean / 2.0, look / 3.0).controls(&before) });
                let (ride, bike) = (history.ride(), history.ride().rider().bike);
                prop_assert!(ride.position().is_finite() && (bike.yaw + bike.lean + ride.focal_length() + ride.truck().distance).is_finite());
                if before.rider().crash.is_none() {
                    prop_assert!(ride.position().distance(before.position()) < 2.501 || ride.is_finished());
                    prop_assert!((bike.lean - before.rider().bike.lean).abs() < 3_f64.to_radians(), "a jolt");
                }
                let world = ride.world();
                let animals = world.look.iter().filter(|(_, look)| look.kind.poses().contains(&"graze"));
                prop_assert!(animals.filter_map(|(animal, _)| world.place.get(animal)).all(|place| place.truncate().distance(ride.position()) > 0.5));
            }
        }
        let (handed, steps) = (history.ride().clone(), history.ride().clock().0 - start as u32);
        history.step(Controls::new(0.2, 0.1));
        history.rewind(u32::from(!handed.is_finished()));
        prop_assert!(history.ride() == &handed, "rewinding after {steps} steps");
        let end = handed.tour().last().unwrap();
        prop_assert!(end.is_finished(), "{:?}", end.rider());
    }
}
