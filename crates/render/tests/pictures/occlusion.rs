use safari_sim::glam::Vec3;
use safari_sim::{Kind, Sprite};

use super::*;

#[test]
fn culling_hidden_sprites_leaves_the_picture_all_along_the_tour() {
    let (size, mut renderer) = ((640, 400), renderer(&GPU, &ATLAS));
    let rides = Ride::new(Route::classic()).tour();
    for ride in rides.filter(|ride| {
        ride.clock().0 % 149 == 0 || ride.clock().0 % 5 == 0 && ride.rider().bike.lean.abs() > 0.3
    }) {
        let frame = frame_of(&ride, size);
        let [plain, culled] = [false, true].map(|cull_hidden| {
            renderer.options.cull_hidden = cull_hidden;
            draw(&GPU, &mut renderer, &frame, size)
        });
        assert!(difference(&plain, &culled) <= 0.001, "step {}", ride.clock());
    }
}

#[test]
fn the_gpus_times_come_in_for_each_frame() {
    let (mut renderer, canvas) = (renderer(&GPU, &ATLAS), Canvas::new(&GPU, 320, 200).unwrap());
    renderer.options.time_gpu = true;
    let (frame, mut times) = (frame_of(&tour_at(0), (320, 200)), vec![]);
    for _ in 0..20 {
        renderer.draw(&frame, canvas.view()).unwrap();
        GPU.finish().unwrap();
        times.extend(renderer.gpu_times());
    }
    GPU.finish().unwrap();
    times.extend(renderer.gpu_times());
    assert_eq!(times.len(), 20, "this needs an adapter with timestamps, as Mesa's are");
    for times in times {
        let parts = times.upload.unwrap() + times.background.unwrap() + times.sprites.unwrap();
        assert!(times.whole.unwrap() >= parts, "{times:?}");
    }
}

#[test]
fn the_strips_of_a_cropped_sprite_leave_no_seam_under_any_roll() {
    let [mut plain, mut culling] = [false, true].map(|cull_hidden| {
        let mut renderer = renderer(&GPU, &ATLAS);
        renderer.options.cull_hidden = cull_hidden;
        renderer.options.plain_background = Some([255; 3]);
        renderer
    });
    let mut frame = Frame::default();
    frame.sprites.push(Sprite::new(Kind::ACACIA, 0, Vec3::new(0.0, 20.0, -2.0), 8.0));
    for roll in (0..40).map(|n| 0.0004 * 1.2_f32.powi(n)) {
        frame.camera.roll = roll;
        let [plain, culled] =
            [&mut plain, &mut culling].map(|by| draw(&GPU, by, &frame, (480, 300)));
        assert_eq!(difference(&plain, &culled), 0.0, "at a roll of {roll}");
    }
}
