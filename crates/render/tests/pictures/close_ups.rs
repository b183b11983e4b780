use safari_render::Sharpen;
use safari_sim::glam::Vec3;
use safari_sim::{Kind, Sprite};

use super::*;

const SIZE: (u32, u32) = (960, 600);

/// One pose alone, `pixels` tall and in the middle of the picture.
fn near(kind: Kind, pose: u8, pixels: f32) -> Frame {
    let mut frame = Frame::default();
    let distance = 2.0 * frame.camera.focal_length / pixels;
    frame.sprites.push(Sprite::new(kind, pose, Vec3::new(0.0, distance, 0.2), 2.0));
    frame
}

fn sharpening(when: Sharpen) -> Renderer {
    let mut renderer = renderer(&GPU, &ATLAS);
    (renderer.options.sharpen, renderer.options.plain_background) = (when, Some([0, 255, 0]));
    renderer
}

/// How many pixels of a row it takes, on average, to cross the pose's edge.
fn blur(picture: &RgbaImage) -> f32 {
    let greenness = |pixel: &image::Rgba<u8>| pixel[1].saturating_sub(pixel[0].max(pixel[2]));
    let greens: Vec<_> = picture.pixels().map(greenness).collect();
    let edges = greens.windows(2).filter(|pair| (pair[0] < 128) != (pair[1] < 128)).count();
    greens.iter().filter(|green| (40..215).contains(*green)).count() as f32 / edges as f32
}

#[test]
fn a_pose_is_as_sharp_at_2000_pixels_as_at_any_size() {
    let (mut sharp, mut plain) = (sharpening(Sharpen::AtOnce), sharpening(Sharpen::Never));
    for pixels in [300.0, 900.0, 2000.0, 500.0] {
        let frame = near(Kind::GIRAFFE, 0, pixels);
        let [sharp, plain] = [&mut sharp, &mut plain].map(|by| blur(&draw(&GPU, by, &frame, SIZE)));
        assert!(sharp < 2.0 && plain > 1.5 * sharp, "{sharp} and {plain} at {pixels}");
    }
}

#[test]
fn close_ups_make_way_for_each_other_and_leave_nothing_behind() {
    let mut busy = sharpening(Sharpen::AtOnce);
    for (kind, pixels) in [Kind::COW, Kind::CAT, Kind::PIG].into_iter().zip([1000.0, 700.0, 400.0])
    {
        for pose in 0..7 {
            draw(&GPU, &mut busy, &near(kind, pose, pixels), (96, 600));
        }
        let frame = near(kind, 0, pixels);
        let fresh = draw(&GPU, &mut sharpening(Sharpen::AtOnce), &frame, SIZE);
        assert!(difference(&draw(&GPU, &mut busy, &frame, SIZE), &fresh) < 2e-5);
    }
}

#[test]
fn more_close_ups_than_there_is_room_for_are_magnified() {
    let mut frame = near(Kind::COW, 0, 1200.0);
    let alone = draw(&GPU, &mut sharpening(Sharpen::AtOnce), &frame, SIZE);
    // The rest are wholly clear.
    for pose in 1..17 {
        let mut cow = near(Kind::COW, pose, 1200.0).sprites[0];
        cow.tint[3] = 0;
        frame.sprites.push(cow);
    }
    let [crowded, plain] = [Sharpen::AtOnce, Sharpen::Never]
        .map(|when| draw(&GPU, &mut sharpening(when), &frame, SIZE));
    assert!(crowded == plain && blur(&alone) < blur(&crowded));
}

#[test]
fn in_the_background_a_later_frame_is_sharp() {
    let (mut renderer, frame) = (sharpening(Sharpen::InTheBackground), near(Kind::PIG, 0, 500.0));
    let canvas = Canvas::new(&GPU, SIZE.0, SIZE.1).unwrap();
    assert!(renderer.draw(&frame, canvas.view()).unwrap().is_sharpening);
    assert!(blur(&canvas.read().unwrap()) > 4.0);
    while renderer.draw(&frame, canvas.view()).unwrap().is_sharpening {
        GPU.finish().unwrap();
    }
    assert!(blur(&canvas.read().unwrap()) < 2.5);
}
