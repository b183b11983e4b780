use glam::{Vec2, Vec3};
use safari_sim::{Controls, Daylight, Kind, Quality, Segment, Sprite, TerrainVertex};

use super::*;

const SIZE: (u32, u32) = (960, 600);

fn colour_at(picture: &RgbaImage, frame: &Frame, place: Vec3) -> [u8; 3] {
    let pixel = frame.camera.project(place, Vec2::new(960.0, 600.0)).unwrap();
    let [red, green, blue, _] = picture.get_pixel(pixel.x as u32, pixel.y as u32).0;
    [red, green, blue]
}

#[test]
fn road_grass_and_sky_are_where_the_camera_says_under_any_roll() {
    let flat = Ride::new(Route::classic().with_relief(0.0));
    let mut frame = frame_of(&flat.tour().nth(110).unwrap(), SIZE);
    let mut renderer = renderer(&GPU, &ATLAS);
    for roll in [0.0, 0.4, -0.4] {
        frame.camera.roll = roll;
        let picture = draw(&GPU, &mut renderer, &frame, SIZE);
        let road = colour_at(&picture, &frame, Vec3::new(1.8, 8.0, 0.0));
        let [red, green, blue] = colour_at(&picture, &frame, Vec3::new(2.8, 8.0, 0.0));
        let sky = colour_at(&picture, &frame, Vec3::new(-3.0, 8.0, 2.8));
        let is_dark_grey = |&channel: &u8| channel < 105 && channel.abs_diff(road[0]) < 15;
        assert!(road.iter().all(is_dark_grey), "{road:?}");
        assert!(green > red && green > blue + 30, "{red} {green} {blue}");
        assert!(sky[2] > 210 && sky[0] < 200, "{sky:?}");
    }
}

#[test]
fn the_day_goes_from_blue_through_red_to_dark() {
    let mut renderer = renderer(&GPU, &ATLAS);
    let [afternoon, sunset, night] = [0.0, 3620.0, 6000.0].map(|clock| {
        let mut frame = Frame::default();
        frame.daylight = Daylight::at(clock);
        frame.camera.heading = frame.daylight.sun_bearing;
        draw(&GPU, &mut renderer, &frame, SIZE).get_pixel(100, 270).0
    });
    assert!(afternoon[2] > 200 && sunset[0] > sunset[2] + 60, "{afternoon:?} {sunset:?}");
    assert!(night[0] < 80 && night[2] > night[0] + 40, "{night:?}");
}

#[test]
fn the_sun_is_a_round_disc_of_46_pixels() {
    let mut frame = Frame::default();
    // Low quality has no bloom to soften its edge.
    (frame.daylight, frame.quality) = (Daylight::at(2000.0), safari_sim::Quality::Low);
    frame.camera.heading = frame.daylight.sun_bearing;
    let picture = draw(&GPU, &mut renderer(&GPU, &ATLAS), &frame, SIZE);
    let centre = Vec2::new(480.0, 300.0 - 685.511 * frame.daylight.sun_elevation.tan());
    for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
        let light = |out: f32| {
            let [red, green, blue, _] =
                picture[((centre + way * out).x as u32, (centre + way * out).y as u32)].0;
            brightness([red, green, blue])
        };
        assert!(light(44.0) > light(48.0) + 20, "{} {}", light(44.0), light(48.0));
    }
}

#[test]
fn the_picture_is_the_same_1000_km_out() {
    // The ground's pattern and the road's pieces both repeat within this distance.
    const FAR: f64 = 65.0 * 15.0 * 1024.0;
    let route = Route::new(vec![Segment::new(1e6, None)]).unwrap().with_relief(0.0);
    let mut renderer = renderer(&GPU, &ATLAS);
    let [near, far] = [50.0, 50.0 + FAR].map(|distance| {
        let mut ride = Ride::new(route.clone());
        while ride.distance() < distance {
            ride.step(Controls::new(0.0, 9.0));
        }
        let mut frame = frame_of(&ride, SIZE);
        (frame.daylight, frame.clock) = (Daylight::default(), 0.0);
        // Its grass is greener in some places than in others, and it has other ponds and woods.
        for vertex in &mut frame.terrain.vertices {
            *vertex = TerrainVertex::new(vertex.place.with_z(0.0));
        }
        frame.sprites = vec![Sprite::new(Kind::CONIFER, 0, Vec3::new(3.5, 20.0, 0.0), 6.0)];
        draw(&GPU, &mut renderer, &frame, SIZE)
    });
    assert_eq!(difference(&near, &far), 0.0);
}

