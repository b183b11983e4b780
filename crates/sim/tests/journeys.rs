//! Journeys, their guide, and the bends that only it can ride.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use safari_sim::{
    Behaviour, Frame, Hands, Kind, Landscape, Obstacle, Quality, Ride, Route, Segment, Species,
    View,
};

const TWENTY_MINUTES: u32 = 36_000;
const KM_H: f64 = 108.0;

#[test]
fn the_guide_cruises_and_always_has_something_to_show_but_never_everything() {
    let behaviours: usize = Species::built_in().iter().map(|it| it.behaviours().count()).sum();
    for seed in [2, 3, 12] {
        let (mut ride, mut large, mut empty) = (Ride::new(Route::journey(seed)), 0, 0);
        let (mut slowest, mut widest_look, mut widest_view) = (f64::MAX, 0.0_f64, f64::MAX);
        for _ in 0..TWENTY_MINUTES {
            let gaze = ride.rider().eyes.gaze;
            assert_eq!(ride.step(ride.autopilot()).crash, None);
            let (rider, size) = (ride.rider(), ride.subject_size());
            (large, empty) =
                (large + u32::from(size > 0.05), if size == 0.0 { empty + 1 } else { 0 });
            assert!(empty < 600 && rider.bike.speed * KM_H <= 70.0 && !ride.is_stranded());
            assert!(
                (rider.eyes.gaze - gaze).abs().to_degrees() < 1.3
                    && rider.bike.place.across.abs() < 1.0
            );
            slowest = slowest.min(rider.bike.speed * KM_H);
            widest_look = widest_look.max(rider.eyes.gaze.abs().to_degrees());
            widest_view = widest_view.min(ride.focal_length());
        }
        assert!(3 * large > TWENTY_MINUTES && 3 * ride.sightings().len() < behaviours, "{seed}");
        assert!(slowest < 10.0 && widest_look > 45.0 && widest_view < 600.0);
    }
}

#[test]
fn a_journey_is_long_and_has_every_sort_of_bend_landscape_and_slope() {
    for route in [0, 1, 77, u64::MAX].map(Route::journey) {
        let segments: Vec<_> = route.segments().collect();
        let bend = |segment: &Segment| segment.bend_degrees.unwrap_or(0.0);
        assert!(route.length() >= 200_000.0 && segments.iter().any(|segment| segment.migration));
        assert!(
            segments.iter().any(|it| bend(it).abs() > 150.0)
                && segments.iter().any(|it| bend(it).abs() < 8.0)
        );
        assert!(
            segments
                .windows(2)
                .any(|pair| bend(pair[0]) * bend(pair[1]) < -900.0 && pair[1].length < 30.0)
        );
        let phrases: BTreeSet<_> = segments.windows(3).map(|run| format!("{run:?}")).collect();
        assert_eq!(phrases.len(), segments.len() - 2);

        let points: Vec<_> = (0..).map_while(|n| route.centre_at(100.0 * f64::from(n))).collect();
        let (land, mut climbs) = (route.land(), BTreeSet::new());
        for pair in
            points.windows(2).filter(|pair| land.height_at(pair[1]) > land.height_at(pair[0]) + 5.0)
        {
            climbs.insert(((pair[1] - pair[0]).to_angle().to_degrees() + 180.0) as u32 / 45 % 8);
        }
        assert_eq!(climbs.len(), 8);
        for landscape in [Landscape::Highland, Landscape::Savanna, Landscape::Wetland] {
            assert!(points.iter().any(|&point| land.landscape_at(point) == landscape));
        }
        assert_eq!(Route::from_toml(&route.to_toml()), Ok(route));
    }
}

#[test]
fn its_day_lasts_24_minutes_and_its_weather_changes() {
    let route = Route::journey(5);
    let is_up = |step: u32| route.daylight(step.into()).sun_elevation > 0.0;
    let dawns: Vec<_> = (1..100_000).filter(|&step| is_up(step) && !is_up(step - 1)).collect();
    assert!(is_up(0) && dawns[1] - dawns[0] == 24 * 60 * 30);
    let conditions = || (0..200_000).step_by(100).map(|step| route.conditions(step.into()));
    assert!(conditions().any(|it| it.rain > 0.5) && conditions().any(|it| it.mist > 0.5));
    assert!(conditions().filter(|it| it.cloud + it.mist == 0.0).count() > 400);
}

