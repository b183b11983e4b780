//! The land's height: the road's profile, the terrain that is drawn, and what the hills hide.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use safari_sim::glam::{DVec2, Vec2, Vec3};
use safari_sim::{
    Controls, Facing, Frame, History, Kind, Landscape, Obstacle, Quality, Recording, Ride,
    RoadPlace, Route, Segment, Terrain, View,
};

/// Each test fills one frame again and again, which saves generating the land afresh.
fn frame(ride: &Ride, quality: Quality) -> Frame {
    thread_local!(static FRAME: RefCell<Frame> = RefCell::default());
    FRAME.with_borrow_mut(|frame| {
        ride.frame(&View::default().with_quality(quality), frame);
        frame.clone()
    })
}

fn height(route: &Route, distance: f64) -> f64 {
    route.land().height_at(route.centre_at(distance).unwrap())
}

/// The road's height every 10 m.
fn profile(route: &Route) -> Vec<f64> {
    (0..route.length() as u32).step_by(10).map(|metres| height(route, metres.into())).collect()
}

/// A hairpin whose sides close to under 20 m, where one is some 45 m above the other.
fn hairpin() -> Route {
    let segments = [
        (400.0, Some(90.0), 10.0),
        (60.0, Some(90.0), 5.0),
        (60.0, Some(10.0), 5.0),
        (270.0, None, 30.0),
    ];
    let segment = |(length, bend, climb)| {
        let mut segment = Segment::new(length, bend);
        segment.climb = Some(climb);
        segment
    };
    Route::new(segments.map(segment).into()).unwrap()
}

fn routes() -> [Route; 4] {
    [Route::classic(), Route::generate(7), Route::generate(2).with_relief(2.0), hairpin()]
}

/// The height of the frame's ground or water at a place, if a triangle is there.
fn drawn_height(frame: &Frame, place: Vec2) -> Option<f32> {
    drawn_heights(frame, place).reduce(f32::max)
}

/// Each of them. At a bridge there are two, and grass may grow on the lower.
fn drawn_heights(frame: &Frame, place: Vec2) -> impl Iterator<Item = f32> {
    frame.terrain.triangles.iter().filter_map(move |triangle| {
        let [a, b, c] = triangle.map(|index| frame.terrain.vertices[index as usize]);
        let [pa, pb, pc] = [a, b, c].map(|vertex| vertex.place.truncate() - place);
        let weights = Vec3::new(pb.perp_dot(pc), pc.perp_dot(pa), pa.perp_dot(pb));
        let mix = |values: Vec3| values.dot(weights) / weights.element_sum();
        let (ground, depth) =
            (Vec3::new(a.place.z, b.place.z, c.place.z), Vec3::new(a.depth, b.depth, c.depth));
        (weights.min_element() >= 0.0 && weights.element_sum() > 0.0)
            .then(|| mix(ground) + mix(depth).max(0.0))
    })
}

#[test]
fn every_road_has_25_metres_of_hills_and_no_cliff() {
    for route in (0..100).map(Route::generate).chain([Route::classic()]) {
        let heights = profile(&route);
        let [low, high] =
            [f64::min, f64::max].map(|pick| heights.iter().copied().reduce(pick).unwrap());
        assert!(high - low >= 25.0, "{route:?}: {low} to {high}");
        assert!(heights.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 3.0), "{route:?}");
    }
}

#[test]
fn relief_scales_the_hills_and_never_changes_the_tour() {
    let [flat, usual, steep] = [0.0, 1.0, 2.0].map(|relief| Route::classic().with_relief(relief));
    let range = |route| {
        let heights = profile(route);
        heights.iter().copied().fold(f64::MIN, f64::max)
            - heights.iter().copied().fold(f64::MAX, f64::min)
    };
    assert!((1.8..2.2).contains(&(range(&steep) / range(&usual))));
    for ride in Ride::without_wildlife(flat.clone()).tour().step_by(300) {
        let frame = frame(&ride, Quality::High);
        let near = frame.terrain.vertices.iter().filter(|vertex| vertex.place.length() < 70.0);
        assert!(near.map(|vertex| vertex.place.z + vertex.depth.max(0.0)).all(|z| z.abs() < 1e-4));
        let mut points = (0..400)
            .map(|n| ride.position() + DVec2::new(f64::from(n % 20), f64::from(n / 20)) * 37.0);
        assert!(points.all(|point| flat.land().height_at(point).abs() < 1e-9));
        assert_eq!((ride.height(), ride.pitch()), (0.0, 0.0));
    }
    let riders = |route| Ride::without_wildlife(route).tour().map(|ride| *ride.rider());
    assert!(riders(flat).eq(riders(steep)));
}

