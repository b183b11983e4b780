//! The rider's view: a pinhole that turns, pitches, rolls and widens.

use glam::{Vec2, Vec3};

use super::projection::Projection;
use crate::util::constants::{EYE_HEIGHT, RESTING_FOCAL_LENGTH};
use crate::util::units::Bearing;

/// Where a frame is seen from.
///
/// The default is level, 1.2 m above the origin, and looks north with 70° across a picture of 16:10.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Camera {
    /// The eye, from the frame's origin.
    pub place: Vec3,
    /// The way that it looks.
    pub heading: Bearing,
    /// How far it looks up, in radians. It shifts the picture as a view camera's lens does, so that what is
    /// upright stays upright. At 0 the horizon passes through the middle of the picture.
    pub pitch: f32,
    /// Its lean in radians. A lean to the right is positive, and turns the picture anticlockwise.
    pub roll: f32,
    /// In pixels of a picture [`FRAME_HEIGHT`](Self::FRAME_HEIGHT) high.
    pub focal_length: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            place: Vec3::Z * EYE_HEIGHT as f32,
            heading: Bearing(0.0),
            pitch: 0.0,
            roll: 0.0,
            focal_length: RESTING_FOCAL_LENGTH as f32,
        }
    }
}

impl Camera {
    /// The height in pixels of the picture that the focal length is given for.
    pub const FRAME_HEIGHT: f32 = 600.0;
    /// Nothing less than this far ahead is drawn.
    pub const NEAR: f32 = 0.4;

    /// The pixel, from the top left of a picture of `size`, on which a place lands, roll and all.
    ///
    /// It may be outside the picture. `None` if the place is not beyond [`NEAR`](Self::NEAR).
    pub fn project(&self, place: Vec3, size: Vec2) -> Option<Vec2> {
        let projection = Projection::new(self, size);
        Some(projection.pixel_from_level(projection.level_from_world(place)?))
    }

    /// The part of a convex polygon that is beyond [`NEAR`](Self::NEAR), in the same order. Every corner of it
    /// [projects](Self::project). Without this, a road or a hill that reaches behind the eye would vanish.
    pub fn clip(&self, corners: &[Vec3]) -> impl Iterator<Item = Vec3> {
        /// Keeps a new corner on the right side of the plane, in spite of rounding.
        const MARGIN: f32 = 0.01;
        let (eye, ahead) = (self.place, self.heading.ahead().as_vec2());
        let depth = move |place: Vec3| (place - eye).truncate().dot(ahead) - Self::NEAR - MARGIN;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.flat_map(move |(&from, &to)| {
            let (first, second) = (depth(from), depth(to));
            let crossing =
                ((first < 0.0) != (second < 0.0)).then(|| from.lerp(to, first / (first - second)));
            (first >= 0.0).then_some(from).into_iter().chain(crossing)
        })
    }

    /// The pixels that a metre spans at a place. `None` if it is not beyond [`NEAR`](Self::NEAR).
    pub fn scale_at(&self, place: Vec3, size: Vec2) -> Option<f32> {
        let projection = Projection::new(self, size);
        projection.scale_at(projection.view_from_world(place))
    }

    /// The way that a pixel looks, for one metre of depth. It undoes [`project`](Self::project).
    ///
    /// Its `z` is the height to compare with a [crest](crate::Ridge::crest).
    pub fn direction_at(&self, pixel: Vec2, size: Vec2) -> Vec3 {
        Projection::new(self, size).direction_at(pixel)
    }

    /// The point that a pixel shows of the level plane through the frame's origin. `None` above the horizon.
    ///
    /// That plane is the ground only on a route with no [relief](crate::Route::with_relief).
    pub fn ground_at(&self, pixel: Vec2, size: Vec2) -> Option<Vec2> {
        let way = self.direction_at(pixel, size);
        (way.z < 0.0).then(|| (self.place + way * (self.place.z / -way.z)).truncate())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::View;
    use crate::util::math::{DEGREE, assert_near};

    #[test]
    fn a_wide_picture_sees_more_and_a_narrow_one_keeps_its_width() {
        let degrees = |width, height, focal_length| {
            let view = View::new(width, height);
            2.0 * libm::atan(300.0 * view.aspect / view.fit(focal_length)) / DEGREE
        };
        assert_near(degrees(960, 600, RESTING_FOCAL_LENGTH), 70.0, 1e-9);
        assert_near(degrees(600, 960, RESTING_FOCAL_LENGTH), 70.0, 1e-9);
        assert_near(degrees(1920, 1080, RESTING_FOCAL_LENGTH), 75.766, 1e-3);
        assert_near(degrees(5120, 1440, 204.0), 140.0, 1e-9);
        assert_near(degrees(800, 0, RESTING_FOCAL_LENGTH), 140.0, 1e-9);
    }

    #[test]
    fn a_pixel_of_the_ground_leads_back_to_its_point() {
        let (camera, size) = (
            Camera { roll: 0.3, pitch: 0.1, heading: Bearing(0.5), ..Camera::default() },
            Vec2::new(200.0, 90.0),
        );
        let pixel = camera.project(Vec3::new(3.0, 9.0, 0.0), size).unwrap();
        assert!(camera.ground_at(pixel, size).unwrap().abs_diff_eq(Vec2::new(3.0, 9.0), 1e-3));
        assert_eq!(camera.ground_at(Vec2::new(100.0, 0.0), size), None);
        let ahead = camera.place + 10.0 * camera.direction_at(Vec2::new(100.0, 0.0), size);
        assert!(camera.project(ahead, size).unwrap().abs_diff_eq(Vec2::new(100.0, 0.0), 1e-3));
        assert!((camera.scale_at(ahead, size).unwrap() - 10.2827).abs() < 1e-3);
    }

    #[test]
    fn a_road_underfoot_is_clipped_to_the_near_plane() {
        let road =
            [(-2.0, -5.0), (2.0, -5.0), (2.0, 9.0), (-2.0, 9.0)].map(|(x, y)| Vec3::new(x, y, 0.0));
        let clipped: Vec<_> = Camera::default()
            .clip(&road)
            .map(|corner| (corner.truncate() * 10.0).round().to_array())
            .collect();
        assert_eq!(clipped, [[20.0, 4.0], [20.0, 90.0], [-20.0, 90.0], [-20.0, 4.0]]);
        assert_eq!(Camera::default().clip(&road[..2]).count(), 0);
    }

    #[test]
    fn a_lean_to_the_right_turns_the_picture_anticlockwise() {
        let (size, on_the_right) = (Vec2::new(960.0, 600.0), Vec3::new(1.0, 10.0, 1.2));
        let level = Camera::default();
        assert!(
            level.project(on_the_right, size).unwrap().abs_diff_eq(Vec2::new(548.55, 300.0), 0.01)
        );
        assert!(Camera { roll: 0.2, ..level }.project(on_the_right, size).unwrap().y < 290.0);
        assert_eq!(level.project(Vec3::new(0.0, 0.39, 0.0), size), None);
    }
}
