//! A driver that draws nothing is very fast. This makes sure that it fails instead.

use anyhow::{Result, ensure};
use image::RgbaImage;
use safari_render::{Canvas, Renderer};
use safari_sim::glam::{Vec2, Vec3};
use safari_sim::{Facing, Frame, Sprite};

use crate::platform::Size;

/// This share of the way up, above its place, nearly every picture has something.
const BODY: f32 = 0.55;
const MOST_PROBES: usize = 500;

/// The renderer leaves out a sprite that is too small to see, which is no work at all.
pub(super) fn large_enough(frame: &Frame, size: Size) -> Result<()> {
    let size = Vec2::new(size.width as f32, size.height as f32);
    let is_drawn = |sprite: &&Sprite| {
        let scale = frame.camera.scale_at(sprite.place, size);
        scale.is_some_and(|scale| scale * sprite.size > Renderer::SMALLEST_SPRITE)
    };
    ensure!(
        2 * frame.sprites.iter().filter(is_drawn).count() >= frame.sprites.len(),
        "most of its sprites are too small to be drawn. Ask for a larger size, or for fewer sprites"
    );
    Ok(())
}

/// Draws a frame, and checks that its sprites show where the camera's own arithmetic puts them.
pub(super) fn drawn(
    renderer: &mut Renderer,
    frame: &mut Frame,
    canvas: &Canvas,
) -> Result<RgbaImage> {
    let sprites = std::mem::take(&mut frame.sprites);
    renderer.draw(frame, canvas.view())?;
    let bare = canvas.read()?;
    frame.sprites = sprites;
    let drawn = renderer.draw(frame, canvas.view())?;
    let picture = canvas.read()?;
    ensure!(drawn.sprites > 0, "a case draws no sprite at this size, so it gets no rate");
    ensure!(
        shows(frame, &bare, &picture),
        "the adapter did not draw what it was given, so its times mean nothing and none are saved"
    );
    Ok(picture)
}

fn shows(frame: &Frame, bare: &RgbaImage, picture: &RgbaImage) -> bool {
    let size = Vec2::new(picture.width() as f32, picture.height() as f32);
    let billboards =
        frame.sprites.iter().filter(|sprite| matches!(sprite.facing, Facing::Left | Facing::Right));
    let probes = billboards.filter(|sprite| sprite.tint[3] > 32).filter_map(|sprite| {
        let foot = frame.camera.project(sprite.place, size)?;
        let body = frame.camera.project(sprite.place + Vec3::Z * BODY * sprite.size, size)?;
        let inside = body.cmpge(Vec2::ZERO).all() && body.cmplt(size).all();
        (inside && body.distance(foot) >= 0.5).then_some((body.x as u32, body.y as u32))
    });
    let (mut probed, mut changed) = (0, 0);
    for (x, y) in probes.take(MOST_PROBES) {
        probed += 1;
        changed += usize::from(picture.get_pixel(x, y) != bare.get_pixel(x, y));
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
        let bare = RgbaImage::from_pixel(96, 60, Rgba([9, 9, 200, 255]));
        let mut right = bare.clone();
        right.put_pixel(48, 30, Rgba([255; 4]));
        assert!(shows(&frame, &bare, &right));
        assert!(!shows(&frame, &bare, &bare));
        assert!(!shows(&frame, &bare, &RgbaImage::new(96, 60)));
    }
}
