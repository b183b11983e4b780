//! What the frames of the classic tour hold, and how they move.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use safari_sim::glam::{DVec2, Vec2};
use safari_sim::{Facing, Frame, Kind, Quality, Ride, RoadPlace, Route, Sprite, View};

static TOUR: LazyLock<Vec<Ride>> = LazyLock::new(|| Ride::new(Route::classic()).tour().collect());

fn frame_at(step: usize, share: f64) -> Frame {
    let mut frame = Frame::default();
    TOUR[step].frame_toward(
        &TOUR[step + 1],
        share,
        &View::default().with_quality(Quality::Low),
        &mut frame,
    );
    frame
}

fn is(sprite: &Sprite, kind: Kind, pose: &str) -> bool {
    sprite.kind == kind && kind.poses()[sprite.pose as usize] == pose
}

/// Everything that the route places, with its place in the world.
static WORLD: LazyLock<Vec<(Sprite, DVec2)>> = LazyLock::new(|| {
    let mut seen = BTreeMap::new();
    for frame in (0..6746).step_by(25).map(|step| frame_at(step, 0.0)) {
        // The land's own plants have the top bit of their ids set.
        let wild = |sprite: &Sprite| sprite.kind == Kind::CONIFER && sprite.id >> 63 == 1;
        // As an animal turns, it has a second sprite for a few steps.
        let is_second = |sprite: &Sprite| sprite.id >> 31 & 1 == 1;
        for sprite in frame.sprites.iter().filter(|sprite| !wild(sprite) && !is_second(sprite)) {
            seen.entry(sprite.id)
                .or_insert((*sprite, frame.origin + sprite.place.truncate().as_dvec2()));
        }
    }
    seen.into_values().collect()
});

#[test]
fn the_inventory() {
    let count =
        |test: &dyn Fn(&Sprite) -> bool| WORLD.iter().filter(|(sprite, _)| test(sprite)).count();
    for (kind, expected) in [
        (Kind::CONIFER, 370),
        (Kind::COW, 266),
        (Kind::BULL, 15),
        (Kind::PIG, 168),
        (Kind::ELEPHANT, 28),
        (Kind::GIRAFFE, 2),
        (Kind::RHINO, 2),
        (Kind::ZEBRA, 2),
        (Kind::DUCK, 6),
        (Kind::CAT, 3),
        (Kind::CRANE, 4),
        (Kind::TRUCK, 5),
        (Kind::GATE, 1),
    ] {
        assert_eq!(count(&|sprite| sprite.kind == kind), expected, "{}", kind.name());
    }
    assert_eq!(count(&|sprite| sprite.kind == Kind::COW && sprite.size == 0.7), 76);
    assert_eq!(count(&|sprite| is(sprite, Kind::LIGHT, "beacon")), 20);
    assert_eq!(count(&|sprite| is(sprite, Kind::STEEL, "strut")), 20 * 32);
    let posts = count(&|sprite| is(sprite, Kind::STEEL, "post"));
    assert_eq!(
        posts - count(&|sprite| is(sprite, Kind::STEEL, "rail")),
        18,
        "one more post than bars a rail"
    );
}

#[test]
fn things_stand_where_they_belong() {
    let route = Route::classic();
    for (kind, number, along, across, size, facing) in [
        (Kind::PIG, 3, 340.81, 11.03, 1.1, Some(Facing::Left)),
        (Kind::PIG, 12, 250.0, 18.0, 1.1, Some(Facing::Left)),
        (Kind::COW, 1, 28.0, -13.2, 1.4, Some(Facing::Right)),
        (Kind::BULL, 5, 24.0, -4.805, 1.61, Some(Facing::Left)),
        (Kind::ELEPHANT, 1, 500.0, -4.9, 2.8, Some(Facing::Right)),
        (Kind::GIRAFFE, 5, 300.0, 5.75, 4.5, Some(Facing::Left)),
        (Kind::GIRAFFE, 5, 314.0, 0.0, 2.25, Some(Facing::Left)),
        (Kind::DUCK, 13, 317.0, -18.0, 0.9, Some(Facing::Left)),
        (Kind::CONIFER, 4, 36.0, -8.0, 14.688, None),
        (Kind::CONIFER, 7, 1086.0, 3.5, 6.3648, None),
        (Kind::LIGHT, 7, 600.0, -100.0, 6.0, None),
    ] {
        let point = route.to_world(RoadPlace { segment: number - 1, along, across }).unwrap();
        let found =
            WORLD.iter().find(|(sprite, at)| sprite.kind == kind && at.distance(point) < 0.01);
        let (sprite, _) = found.unwrap_or_else(|| panic!("no {} on segment {number}", kind.name()));
        assert_eq!(sprite.size, size);
        assert!(facing.is_none_or(|facing| facing == sprite.facing));
    }
}

