//! Sightings, photographs, and where each animal lives.

use std::collections::BTreeSet;

use safari_sim::glam::DVec2;
use safari_sim::{
    Bearing, Behaviour, Controls, Frame, Kind, Landmark, Landscape, Quality, Ride, Route, Segment,
    View,
};

fn toured(steps: usize) -> Ride {
    Ride::new(Route::classic()).tour().nth(steps).unwrap()
}

fn sprites(ride: &Ride) -> impl Iterator<Item = (Kind, DVec2)> + use<> {
    let mut frame = Frame::default();
    ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
    frame.sprites.into_iter().map(move |sprite| (sprite.kind, sprite.place.truncate().as_dvec2()))
}

/// Stops, and looks this far to the right of the nearest animal of a kind.
fn watch(ride: &mut Ride, kind: Kind, aside: f64, zoom: f64, steps: u32) {
    for _ in 0..steps {
        let places = sprites(ride).filter(|&(found, _)| found == kind).map(|(_, place)| place);
        let nearest = places.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
        let mut controls = Controls::new(0.0, -9.0);
        (controls.look, controls.zoom) = (Bearing::of(nearest) - ride.heading() + aside, zoom);
        controls.tilt = -0.6 / nearest.length();
        ride.step(controls);
    }
}

fn at_the_den(landscape: Landscape) -> Ride {
    let segments = [Some(20.0), Some(-20.0), None].map(|bend| Segment::new(200.0, bend));
    let route = Route::new(segments.into()).unwrap().with_land(landscape, 0).with_relief(0.0);
    Ride::new(route).tour().find(|ride| ride.distance() > 462.0).unwrap()
}

#[test]
fn the_tour_sights_the_cat_and_the_pig_and_tells_of_each_sighting_once() {
    let (mut ride, mut told) = (Ride::new(Route::classic()), vec![]);
    while !ride.is_finished() {
        told.extend(ride.step(ride.autopilot()).sighting);
    }
    assert_eq!(told, ride.sightings());
    let seen: Vec<_> = told.iter().map(|seen| (seen.kind, seen.behaviour)).collect();
    assert!(
        seen.contains(&(Kind::CAT, Behaviour::Watching))
            && seen.iter().any(|&(kind, _)| kind == Kind::PIG),
        "{seen:?}"
    );
    assert_eq!(seen.iter().collect::<BTreeSet<_>>().len(), seen.len());
}

#[test]
fn a_sighting_takes_half_a_second_in_the_middle_of_the_view() {
    let is_sighted = |aside, steps| {
        let mut ride = at_the_den(Landscape::Highland);
        watch(&mut ride, Kind::FOX, -0.5, 0.0, 12);
        let before = ride.sightings().len();
        watch(&mut ride, Kind::FOX, aside, 0.0, steps);
        ride.sightings()[before..].iter().any(|seen| seen.kind == Kind::FOX)
    };
    assert_eq!(
        [is_sighted(0.0, 14), is_sighted(0.0, 20), is_sighted(-0.3, 60)],
        [false, true, false]
    );
}

#[test]
fn a_subject_must_be_framed_up_and_down_too() {
    let framing = |tilt| {
        let mut ride = at_the_den(Landscape::Highland);
        watch(&mut ride, Kind::FOX, 0.0, 4.0, 25);
        let mut controls = Controls::new(0.0, -9.0);
        (controls.look, controls.tilt, controls.zoom) = (ride.rider().eyes.gaze, tilt, 4.0);
        (0..10).for_each(|_| _ = ride.step(controls));
        ride.photograph().map_or(0.0, |photograph| photograph.framing)
    };
    assert!(framing(-0.03) == 1.0 && framing(0.06) < 0.6 && framing(0.4) == 0.0);
}

