//! Things that a program puts into a ride, and drives.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::frame::Kind;
use crate::species::Behaviour;
use crate::util::builders::builders;
use crate::util::units::Bearing;

/// The limits of a place, a speed and a size, in metres and steps.
const FURTHEST: f64 = 1e7;
const FASTEST: f64 = 20.0;
const LARGEST: f64 = 100.0;

/// A ride's [actors](crate::Ride::actors_mut), by numbers of your choosing.
pub type Actors = BTreeMap<u32, Actor>;

/// A thing of your own in a ride, which does only what you tell it.
///
/// It is drawn, listed among the [animals](crate::Ride::animals), sighted and photographed. On the ground it stops a
/// rider who steers, as any animal does, and the autopilot waits behind one that is on the road. Unless its `attention`
/// is 0, the autopilot also slows to watch it. One with a number that is not finite, or is absurd, is left out of all that.
///
/// ```
/// use safari_sim::{Actor, Kind, Ride, Route, glam::DVec3};
///
/// let mut ride = Ride::new(Route::classic());
/// let dog = Actor::new(Kind::custom(0), DVec3::new(-6.0, 40.0, 0.0), 0.8).with_menace(15.0);
/// ride.actors_mut().insert(7, dog.with_velocity(DVec3::X * 0.1));
/// ride.step(ride.autopilot());
/// assert_eq!(ride.animals().find(|animal| animal.id == 7).unwrap().place.x, -5.9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Actor {
    /// What it is drawn as.
    pub kind: Kind,
    /// Which of that kind's poses it shows.
    pub pose: u8,
    /// Between its feet, in the world. Its `z` is its height above the ground.
    pub place: DVec3,
    /// What each step adds to its place, up to 20 m. Nothing stops it.
    pub velocity: DVec3,
    /// The way that it faces. A step turns it to face the way that it moves.
    pub heading: Bearing,
    /// Its standing height in metres, up to 100.
    pub height: f64,
    /// What a sighting or a photograph counts it as doing.
    pub behaviour: Behaviour,
    /// The animals that roam run from it when it is within this many metres.
    pub menace: f64,
    /// How much it [widens the view](crate::Ride::attention) when it is close ahead, from 0 to 1.8. A pig's is 1.
    pub attention: f64,
}

impl Actor {
    /// One at rest in its first pose, that faces north, frightens nothing, and has an attention of a half.
    pub fn new(kind: Kind, place: DVec3, height: f64) -> Self {
        Self {
            kind,
            pose: 0,
            place,
            velocity: DVec3::ZERO,
            heading: Bearing(0.0),
            height,
            behaviour: Behaviour::Resting,
            menace: 0.0,
            attention: 0.5,
        }
    }

    builders! {
        with_pose pose: u8,
        with_velocity velocity: DVec3,
        with_behaviour behaviour: Behaviour,
        with_menace menace: f64,
        with_attention attention: f64,
    }

    fn is_sound(&self) -> bool {
        self.place.length() < FURTHEST
            && self.velocity.length() <= FASTEST
            && (f64::MIN_POSITIVE..=LARGEST).contains(&self.height)
            && [self.heading.0, self.menace, self.attention]
                .iter()
                .all(|number| number.abs() < FURTHEST)
    }

    pub(crate) fn advance(&mut self) {
        self.place += self.velocity;
        if self.velocity.x != 0.0 || self.velocity.y != 0.0 {
            self.heading = Bearing::of(self.velocity.truncate());
        }
    }
}

/// Those that take part in the ride, each with its id.
pub(crate) fn sound(actors: &Actors) -> impl Iterator<Item = (u64, &Actor)> {
    actors
        .iter()
        .filter(|(_, actor)| actor.is_sound())
        .map(|(&number, actor)| (number.into(), actor))
}
