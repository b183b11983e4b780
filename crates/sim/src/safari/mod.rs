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
pub(crate) use subject::largest_in_view;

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
        place.truncate().distance(self.position()) <= self.route.visibility(self.clock.0.into())
            && self.has_a_line_to(place)
    }

    /// The same, whatever the mist and the dark.
    fn has_a_line_to(&self, place: DVec3) -> bool {
        let (land, eye) = (self.route.land(), self.position());
        land.is_clear(eye, place.truncate())
            && land.is_over_the_ground(eye.extend(EYE_HEIGHT), place)
    }
}
