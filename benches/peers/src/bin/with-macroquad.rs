//! A scene with macroquad: one texture, so that it batches, and the largest batches that it allows.

use std::time::Instant;

use macroquad::miniquad::MipmapFilterMode;
use macroquad::prelude::*;
use safari_peers::{BACKGROUND, HEIGHT, Job, Lens, WIDTH};

fn configuration() -> macroquad::conf::Conf {
    let mut window =
        Conf { window_width: WIDTH as i32, window_height: HEIGHT as i32, ..Default::default() };
    window.platform.swap_interval = Some(0);
    macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: 65_000,
        draw_call_index_capacity: 97_500,
        ..Default::default()
    }
}

#[macroquad::main(configuration)]
async fn main() {
    let mut job = Job::from_arguments();
    let image = std::mem::take(&mut job.sheet.image);
    let texture = Texture2D::from_rgba8(image.width() as u16, image.height() as u16, &image);
    drop(image);
    // SAFETY: nothing else is using the context.
    let context = unsafe { get_internal_gl() }.quad_context;
    context.texture_generate_mipmaps(texture.raw_miniquad_id());
    context.texture_set_min_filter(
        texture.raw_miniquad_id(),
        FilterMode::Linear,
        MipmapFilterMode::Linear,
    );

    let mut order = Vec::new();
    loop {
        let start = Instant::now();
        job.advance();
        draw(&job, &texture, &mut order);
        let cpu = start.elapsed();
        if job.is_done() {
            return get_screen_data().export_png(&job.shot);
        }
        next_frame().await;
        job.end_frame(cpu);
    }
}

fn draw(job: &Job, texture: &Texture2D, order: &mut Vec<(u32, u32)>) {
    let (frame, [red, green, blue]) = (job.frame(), BACKGROUND);
    let lens = Lens::new(frame.camera);
    clear_background(Color::from_rgba(red, green, blue, 255));
    set_camera(&Camera2D {
        zoom: vec2(2.0 / WIDTH as f32, 2.0 / HEIGHT as f32),
        rotation: -frame.camera.roll.to_degrees(),
        ..Default::default()
    });

    // macroquad has no order but that of the calls.
    order.clear();
    order.extend(frame.sprites.iter().zip(0..).filter_map(|(sprite, index)| {
        lens.quad(sprite, &job.sheet).map(|quad| (!quad.distance.to_bits(), index))
    }));
    radsort::sort_by_key(order, |&(key, _)| key);
    for sprite in order.iter().map(|&(_, index)| &frame.sprites[index as usize]) {
        let Some(quad) = lens.quad(sprite, &job.sheet) else { continue };
        let ([x, y], size) = (quad.centre, Vec2::from(quad.size));
        let [left, top, width, height] = job.sheet.poses[usize::from(sprite.pose)].texels;
        let parameters = DrawTextureParams {
            dest_size: Some(size),
            source: Some(Rect::new(left, top, width, height)),
            flip_x: quad.mirrored,
            ..Default::default()
        };
        draw_texture_ex(
            texture,
            x - size.x / 2.0,
            -y - size.y / 2.0,
            sprite.tint.into(),
            parameters,
        );
    }
}