#[test]
fn a_segment_rises_by_its_climb_and_one_too_steep_is_refused_with_its_limit() {
    let text = |climb| {
        format!(
            "relief = 0.5\n[[segment]]\nlength = 300\nbend = 40\nradius = 90\n\
        [[segment]]\nlength = 400\nclimb = {climb}\nbend = -30\nradius = 1000\n[[segment]]\nlength = 200\nclimb = -7.5\n"
        )
    };
    for climb in [0.0, 30.0, -138.6] {
        let route = Route::from_toml(&text(climb)).unwrap();
        let start = |segment| {
            route
                .land()
                .height_at(route.to_world(RoadPlace { segment, ..RoadPlace::default() }).unwrap())
        };
        assert!((start(2) - start(1) - climb).abs() < 0.01, "{}", start(2) - start(1));
        assert!((height(&route, route.length() - 0.01) - start(2) + 7.5).abs() < 0.01);
        assert_eq!(Route::from_toml(&route.to_toml()).unwrap(), route);
    }
    assert_eq!(
        Route::from_toml(&text(139.0)).unwrap_err().to_string(),
        "segment 2: a climb of 139 m is too steep: the limit is 15%, which is 138.6 m up or down in its 924 m"
    );
    assert!(Route::from_toml(&text(f64::NAN).replace("NaN", "nan")).is_err());
    assert_eq!(
        Route::from_toml("\nrelief = 3\n[[segment]]\nlength = 99").unwrap_err().to_string(),
        "line 2: relief must be a number from 0 to 2, not 3"
    );
}

#[test]
fn a_curve_is_banked_toward_its_inside() {
    let mut first = Segment::new(200.0, Some(90.0));
    first.radius = Some(100.0);
    let route = Route::new(vec![first, Segment::new(200.0, None)]).unwrap();
    let [outside, inside] = [-2.0, 2.0].map(|across| {
        route
            .land()
            .height_at(route.to_world(RoadPlace { segment: 0, along: 280.0, across }).unwrap())
    });
    assert!((0.25..0.35).contains(&(outside - inside)), "{}", outside - inside);
}

#[test]
fn the_mesh_has_no_crack() {
    for (route, quality) in
        routes().into_iter().zip([Quality::Low, Quality::Medium].into_iter().cycle())
    {
        for ride in Ride::without_wildlife(route).tour().step_by(700) {
            let terrain = frame(&ride, quality).terrain;
            // Two vertices at one point have one height, unless one is a bridge's or has been merged away.
            let used: BTreeSet<_> = terrain.triangles.iter().flatten().collect();
            let mut heights = BTreeMap::new();
            for place in used.into_iter().map(|&index| terrain.vertices[index as usize].place) {
                assert_eq!(
                    *heights.entry((place.x.to_bits(), place.y.to_bits())).or_insert(place.z),
                    place.z
                );
            }
            // An edge with a vertex half way along it is a T-junction, unless a triangle is on each side of it.
            let key = |place: Vec3| (place.truncate() * 8.0).round().as_ivec2().to_array();
            let triangles = || {
                terrain
                    .triangles
                    .iter()
                    .map(|it| it.map(|index| terrain.vertices[index as usize].place))
            };
            let corners: BTreeSet<_> = triangles().flatten().map(key).collect();
            let edges = || triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
            let directed: BTreeSet<_> = edges().map(|(from, to)| (key(from), key(to))).collect();
            let wide = triangles().filter(|&[a, b, c]| (b - a).cross(c - a).z > 0.5);
            for (from, to) in wide.flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]) {
                let middle = key(from.midpoint(to));
                let is_split = corners.contains(&middle) && directed.contains(&(middle, key(from)));
                assert!(!is_split || directed.contains(&(key(to), key(from))), "{from} {to}");
            }
        }
    }
}