#[test]
fn zooming_and_framing_raise_the_score() {
    let photograph = |aside, zoom| {
        let mut ride = at_the_den(Landscape::Highland);
        watch(&mut ride, Kind::FOX, aside, zoom, 25);
        ride.photograph().unwrap()
    };
    let (far, near, cut) = (photograph(0.0, 1.5), photograph(0.0, 6.0), photograph(0.115, 6.0));
    assert_eq!(
        (near.subject.kind, near.framing > 0.95, near.clearness),
        (Kind::FOX, true, 1.0),
        "{near:?}"
    );
    assert!(far.size < 0.3 && near.size > 0.9 && cut.framing < 0.2, "{far:?} {near:?} {cut:?}");
    assert!(near.score() > far.score() + 20 && near.score() > cut.score() + 20);
}

#[test]
fn the_cat_in_flight_is_the_rarest_pose_and_sunset_the_best_light() {
    let [staring, flying, at_sunset] =
        [1538, 1545, 3620].map(|step| toured(step).photograph().unwrap());
    assert_eq!(
        (flying.subject.behaviour, flying.pose, staring.pose),
        (Behaviour::Leaping, 1.0, 0.6)
    );
    assert!(
        flying.score() > staring.score() && at_sunset.light > staring.light + 0.2,
        "{at_sunset:?}"
    );
}

#[test]
fn a_trunk_or_another_zebra_hides_part_of_a_zebra() {
    let mut segment = Segment::new(300.0, None);
    segment.encounter = Some(safari_sim::Encounter::Zebras);
    let mut clearnesses = Ride::new(Route::new(vec![segment]).unwrap())
        .tour()
        .filter_map(|ride| Some(ride.photograph()?.clearness));
    assert!(clearnesses.any(|clearness| clearness < 1.0));
}

#[test]
fn some_animals_live_only_in_one_landscape_by_water_or_at_night() {
    let rare = [Kind::FOX, Kind::MEERKAT, Kind::HERON, Kind::FLAMINGO, Kind::OWL];
    let found = |ride: &Ride| {
        sprites(ride)
            .map(|(kind, _)| kind)
            .filter(|kind| rare.contains(kind))
            .collect::<BTreeSet<_>>()
    };
    let mut shore = Segment::new(100.0, Some(40.0));
    shore.landmark = Some(Landmark::Pond);
    let pond = Route::new(vec![shore, Segment::new(100.0, None)]).unwrap();
    for (landscape, dweller, wader) in [
        (Landscape::Highland, Kind::FOX, Kind::HERON),
        (Landscape::Savanna, Kind::MEERKAT, Kind::FLAMINGO),
    ] {
        assert_eq!(found(&at_the_den(landscape)), [dweller].into());
        assert_eq!(found(&Ride::new(pond.with_land(landscape, 0))), [wader].into());
    }
    assert!(
        !found(&toured(3500)).contains(&Kind::OWL) && found(&toured(5000)).contains(&Kind::OWL)
    );
}

#[test]
fn a_passenger_may_look_and_zoom_without_changing_the_tour() {
    let (mut ride, mut hands) = (toured(100), safari_sim::Hands::default());
    (hands.look, hands.zoom) = (0.5, 4.0);
    (0..30).for_each(|_| _ = ride.step(hands.as_a_passenger(&ride)));
    assert_eq!(
        (ride.rider().eyes.gaze.to_degrees().round(), ride.focal_length().round()),
        (35.0, 2742.0)
    );
    (0..15).for_each(|_| _ = ride.step(ride.autopilot()));
    assert_eq!((ride.rider().bike, ride.rider().eyes.gaze), (toured(145).rider().bike, 0.0));
}

#[test]
fn a_raised_camera_is_level_in_a_bend() {
    let roll = |zoom| {
        let (mut ride, mut hands, mut frame) =
            (toured(315), safari_sim::Hands::default(), Frame::default());
        hands.zoom = zoom;
        (0..15).for_each(|_| _ = ride.step(hands.as_a_passenger(&ride)));
        ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
        frame.camera.roll.abs()
    };
    assert!(roll(0.0) > 0.1 && roll(2.0) == 0.0);
}
