use glam::{Vec2, Vec3};
use safari_sim::{Conditions, Daylight, Kind, Quality, Sprite, TimeOfDay, Weather};

use super::*;

const SIZE: (u32, u32) = (480, 300);
const DISC: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">
    <circle cx="1" cy="1" r="1" fill="#999"/></svg>"##;
const MIDDLE: Vec3 = Vec3::new(0.0, 0.0, 2.0);

/// An empty plain at an hour, seen with the sun this many radians to the left.
fn plain(hour: u8, minute: u8, turn: f64) -> Frame {
    let mut frame = Frame::default();
    frame.daylight = Daylight::after(TimeOfDay::new(hour, minute).unwrap(), 0.0);
    frame.camera.heading = frame.daylight.sun_bearing + turn;
    frame
}

fn ahead(frame: &Frame, right: f32, metres: f32) -> Vec3 {
    let way = frame.camera.heading.ahead().as_vec2();
    (way * metres - way.perp() * right).extend(0.0)
}

fn colour(picture: &RgbaImage, frame: &Frame, place: Vec3) -> Vec3 {
    let pixel = frame.camera.project(place, Vec2::new(480.0, 300.0)).unwrap();
    let [red, green, blue, _] = picture[(pixel.x as u32, pixel.y as u32)].0.map(f32::from);
    Vec3::new(red, green, blue)
}

#[test]
fn a_packs_grey_disc_has_a_warm_side_a_cool_one_and_a_rim_against_the_sun() {
    let mut art = Art::built_in();
    art.replace_with_svg(Kind::BOULDER, 0, DISC).unwrap();
    let mut renderer = renderer(&GPU, &Atlas::new(&art, 300));
    let mut probe = |turn, quality, places: [(f32, f32); 2]| {
        let mut frame = plain(17, 30, turn);
        frame.quality = quality;
        frame.sprites.push(Sprite::new(Kind::BOULDER, 0, ahead(&frame, 0.0, 10.0), 4.0));
        let picture = draw(&GPU, &mut renderer, &frame, SIZE);
        places.map(|(x, z)| colour(&picture, &frame, ahead(&frame, x, 10.0) + MIDDLE + Vec3::Z * z))
    };
    for quality in [Quality::Low, Quality::High] {
        for side in [-1.0, 1.0] {
            let [warm, cool] =
                probe(-1.57 * f64::from(side), quality, [(1.6 * side, 0.0), (-1.6 * side, 0.0)]);
            assert!(
                warm.x > cool.x + 30.0 && warm.x - warm.z > cool.x - cool.z + 20.0,
                "{warm} {cool}"
            );
        }
    }
    let [rim, middle] = probe(0.7, Quality::High, [(-1.9, 0.57), (0.0, 0.0)]);
    assert!(rim.x > middle.x + 40.0, "{rim} {middle}");
}

#[test]
fn dawn_is_not_dusk_and_a_moon_brightens_the_night() {
    let mut renderer = renderer(&GPU, &ATLAS);
    let [dawn, dusk, moonlit, moonless] =
        [(6, 10), (17, 50), (21, 0), (3, 0)].map(|(hour, minute)| {
            let frame = plain(hour, minute, 2.0);
            let picture = draw(&GPU, &mut renderer, &frame, SIZE);
            [0.0, 4.0].map(|z| colour(&picture, &frame, ahead(&frame, 0.0, 20.0) + Vec3::Z * z))
        });
    assert!(dawn[1].distance(dusk[1]) > 40.0, "{dawn:?} {dusk:?}");
    assert!(moonlit[0].length() > 1.2 * moonless[0].length(), "{moonlit:?} {moonless:?}");
    assert!(
        moonless[0].z > moonless[0].x && moonless[0].z > 30.0,
        "night is blue, and can be read"
    );
}

#[test]
fn mist_hides_a_far_tree_that_a_clear_day_shows() {
    let mut renderer = renderer(&GPU, &ATLAS);
    let [clear, mist] = [Weather::Clear, Weather::Mist].map(|weather| {
        let mut frame = plain(12, 0, 2.0);
        frame.conditions = Conditions::at(weather, 1000.0);
        let foot = ahead(&frame, 0.0, 300.0);
        let bare = draw(&GPU, &mut renderer, &frame, SIZE);
        frame.sprites.push(Sprite::new(Kind::CONIFER, 0, foot, 20.0));
        let [bare, tree] = [bare, draw(&GPU, &mut renderer, &frame, SIZE)]
            .map(|picture| colour(&picture, &frame, foot + Vec3::Z * 7.0));
        bare.distance(tree)
    });
    assert!(clear > 60.0 && mist < clear / 5.0, "{clear} {mist}");
}

#[test]
fn water_and_a_wet_road_mirror_a_tree_and_dry_ones_do_not() {
    let flat = Ride::new(Route::classic().with_relief(0.0));
    let dry = frame_of(&flat, SIZE);
    let (mut wet, mut flooded) = (dry.clone(), dry.clone());
    wet.conditions.wetness = 1.0;
    flooded.road.clear();
    for vertex in &mut flooded.terrain.vertices {
        (vertex.place.z, vertex.depth) = (-2.0, 2.0);
    }
    let mut renderer = renderer(&GPU, &ATLAS);
    let [dry, wet, flooded] = [dry, wet, flooded].map(|mut frame| {
        // With the sun behind the rider, the tree's shadow falls away from its image.
        frame.daylight.sun_bearing = frame.camera.heading + 3.0;
        (frame.sprites, frame.motorcycle) = (vec![], None);
        let foot = ahead(&frame, 0.0, 25.0);
        let bare = draw(&GPU, &mut renderer, &frame, SIZE);
        frame.sprites.push(Sprite::new(Kind::CONIFER, 0, foot, 8.0));
        let [bare, tree] = [bare, draw(&GPU, &mut renderer, &frame, SIZE)]
            .map(|picture| colour(&picture, &frame, foot - Vec3::Z * 3.0));
        bare.distance(tree)
    });
    assert!(dry < 3.0 && wet > 25.0 && flooded > 25.0, "{dry} {wet} {flooded}");
}

#[test]
fn the_bars_steer_and_dip_and_each_hand_works_its_own_lever() {
    let mut frame = frame_of(&tour_at(0), SIZE);
    let bike = frame.motorcycle.as_mut().unwrap();
    (bike.steer, bike.brake, bike.clutch) = (0.0, 0.0, 0.0);
    let mut renderer = renderer(&GPU, &ATLAS);
    let still = draw(&GPU, &mut renderer, &frame, SIZE);
    let mut changed = |change: fn(&mut safari_sim::Motorcycle)| {
        let mut frame = frame.clone();
        change(frame.motorcycle.as_mut().unwrap());
        let picture = draw(&GPU, &mut renderer, &frame, SIZE);
        let half = |picture, x| image::imageops::crop_imm(picture, x, 0, 240, 300).to_image();
        [0, 240].map(|x| difference(&half(&still, x), &half(&picture, x)) > 0.002)
    };
    assert_eq!(changed(|bike| bike.steer = 1.0), [true, true]);
    assert_eq!(changed(|bike| bike.brake = 1.0), [true, true]);
    assert_eq!(changed(|bike| bike.clutch = 1.0), [true, false]);
}
