use glam::{Vec2, Vec3};
use safari_render::Sheet;
use safari_sim::{Bearing, Facing, Kind, Sprite};

use super::*;

const SIZE: (u32, u32) = (480, 300);
const SHAPES: Kind = Kind::custom(0);
const POSES: [&str; 7] = ["magenta", "white", "magenta", "grey", "hollow", "flag", "magenta"];
const SVG: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
    <g id="magenta"><path fill="#F0F" d="M-500 0V-1000H500V0Z"/></g>
    <g id="white"><circle fill="#FFF" cy="-500" r="500"/></g>
    <g id="grey" transform="translate(700 90)"><path fill="#808080" d="M-500 0V-1000H500V0Z"/></g>
    <g id="hollow"><path fill="#00F" d="M-500 0V-1000H500V0ZM-250-250H250V-750H-250Z"/></g>
    <g id="flag"><path fill="#FFF" d="M0 0V-1000H500V0Z"/></g>
</svg>"##;

static SHAPE_ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
    let mut art = Art::default();
    art.insert(SHAPES, &Sheet::new(SVG, &POSES)).unwrap();
    Atlas::new(&art, 600)
});

/// A shape centred at eye level, this far north.
fn shape(pose: &str, distance: f32, size: f32) -> Sprite {
    let pose = POSES.iter().position(|&name| name == pose).unwrap() as u8;
    Sprite::new(SHAPES, pose, Vec3::new(0.0, distance, 1.2 - size / 2.0), size)
}

fn frame_with(sprites: &[Sprite]) -> Frame {
    let mut frame = Frame::default();
    frame.sprites = sprites.to_vec();
    frame
}

fn on(background: u8) -> impl FnMut(&Frame) -> RgbaImage {
    let mut renderer = renderer(&GPU, &SHAPE_ATLAS);
    renderer.options.plain_background = Some([background; 3]);
    move |frame| draw(&GPU, &mut renderer, frame, SIZE)
}

/// How many pixels' worth of white there is on black, and where its middle is.
fn light(picture: &RgbaImage) -> (f32, Vec2) {
    let (mut sum, mut moment) = (0.0, Vec2::ZERO);
    for (x, y, pixel) in picture.enumerate_pixels() {
        let linear = (f32::from(pixel[1]) / 255.0).powf(2.2);
        sum += linear;
        moment += (Vec2::new(x as f32, y as f32) + 0.5) * linear;
    }
    (sum, moment / sum)
}

/// Sizes from most of the picture down to a pixel, through every mip of every slot.
fn distances() -> impl Iterator<Item = f32> {
    (0..22).map(|n| 1.3 * 1.3_f32.powi(n))
}

#[test]
fn a_sprite_lands_where_the_camera_projects_it() {
    let mut draw = on(0);
    for (heading, roll, focal_length) in
        [(0.0, 0.0, 685.5), (0.2, 0.3, 418.2), (-0.6, -0.35, 204.3)]
    {
        let mut frame = frame_with(&[Sprite::new(SHAPES, 1, Vec3::new(1.0, 12.0, 2.0), 2.0)]);
        let camera = &mut frame.camera;
        (camera.heading, camera.roll, camera.focal_length) = (Bearing(heading), roll, focal_length);
        let expected = camera.project(Vec3::new(1.0, 12.0, 3.0), Vec2::new(480.0, 300.0)).unwrap();
        assert!(light(&draw(&frame)).1.distance(expected) < 0.15);
    }
}

#[test]
fn facing_left_mirrors_a_sprite_about_its_place() {
    let mut draw = on(0);
    let [right, left] = [Facing::Right, Facing::Left].map(|facing| {
        let mut flag = shape("flag", 5.0, 1.0);
        flag.facing = facing;
        light(&draw(&frame_with(&[flag]))).1.x - 240.0
    });
    assert!((right - 17.14).abs() < 0.2 && (left + right).abs() < 0.1);
}

#[test]
fn a_card_narrows_as_it_turns_and_a_rod_keeps_its_light_when_thinner_than_a_pixel() {
    let mut draw = on(0);
    let mut lit = |mut sprite: Sprite, facing| {
        sprite.facing = facing;
        light(&draw(&frame_with(&[sprite]))).0
    };
    let [square, turned] = [90_f64, 30.0].map(|degrees| {
        lit(shape("white", 10.0, 2.0), Facing::Fixed(Bearing(degrees.to_radians())))
    });
    assert!((turned / square - 0.5).abs() < 0.02);
    let [thick, thin] = [0.4, 0.04]
        .map(|size| lit(shape("white", 40.0, size), Facing::Rod(Vec3::new(9.0, 0.0, 7.0))));
    assert!((0.07..0.12).contains(&(thin / thick)), "{thin} {thick}");
}

#[test]
fn grey_128_reads_back_as_128_on_srgb_and_other_targets() {
    for canvas in [
        Canvas::new(&GPU, 64, 40).unwrap(),
        Canvas::with_format(&GPU, 64, 40, wgpu::TextureFormat::Rgba8Unorm).unwrap(),
    ] {
        let format = canvas.view().texture().format();
        let mut renderer = Renderer::new(&GPU.device, &GPU.queue, format, &SHAPE_ATLAS).unwrap();
        renderer.options.plain_background = Some([128; 3]);
        renderer.draw(&frame_with(&[shape("grey", 2.0, 1.0)]), canvas.view()).unwrap();
        let picture = canvas.read().unwrap();
        assert_eq!(
            [picture.get_pixel(32, 20).0, picture.get_pixel(0, 0).0],
            [[128, 128, 128, 255]; 2]
        );
    }
}

