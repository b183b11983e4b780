//! What the rider sees: animals, tiles, sightings and photographs, and what draws their attention.

use glam::{DVec2, DVec3, IVec2};

use super::Ride;
use crate::rider::lens;
use crate::safari::{
    Animal, Observer, Photograph, Sighting, animals, in_view, largest_in_view, sight,
};
use crate::util::constants::EYE_HEIGHT;
use crate::util::math::ramp;
use crate::util::units::Attention;
use crate::wildlife::{Actor, actor};

/// An actor has all its attention within the first of these metres, and none beyond the second.
const ACTOR_RANGE: (f64, f64) = (15.0, 60.0);
const MOST_ATTENTION: f64 = 1.8;

impl Ride {
    /// Every animal within 200 m of the rider, and any actor there. It costs a few microseconds, or far more beside a migration.
    ///
    /// A herd by the road stands still while it is behind the rider, or too far ahead to make out at their speed and zoom.
    ///
    /// They are in no order. [Without wildlife](Self::without_wildlife) it has only the crossings and the actors.
    pub fn animals(&self) -> impl Iterator<Item = Animal> {
        animals(self.observer())
    }

    /// Whether an animal is within [sight](crate::Route::visibility), with no hill, wood or rock before it, whichever way the
    /// head is turned. That is slow beside listing it, so it is found only when asked.
    pub fn can_see_animal(&self, animal: &Animal) -> bool {
        self.observer().can_see(animal.middle())
    }

    /// The animals that are in a picture of 16:10 along the gaze, and can be seen. They are in no order.
    pub fn animals_in_view(&self) -> impl Iterator<Item = Animal> {
        in_view(self.observer())
    }

    /// The [look](crate::Controls::look) and the [tilt](crate::Controls::tilt) that would put a place in the middle of a raised camera's
    /// picture. Its `z` is its height above the ground. They may be further than the head can turn.
    ///
    /// They are radians. [`Hands::with_aim`](crate::Hands::with_aim) takes them too.
    pub fn look_at(&self, place: DVec3) -> DVec2 {
        let way = place.truncate() - self.position();
        let turn = self.heading().turn_toward(way);
        let rise =
            self.route.land().height_at(place.truncate()) + place.z - self.height() - EYE_HEIGHT;
        DVec2::new(
            turn,
            libm::atan2(rise, way.length())
                - lens::bike_pitch(&self.rider, &self.route, 1.0) * libm::cos(turn),
        )
    }

    /// Whether something a metre tall at a point is within [sight](crate::Route::visibility), with no hill, wood or
    /// rock before it, whichever way the head is turned.
    pub fn can_see(&self, point: DVec2) -> bool {
        self.observer().can_see(point.extend(1.0))
    }

    /// The [land](crate::Route::land)'s tiles that are in view along the gaze and within 200 m, nearest first.
    pub fn in_sight(&self) -> impl Iterator<Item = IVec2> {
        sight::Look::of(self.observer()).tiles(self.route.land())
    }

    /// Whether a tile has been [in sight](Self::in_sight). The rider takes note about twice a second.
    ///
    /// The first call after a long stretch is slow, as the tiles are found only when they are asked for.
    pub fn has_seen(&self, tile: IVec2) -> bool {
        self.seen.has(tile)
    }

    /// Each sighting so far, in order. An animal counts once for each thing that it is seen doing.
    pub fn sightings(&self) -> &[Sighting] {
        &self.tracker.sightings
    }

    /// From 0 to 1, how near the animal in the middle of the view is to being sighted.
    pub fn sighting_progress(&self) -> f64 {
        self.tracker.progress()
    }

    /// The marks that a picture of 16:10 would get now, or `None` if it would show no animal.
    ///
    /// A herd counts only while it is in the [world](Self::world), which it enters at 220 m.
    pub fn photograph(&self) -> Option<Photograph> {
        self.photograph_of(|_| true)
    }

    /// The same, with the best of only those animals that are `wanted` as its subject.
    pub fn photograph_of(&self, wanted: impl Fn(&Animal) -> bool) -> Option<Photograph> {
        Photograph::of(self.observer(), wanted)
    }

    /// The height of the largest animal in plain view, as a share of the height of a picture of 16:10.
    ///
    /// A hill, a wood or a rock hides one. So that it doesn't depend on the hour or the weather, mist and the dark
    /// do not, and the owls of a road that is not a journey don't count. It is 0 if there is none.
    pub fn subject_size(&self) -> f64 {
        largest_in_view(self.observer())
    }

    /// The strongest of what a crossing animal, a look off the road and an [`Actor`] draw.
    pub fn attention(&self) -> Attention {
        let crossing = self.crossing().map_or(0.0, |(crossing, stage)| crossing.attention(stage).0);
        let drawn = |(_, actor): (_, &Actor)| {
            let way = actor.place.truncate() - self.position();
            let ahead =
                ramp(way.dot(self.heading().ahead()), -ACTOR_RANGE.0 / 2.0, ACTOR_RANGE.0 / 2.0);
            actor.attention.min(MOST_ATTENTION)
                * ahead
                * (1.0 - ramp(way.length(), ACTOR_RANGE.0, ACTOR_RANGE.1))
        };
        Attention(
            actor::sound(&self.actors)
                .map(drawn)
                .fold(crossing.max(self.rider.eyes.attention().0), f64::max),
        )
    }

    /// The focal length that attention, lean and the camera give, in pixels of a 960 × 600 frame.
    ///
    /// It needs no frame. A frame's own also allows for its [`View`](crate::View).
    pub fn focal_length(&self) -> f64 {
        lens::focal_length(&self.rider, self.attention(), 1.0)
    }

    /// What the rider's sight, sightings and photographs depend on.
    pub(crate) fn observer(&self) -> Observer<'_> {
        Observer {
            route: &self.route,
            rider: &self.rider,
            clock: self.clock,
            focal_length: self.focal_length(),
            wildlife: &self.wildlife,
            actors: &self.actors,
            crossing: self.stage_on(self.leg().index),
            has_wildlife: self.has_wildlife,
        }
    }
}
