//! Validates the benchmark's frames, so that a driver that draws nothing fails instead of scoring
//! well.

use anyhow::{Result, ensure};
use image::RgbaImage;
use safari_render::{Canvas, Renderer};
use safari_sim::glam::{Vec2, Vec3};
use safari_sim::{Facing, Frame, Sprite};

use crate::platform::Size;

/// The share of a sprite's height at which it is probed. Nearly every pose is opaque there.
const PROBE_HEIGHT: f32 = 0.55;
/// So many of the largest sprites are probed, as hills or mist may hide the small ones.
const MAX_PROBES: usize = 50;

/// Fails if most sprites are so small that the renderer skips them, which would time no work.
pub(super) fn ensure_sprites_visible(frame: &Frame, size: Size) -> Result<()> {
    let size = Vec2::new(size.width as f32, size.height as f32);
    let is_drawn = |sprite: &Sprite| {
        let scale = frame.camera.scale_at(sprite.place, size);
        scale.is_some_and(|scale| scale * sprite.size > Renderer::SMALLEST_SPRITE)
    };
    ensure!(
        2 * frame.all_sprites().filter(is_drawn).count() >= frame.sprite_count(),
        "most of its sprites are too small to be drawn. Ask for a larger size, or for fewer sprites"
    );
    Ok(())
}

/// Draws a frame, and checks that its sprites appear where the CPU's projection puts them.
pub(super) fn draw_and_validate(
    renderer: &mut Renderer,
    frame: &mut Frame,
    canvas: &Canvas,
) -> Result<RgbaImage> {
    let sprites = (std::mem::take(&mut frame.sprites), std::mem::take(&mut frame.batches));
    renderer.draw(frame, canvas.view())?;
    let background = canvas.read()?;
    (frame.sprites, frame.batches) = sprites;
    let drawn = renderer.draw(frame, canvas.view())?;
    let picture = canvas.read()?;
    ensure!(drawn.sprites > 0, "a case draws no sprite at this size, so it gets no rate");
    ensure!(
        shows_sprites(frame, &background, &picture),
        "the adapter did not draw what it was given, so its times mean nothing and none are saved"
    );
    Ok(picture)
}

fn shows_sprites(frame: &Frame, background: &RgbaImage, picture: &RgbaImage) -> bool {
    let size = Vec2::new(picture.width() as f32, picture.height() as f32);
    let billboards =
        frame.all_sprites().filter(|sprite| matches!(sprite.facing, Facing::Left | Facing::Right));
    let probes = billboards.filter(|sprite| sprite.tint[3] > 32).filter_map(|sprite| {
        let foot = frame.camera.project(sprite.place, size)?;
        let probe =
            frame.camera.project(sprite.place + Vec3::Z * PROBE_HEIGHT * sprite.size, size)?;
        let inside = probe.cmpge(Vec2::ZERO).all() && probe.cmplt(size).all();
        let height = probe.distance(foot);
        (inside && height >= 0.5).then_some((height, probe.x as u32, probe.y as u32))
    });
    let mut probes: Vec<_> = probes.collect();
    probes.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (mut probed, mut changed) = (0, 0);
    for &(_, x, y) in probes.iter().take(MAX_PROBES) {
        probed += 1;
        changed += usize::from(picture.get_pixel(x, y) != background.get_pixel(x, y));
    }
    picture.pixels().all(|pixel| pixel[3] == u8::MAX) && 2 * changed >= probed
}

#[cfg(test)]
mod tests {
    use image::Rgba;
    use safari_sim::Kind;

    use super::*;

    #[test]
    fn a_blank_picture_fails_and_so_does_one_with_no_sprites() {
        let mut frame = Frame::default();
        frame.sprites.push(Sprite::new(Kind::COW, 0, Vec3::new(0.0, 10.0, 0.0), 2.0));
        let background = RgbaImage::from_pixel(96, 60, Rgba([9, 9, 200, 255]));
        let mut right = background.clone();
        right.put_pixel(48, 30, Rgba([255; 4]));
        assert!(shows_sprites(&frame, &background, &right));
        assert!(!shows_sprites(&frame, &background, &background));
        assert!(!shows_sprites(&frame, &background, &RgbaImage::new(96, 60)));
    }
}
