//! What a program does with a ride: listing its animals, adding its own, sending it, and recording it from part way.

use std::collections::{BTreeMap, BTreeSet};

use safari_sim::glam::DVec3;
use safari_sim::{
    Actor, Behaviour, Controls, Events, Frame, Hands, History, Kind, Obstacle, Quality, Recording,
    Ride, Route, Segment, Step, View,
};

const DOG: Kind = Kind::custom(3);

fn tour_at(step: usize) -> Ride {
    Ride::new(Route::classic()).tour().nth(step).unwrap()
}

fn straight() -> Ride {
    Ride::new(Route::new(vec![Segment::new(900.0, None)]).unwrap().with_relief(0.0))
}

#[test]
fn the_list_has_every_near_animal_of_the_frame_under_its_sprites_id() {
    let (mut frame, mut kinds, mut last) = (Frame::default(), BTreeSet::new(), BTreeMap::new());
    for route in [Route::classic(), Route::generate(7)] {
        last.clear();
        for ride in Ride::new(route).tour().step_by(40).skip(1) {
            ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
            let listed: BTreeMap<_, _> = ride.animals().map(|animal| (animal.id, animal)).collect();
            assert_eq!(listed.len(), ride.animals().count());
            for sprite in
                frame.sprites.iter().filter(|it| ride.route().species_of(it.kind).is_some())
            {
                let place = frame.origin + sprite.place.truncate().as_dvec2();
                let is_listed = listed
                    .values()
                    .any(|it| it.kind == sprite.kind && it.place.truncate().distance(place) < 0.01);
                assert!(
                    is_listed || sprite.place.length() > 150.0,
                    "{sprite:?} on step {}",
                    ride.clock()
                );
            }
            for animal in listed.values() {
                assert!(
                    frame.sprites.iter().any(|it| (it.id, it.kind) == (animal.id, animal.kind)),
                    "{animal:?}"
                );
                assert_eq!(*last.entry(animal.id).or_insert(animal.kind), animal.kind);
                kinds.insert(animal.kind);
            }
        }
    }
    assert!(
        [Kind::CAT, Kind::CRANE, Kind::FOX, Kind::OWL, Kind::FINCH, Kind::PIG]
            .iter()
            .all(|kind| kinds.contains(kind)),
        "{kinds:?}"
    );
}

#[test]
fn a_photograph_is_an_event_and_names_an_animal_that_can_be_seen() {
    let mut ride = tour_at(1525);
    assert_eq!(ride.step(ride.autopilot()).photograph, None);
    let photograph = ride.step(ride.autopilot().with_shutter(true)).photograph.unwrap();
    let cat = ride.animals().find(|animal| animal.id == photograph.id).unwrap();
    assert!(cat.kind == Kind::CAT && ride.can_see_animal(&cat));
}

#[test]
fn the_rider_and_the_camera_take_notice_of_an_actor() {
    let (mut ride, mut frame) = (straight(), Frame::default());
    ride.actors_mut().insert(1, Actor::new(DOG, DVec3::new(6.0, 400.0, 0.0), 1.0));
    let beside = ride.tour().find(|ride| ride.distance() > 392.0).unwrap();
    assert!(
        beside.rider().bike.speed < 0.2
            && beside.rider().eyes.gaze > 0.4
            && beside.attention().0 > 0.45
    );
    assert!(beside.sightings().iter().any(|seen| seen.kind == DOG));
    assert_eq!(beside.photograph().unwrap().id, 1);
    beside.frame(&View::default(), &mut frame);
    assert!(frame.sprites.iter().any(|sprite| (sprite.id, sprite.kind) == (1, DOG)));
    assert!(beside.tour().last().unwrap().is_finished());

    let mut ride = straight();
    ride.actors_mut().insert(1, Actor::new(DOG, DVec3::new(0.0, 30.0, 0.0), 1.0));
    assert_eq!((0..200).find_map(|_| ride.step(Controls::default()).crash), Some(Obstacle::Animal));
}

#[test]
fn the_autopilot_waits_behind_an_actor_on_the_road_and_goes_on_when_it_leaves() {
    for (route, attention) in
        [(straight(), 0.0), (straight(), 1.0), (Ride::new(Route::journey(1)), 0.0)]
    {
        let mut ride = route;
        let place = ride.route().centre_at(300.0).unwrap().extend(0.0);
        ride.actors_mut().insert(1, Actor::new(DOG, place, 1.0).with_attention(attention));
        while ride.rider().bike.speed > 0.0 {
            assert_eq!(ride.step(ride.autopilot()).crash, None);
        }
        assert!((290.0..299.0).contains(&ride.distance()), "{}", ride.distance());
        ride.actors_mut().clear();
        assert!(ride.tour().any(|ride| ride.distance() > 320.0));
    }
}

