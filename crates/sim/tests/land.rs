//! The land, what grows on it, and what the rider sees of it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use safari_sim::glam::{DVec2, IVec2, Vec3};
use safari_sim::grid::{Grid, Rect};
use safari_sim::{
    Behaviour, Frame, History, Kind, Land, Landscape, Quality, Ride, Route, Sprite, Terrain,
    TimeOfDay, View,
};

const TREES: [Kind; 4] = [Kind::CONIFER, Kind::BIRCH, Kind::ACACIA, Kind::BAOBAB];

fn routes() -> [Route; 3] {
    let [one, two] = [(1, Landscape::Highland), (2, Landscape::Savanna)];
    let generated = |(seed, landscape)| Route::generate(seed).with_land(landscape, seed);
    [Route::classic(), generated(one), generated(two)]
}

/// Each test fills one frame again and again, which saves generating the land afresh.
fn frame(ride: &Ride, quality: Quality) -> Frame {
    thread_local!(static FRAME: RefCell<Frame> = RefCell::default());
    FRAME.with_borrow_mut(|frame| {
        ride.frame(&View::default().with_quality(quality), frame);
        frame.clone()
    })
}

fn point(frame: &Frame, sprite: &Sprite) -> DVec2 {
    frame.origin + sprite.place.truncate().as_dvec2()
}

#[test]
fn it_has_every_terrain_follows_its_seed_and_stores_nothing() {
    let route = Route::classic();
    let home = Land::tile_at(DVec2::ZERO);
    let tiles = |route: &Route| {
        route.land().grid().walk(Rect::new(home - 150, home + 150)).tiles().collect::<Vec<_>>()
    };
    let found = tiles(&route);
    use Terrain::*;
    assert!([Road, Verge, Meadow, Wood, Rock, Water].iter().all(|terrain| found.contains(terrain)));
    assert!(
        found == tiles(&Route::classic())
            && found != tiles(&route.with_land(Landscape::Highland, 1))
    );
    assert_eq!(route.land().grid().statistics().branches, 0);
    assert_eq!([0.0, 8.0].map(|x| route.land().terrain_at(DVec2::new(x, 100.0))), [Road, Verge]);
}

#[test]
fn nothing_stands_on_the_road_and_wild_trees_stand_on_the_lands_woods() {
    for route in routes() {
        for ride in Ride::new(route.clone()).tour().step_by(400) {
            let frame = frame(&ride, Quality::Medium);
            for sprite in frame.sprites.iter().filter(|sprite| {
                !matches!(
                    sprite.kind,
                    Kind::TRUCK
                        | Kind::LIGHT
                        | Kind::CAT
                        | Kind::CRANE
                        | Kind::MELON
                        | Kind::FINCH
                        | Kind::GATE
                )
            }) {
                let point = point(&frame, sprite);
                let is_crossing = |place: safari_sim::RoadPlace| {
                    (place.along - 128.0).abs() < 2.0
                        && matches!(sprite.kind, Kind::ZEBRA | Kind::ELEPHANT)
                };
                assert!(route.to_road(point, 1.99).is_none_or(is_crossing), "{sprite:?}");
                if TREES.contains(&sprite.kind) && route.to_road(point, 10.1).is_none() {
                    assert_eq!(route.land().terrain_at(point), Terrain::Wood);
                }
            }
            for pond in &frame.ponds {
                assert_eq!(
                    route.land().terrain_at(frame.origin + pond.centre.as_dvec2()),
                    Terrain::Water
                );
            }
        }
    }
}

#[test]
fn no_tree_hides_an_animal_all_the_way_to_it_and_a_hill_seldom_does() {
    let animals = [
        Kind::COW,
        Kind::ANKOLE,
        Kind::PIG,
        Kind::DUCK,
        Kind::ELEPHANT,
        Kind::GIRAFFE,
        Kind::RHINO,
        Kind::ZEBRA,
    ];
    let flat = routes().map(|route| (route.with_relief(0.0), 0));
    for (route, percent_hidden) in flat.into_iter().chain(routes().map(|route| (route, 1))) {
        let mut seen = BTreeMap::new();
        // All by daylight, so that the dark hides none.
        for ride in Ride::new(route.with_time(TimeOfDay::new(9, 0))).tour().step_by(8) {
            let frame = frame(&ride, Quality::Low);
            for sprite in frame.sprites.iter().filter(|sprite| animals.contains(&sprite.kind)) {
                let ahead = sprite.place.truncate().as_dvec2().dot(ride.heading().ahead());
                // As an animal turns, it has a second sprite, whose id differs by this bit.
                *seen.entry(sprite.id & !(1 << 31)).or_insert(false) |=
                    (25.0..120.0).contains(&ahead) && ride.can_see(point(&frame, sprite));
            }
        }
        let count = seen.len();
        assert!(count > 300);
        seen.retain(|_, &mut seen| !seen);
        assert!(100 * seen.len() <= percent_hidden * count, "{seen:x?}");
    }
}

