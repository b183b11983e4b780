//! The living world, as the tour passes through it.

use std::collections::{BTreeMap, BTreeSet};

use safari_sim::entity::{Entity, Look};
use safari_sim::glam::{DVec2, DVec3};
use safari_sim::{
    Controls, Encounter, Frame, Kind, Quality, Ride, RoadPlace, Route, Segment, Terrain, View,
};

const WALKERS: [Kind; 8] = [
    Kind::COW,
    Kind::BULL,
    Kind::PIG,
    Kind::WARTHOG,
    Kind::ZEBRA,
    Kind::GIRAFFE,
    Kind::ELEPHANT,
    Kind::RHINO,
];

fn creatures(ride: &Ride) -> impl Iterator<Item = (Entity, &Look, DVec3)> {
    ride.world()
        .look
        .iter()
        .map(|(entity, look)| (entity, look, *ride.world().place.get(entity).unwrap()))
}

/// A pose's name, without its frame's number.
fn doing(kind: Kind, pose: u8) -> &'static str {
    kind.poses()[usize::from(pose)].split('-').next().unwrap()
}

fn tours() -> impl Iterator<Item = Ride> {
    [Route::classic(), Route::generate(1), Route::generate(2)]
        .into_iter()
        .flat_map(|route| Ride::new(route).tour())
}

#[test]
fn each_kind_does_all_that_it_can_and_few_are_awake_at_once() {
    let mut seen = BTreeSet::new();
    // Those at a bend have seen the tour coming by the time that they stir, so a rider also waits short of each.
    let waits = (0..18).flat_map(|segment| {
        let route = Route::classic();
        let end: f64 = route.segments().take(segment + 1).map(|segment| segment.length).sum();
        let mut ride = Ride::starting_at(route, end - 70.0);
        (0..400).map(move |_| {
            ride.step(Controls::new(0.0, 0.0));
            ride.clone()
        })
    });
    for ride in tours().chain(waits) {
        seen.extend(creatures(&ride).map(|(_, look, _)| (look.kind, doing(look.kind, look.pose))));
        assert!(ride.world().place.iter().len() < 400);
    }
    let walkers = WALKERS
        .iter()
        .flat_map(|&kind| ["stand", "graze", "alert", "walk"].map(|pose| (kind, pose)));
    let runners = WALKERS.iter().filter(|&&kind| kind != Kind::BULL).map(|&kind| (kind, "run"));
    for wanted in walkers.chain(runners).chain([
        (Kind::DUCK, "paddle"),
        (Kind::DUCK, "dabble"),
        (Kind::FINCH, "down"),
        (Kind::MELON, "roll"),
    ]) {
        assert!(seen.contains(&wanted), "no {} does {}", wanted.0.name(), wanted.1);
    }
}

#[test]
fn none_goes_onto_the_road_into_a_trunk_or_across_a_shore() {
    let mut frame = Frame::default();
    for ride in tours().step_by(7) {
        ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
        let is_tree =
            |kind| matches!(kind, Kind::CONIFER | Kind::BIRCH | Kind::ACACIA | Kind::BAOBAB);
        let trunks: Vec<_> = frame
            .sprites
            .iter()
            .filter(|sprite| is_tree(sprite.kind) && sprite.place.length() < 250.0)
            .collect();
        for (_, look, place) in creatures(&ride)
            .filter(|(_, look, _)| WALKERS.contains(&look.kind) || look.kind == Kind::DUCK)
        {
            assert_eq!(ride.route().to_road(place.truncate(), 3.0), None, "{look:?}");
            let place = (place.truncate() - frame.origin).as_vec2();
            assert!(
                trunks
                    .iter()
                    .all(|trunk| trunk.place.truncate().distance(place) > 0.025 * trunk.size)
            );
            let is_afloat = frame.ponds.iter().any(|pond| {
                let (offset, ahead) = (place - pond.centre, pond.bearing.ahead().as_vec2());
                let within = safari_sim::glam::Vec2::new(offset.perp_dot(ahead), offset.dot(ahead))
                    / pond.radii;
                (within * within).length() < 1.0
            });
            assert!(is_afloat == (look.kind == Kind::DUCK) || place.length() > 250.0, "{look:?}");
        }
    }
}

#[test]
fn a_gait_keeps_time_with_the_ground_and_the_young_keep_near_their_mothers() {
    let mut walked = BTreeMap::<Entity, (f64, u32, u8)>::new();
    let (mut calves, mut at_heel) = (0, 0);
    for ride in Ride::new(Route::classic()).tour() {
        for (entity, look, place) in creatures(&ride).filter(|(_, look, _)| look.kind == Kind::COW)
        {
            // One that turns on the spot takes steps too.
            if doing(look.kind, look.pose) == "walk"
                && let Some(velocity) = ride.world().velocity.get(entity)
            {
                let (metres, changes, pose) = walked.entry(entity).or_insert((0.0, 0, look.pose));
                *metres += velocity.length() / f64::from(look.size);
                *changes += u32::from(std::mem::replace(pose, look.pose) != look.pose);
            }
            if look.size < 1.0 && ride.clock().0 % 50 == 0 {
                calves += 1;
                at_heel += u32::from(
                    creatures(&ride)
                        .any(|(_, other, at)| other.id == look.id - 1 && at.distance(place) < 7.0),
                );
            }
        }
    }
    let (heights, changes) =
        walked.values().fold((0.0, 0), |sum, each| (sum.0 + each.0, sum.1 + each.1));
    assert!(
        (heights / f64::from(changes) - 0.8 / 8.0).abs() < 0.002,
        "eight poses are a stride of 0.8"
    );
    assert!(10 * at_heel > 8 * calves, "{at_heel} of {calves}");
}

