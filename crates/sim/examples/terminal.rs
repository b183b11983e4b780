//! A renderer that knows only `Frame`: the tour as coloured text, for as many steps as you name.
//!
//! `cargo run --release -p safari-sim --example terminal 1600`

use std::io::{self, Write};
use std::time::Duration;

use safari_sim::glam::{Vec2, Vec3};
use safari_sim::{Facing, Frame, Kind, Quality, Ride, RoadPiece, Route, Step, View};

/// In pixels. A character is two of them, one above the other.
const WIDTH: usize = 100;
const HEIGHT: usize = 56;
const SIZE: Vec2 = Vec2::new(WIDTH as f32, HEIGHT as f32);

type Picture = [[[u8; 3]; WIDTH]; HEIGHT];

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
    let mut picture = std::array::from_fn(|y| {
        std::array::from_fn(|x| backdrop(frame, Vec2::new(x as f32, y as f32) + 0.5))
    });
    frame.sprites.sort_by(|a, b| b.place.length().total_cmp(&a.place.length()));
    for sprite in
        frame.sprites.iter().filter(|sprite| matches!(sprite.facing, Facing::Left | Facing::Right))
    {
        // Its colour, and its half-width in heights at its foot and at its top.
        let (colour, widths) = match sprite.kind {
            Kind::CONIFER | Kind::BIRCH => ([28, 90, 50], (0.25, 0.0)),
            Kind::CAT => ([229, 165, 85], (0.6, 0.4)),
            Kind::PIG => ([232, 165, 155], (0.7, 0.6)),
            Kind::COW | Kind::BULL | Kind::ZEBRA => ([243, 233, 210], (0.7, 0.6)),
            Kind::ELEPHANT | Kind::RHINO | Kind::BOULDER => ([134, 138, 156], (0.6, 0.5)),
            _ => continue,
        };
        let ends =
            [0.0, sprite.size].map(|up| frame.camera.project(sprite.place + Vec3::Z * up, SIZE));
        if let [Some(foot), Some(top)] = ends {
            stand(&mut picture, foot, top, widths, colour);
        }
    }
    picture
}

fn backdrop(frame: &Frame, pixel: Vec2) -> [u8; 3] {
    let Some(point) = frame.camera.ground_at(pixel, SIZE) else { return [142, 202, 230] };
    let is_on = |piece: &RoadPiece| {
        let [from, to] = piece.centre;
        let share = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        point.distance(from.lerp(to, share)) < RoadPiece::HALF_WIDTH
    };
    let is_road = point.length() < 300.0 && frame.road.iter().any(is_on);
    if is_road { [67, 67, 88] } else { frame.ground.grass }
}

fn stand(picture: &mut Picture, foot: Vec2, top: Vec2, (low, high): (f32, f32), colour: [u8; 3]) {
    let height = foot.distance(top);
    for y in (top.y.round().max(0.0) as usize..foot.y.round() as usize).take_while(|&y| y < HEIGHT)
    {
        let up = (foot.y - y as f32 - 0.5) / (foot.y - top.y);
        let (middle, half) = (foot.lerp(top, up).x, height * (low + (high - low) * up));
        let [left, right] = [middle - half, middle + half].map(|x| (x.round() as usize).min(WIDTH));
        picture[y][left..right.max(left)].fill(colour);
    }
}

fn text(picture: &Picture, light: f32) -> String {
    let shade = |colour: [u8; 3]| {
        colour.map(|value| ((f32::from(value) * light) as u8).to_string()).join(";")
    };
    let cell = |(&upper, &lower): (&[u8; 3], &[u8; 3])| {
        format!("\x1B[38;2;{};48;2;{}m▀", shade(upper), shade(lower))
    };
    let line = |rows: &[[[u8; 3]; WIDTH]]| {
        rows[0].iter().zip(&rows[1]).map(cell).collect::<String>() + "\x1B[0m\n"
    };
    "\x1B[H".to_owned() + &picture.chunks(2).map(line).collect::<String>()
}
