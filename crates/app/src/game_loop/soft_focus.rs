//! Blurs what is behind a photograph's subject.
//!
//! Sprites write no depth, so the picture is put together from three: the sharp one, a small one without
//! the near sprites, and a mask of those.

use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, RgbaImage};
use safari_sim::glam::Vec2;
use safari_sim::{Frame, Land, Sprite};

/// The background is drawn this many times smaller, and blurred by this share of its height.
pub(super) const SHRINK: u32 = 4;
const BLUR: f32 = 0.006;
/// The blur begins and is full at so many times the subject's distance.
const DEPTHS: [f32; 5] = [1.3, 1.5, 1.75, 2.05, 2.4];
/// How far the ground is off is found on a grid of this size.
const GRID: (u32, u32) = (64, 40);

/// Whether a sprite stays sharp, with the subject so many metres off.
pub(super) fn is_in_focus(sprite: &Sprite, distance: f32) -> bool {
    sprite.place.truncate().length() < DEPTHS[0] * distance + 2.0
}

pub(super) struct Layers {
    pub(super) background: RgbaImage,
    /// Black where a sprite is in focus.
    pub(super) mask: RgbaImage,
    pub(super) frame: Frame,
    pub(super) land: Land,
    pub(super) distance: f32,
}

impl Layers {
    pub(super) fn soften(&self, mut picture: RgbaImage) -> RgbaImage {
        let (width, height) = picture.dimensions();
        let blurred = imageops::fast_blur(&self.background, BLUR * self.background.height() as f32);
        let blurred = imageops::resize(&blurred, width, height, FilterType::Triangle);
        let farness = imageops::resize(&self.farness(), width, height, FilterType::Triangle);
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let share = u32::from(farness[(x, y)][0]) * u32::from(self.mask[(x, y)][0]) / 255;
            for (own, &soft) in pixel.0.iter_mut().zip(&blurred[(x, y)].0) {
                *own = ((u32::from(*own) * (255 - share) + u32::from(soft) * share) / 255) as u8;
            }
        }
        picture
    }

    /// From black where the ground is no further off than the subject, to white where it is far behind.
    fn farness(&self) -> GrayImage {
        let Frame { origin, elevation, camera, .. } = &self.frame;
        GrayImage::from_fn(GRID.0, GRID.1, |x, y| {
            let way = camera.direction_at(
                Vec2::new(x as f32, y as f32) + 0.5,
                Vec2::new(GRID.0 as f32, GRID.1 as f32),
            );
            let is_in_the_air = |times: &&f32| {
                let place = (camera.place + way * self.distance * **times).as_dvec3();
                place.z + elevation > self.land.height_at(origin + place.truncate())
            };
            Luma([(255 * DEPTHS.iter().take_while(is_in_the_air).count() / DEPTHS.len()) as u8])
        })
    }
}