#[test]
fn the_road_and_every_plant_lie_on_the_terrain_that_is_drawn() {
    let plants = [
        Kind::CONIFER,
        Kind::ACACIA,
        Kind::BUSH,
        Kind::GRASS,
        Kind::STRAW,
        Kind::COW,
        Kind::ELEPHANT,
    ];
    let (mut checked, mut astray) = (0, 0);
    // Low quality's cells are too large for the hairpin's cliff, which tilts the road beside it from afar.
    for (route, quality) in
        routes().into_iter().zip([Quality::Low, Quality::Low, Quality::Low, Quality::Medium])
    {
        for ride in Ride::new(route).tour().step_by(430) {
            let frame = frame(&ride, quality);
            let feet = frame
                .sprites
                .iter()
                .filter(|sprite| plants.contains(&sprite.kind))
                .map(|sprite| sprite.place);
            // The middle of each edge of each piece.
            let road = frame.road.iter().flat_map(|piece| {
                [-1.0, 1.0].map(|side| {
                    let end = |n: usize| {
                        (piece.centre[n] + side * piece.edge[n])
                            .extend(piece.height[n] + side * piece.bank[n])
                    };
                    end(0).midpoint(end(1))
                })
            });
            for place in feet.chain(road) {
                let nearest = drawn_heights(&frame, place.truncate())
                    .min_by(|a, b| (a - place.z).abs().total_cmp(&(b - place.z).abs()));
                let Some(ground) = nearest else { continue };
                // Two pixels of a picture 600 high, or 3 cm.
                let tolerance = (2.0 * place.length() / 685.0).max(0.03);
                assert!(
                    (place.z - ground).abs() < 2.0 * tolerance,
                    "{place} is off the ground at {ground}, on {:?}",
                    ride.clock()
                );
                // A plant morphs by its own distance, and the mesh under it by that of each corner.
                (checked, astray) =
                    (checked + 1, astray + u32::from((place.z - ground).abs() >= tolerance));
            }
        }
    }
    assert!(checked > 30_000 && 2000 * astray < checked, "{astray} of {checked}");
}

#[test]
fn the_terrain_never_pops() {
    let tour: Vec<_> = Ride::without_wildlife(Route::classic()).tour().take(1300).collect();
    // Low quality morphs quickly, so it is tried over a tenth of a step.
    let cases = [(Quality::Low, 0.1), (Quality::Medium, 0.5)].into_iter().cycle();
    for (pair, (quality, share)) in tour.windows(2).step_by(23).zip(cases) {
        let (before, mut after) = (frame(&pair[0], quality), Frame::default());
        pair[0].frame_toward(&pair[1], share, &View::default().with_quality(quality), &mut after);
        let moved = (after.origin - before.origin).as_vec2();
        for vertex in after.terrain.vertices.iter().step_by(41) {
            let place = vertex.place.truncate() + 0.3;
            if let Some((was, is)) =
                drawn_height(&before, place + moved).zip(drawn_height(&after, place))
            {
                let change = is - was + (after.elevation - before.elevation) as f32;
                assert!(
                    change.abs() * 685.0 / place.length().max(20.0) < 1.5,
                    "{change} m at {place}"
                );
            }
        }
    }
}

#[test]
fn the_camera_rides_the_surface_smoothly_on_the_road_and_off_it() {
    for route in routes().into_iter().take(2) {
        let tour: Vec<_> = Ride::without_wildlife(route.clone())
            .tour()
            .map(|ride| (ride.height(), ride.pitch()))
            .collect();
        for [a, b, c] in tour.array_windows() {
            assert!(
                (a.0 - 2.0 * b.0 + c.0).abs() < 0.1 && (b.1 - a.1).abs() < 0.02,
                "{a:?} {b:?} {c:?}"
            );
        }
        assert!(
            tour.iter().any(|&(_, pitch)| pitch > 0.04)
                && tour.iter().any(|&(_, pitch)| pitch < -0.04)
        );
        let mut ride = Ride::without_wildlife(route);
        for step in 0..400 {
            let before = (ride.height(), ride.pitch());
            ride.step(Controls::new(if (30..50).contains(&step) { 0.5 } else { 0.0 }, 0.005));
            if ride.rider().crash.is_some() {
                break;
            }
            let frame = frame(&ride, Quality::Low);
            assert!(
                (ride.height() - before.0).abs() < 1.0 && (ride.pitch() - before.1).abs() < 0.06
            );
            assert!(frame.camera.place.z - drawn_height(&frame, Vec2::ZERO).unwrap() > 0.85);
        }
        assert!(ride.is_on_grass());
    }
}

#[test]
fn the_comfort_setting_levels_the_picture() {
    let ride =
        Ride::without_wildlife(Route::classic()).tour().find(|ride| ride.pitch() > 0.05).unwrap();
    let pitch = |share| {
        let (mut view, mut frame) = (View::default().with_quality(Quality::Low), Frame::default());
        view.pitch = share;
        ride.frame(&view, &mut frame);
        frame.camera.pitch
    };
    assert!(pitch(1.0) > 0.025 && pitch(0.5) == pitch(1.0) / 2.0 && pitch(0.0) == 0.0);
}

