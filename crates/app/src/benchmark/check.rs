//! Validates the benchmark's frames, so that a driver that draws nothing fails instead of scoring
//! well.

use std::fmt;

use anyhow::{Result, ensure};
use image::{Rgba, RgbaImage};
use safari_render::{Canvas, Gpu, Renderer};
use safari_sim::glam::{Vec2, Vec3};
use safari_sim::{Facing, Frame, Sprite};

use crate::platform::{Size, host};

/// The shares of a sprite's height at which it is probed. A thin trunk or a hill may leave only one to show.
const PROBE_HEIGHTS: [f32; 3] = [0.25, 0.55, 0.85];
/// So many of the largest sprites are probed, as mist may hide the small ones.
const MAX_PROBES: usize = 100;
/// Ground may hide a sprite if it is within this share of its distance of the line of sight.
const BESIDE_THE_LINE: f32 = 0.05;

/// Pixels of which a sprite should cover one or more.
type Probe = Vec<(u32, u32)>;

#[derive(Debug)]
pub(super) struct TooSmall;

impl fmt::Display for TooSmall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("most of its sprites are too small to be drawn. Ask for a larger size, or for fewer sprites")
    }
}

impl std::error::Error for TooSmall {}

/// Fails if most sprites are so small that the renderer skips them, which would time no work.
pub(super) fn ensure_sprites_visible(frame: &Frame, size: Size) -> Result<()> {
    let size = Vec2::new(size.width as f32, size.height as f32);
    let is_drawn = |sprite: &Sprite| {
        let scale = frame.camera.scale_at(sprite.place, size);
        scale.is_some_and(|scale| scale * sprite.size > Renderer::SMALLEST_SPRITE)
    };
    ensure!(2 * frame.all_sprites().filter(is_drawn).count() >= frame.sprite_count(), TooSmall);
    Ok(())
}

/// Draws a frame, and checks that its sprites appear where the CPU's projection puts them.
pub(super) async fn draw_and_validate(
    gpu: &Gpu,
    renderer: &mut Renderer,
    frame: &mut Frame,
    canvas: &Canvas,
) -> Result<RgbaImage> {
    let texture = canvas.view().texture();
    let probes = probes(frame, Size::new(texture.width(), texture.height()));
    let sprites = (std::mem::take(&mut frame.sprites), std::mem::take(&mut frame.batches));
    renderer.draw(frame, canvas.view())?;
    let background = colours(&host::read_back(gpu, canvas)().await?, &probes);
    (frame.sprites, frame.batches) = sprites;
    let drawn = renderer.draw(frame, canvas.view())?;
    let picture = host::read_back(gpu, canvas)().await?;
    ensure!(drawn.sprites > 0, "a case draws no sprite at this size, so it gets no rate");
    ensure!(
        shows_sprites(&probes, &background, &picture),
        "the adapter did not draw what it was given, so its times mean nothing and none are saved"
    );
    Ok(picture)
}

/// The pixels that its largest sprites should cover.
fn probes(frame: &Frame, size: Size) -> Vec<Probe> {
    let size = Vec2::new(size.width as f32, size.height as f32);
    let billboards =
        frame.all_sprites().filter(|sprite| matches!(sprite.facing, Facing::Left | Facing::Right));
    let at = |sprite: &Sprite, share: f32| {
        frame.camera.project(sprite.place + Vec3::Z * share * sprite.size, size)
    };
    let is_inside = |pixel: &Vec2| pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(size).all();
    let height_of = |sprite: &Sprite| {
        Some(at(sprite, PROBE_HEIGHTS[1]).filter(is_inside)?.distance(at(sprite, 0.0)?))
    };
    // A list of them all would add to the benchmark's peak memory.
    let mut largest: Vec<(f32, Sprite)> = vec![];
    for sprite in billboards.filter(|sprite| sprite.tint[3] > 32) {
        if let Some(height) = height_of(&sprite).filter(|&height| height >= 0.5) {
            largest
                .insert(largest.partition_point(|&(other, _)| other >= height), (height, sprite));
            largest.truncate(MAX_PROBES);
        }
    }
    let probe = |sprite: &Sprite| {
        let pixels =
            PROBE_HEIGHTS.into_iter().filter_map(|share| at(sprite, share)).filter(is_inside);
        pixels.map(|pixel| (pixel.x as u32, pixel.y as u32)).collect()
    };
    largest
        .iter()
        .map(|(_, sprite)| sprite)
        .filter(|sprite| !may_be_behind_a_hill(frame, sprite))
        .map(probe)
        .collect()
}

fn may_be_behind_a_hill(frame: &Frame, sprite: &Sprite) -> bool {
    let sight = sprite.place + Vec3::Z * PROBE_HEIGHTS[0] * sprite.size - frame.camera.place;
    frame.terrain.vertices.iter().any(|vertex| {
        let (offset, level) = (vertex.place - frame.camera.place, sight.truncate());
        let [along, aside] = [level.dot(offset.truncate()), level.perp_dot(offset.truncate())]
            .map(|it| it / level.length_squared());
        along < 1.0 && aside.abs() < BESIDE_THE_LINE * along && offset.z > along * sight.z
    })
}

fn colours(picture: &RgbaImage, probes: &[Probe]) -> Vec<Vec<Rgba<u8>>> {
    probes.iter().map(|probe| probe.iter().map(|&pixel| picture[pixel]).collect()).collect()
}

fn shows_sprites(probes: &[Probe], background: &[Vec<Rgba<u8>>], picture: &RgbaImage) -> bool {
    let changed = colours(picture, probes)
        .iter()
        .zip(background)
        .filter(|(now, before)| now != before)
        .count();
    picture.pixels().all(|pixel| pixel[3] == u8::MAX) && 2 * changed >= probes.len()
}

#[cfg(test)]
mod tests {

    use safari_sim::Kind;

    use super::*;

    #[test]
    fn a_blank_picture_fails_and_so_does_one_with_no_sprites() {
        let mut frame = Frame::default();
        frame.sprites.push(Sprite::new(Kind::COW, 0, Vec3::new(0.0, 10.0, 0.0), 2.0));
        let background = RgbaImage::from_pixel(96, 60, Rgba([9, 9, 200, 255]));
        let mut right = background.clone();
        right.put_pixel(48, 30, Rgba([255; 4]));
        let probes = probes(&frame, Size::new(96, 60));
        let before = colours(&background, &probes);
        assert!(shows_sprites(&probes, &before, &right));
        assert!(!shows_sprites(&probes, &before, &background));
        assert!(!shows_sprites(&probes, &before, &RgbaImage::new(96, 60)));
    }
}