#[test]
fn an_animal_is_in_view_once_hands_look_at_it_and_its_id_survives_a_reader_of_doubles() {
    let mut ride = Ride::starting_at(Route::classic(), 20.0);
    ride.step(Controls::default());
    let cow = ride
        .animals()
        .filter(|it| it.kind == Kind::COW)
        .min_by(|a, b| a.place.y.total_cmp(&b.place.y))
        .unwrap();
    assert!(ride.animals_in_view().all(|animal| animal.id != cow.id));
    for _ in 0..20 {
        ride.step(safari_sim::Hands::default().with_aim(ride.look_at(cow.place)).controls(&ride));
    }
    assert!((ride.rider().eyes.gaze - ride.look_at(cow.place).x).abs() < 1e-3);
    assert!(ride.animals_in_view().any(|animal| animal.id == cow.id));
    assert_eq!(serde_json::to_value(cow).unwrap()["id"], cow.id.to_string());
}

#[test]
fn cattle_run_from_an_actor_that_menaces_them() {
    let run = |menace| {
        let mut ride = Ride::starting_at(Route::classic(), 0.0);
        ride.step(Controls::default());
        let cow = ride.animals().find(|animal| animal.kind == Kind::COW).unwrap();
        ride.actors_mut().insert(0, Actor::new(DOG, cow.place + DVec3::Y, 1.0).with_menace(menace));
        (0..10).for_each(|_| _ = ride.step(Controls::default()));
        ride.animals().filter(|animal| animal.behaviour == Behaviour::Running).count()
    };
    assert!(run(0.0) == 0 && run(20.0) > 1);
}

#[test]
fn an_absurd_actor_changes_nothing() {
    let (mut ride, mut frame) = (straight(), Frame::default());
    for (number, bad) in (0..).zip([f64::NAN, f64::INFINITY, 1e300]) {
        let actor = Actor::new(DOG, DVec3::Y * 9.0, 1.0);
        let each = [
            Actor::new(DOG, DVec3::splat(bad), 1.0),
            Actor::new(DOG, actor.place, bad),
            actor.with_menace(bad),
            actor.with_velocity(DVec3::X * bad),
        ];
        ride.actors_mut().extend((4 * number..).zip(each));
    }
    let end = ride.tour().nth(50).unwrap();
    end.frame(&View::default(), &mut frame);
    assert!(
        end.rider() == straight().tour().nth(50).unwrap().rider()
            && frame.sprites.iter().all(|it| it.kind != DOG)
    );
}

#[test]
fn rewinding_brings_actors_back_as_they_were() {
    let (mut history, mut states) = (History::new(straight()), vec![]);
    for step in 0..700_u32 {
        states.push(history.ride().clone());
        if step.is_multiple_of(7) {
            let actor = Actor::new(DOG, DVec3::new(9.0, step.into(), 0.0), 1.0);
            history.actors_mut().insert(step % 3, actor.with_velocity(DVec3::Y * 0.1));
        }
        history.step(Controls::default());
    }
    for step in [695, 686, 100, 3] {
        history.rewind(history.ride().clock().0 - step);
        assert_eq!(history.ride(), &states[step as usize]);
    }
}

#[test]
fn frames_controls_and_events_come_back_from_json() {
    fn again<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    }
    let (mut ride, mut frame, mut view) =
        (tour_at(1525), Frame::default(), View::default().with_quality(Quality::Low));
    view.batches = true;
    ride.frame(&view, &mut frame);
    assert!(again(&frame) == frame && !frame.skyline.is_empty());
    let controls = ride.autopilot().with_shutter(true);
    assert_eq!(again(&controls), controls);
    let events: Events = ride.step(controls);
    assert!(again(&events) == events && events.photograph.is_some());
    assert_eq!(
        serde_json::from_str::<Hands>(r#"{"throttle": 1}"#).unwrap(),
        Hands::default().with_throttle(1.0)
    );
}

#[test]
fn a_snapshot_is_recorded_from_where_it_was() {
    let snapshot: Ride =
        serde_json::from_str(&serde_json::to_string(&tour_at(1000)).unwrap()).unwrap();
    let mut history = History::new(snapshot);
    (0..300).for_each(|_| {
        _ = history.step(Hands::default().with_throttle(0.5).controls(history.ride()));
    });
    let recording = history.recording().unwrap();
    let replay = |recording: &Recording| {
        let mut ride = recording.start();
        while let Some(controls) = recording.controls(&ride) {
            ride.step(controls);
        }
        ride
    };
    assert!(
        &replay(&recording) == history.ride()
            && (recording.end(), recording.time()) == (Step(1300), None)
    );
    let read = replay(&Recording::from_bytes(&recording.to_bytes()).unwrap());
    assert_eq!(
        (read.clock(), read.rider(), read.truck()),
        (Step(1300), history.ride().rider(), history.ride().truck())
    );
}
