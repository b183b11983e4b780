//! Where each animal near the rider is in a level picture of 16:10.

use glam::DVec2;

use super::{Animal, Observer, SPACING, subjects};
use crate::frame::{Camera, Kind, Projection};
use crate::rider::lens;
use crate::util::constants::{EYE_HEIGHT, RESTING_ASPECT};

/// A subject in the picture: a square, in heights of the picture from its middle, with y up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Framed {
    pub(super) subject: Animal,
    pub(super) depth: f64,
    pub(super) middle: DVec2,
    pub(super) side: f64,
}

/// Of a migration, only those this near are subjects.
const MIGRANTS_WITHIN: f64 = 60.0;

/// The picture's top right corner.
pub(super) const CORNER: DVec2 = DVec2::new(RESTING_ASPECT / 2.0, 0.5);

impl Framed {
    /// Moves it up or down for the hills and the camera's pitch. `None` if that takes it out of the picture.
    pub(super) fn among_the_hills(self, observer: Observer) -> Option<Self> {
        let land = observer.route.land();
        self.on_a_rise(
            land.height_at(self.subject.place.truncate()) - land.height_at(observer.position()),
            observer,
        )
    }

    /// Whether it is in the picture, with no hill, wood or rock before it. The ground is tried about once in `spacing` metres.
    pub(super) fn is_in_plain_view(self, observer: Observer, spacing: f64) -> bool {
        let (land, eye, middle) =
            (observer.route.land(), observer.position(), self.subject.middle());
        land.is_clear(eye, middle.truncate()) && {
            let heights = land.heights_between(eye, middle.truncate());
            let (from, to) = (heights.lifted(eye.extend(EYE_HEIGHT)), heights.lifted(middle));
            self.on_a_rise(to.z - middle.z - (from.z - EYE_HEIGHT), observer).is_some()
                && heights.is_below(from, to, spacing)
        }
    }

    /// As [`among_the_hills`](Self::among_the_hills), for ground that is so many metres above the rider's.
    fn on_a_rise(mut self, metres: f64, observer: Observer) -> Option<Self> {
        let slope = metres / self.depth;
        let rise = libm::tan(lens::pitch(observer.rider, observer.route, 1.0));
        self.middle.y += (slope - rise) * observer.focal_length / f64::from(Camera::FRAME_HEIGHT);
        (self.middle.y.abs() - self.side / 2.0 < CORNER.y).then_some(self)
    }
}

/// Those between the picture's sides, placed as if the land were flat. Heights are slow to look up, so
/// that is left to [`Framed::among_the_hills`]. Some that are less than `smallest` of the picture's height are left out,
/// and some whose edge is further than `furthest` of that from the middle.
pub(super) fn framed_subjects(
    observer: Observer,
    smallest: f64,
    furthest: f64,
) -> impl Iterator<Item = Framed> {
    let camera = Camera {
        heading: lens::heading(observer.rider, observer.route),
        focal_length: observer.focal_length as f32,
        ..Camera::default()
    };
    let (projection, origin) =
        (Projection::new(&camera, 2.0 * CORNER.as_vec2()), observer.position().extend(0.0));
    let (ahead, focal_length) =
        (projection.ahead.as_dvec2(), observer.focal_length / f64::from(Camera::FRAME_HEIGHT));
    let (depth_per_metre, spread) =
        (1.01 * focal_length / smallest, 1.01 * furthest / focal_length);
    let may_show = move |place: DVec2, height: f64| {
        let way = place - origin.truncate();
        way.perp_dot(ahead).abs() < height + spread * way.dot(ahead)
            && way.dot(ahead) < height * depth_per_metre
    };
    subjects(observer, MIGRANTS_WITHIN, may_show).filter_map(move |subject| {
        let body = (subject.middle() - origin).as_vec3();
        let view = projection.view_from_world(body);
        let (middle, scale) =
            (projection.level_from_world(body)?.as_dvec2(), f64::from(projection.scale_at(view)?));
        let depth = f64::from(view.z);
        let side = subject.height * scale;
        (middle.x.abs() - side / 2.0 < CORNER.x).then_some(Framed { subject, depth, middle, side })
    })
}

/// The height of the largest animal in plain view, as a share of the picture's.
pub(crate) fn largest_in_view(observer: Observer) -> f64 {
    let is_steady =
        |framed: &Framed| observer.route.is_journey() || framed.subject.kind != Kind::OWL;
    let mut framed: Vec<_> = framed_subjects(observer, 0.0, CORNER.x).filter(is_steady).collect();
    framed.sort_by(|a, b| b.side.total_cmp(&a.side));
    framed
        .into_iter()
        .find(|framed| framed.is_in_plain_view(observer, SPACING))
        .map_or(0.0, |framed| framed.side)
}

pub(crate) fn in_view(observer: Observer) -> impl Iterator<Item = Animal> {
    let is_seen = move |framed: &Framed| {
        observer.is_within_sight(framed.subject.place.truncate())
            && framed.is_in_plain_view(observer, SPACING)
    };
    framed_subjects(observer, 0.0, CORNER.x).filter(is_seen).map(|framed| framed.subject)
}