#[test]
fn one_landscape_gives_way_to_another_with_no_jump() {
    let text = "landscape = 'highland'\n[[segment]]\nlength = 1500\n[[segment]]\nlength = 1500\nlandscape = 'wetland'";
    let (mut frame, mut last, mut kinds) = (Frame::default(), None::<Frame>, BTreeSet::new());
    for ride in Ride::new(Route::from_toml(text).unwrap()).tour().step_by(4) {
        ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
        kinds.extend(frame.sprites.iter().map(|sprite| sprite.kind));
        if let Some(last) = last.replace(frame.clone()) {
            assert!(
                last.ground.wood.iter().zip(frame.ground.wood).all(|(a, b)| a.abs_diff(b) <= 1)
            );
            assert!(last.skyline == frame.skyline || frame.skyline_sunk > 0.98);
            assert!((last.elevation - frame.elevation).abs() < 2.0);
        }
    }
    assert_eq!((frame.ground, frame.skyline_sunk), (Landscape::Wetland.ground(), 0.0));
    assert!(
        [Kind::CONIFER, Kind::COW, Kind::PALM, Kind::BUFFALO]
            .iter()
            .all(|kind| kinds.contains(kind))
    );
}

fn migration() -> Ride {
    let text = "journey = true\nlandscape = 'savanna'\n[[segment]]\nlength = 200\n[[segment]]\nlength = 400\nmigration = true";
    Ride::new(Route::from_toml(text).unwrap())
}

#[test]
fn thousands_cross_in_their_dust_while_the_guide_waits() {
    let (mut frame, mut most, mut dust) = (Frame::default(), 0, 0);
    let mut end = migration();
    for ride in migration().tour() {
        assert_eq!(ride.rider().crash, None);
        if ride.clock().0 % 200 == 0 {
            ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
            let count =
                |kinds: &[Kind]| frame.sprites.iter().filter(|it| kinds.contains(&it.kind)).count();
            (most, dust) =
                (most.max(count(&[Kind::WILDEBEEST, Kind::ZEBRA])), dust.max(count(&[Kind::DUST])));
        }
        end = ride;
    }
    assert!(end.is_finished() && most > 2000 && dust > 50);
    assert!(end.sightings().iter().any(|seen| seen.behaviour == Behaviour::Migrating));
}

#[test]
fn a_migration_stops_a_rider_who_does_not_wait() {
    let (mut ride, mut hands) = (migration(), Hands::default());
    hands.throttle = 1.0;
    assert_eq!(
        (0..600).find_map(|_| ride.step(hands.controls(&ride)).crash),
        Some(Obstacle::Animal)
    );
    assert!((ride.distance() - 400.0).abs() < 15.0);
}

#[test]
fn a_passenger_sees_what_the_guide_does_until_they_turn_their_own_head() {
    let (mut ride, mut hands) = (Ride::new(Route::journey(1)), Hands::default());
    (0..300).for_each(|_| _ = ride.step(hands.as_a_passenger(&ride)));
    assert!(
        ride == Ride::new(Route::journey(1)).tour().nth(300).unwrap()
            && ride.rider().eyes.gaze != 0.0
    );
    hands.look = -1.0;
    (0..30).for_each(|_| _ = ride.step(hands.as_a_passenger(&ride)));
    assert_eq!(ride.rider().eyes.gaze.to_degrees().round(), -70.0);
}

fn any_segment() -> impl Strategy<Value = Segment> {
    let length = prop_oneof![Just(0.0), 0.0..60.0, 60.0..200.0];
    let bend = prop_oneof![
        Just(None),
        Just(Some(180.0)),
        Just(Some(-5.0)),
        (-180.0..180.0).prop_map(Some)
    ];
    (length, bend, prop::option::of(15.0..200.0)).prop_map(|(length, bend, radius)| {
        let mut segment = Segment::new(length, bend);
        segment.radius = bend.and(radius);
        segment
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_autopilot_keeps_to_any_road_of_hairpins_slight_bends_and_straights(mut segments in prop::collection::vec(any_segment(), 1..7)) {
        segments.push(Segment::new(80.0, None));
        let route = Route::new(segments);
        prop_assume!(route.is_ok());
        let mut ride = Ride::without_wildlife(route.unwrap());
        while !ride.is_finished() {
            prop_assert_eq!(ride.step(ride.autopilot()).crash, None);
            prop_assert!(!ride.is_stranded() && !ride.is_on_grass());
        }
    }
}
