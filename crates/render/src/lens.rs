//! The camera, in the pixels of one target.

use std::ops::Range;

use glam::{Vec2, Vec3};
use safari_sim::Camera;

/// "Level" coordinates are pixels right and up from the middle of the picture, before the roll.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub(crate) eye: Vec3,
    pub(crate) ahead: Vec2,
    pub(crate) right: Vec2,
    pub(crate) focal_length: f32,
    /// The cosine and sine of the roll.
    pub(crate) roll: Vec2,
    pub(crate) half_size: Vec2,
    /// Half the size of a level box that holds the rolled picture, with a pixel to spare.
    pub(crate) half_level: Vec2,
}

impl Lens {
    pub(crate) fn new(camera: &Camera, size: Vec2) -> Self {
        let (roll, half_size) = (Vec2::from_angle(camera.roll), size / 2.0);
        let (cos, sin) = roll.abs().into();
        Self {
            eye: camera.place,
            ahead: camera.heading.ahead().as_vec2(),
            right: camera.heading.right().as_vec2(),
            focal_length: camera.focal_length * size.y / Camera::FRAME_HEIGHT,
            roll,
            half_size,
            half_level: half_size * cos + Vec2::new(half_size.y, half_size.x) * sin + 1.0,
        }
    }

    /// A place as metres right of, above and ahead of the eye.
    pub(crate) fn view_from_world(&self, place: Vec3) -> Vec3 {
        let offset = place - self.eye;
        Vec3::new(offset.truncate().dot(self.right), offset.z, offset.truncate().dot(self.ahead))
    }

    /// The pixels that so many metres span at a place.
    pub(crate) fn pixels(&self, metres: f32, place: Vec3) -> f32 {
        metres * self.focal_length / self.view_from_world(place).z.max(Camera::NEAR)
    }

    /// The part of a level row that is in the rolled picture, or within a pixel of it.
    pub(crate) fn level_row(&self, y: f32) -> Range<f32> {
        let between = |slope: f32, offset: f32, half: f32| {
            let [a, b] = [-half - 1.0, half + 1.0].map(|side| (side - offset) / slope);
            a.min(b)..a.max(b)
        };
        let (cos, sin) = self.roll.into();
        let (sides, ends) =
            (between(cos, -y * sin, self.half_size.x), between(sin, y * cos, self.half_size.y));
        sides.start.max(ends.start)..sides.end.min(ends.end).min(self.half_level.x)
    }

    /// Whether any of a ball may be in the picture.
    pub(crate) fn may_see(&self, centre: Vec3, radius: f32) -> bool {
        let view = self.view_from_world(centre);
        let reach = self.half_level * ((view.z + radius) / self.focal_length) + radius;
        view.z + radius >= Camera::NEAR && view.truncate().abs().cmple(reach).all()
    }
}