#[test]
fn no_neighbour_in_the_atlas_bleeds_and_coverage_holds_at_any_scale() {
    let mut draw = on(0);
    for distance in distances() {
        let picture = draw(&frame_with(&[shape("white", distance, 1.0)]));
        assert!(picture.pixels().all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
        let area = std::f32::consts::PI * (342.76 / distance / 2.0).powi(2);
        let share = light(&picture).0 / area;
        assert!(area < 20.0 || (share - 1.0).abs() < 0.05, "{share} at {distance} m");
    }
}

#[test]
fn white_on_white_stays_white_at_any_scale() {
    let mut draw = on(255);
    for distance in distances() {
        let picture = draw(&frame_with(&[shape("white", distance, 1.0)]));
        assert!(picture.iter().all(|&channel| channel >= 254), "at {distance} m");
    }
}

#[test]
fn a_far_sprite_shows_through_a_near_ones_gap() {
    let picture = on(0)(&frame_with(&[shape("hollow", 5.0, 2.0), shape("magenta", 20.0, 20.0)]));
    assert_eq!(
        [240, 290, 330].map(|x| picture.get_pixel(x, 150).0),
        [[255, 0, 255, 255], [0, 0, 255, 255], [255, 0, 255, 255]]
    );
}

#[test]
fn of_two_at_one_distance_the_later_stays_in_front_as_the_head_turns() {
    let mut draw = on(0);
    let mut frame = frame_with(&[shape("magenta", 5.0, 3.0), shape("grey", 5.0, 3.0)]);
    (frame.sprites[0].place.x, frame.sprites[1].place.x) = (-0.3, 0.3);
    for heading in [-0.1, -0.001, 0.0, 0.001, 0.1] {
        frame.camera.heading = Bearing(heading);
        assert_eq!(draw(&frame).get_pixel(240, 150).0, [128, 128, 128, 255]);
    }
}

#[test]
fn only_what_is_in_view_is_drawn() {
    let mut aside = shape("white", 5.0, 1.0);
    aside.place.x = 4.1;
    let mut at_the_edge = aside;
    at_the_edge.place.x = 3.9;
    let unknown = Sprite::new(Kind::custom(9), 0, Vec3::Y * 5.0, 1.0);
    let frame = frame_with(&[
        shape("white", -5.0, 1.0),
        shape("white", 0.39, 1.0),
        aside,
        at_the_edge,
        unknown,
    ]);
    let canvas = Canvas::new(&GPU, 480, 300).unwrap();
    assert_eq!(renderer(&GPU, &SHAPE_ATLAS).draw(&frame, canvas.view()).unwrap().sprites, 1);
}

#[test]
fn bad_art_is_named() {
    let error = |svg, pose| {
        Art::default().insert(SHAPES, &Sheet::new(svg, &[pose])).unwrap_err().to_string()
    };
    assert!(error("<svg", "a").contains("not valid SVG"));
    assert!(error(SVG, "tiger").contains("\"tiger\""));
}

#[test]
fn a_small_sprites_light_holds_steady_as_it_drifts_across_the_pixels() {
    let mut draw = on(0);
    for pixels in [2.5, 3.0, 4.0, 5.0, 7.0, 10.0, 14.0, 19.0, 27.0] {
        let lights = (0..12).map(|n| {
            let mut disc = shape("white", 342.76 / pixels, 1.0);
            disc.place += Vec3::new(n as f32 / 12.0, 0.0, (5 * n % 12) as f32 / 12.0) / pixels;
            light(&draw(&frame_with(&[disc]))).0
        });
        let (least, most) =
            lights.fold((f32::MAX, 0.0), |(a, b), light| (light.min(a), light.max(b)));

        assert!(most / least - 1.0 < 0.6 / pixels, "from {least} to {most} at {pixels} pixels");
    }
}

#[test]
fn each_kinds_width_and_colour_are_those_of_its_art() {
    let (size, mut renderer, mut wrong) = ((800, 400), renderer(&GPU, &ATLAS), String::new());
    for &kind in Kind::BUILT_IN {
        let mut frame = Frame::default();
        frame.sprites.push(Sprite::new(kind, 0, Vec3::new(0.0, 6.0, 0.7), 1.0));
        let [black, white] = [0, 255].map(|grey| {
            renderer.options.plain_background = Some([grey; 3]);
            draw(&GPU, &mut renderer, &frame, size)
        });
        let cover = |x, y| 255 - white[(x, y)][1].abs_diff(black[(x, y)][1]);
        let most = black.enumerate_pixels().map(|(x, y, _)| cover(x, y)).max().unwrap();
        let solid: Vec<_> =
            white.enumerate_pixels().filter(|&(x, y, _)| cover(x, y) > most / 2).collect();
        let columns = solid.iter().map(|&(x, ..)| x as f32);
        let span = columns.clone().fold(0.0, f32::max) - columns.fold(800.0, f32::min) + 1.0;
        let width =
            span / frame.camera.scale_at(frame.sprites[0].place, [800.0, 400.0].into()).unwrap();
        let colour = [0, 1, 2].map(|n| {
            (solid
                .iter()
                .map(|&(x, y, _)| usize::from(black[(x, y)][n].midpoint(white[(x, y)][n])))
                .sum::<usize>()
                / solid.len()) as u8
        });
        if (width - kind.width()).abs() > 0.05
            || (0..3).any(|n| colour[n].abs_diff(kind.colour()[n]) > 10)
        {
            wrong +=
                &format!("\n{}: ({width:.2}, {colour:02X?}) for {}", kind.index(), kind.name());
        }
    }
    assert!(wrong.is_empty(), "the table in the sim's shape.rs should have:{wrong}");
}