#[test]
fn a_tree_hides_what_is_behind_it_but_not_itself() {
    let ride = Ride::new(Route::classic());
    let land = ride.route().land();
    let tree = ride
        .in_sight()
        .find(|&tile| land.grid().get_at(tile) == Some(Terrain::Wood))
        .map(Land::centre_of)
        .unwrap();
    assert!(ride.can_see(tree) && !ride.can_see(tree * 2.0));
    assert!(ride.can_see(DVec2::new(0.0, 400.0)) && !ride.can_see(DVec2::NAN));
}

#[test]
fn the_fan_follows_the_gaze() {
    let staring = Ride::new(Route::classic()).tour().nth(1049).unwrap();
    let turns: Vec<_> = staring
        .in_sight()
        .map(|tile| Land::centre_of(tile) - staring.position())
        .filter(|offset| offset.length() > 50.0)
        .map(|offset| offset.angle_to(staring.heading().ahead()).to_degrees())
        .collect();
    assert!(
        turns.iter().all(|turn| (-20.0..90.0).contains(turn))
            && turns.iter().any(|&turn| turn > 60.0)
    );
}

#[test]
fn rewinding_veils_the_land_again() {
    let mut history = History::new(Ride::new(Route::classic()));
    let [near, far] = [100.0, 450.0].map(|north| Land::tile_at(DVec2::new(0.0, north)));
    (0..300).for_each(|_| _ = history.step(history.ride().autopilot()));
    assert_eq!(
        [near, far, near - IVec2::Y * 40].map(|tile| history.ride().has_seen(tile)),
        [true, true, false]
    );
    history.rewind(280);
    assert_eq!([near, far].map(|tile| history.ride().has_seen(tile)), [true, false]);
}

#[test]
fn high_quality_has_20000_sprites_and_low_has_far_fewer_but_the_same_near_trees() {
    // Hills would hide some, and each quality's mesh sets the trees at its own heights.
    for route in routes().map(|route| route.with_relief(0.0)) {
        for ride in Ride::new(route).tour().step_by(331) {
            let [low, high] = [Quality::Low, Quality::High].map(|quality| frame(&ride, quality));
            assert!(
                high.sprites.len() >= 20_000 && low.sprites.len() < high.sprites.len() / 5,
                "{} and {}",
                low.sprites.len(),
                high.sprites.len()
            );
            let near_trees = |frame: &Frame| {
                frame
                    .sprites
                    .iter()
                    .filter(|sprite| TREES.contains(&sprite.kind) && sprite.place.length() < 70.0)
                    .map(|sprite| {
                        (
                            sprite.id,
                            (sprite.place.truncate(), sprite.size, sprite.pose, sprite.tint),
                        )
                    })
                    .collect::<BTreeMap<_, _>>()
            };
            assert_eq!(near_trees(&low), near_trees(&high));
        }
    }
}

#[test]
fn a_reused_frame_is_the_same_as_a_new_one() {
    let mut reused = Frame::default();
    for route in routes() {
        for ride in Ride::new(route).tour().step_by(150).take(6) {
            ride.frame(&View::default(), &mut reused);
            let mut new = Frame::default();
            ride.frame(&View::default(), &mut new);
            assert!(reused == new);
        }
    }
}

#[test]
fn nothing_pops_into_the_picture() {
    let size = safari_sim::glam::Vec2::new(960.0, 600.0);
    let tour: Vec<_> = Ride::new(Route::generate(1)).tour().collect();
    for pair in tour.windows(2).step_by(97) {
        let before: BTreeMap<_, _> = frame(&pair[0], Quality::Medium)
            .sprites
            .iter()
            .map(|sprite| (sprite.id, sprite.tint[3]))
            .collect();
        let mut after = Frame::default();
        pair[0].frame_toward(
            &pair[1],
            0.2,
            &View::default().with_quality(Quality::Medium),
            &mut after,
        );
        // An animal that is turning fades from one view to another more quickly, in its own place.
        let is_turning = |sprite: &Sprite| {
            !Behaviour::all_of(sprite.kind).is_empty()
                && sprite.place.length() < 400.0
                && before.contains_key(&(sprite.id & !(1 << 31)))
        };
        for sprite in
            after.sprites.iter().filter(|sprite| sprite.kind != Kind::LIGHT && !is_turning(sprite))
        {
            let inside = after
                .camera
                .project(sprite.place, size)
                .is_some_and(|at| (20.0..940.0).contains(&at.x) && at.y < 600.0);
            // One that a hill was hiding may be listed at once, if its top is no more than just showing.
            let (eye, top) = (after.camera.place, sprite.place + Vec3::Z * sprite.size);
            let is_behind_a_hill = || {
                (1..100).map(|n| eye.lerp(top, n as f32 / 100.0)).any(|place| {
                    let ground = pair[0]
                        .route()
                        .land()
                        .height_at(after.origin + place.truncate().as_dvec2())
                        - after.elevation;
                    ground as f32 > place.z - 2.0 * place.length() / 685.0
                })
            };
            assert!(
                !inside
                    || sprite.tint[3].abs_diff(before.get(&sprite.id).copied().unwrap_or(0)) <= 12
                    || is_behind_a_hill(),
                "{sprite:?}"
            );
        }
    }
}
