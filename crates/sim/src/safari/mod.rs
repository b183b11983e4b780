//! What the rider sees: lines of sight, sightings of animals, and photographs.

mod animal;
mod photograph;
pub(crate) mod sight;
mod sighting;
mod subject;

use glam::{DVec2, DVec3};

pub use animal::Animal;
pub use photograph::Photograph;
pub use sighting::Sighting;

use crate::rider::Rider;
use crate::road::Stage;
use crate::route::Route;
use crate::util::constants::EYE_HEIGHT;
use crate::util::units::Step;
use crate::wildlife::{Actors, Wildlife};
pub(crate) use animal::{animals, subjects};
pub(crate) use sighting::SightingTracker;
pub(crate) use subject::{in_view, largest_in_view};

/// The ground under a line of sight is tried about this often, in metres.
const SPACING: f64 = 7.0;

/// The parts of a ride that decide what its rider sees.
#[derive(Clone, Copy)]
pub(crate) struct Observer<'a> {
    pub(crate) route: &'a Route,
    pub(crate) rider: &'a Rider,
    pub(crate) clock: Step,
    pub(crate) focal_length: f64,
    pub(crate) wildlife: &'a Wildlife,
    pub(crate) actors: &'a Actors,
    /// How far any crossing on the rider's leg has got.
    pub(crate) crossing: Stage,
    pub(crate) has_wildlife: bool,
}

impl Observer<'_> {
    fn position(&self) -> DVec2 {
        self.rider.position(self.route)
    }

    /// Whether a place is within sight with no hill, wood or rock before it, whichever way the head is turned.
    ///
    /// Its `z` is its height above the ground.
    pub(crate) fn can_see(&self, place: DVec3) -> bool {
        let (land, eye) = (self.route.land(), self.position());
        self.is_within_sight(place.truncate()) && land.is_clear(eye, place.truncate()) && {
            let heights = land.heights_between(eye, place.truncate());
            heights.is_below(heights.lifted(eye.extend(EYE_HEIGHT)), heights.lifted(place), SPACING)
        }
    }

    fn is_within_sight(&self, point: DVec2) -> bool {
        point.distance(self.position()) <= self.route.visibility(self.clock.0.into())
    }
}
