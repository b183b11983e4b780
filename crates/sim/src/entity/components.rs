//! The small components. All are plain data.

use super::Entity;
use crate::frame::{Facing, Kind, Variant};

/// How a moving thing meets a solid. Without one it is a point that loses nothing: the default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ball {
    /// How near its place comes to a face.
    pub radius: f64,
    /// The share of its speed across a face that a bounce keeps, from 0 to 1.
    pub restitution: f64,
    /// The share of its speed along a face that each touch takes, from 0 to 1.
    pub friction: f64,
}

impl Ball {
    /// A ball with these three.
    pub const fn new(radius: f64, restitution: f64, friction: f64) -> Self {
        Self { radius, restitution, friction }
    }
}

impl Default for Ball {
    fn default() -> Self {
        Self::new(0.0, 1.0, 0.0)
    }
}

/// A thing that [follows the controls](super::redirect).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Steerable {
    /// Its speed, for a direction of length 1.
    pub speed: f64,
}

impl Steerable {
    /// One of this speed.
    pub const fn new(speed: f64) -> Self {
        Self { speed }
    }
}

/// One end of a portal. [`World::link`](super::World::link) makes the two.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Portal {
    /// The other end.
    pub twin: Entity,
    /// How near a thing must come. A ball with a larger radius than this doesn't fit.
    pub radius: f64,
}

/// What an entity is [drawn](super::draw) as.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Look {
    /// Its sprite's id.
    pub id: u64,
    /// What it is.
    pub kind: Kind,
    /// Which of the kind's poses it shows.
    pub pose: u8,
    /// Which individual of its kind it looks like.
    pub variant: Variant,
    /// Its standing height.
    pub size: f32,
    /// How it is turned.
    pub facing: Facing,
}

impl Look {
    /// A look for `entity` that faces right, with an id that follows from the entity's.
    pub fn new(entity: Entity, kind: Kind, pose: u8, size: f32) -> Self {
        let id = u64::from(entity.generation & 0x1FFF_FFFF) << 32 | u64::from(entity.index);
        Self { id, kind, pose, variant: Variant::Usual, size, facing: Facing::Right }
    }

    /// The same for an entity of the ride's, with an id that no other world's has.
    pub(crate) fn with_ride_id(self) -> Self {
        Self { id: 1 << 62 | self.id, ..self }
    }
}
