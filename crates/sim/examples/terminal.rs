//! A renderer that knows only `Frame`: the tour as coloured text, for as many steps as you name.
//!
//! `cargo run --release -p safari-sim --example terminal 1600`

use std::io::{self, Write};
use std::time::Duration;

use safari_sim::glam::{Vec2, Vec3};
use safari_sim::{Camera, Facing, Frame, Quality, Ride, Route, Step, View};

/// In pixels. A character is two of them, one above the other.
const WIDTH: usize = 100;
const HEIGHT: usize = 56;
const SIZE: Vec2 = Vec2::new(WIDTH as f32, HEIGHT as f32);

const SKY: [u8; 3] = [142, 202, 230];
const WATER: [u8; 3] = [47, 126, 140];
const ASPHALT: [u8; 3] = [67, 67, 88];

/// What lies or stands on the terrain counts as this much nearer, so that it wins a tie.
const ON_THE_GROUND: f32 = 1.08;

/// Each pixel's colour, and its nearness: the pixels that a metre spans at what it shows.
type Picture = [[([u8; 3], f32); WIDTH]; HEIGHT];

fn main() -> io::Result<()> {
    let steps = std::env::args().nth(1).and_then(|steps| steps.parse().ok()).unwrap_or(usize::MAX);
    let view = View::new(WIDTH as u32, HEIGHT as u32).with_quality(Quality::Low);
    let (mut frame, mut out) = (Frame::default(), io::stdout().lock());
    write!(out, "\x1B[2J")?;
    for ride in Ride::new(Route::classic()).tour().take(steps) {
        ride.frame(&view, &mut frame);
        out.write_all(text(&paint(&mut frame), 1.0 - 0.7 * frame.daylight.darkness).as_bytes())?;
        std::thread::sleep(Duration::from_secs(1) / Step::PER_SECOND);
    }
    Ok(())
}

fn paint(frame: &mut Frame) -> Picture {
    let (mut picture, camera) = ([[(SKY, 0.0); WIDTH]; HEIGHT], frame.camera);
    for triangle in &frame.terrain.triangles {
        let corners = triangle.map(|index| frame.terrain.vertices[index as usize]);
        let colour = match corners[0] {
            corner if corner.depth > 0.0 => WATER,
            corner if corner.rock > 0.5 => frame.ground.rock,
            corner if corner.wood > 0.5 => frame.ground.wood,
            _ => frame.ground.grass,
        };
        let light = 0.85
            + 0.6 * corners[0].normal.truncate().dot(frame.daylight.sun_bearing.ahead().as_vec2());
        let places = corners.map(|corner| corner.place + Vec3::Z * corner.depth.max(0.0));
        fill(
            &mut picture,
            &camera,
            &places,
            colour.map(|value| (f32::from(value) * light) as u8),
            1.0,
        );
    }
    for piece in &frame.road {
        fill(&mut picture, &camera, &piece.corners(), ASPHALT, ON_THE_GROUND);
    }
    frame.sprites.sort_by(|a, b| b.place.length().total_cmp(&a.place.length()));
    for sprite in frame.sprites.iter().filter(|sprite| sprite.size > 0.7 && sprite.tint[3] > 127) {
        if matches!(sprite.facing, Facing::Rod(_)) {
            continue;
        }
        let (right, up) =
            (camera.heading.right().as_vec2().extend(0.0) * sprite.kind.width() / 2.0, Vec3::Z);
        let outline = [-0.6 * right, 0.6 * right, right + up / 2.0, up, up / 2.0 - right]
            .map(|corner| sprite.place + corner * sprite.size);
        fill(&mut picture, &camera, &outline, sprite.kind.colour(), ON_THE_GROUND);
    }
    picture
}

/// Draws a convex polygon where it is nearer than what is there, once its nearness is multiplied by `bias`.
fn fill(picture: &mut Picture, camera: &Camera, places: &[Vec3], colour: [u8; 3], bias: f32) {
    let project = |place| camera.project(place, SIZE).zip(camera.scale_at(place, SIZE));
    let corners: Vec<_> = camera.clip(places).filter_map(project).collect();
    for pair in corners.windows(2).skip(1) {
        fill_triangle(picture, [corners[0], pair[0], pair[1]], colour, bias);
    }
}

fn fill_triangle(picture: &mut Picture, corners: [(Vec2, f32); 3], colour: [u8; 3], bias: f32) {
    let [(a, near_a), (b, near_b), (c, near_c)] = corners;
    let (low, high) = (a.min(b).min(c), a.max(b).max(c).ceil().min(SIZE));
    for (x, y) in (low.y as usize..high.y as usize)
        .flat_map(|y| (low.x as usize..high.x as usize).map(move |x| (x, y)))
    {
        let [a, b, c] = [a, b, c].map(|corner| corner - Vec2::new(x as f32, y as f32) - 0.5);
        let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let weights = areas / areas.element_sum();
        let nearness = weights.dot(Vec3::new(near_a, near_b, near_c));
        if weights.min_element() >= 0.0 && bias * nearness > picture[y][x].1 {
            picture[y][x] = (colour, nearness);
        }
    }
}

fn text(picture: &Picture, light: f32) -> String {
    let shade = |colour: [u8; 3]| {
        colour.map(|value| ((f32::from(value) * light) as u8).to_string()).join(";")
    };
    let line = |rows: &[[([u8; 3], f32); WIDTH]]| {
        let cell =
            |x: usize| format!("\x1B[38;2;{};48;2;{}m▀", shade(rows[0][x].0), shade(rows[1][x].0));
        (0..WIDTH).map(cell).collect::<String>() + "\x1B[0m\n"
    };
    "\x1B[H".to_owned() + &picture.chunks(2).map(line).collect::<String>()
}
