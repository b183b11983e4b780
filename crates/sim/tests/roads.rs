//! Tours of generated and of arbitrary routes, on seeded cases.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use safari_sim::{Daylight, Encounter, Landscape, Pigs, Ride, Route, Segment};

fn segment() -> impl Strategy<Value = Segment> {
    let radius = prop::option::of(prop_oneof![Just(15.0), 15.0..200.0]);
    let bend =
        (prop_oneof![Just(10.0), Just(90.0), 10.0..90.0], prop::sample::select(&[-1.0, 1.0]));
    (prop_oneof![Just(60.0), Just(211.0), 60.0..400.0], bend, radius, any::<[bool; 2]>()).prop_map(
        |(length, (bend, way), radius, [cat, pig])| {
            let mut segment = Segment::new(length, Some(bend * way));
            segment.radius = radius;
            segment.encounter = (cat && length >= 211.0).then_some(Encounter::Cat);
            segment.pigs = (pig && length >= 210.0).then_some(Pigs::Watched);
            segment
        },
    )
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_generated_route_is_a_good_ride(seed: u64) {
        let route = Route::generate(seed);
        prop_assert!(Route::new(route.segments().cloned().collect()).is_ok());
        let curves = route.segments().filter(|segment| segment.radius.is_some()).count();
        prop_assert!(4 * curves >= 3 * (route.segments().len() - 1));
        prop_assert!(route.segments().any(|segment| segment.encounter == Some(Encounter::Cat)));

        let (mut last, mut bare_steps) = (Ride::new(route.clone()), 0);
        for ride in last.clone().tour() {
            let (bike, before) = (ride.rider().bike, last.rider().bike);
            prop_assert!(bike.place.across.abs() < 2.0, "off the road on step {}", ride.clock());
            prop_assert!((bike.lean - before.lean).abs() <= 1.000_001_f64.to_radians());
            prop_assert!(ride.position().distance(last.position()) <= 2.500_001);
            prop_assert!(ride.truck().distance > ride.distance() + 20.0, "at the truck on step {}", ride.clock());
            // Cattle are at a segment's start, and a landmark is at its bend.
            let straight = route.segments().nth(bike.place.segment).unwrap().length;
            let in_company = bike.place.along < 50.0 || (straight - 100.0..straight + 30.0).contains(&bike.place.along);
            bare_steps = if in_company || ride.attention().0 > 0.0 { 0 } else { bare_steps + 1 };
            prop_assert!(bare_steps <= 300, "nothing to see by step {}", ride.clock());
            last = ride;
        }
        prop_assert!(last.is_finished());
        prop_assert_eq!(Daylight::at(last.clock().0.into()).darkness, 1.0);
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn any_route_that_is_accepted_is_finished(mut segments in prop::collection::vec(segment(), 1..6)) {
        let last = segments.last_mut().unwrap();
        (last.bend_degrees, last.radius) = (None, None);
        let sweeping = segments.iter().all(|segment| segment.bend_degrees.is_none() || segment.radius.is_some());
        let route = Route::new(segments);
        prop_assume!(route.is_ok());
        let tour: Vec<_> = Ride::new(route?).tour().collect();
        prop_assert!(tour.last().unwrap().is_finished());
        prop_assert!(!sweeping || tour.iter().all(|ride| ride.rider().bike.place.across.abs() < 2.0));
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn short_segments_and_sharp_corners_are_finished_without_a_spin(
        turns in prop::collection::vec((prop_oneof![Just(60.0), 60.0..64.0], 78.0..=90.0, any::<bool>()), 1..4),
    ) {
        let segment = |&(length, bend, left): &(f64, f64, bool)| Segment::new(length, Some(if left { -bend } else { bend }));
        let route = Route::new(turns.iter().map(segment).chain([Segment::new(60.0, None)]).collect());
        prop_assume!(route.is_ok());
        expect_a_clean_tour(route?);
    }
}

#[track_caller]
fn expect_a_clean_tour(route: Route) {
    let last = Ride::without_wildlife(route).tour().inspect(|ride| {
        let rider = ride.rider();
        let is_on_course = rider.bike.yaw.abs() < 2.0 && rider.bike.place.across.abs() < 2.1;
        assert!(is_on_course && rider.crash.is_none(), "step {}: {rider:?}", ride.clock());
    });
    assert!(last.last().unwrap().is_finished());
}

#[test]
fn a_right_angle_into_the_shortest_segment_is_finished() {
    let segments = vec![Segment::new(300.0, Some(-90.0)), Segment::new(60.0, None)];
    expect_a_clean_tour(Route::new(segments).unwrap());
}

#[test]
fn seeds_pick_either_landscape() {
    let savannas = (0..40).filter(|&seed| Route::generate(seed).landscape() == Landscape::Savanna);
    assert!((10..30).contains(&savannas.count()));
}

#[test]
fn a_curve_is_taken_at_a_steady_lean_of_12_degrees() {
    let mut first = Segment::new(400.0, Some(-80.0));
    first.radius = Some(60.0);
    let route = Route::new(vec![first, Segment::new(200.0, None)]).unwrap();
    let bike = Ride::new(route).tour().find(|ride| ride.distance() > 450.0).unwrap().rider().bike;
    assert!(
        (bike.lean.to_degrees() + 12.0).abs() < 0.5 && (bike.speed - 1.257).abs() < 0.001,
        "{bike:?}"
    );
    assert!(bike.place.across.abs() < 0.2);
}