fn brightness(colour: [u8; 3]) -> u32 {
    colour.map(u32::from).iter().sum()
}

#[test]
fn a_shadow_falls_away_from_the_sun() {
    let mut renderer = renderer(&GPU, &ATLAS);
    for clock in [0.0, 2000.0] {
        let mut frame = Frame::default();
        frame.daylight = Daylight::at(clock);
        frame.camera.heading = frame.daylight.sun_bearing + 1.57;
        let bare = draw(&GPU, &mut renderer, &frame, SIZE);
        let foot = (frame.camera.heading.ahead().as_vec2() * 8.0).extend(0.0);
        frame.sprites.push(Sprite::new(Kind::BOULDER, 0, foot, 1.5));
        let shaded = draw(&GPU, &mut renderer, &frame, SIZE);
        let sunward = (frame.daylight.sun_bearing.ahead().as_vec2() * 2.2).extend(0.0);
        let [before, behind] = [foot + sunward, foot - sunward].map(|place| {
            brightness(colour_at(&bare, &frame, place))
                - brightness(colour_at(&shaded, &frame, place))
        });
        assert!(before == 0 && behind > 30, "{before} and {behind}");
    }
}

#[test]
fn at_night_the_headlamp_lights_the_road_and_a_cat_on_it_under_the_stars() {
    let mut frame = frame_of(&tour_at(4900), SIZE);
    let ahead = |metres: f32| (frame.camera.heading.ahead().as_vec2() * metres).extend(0.0);
    let (road, cat) = (ahead(7.0) + Vec3::Y * 0.5, ahead(12.0));
    frame.sprites = vec![Sprite::new(Kind::CAT, 2, cat, 1.7)];
    let mut renderer = renderer(&GPU, &ATLAS);
    let lit = draw(&GPU, &mut renderer, &frame, SIZE);
    frame.motorcycle = None;
    let unlit = draw(&GPU, &mut renderer, &frame, SIZE);
    for place in [road, cat + Vec3::Z * 0.9] {
        assert!(
            2 * brightness(colour_at(&lit, &frame, place))
                > 3 * brightness(colour_at(&unlit, &frame, place))
        );
    }
    let is_star = |x, y| lit.get_pixel(x, y)[0] > lit.get_pixel(x + 3, y)[0].saturating_add(60);
    assert!(
        (0..200)
            .flat_map(|y| (0..900).map(move |x| (x, y)))
            .filter(|&(x, y)| is_star(x, y))
            .count()
            > 100
    );
}

#[test]
fn the_needle_points_at_the_speed() {
    let (mut frame, mut renderer) = (frame_of(&tour_at(0), SIZE), renderer(&GPU, &ATLAS));
    let dial = Vec2::new(480.0, 601.0 - 0.112 * 0.86 * 600.0);
    for (kilometres_an_hour, way) in [(50.0, Vec2::NEG_X), (150.0, Vec2::NEG_Y), (250.0, Vec2::X)] {
        frame.motorcycle.as_mut().unwrap().speed = kilometres_an_hour / 108.0;
        let (picture, at) = (draw(&GPU, &mut renderer, &frame, SIZE), dial + way * 14.0);
        let [red, _, blue, _] = picture.get_pixel(at.x as u32, at.y as u32).0;
        assert!(red > 150 && blue < 120, "{kilometres_an_hour}");
    }
}

