//! What the renderer draws, read back from whichever GPU is here.

mod close_ups;
mod device;
mod landscape;
mod light;
mod occlusion;
mod sorting;
mod sprites;

use std::sync::LazyLock;

use image::RgbaImage;
use safari_render::{Art, Atlas, Canvas, Gpu, Renderer};
use safari_sim::{Frame, Ride, Route, View};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless(None).unwrap());
static ATLAS: LazyLock<Atlas> = LazyLock::new(|| Atlas::new(&Art::built_in(), 300));

fn renderer(gpu: &Gpu, atlas: &Atlas) -> Renderer {
    Renderer::new(&gpu.device, &gpu.queue, Canvas::FORMAT, atlas).unwrap()
}

fn draw(
    gpu: &Gpu,
    renderer: &mut Renderer,
    frame: &Frame,
    (width, height): (u32, u32),
) -> RgbaImage {
    let canvas = Canvas::new(gpu, width, height).unwrap();
    renderer.draw(frame, canvas.view()).unwrap();
    canvas.read().unwrap()
}

fn frame_of(ride: &Ride, (width, height): (u32, u32)) -> Frame {
    let mut frame = Frame::default();
    ride.frame(&View::new(width, height), &mut frame);
    frame
}

fn tour_at(step: usize) -> Ride {
    Ride::new(Route::classic()).tour().nth(step).unwrap()
}

/// The share of pixels that differ by more than 8 in 255 in some channel.
fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let differ =
        |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| (0..4).any(|n| a[n].abs_diff(b[n]) > 8);
    a.pixels().zip(b.pixels()).filter(differ).count() as f64 / a.pixels().len() as f64
}
