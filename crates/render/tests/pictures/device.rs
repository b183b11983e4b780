use safari_render::Error;

use super::*;

#[test]
fn odd_tiny_and_huge_sizes_are_drawn_whole() {
    let flat = Ride::new(Route::classic().with_relief(0.0));
    let (ride, mut renderer) = (flat.tour().nth(110).unwrap(), renderer(&GPU, &ATLAS));
    for size in [(1, 1), (1, 40), (65, 40), (1366, 768), (3440, 64), (3840, 2160), (5120, 1440)] {
        let mut frame = frame_of(&ride, size);
        frame.sprites.retain(|sprite| sprite.place.z + sprite.size < 1.2);
        // The widest of these sizes sees so little sky that a tree or a hill would reach its top.
        frame.skyline = &[];
        let picture = draw(&GPU, &mut renderer, &frame, size);
        assert_eq!(picture.dimensions(), size);
        assert!(
            picture.pixels().all(|pixel| pixel[3] == 255 && pixel.0[..3] != [0; 3]),
            "{size:?}"
        );
        if size.1 > 1 {
            let sky = |x| matches!(picture.get_pixel(x, 0).0, [red, _, blue, _] if blue > 200 && red < blue);
            assert!(sky(0) && sky(size.0 - 1), "{size:?}");
        }
    }
}

#[test]
fn a_size_of_nothing_or_past_the_limit_is_a_plain_error() {
    let past = GPU.device.limits().max_texture_dimension_2d + 1;
    for (width, height) in [(0, 0), (800, 0), (past, 8), (8, u32::MAX)] {
        assert!(matches!(Canvas::new(&GPU, width, height), Err(Error::Size { .. })));
    }
}

#[test]
fn a_lost_device_is_an_error_that_says_what_to_do() {
    let gpu = Gpu::headless(None).unwrap();
    let (mut renderer, canvas) = (renderer(&gpu, &ATLAS), Canvas::new(&gpu, 8, 8).unwrap());
    gpu.device.destroy();
    renderer.draw(&frame_of(&tour_at(0), (8, 8)), canvas.view()).unwrap();
    let message = canvas.read().unwrap_err().to_string();
    assert!(message.contains("the GPU failed") && message.contains("Try again"), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
fn vulkan_and_gl_draw_the_same_picture() {
    let size = (480, 300);
    let frame = frame_of(&tour_at(2900), size);
    let [vulkan, gl] = ["(vulkan)", "(gl)"].map(|backend| {
        let gpu = Gpu::headless(Some(backend)).unwrap();
        draw(&gpu, &mut renderer(&gpu, &ATLAS), &frame, size)
    });
    assert!(difference(&vulkan, &gl) < 0.005);
}