#[test]
fn the_speedometer_reads_in_either_unit() {
    let (size, mut renderer, mut frame) =
        ((960, 600), renderer(&GPU, &ATLAS), frame_of(&tour_at(0), (960, 600)));
    // Upright is the middle of the scale: 150 km/h, or 90 mph.
    for (dial_in_mph, metres_an_hour) in [(false, 150_000.0), (true, 144_841.0)] {
        frame.motorcycle.as_mut().unwrap().speed = metres_an_hour / 3600.0 / 30.0;
        renderer.options.dial_in_mph = dial_in_mph;
        let picture = draw(&GPU, &mut renderer, &frame, size);
        renderer.options.dial_in_mph = !dial_in_mph;
        let other = draw(&GPU, &mut renderer, &frame, size);
        assert!(difference(&picture, &other) > 0.0003);
        // How far right of the dial's middle the outer half of the red needle is, in pixels.
        let lean = |picture: &RgbaImage| {
            let pixels = (510..526).flat_map(|y| (470..490).map(move |x| (x, y)));
            let is_red =
                |&(x, y): &(u32, u32)| picture[(x, y)][0].saturating_sub(picture[(x, y)][2]) > 60;
            let columns: Vec<_> = pixels.filter(is_red).map(|(x, _)| x as f32 - 479.5).collect();
            columns.iter().sum::<f32>() / columns.len() as f32
        };
        assert!(lean(&picture).abs() < 0.5 && lean(&other).abs() > 1.0, "{}", lean(&picture));
    }
}

#[test]
fn the_horizon_is_where_the_camera_says_at_any_pitch() {
    let (mut frame, mut renderer) = (Frame::default(), renderer(&GPU, &ATLAS));
    frame.sprites.push(Sprite::new(Kind::PIG, 0, Vec3::new(-4.0, 12.0, 0.0), 2.0));
    for (pitch, roll) in [(0.2, 0.0), (-0.2, 0.3)] {
        (frame.camera.pitch, frame.camera.roll) = (pitch, roll);
        let picture = draw(&GPU, &mut renderer, &frame, SIZE);
        let [sky, grass, pig] = [(0.0, 1.3), (0.0, 0.4), (-4.0, 1.1)]
            .map(|(x, z)| colour_at(&picture, &frame, Vec3::new(x, 12.0, z)));
        assert!(
            sky[2] > 200 && grass[2] < 120 && pig[0] > pig[1] + 30,
            "{sky:?} {grass:?} {pig:?}"
        );
    }
}

#[test]
fn a_crest_hides_a_sprite_beyond_it_and_a_shadow_lies_on_its_slope() {
    let climbs = [(150.0, Some(10.0), 15.0), (200.0, None, -20.0)].map(|(length, bend, climb)| {
        let mut segment = Segment::new(length, bend);
        segment.climb = Some(climb);
        segment
    });
    let ride =
        Ride::new(Route::new(climbs.into()).unwrap().with_relief(0.0)).tour().nth(60).unwrap();
    let (mut frame, mut renderer) = (frame_of(&ride, SIZE), renderer(&GPU, &ATLAS));
    frame.sprites.clear();
    let bare = draw(&GPU, &mut renderer, &frame, SIZE);
    let on_the_ground = |x: f32, y: f32| {
        let height = ride.route().land().height_at(frame.origin + Vec2::new(x, y).as_dvec2());
        Vec3::new(x, y, (height - frame.elevation) as f32)
    };
    let (beyond, near, shade) =
        (on_the_ground(10.0, 220.0), on_the_ground(-1.0, 9.0), on_the_ground(-0.6, 11.2));
    frame.sprites = vec![Sprite::new(Kind::ELEPHANT, 0, beyond, 4.0)];
    assert_eq!(difference(&bare, &draw(&GPU, &mut renderer, &frame, SIZE)), 0.0);
    frame.sprites = vec![Sprite::new(Kind::BOULDER, 0, near, 1.5)];
    frame.camera.place += Vec3::new(2.5, 0.0, 2.0);
    let shaded = draw(&GPU, &mut renderer, &frame, SIZE);
    frame.sprites.clear();
    let lit = draw(&GPU, &mut renderer, &frame, SIZE);
    assert!(
        brightness(colour_at(&lit, &frame, shade))
            > brightness(colour_at(&shaded, &frame, shade)) + 30
    );
}

#[test]
fn a_small_picture_at_low_quality_is_opaque_all_along_the_tour() {
    let (mut renderer, mut frame) = (renderer(&GPU, &ATLAS), Frame::default());
    for ride in Ride::new(Route::generate(7)).tour().step_by(97) {
        ride.frame(&View::new(96, 60).with_quality(Quality::Low), &mut frame);
        let picture = draw(&GPU, &mut renderer, &frame, (96, 60));
        assert!(picture.pixels().all(|pixel| pixel[3] == 255), "step {}", ride.clock());
    }
}
