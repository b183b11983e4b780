//! The one projection from the world to a picture. `scene.wgsl` holds its twin for the GPU.

use glam::{Vec2, Vec3};

use super::Camera;

/// A [`Camera`] worked out for a picture of one size. It serves `safari-render`, and may change.
///
/// *View* space is metres right of the eye, above its line of sight, and ahead of it. *Level* space is
/// pixels right and up from the middle of the picture, before the roll.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub eye: Vec3,
    pub ahead: Vec2,
    pub right: Vec2,
    /// The line of sight rises by this much for each metre ahead.
    pub rise: f32,
    /// In pixels of the picture.
    pub focal_length: f32,
    /// The cosine and sine of the roll.
    pub roll: Vec2,
    pub half_size: Vec2,
    /// Half the size of the level box that holds the rolled picture, with a pixel to spare.
    pub half_level: Vec2,
}

impl Projection {
    pub fn new(camera: &Camera, size: Vec2) -> Self {
        let (roll, half_size) = (Vec2::from_angle(camera.roll), size / 2.0);
        let ((cos, sin), ahead) = (roll.abs().into(), camera.heading.ahead().as_vec2());
        Self {
            eye: camera.place,
            ahead,
            right: -ahead.perp(),
            rise: libm::tanf(camera.pitch),
            focal_length: camera.focal_length * size.y / Camera::FRAME_HEIGHT,
            roll,
            half_size,
            half_level: half_size * cos + Vec2::new(half_size.y, half_size.x) * sin + 1.0,
        }
    }

    #[inline]
    pub fn view_from_world(&self, place: Vec3) -> Vec3 {
        let offset = place - self.eye;
        let depth = offset.truncate().dot(self.ahead);
        Vec3::new(offset.truncate().dot(self.right), offset.z - self.rise * depth, depth)
    }

    /// The pixels that a metre spans at a point of view space. `None` nearer than the near plane.
    #[inline]
    pub fn scale_at(&self, view: Vec3) -> Option<f32> {
        (view.z >= Camera::NEAR).then(|| self.focal_length / view.z)
    }

    /// `None` nearer than the near plane.
    #[inline]
    pub fn level_from_world(&self, place: Vec3) -> Option<Vec2> {
        let view = self.view_from_world(place);
        Some(view.truncate() * self.scale_at(view)?)
    }

    /// Gives pixels from the picture's top left.
    pub fn pixel_from_level(&self, level: Vec2) -> Vec2 {
        self.half_size + self.roll.rotate(level) * FLIP_Y
    }

    /// The way that a pixel looks, for one metre of depth.
    pub fn direction_at(&self, pixel: Vec2) -> Vec3 {
        let level =
            (self.roll * FLIP_Y).rotate((pixel - self.half_size) * FLIP_Y) / self.focal_length;
        (self.ahead + self.right * level.x).extend(level.y + self.rise)
    }

    /// The pixels that so many metres span at a place, or at the near plane if that is further.
    #[inline]
    pub fn pixels(&self, metres: f32, place: Vec3) -> f32 {
        metres * self.focal_length / self.view_from_world(place).z.max(Camera::NEAR)
    }

    /// Whether any of a ball may be in the picture.
    #[inline]
    pub fn may_see(&self, centre: Vec3, radius: f32) -> bool {
        let view = self.view_from_world(centre);
        let reach = self.half_level * ((view.z + radius) / self.focal_length)
            + radius * (1.0 + self.rise.abs());
        view.z + radius >= Camera::NEAR && view.truncate().abs().cmple(reach).all()
    }

    /// Whether any of an upright cylinder of endless height may be in the picture.
    #[inline]
    pub(crate) fn may_see_column(&self, centre: Vec2, radius: f32) -> bool {
        let view = self.view_from_world(centre.extend(0.0));
        let spread = self.roll.abs().dot(self.half_size) / self.focal_length;
        view.z > -radius
            && view.x.abs() - view.z * spread <= radius * (1.0 + spread * spread).sqrt()
    }
}

const FLIP_Y: Vec2 = Vec2::new(1.0, -1.0);