#[test]
fn what_the_classic_rider_reacts_to_is_in_plain_view() {
    let mut counts = BTreeMap::new();
    for ride in Ride::new(Route::classic()).tour().step_by(3) {
        let frame = frame(&ride, Quality::Low);
        let is_staring = ride.rider().eyes.gaze.abs() > 0.1 && ride.rider().bike.speed < 0.3;
        for sprite in frame.sprites.iter().filter(|sprite| sprite.place.length() < 100.0) {
            let body = sprite.place + Vec3::Z * sprite.size / 2.0;
            let pixel = frame.camera.project(body, Vec2::new(960.0, 600.0));
            let matters = match (sprite.kind, sprite.kind.poses()[usize::from(sprite.pose)]) {
                (Kind::CAT, pose) => ["stride", "frozen", "coil", "flight"].contains(&pose),
                (Kind::CRANE, pose) => pose.starts_with("behind") && sprite.place.length() > 40.0,
                (Kind::PIG, _) => {
                    is_staring && pixel.is_some_and(|pixel| (pixel.x - 480.0).abs() < 5.0)
                }
                _ => false,
            };
            if matters {
                assert!(pixel.is_some_and(|pixel| (0.0..480.0).contains(&pixel.y)), "{sprite:?}");
                for place in (1..20).map(|n| frame.camera.place.lerp(body, n as f32 / 20.0)) {
                    assert!(
                        ride.route().land().height_at(frame.origin + place.truncate().as_dvec2())
                            - frame.elevation
                            < place.z.into()
                    );
                }
                *counts.entry(sprite.kind).or_insert(0) += 1;
            }
        }
    }
    assert!(counts.len() == 3 && counts.values().all(|&count| count > 15), "{counts:?}");
}

#[test]
fn a_hill_hides_cattle_from_the_eye_from_photographs_and_from_sightings() {
    // The second segment's cattle stand just over a crest.
    let text = |climb: f64| {
        format!(
            "relief = 0\n[[segment]]\nlength = 200\nbend = 10\nradius = 100\nclimb = {climb}\n[[segment]]\nlength = 120\nclimb = {}\n",
            -0.6 * climb
        )
    };
    let seen = |climb| {
        let mut ride = Ride::new(Route::from_toml(&text(climb)).unwrap());
        let cow =
            ride.route().to_world(RoadPlace { segment: 1, along: 40.0, across: -15.0 }).unwrap();
        while ride.distance() < 130.0 {
            ride.step(ride.autopilot());
        }
        for _ in 0..40 {
            let mut controls = Controls::new(0.0, -1.0);
            (controls.look, controls.zoom) =
                (ride.heading().turn_toward(cow - ride.position()), 6.0);
            controls.tilt = -0.6 * ride.pitch();
            ride.step(controls);
        }
        let is_a_cow = |kind| kind == Kind::COW;
        [
            ride.can_see(cow),
            ride.photograph().is_some_and(|photograph| is_a_cow(photograph.subject.kind)),
            ride.sighting_progress() == 1.0,
            ride.in_sight().any(|tile| tile == safari_sim::Land::tile_at(cow)),
        ]
    };
    assert_eq!([seen(0.0), seen(30.0)], [[true; 4], [false; 4]]);
}

#[test]
fn the_head_tilts_and_a_recording_keeps_it() {
    let mut history = History::new(Ride::new(Route::classic().with_relief(0.5)));
    for step in 0..40 {
        let mut controls = history.ride().autopilot();
        controls.tilt = if step < 10 { -0.2 } else { 9.0 };
        history.step(controls);
    }
    assert_eq!(history.ride().rider().eyes.tilt, 35_f64.to_radians());
    assert!(frame(history.ride(), Quality::Low).camera.pitch > 0.5);
    let recording = history.recording().unwrap();
    assert_eq!(Recording::from_bytes(&recording.to_bytes()).unwrap(), recording);
}