#[test]
fn the_watched_pig_stays_where_it_is() {
    let route = Route::classic();
    let spot = route.to_world(RoadPlace { segment: 2, along: 340.81, across: 11.03 }).unwrap();
    for ride in Ride::new(route).tour().take(1400).skip(885) {
        assert!(creatures(&ride).any(
            |(_, look, place)| look.kind == Kind::PIG && place.truncate().distance(spot) < 0.01
        ));
    }
}

#[test]
fn an_animal_looks_up_only_at_a_rider_that_it_can_see_or_hear() {
    let (mut last, mut looked_up, mut screened) = (BTreeMap::new(), 0, 0);
    for ride in tours() {
        for (entity, look, place) in
            creatures(&ride).filter(|(_, look, _)| WALKERS.contains(&look.kind))
        {
            let was = last.insert((ride.route().seed(), entity), look.pose);
            let sees = || ride.route().land().is_clear(place.truncate(), ride.position());
            if doing(look.kind, look.pose) == "alert" && was != Some(look.pose) {
                let hearing = ride.route().species_of(look.kind).unwrap().hearing;
                let heard_within = hearing * (1.1 * ride.rider().bike.speed + 0.25);
                // One that has turned to look takes up the pose a few steps after it noticed.
                let has_turned = was.is_some_and(|was| doing(look.kind, was) == "walk");
                assert!(
                    has_turned
                        || sees()
                        || place.truncate().distance(ride.position()) < heard_within
                );
                looked_up += 1;
            }
            screened += u32::from(
                place.truncate().distance(ride.position()) < 70.0
                    && ride.route().land().terrain_at(place.truncate()) != Terrain::Wood
                    && !sees(),
            );
        }
    }
    assert!(looked_up > 1000 && screened > 100);
}

#[test]
fn warthogs_bolt_through_burrows_and_the_motorcycle_sends_melons_flying() {
    let (mut last, mut bolts, mut kicks, mut resting) =
        (BTreeMap::<_, (DVec3, bool)>::new(), 0, 0, 0);
    for ride in tours() {
        for (entity, look, place) in creatures(&ride) {
            let velocity = ride.world().velocity.get(entity);
            let (was, moved) = last
                .insert((ride.route().seed(), entity), (place, velocity.is_some()))
                .unwrap_or((place, true));
            bolts += u32::from(look.kind == Kind::WARTHOG && was.distance(place) > 20.0);
            if look.kind == Kind::MELON {
                assert!(place.z >= 0.25 - 1e-6);
                resting += u32::from(moved && velocity.is_none());
                kicks += u32::from(!moved && velocity.is_some_and(|velocity| velocity.z > 0.05));
            }
        }
    }
    assert!(
        bolts > 20 && resting > 20 && kicks > 5,
        "{bolts} bolts, {resting} rests, {kicks} kicks"
    );
}

#[test]
fn zebras_and_elephants_hold_the_throttle_draw_attention_and_are_clear_in_time_at_any_speed() {
    for (encounter, kind, count) in
        [(Encounter::Zebras, Kind::ZEBRA, 5), (Encounter::Elephant, Kind::ELEPHANT, 2)]
    {
        for radius in [None, Some(40.0), Some(300.0)] {
            let (mut first, mut second) =
                (Segment::new(500.0, Some(60.0)), Segment::new(400.0, None));
            (first.radius, second.encounter) = (radius, Some(encounter));
            let route = Route::new(vec![first, second]).unwrap();
            let tour =
                Ride::new(route.clone()).tour().filter(|ride| ride.rider().bike.place.segment == 1);
            let (mut frame, mut speeds, mut attention, mut across) =
                (Frame::default(), vec![], 0.0, vec![]);
            for ride in tour.take_while(|ride| ride.rider().bike.place.along < 125.0) {
                ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
                let cast: Vec<_> =
                    frame.sprites.iter().filter(|sprite| sprite.kind == kind).collect();
                let place = |point: DVec2| route.to_road(frame.origin + point, 30.0).unwrap();
                across =
                    cast.iter().map(|sprite| place(sprite.place.truncate().as_dvec2())).collect();
                attention = ride.attention().0.max(attention);
                speeds.extend(
                    matches!(doing(kind, cast[0].pose), "walk" | "run")
                        .then_some(ride.rider().bike.speed),
                );
            }
            assert!(
                across.len() == count
                    && across
                        .iter()
                        .all(|place| place.across < -3.5 && (place.along - 128.0).abs() < 1.5)
            );
            assert!(attention >= 1.0 && speeds.len() >= 46 && speeds.is_sorted_by(|a, b| a >= b));
        }
    }
}

#[test]
fn a_far_herd_stands_still_for_a_fast_rider_and_stirs_for_one_who_zooms_in_or_stops() {
    let stirs = |zoom, speed: f64| {
        let segments = vec![Segment::new(900.0, Some(1.0)), Segment::new(400.0, None)];
        let mut ride = Ride::starting_at(Route::new(segments).unwrap().with_relief(0.0), 740.0);
        let mut poses = BTreeSet::new();
        for _ in 0..200 {
            ride.step(Controls::new(0.0, speed - ride.rider().bike.speed).with_zoom(zoom));
            poses.extend(creatures(&ride).map(|(entity, look, _)| (entity, look.pose)));
        }
        assert!(creatures(&ride).count() >= 14);
        poses.len() > creatures(&ride).count()
    };
    assert_eq!([stirs(1.0, 0.25), stirs(3.0, 0.25), stirs(1.0, 0.0)], [false, true, true]);
}