#[test]
fn the_check_frame() {
    let frame = frame_at(1529, 0.0);
    let heading = frame.camera.heading;
    let has = |kind, pose, ahead, right| {
        frame.sprites.iter().filter(|sprite| is(sprite, kind, pose)).any(|sprite| {
            let place = sprite.place.truncate().as_dvec2();
            let seen = DVec2::new(place.dot(heading.ahead()), place.dot(heading.right()));
            seen.abs_diff_eq(DVec2::new(ahead, right), 0.005)
        })
    };
    assert!(has(Kind::CAT, "frozen", 23.63, 0.38));
    assert!(has(Kind::LIGHT, "beacon", 355.61, 20.40));
}

#[test]
fn no_two_sprites_of_a_frame_share_an_id() {
    for frame in (0..6746).step_by(500).map(|step| frame_at(step, 0.0)) {
        let ids: BTreeSet<_> = frame.sprites.iter().map(|sprite| sprite.id).collect();
        assert_eq!(ids.len(), frame.sprites.len());
    }
}

#[test]
fn the_road_has_no_gap() {
    let mut winding = Frame::default();
    Ride::new(Route::generate(3)).frame(&View::default(), &mut winding);
    let road = [frame_at(1000, 0.0).road, winding.road].concat();
    for piece in road.iter().filter(|piece| piece.centre[1].length() < 1400.0) {
        let joins = |next: &safari_sim::RoadPiece| {
            next.centre[0].abs_diff_eq(piece.centre[1], 1e-3)
                && next.edge[0].abs_diff_eq(piece.edge[1], 1e-5)
        };
        assert!(road.iter().any(joins), "nothing follows {piece:?}");
    }
}

#[test]
fn the_camera_and_the_truck_move_smoothly_between_steps_and_across_seams() {
    let truck = |frame: &Frame| {
        let back = frame.sprites.iter().find(|sprite| is(sprite, Kind::TRUCK, "back"))?;
        Some(frame.origin + back.place.truncate().as_dvec2())
    };
    let (mut last, mut frame) = (frame_at(0, 0.0), Frame::default());
    let view = View::default().with_quality(Quality::Low);
    for quarter in 1..4 * 6746 {
        TOUR[quarter / 4].frame_toward(
            &TOUR[quarter / 4 + 1],
            (quarter % 4) as f64 / 4.0,
            &view,
            &mut frame,
        );
        assert!(frame.origin.distance(last.origin) <= 2.5 / 4.0 + 1e-9);
        assert!((frame.camera.heading - last.camera.heading).abs() < 1.1_f64.to_radians());
        assert!((frame.camera.roll - last.camera.roll).abs() < 0.3_f32.to_radians());
        assert!(truck(&frame).zip(truck(&last)).is_none_or(|(a, b)| a.distance(b) < 0.7));
        std::mem::swap(&mut last, &mut frame);
    }
}

#[test]
fn the_truck_shows_its_lights_when_it_should() {
    let brightness = |step, pose| {
        let sprites = frame_at(step, 0.0).sprites;
        sprites
            .iter()
            .find(|sprite| is(sprite, Kind::LIGHT, pose))
            .map_or(0, |sprite| sprite.tint[3])
    };
    let beams = [3000, 3700, 4500].map(|step| brightness(step, "beam"));
    assert!(matches!(beams, [0, 1..=254, 255]), "{beams:?}");
    for step in (0..6000).step_by(50) {
        // After dusk its tail lamps are on, and the brakes make them brighter.
        let unbraked = if step <= 3000 { 0 } else { 140 };
        assert_eq!(brightness(step, "brakes") > unbraked, TOUR[step].truck().slowing, "{step}");
    }
    assert!(!frame_at(6745, 0.0).sprites.iter().any(|sprite| sprite.kind == Kind::TRUCK));
}

#[test]
fn the_bird_is_listed_after_the_tree_that_it_sits_on() {
    let sprites = frame_at(0, 0.0).sprites;
    let at_the_perch =
        sprites.iter().filter(|sprite| sprite.place.truncate() == Vec2::new(-3.5, 126.0));
    assert_eq!(
        at_the_perch.map(|sprite| sprite.kind).collect::<Vec<_>>(),
        [Kind::CONIFER, Kind::CRANE]
    );
}

#[test]
fn a_frame_that_has_grown_allocates_nothing() {
    let mut frame = Frame::default();
    let mut fill =
        || TOUR.iter().step_by(40).for_each(|ride| ride.frame(&View::default(), &mut frame));
    fill();
    assert_eq!(allocation_counter::measure(fill).count_total, 0);
}