#[test]
fn every_road_has_its_places_to_remember_and_a_lake() {
    for route in (0..12).map(Route::generate).chain([Route::classic()]) {
        let (mut kinds, mut has_a_bridge, mut frames, mut with_towers) =
            (BTreeSet::new(), false, 0, 0);
        let mut frame = Frame::default();
        for ride in Ride::without_wildlife(route.clone()).tour().step_by(120) {
            ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
            let has = |pose| {
                frame.sprites.iter().any(|it| {
                    it.kind == Kind::STEEL && Kind::STEEL.pose_named(pose) == Some(it.pose)
                })
            };
            (has_a_bridge, frames, with_towers) =
                (has_a_bridge || has("girder"), frames + 1, with_towers + u32::from(has("strut")));
            kinds.extend(frame.sprites.iter().map(|sprite| sprite.kind));
        }
        let local = if route.landscape() == Landscape::Highland {
            [Kind::FARM, Kind::OAK]
        } else {
            [Kind::STATION, Kind::FIG]
        };
        assert!(
            has_a_bridge
                && [Kind::WATERFALL, Kind::CAIRN, Kind::LODGE, Kind::GLOW]
                    .iter()
                    .chain(&local)
                    .all(|kind| kinds.contains(kind)),
            "{route:?} {kinds:?}"
        );
        assert!(route.name() == Some("Classic") || 2 * with_towers < frames, "{route:?}");

        // A lake is level, and wider than any pond or river.
        let land = route.land();
        let points = (0..route.length() as u32).step_by(100).flat_map(|metres| {
            let centre = route.centre_at(metres.into()).unwrap();
            (0..36).map(move |n| {
                centre + DVec2::new(f64::from(n % 6) - 2.5, f64::from(n / 6) - 2.5) * 100.0
            })
        });
        let is_a_lake = |point: &DVec2| {
            [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y]
                .iter()
                .all(|way| land.terrain_at(point + way * 45.0) == Terrain::Water)
        };
        let mut levels: Vec<_> =
            points.filter(is_a_lake).map(|point| land.height_at(point)).collect();
        levels.sort_by(f64::total_cmp);
        assert!(!levels.is_empty() && levels[levels.len() / 2] - levels[0] < 1e-9, "{route:?}");
    }
}

#[test]
fn a_rider_splashes_through_a_ford_crosses_a_bridge_and_is_stopped_by_the_river_beside_it() {
    let route = Route::classic();
    let (mut ride, mut was_wet) = (Ride::without_wildlife(route.clone()), false);
    // The first four segments have them all. Changed controls are a player's own, so obstacles count.
    while ride.rider().bike.place.segment < 6 {
        let (along, pilot) = (ride.rider().bike.place.along, ride.autopilot());
        let controls = if (170.0..230.0).contains(&along) {
            Controls::new(pilot.lean, pilot.acceleration)
        } else {
            pilot
        };
        assert_eq!(ride.step(controls).crash, None);
        if (199.0..203.0).contains(&along) {
            let frame = frame(&ride, Quality::Low);
            let is_under_the_wheels =
                |vertex: &&safari_sim::TerrainVertex| vertex.place.length() < 1.5;
            was_wet |= frame
                .terrain
                .vertices
                .iter()
                .filter(is_under_the_wheels)
                .any(|vertex| vertex.depth > 0.05);
        }
    }
    assert!(was_wet);

    let mut ride = Ride::without_wildlife(route);
    let crash = (0..2000).find_map(|_| {
        let bike = ride.rider().bike;
        ride.step(Controls::new(0.1 * (6.0 - bike.place.across) - 2.0 * bike.yaw, 0.3 - bike.speed))
            .crash
    });
    assert_eq!((crash, (185.0..215.0).contains(&ride.distance())), (Some(Obstacle::Water), true));
}

#[test]
fn the_truck_and_a_ghost_follow_the_slope() {
    let route = Route::from_toml("relief = 0\n[[segment]]\nlength = 2000\nclimb = 200").unwrap();
    let mut history = History::new(Ride::new(route.clone()));
    (0..60).for_each(|_| _ = history.step(Controls::new(0.0, 0.05)));
    let mut frame = frame(&Ride::new(route).tour().nth(50).unwrap(), Quality::Low);
    let ghost = *history.recording().unwrap().add_ghost(&mut frame).unwrap();
    let side =
        frame.sprites.iter().find(|sprite| sprite.kind == Kind::TRUCK && sprite.pose == 0).unwrap();
    assert!(matches!(side.facing, Facing::Fixed(_)) && (side.slope - 0.1).abs() < 0.005);
    for place in [ghost.place, side.place] {
        assert!(place.y > 20.0 && (place.z / place.y - 0.1).abs() < 0.002, "{place}");
    }
}
