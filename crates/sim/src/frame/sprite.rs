//! A placed sprite.

use glam::Vec3;

use super::Kind;
use crate::util::units::Bearing;

/// One standing thing in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Sprite {
    /// The same thing has the same id in every frame, and no other in that frame has it.
    ///
    /// Those of the ride are 2⁶¹ or more, which leaves the rest for sprites of your own.
    #[cfg_attr(feature = "serde", serde(with = "crate::util::id_as_text"))]
    pub id: u64,
    /// What it is.
    pub kind: Kind,
    /// Which of the kind's [poses](Kind::poses) it shows.
    pub pose: u8,
    /// Which individual of its kind it looks like.
    pub variant: Variant,
    /// Its anchor, which for most things is between the feet, from the frame's origin.
    pub place: Vec3,
    /// Its standing height in metres, whatever the pose. For a rod, its thickness.
    pub size: f32,
    /// How it is turned.
    pub facing: Facing,
    /// For a [fixed](Facing::Fixed) card, how far it rises for each metre to its right. Its sides stay upright.
    pub slope: f32,
    /// An sRGB colour that multiplies its own, and its opacity.
    pub tint: [u8; 4],
}

impl Sprite {
    /// The least id that the ride gives.
    pub(crate) const FIRST_RIDE_ID: u64 = 1 << 61;

    /// An untinted sprite with id 0 that faces right.
    pub fn new(kind: Kind, pose: u8, place: Vec3, size: f32) -> Self {
        Self {
            id: 0,
            kind,
            pose,
            variant: Variant::Usual,
            place,
            size,
            facing: Facing::Right,
            slope: 0.0,
            tint: [255; 4],
        }
    }
}

/// How a sprite is turned. Art is drawn facing right.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Facing {
    /// Upright, square to the camera, and as drawn.
    Right,
    /// Upright, square to the camera, and mirrored.
    Left,
    /// An upright card fixed in the world, whose right-hand side points along this bearing.
    Fixed(Bearing),
    /// A round rod, which reaches this far from the sprite's place.
    Rod(Vec3),
}

/// One of the ways in which a kind is drawn. Art that lacks one shows the usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Variant {
    /// The usual adult. Where the sexes differ, it is the male.
    #[default]
    Usual,
    /// An adult with another coat, or other horns.
    Second,
    /// Another again.
    Third,
    /// A calf, a cub or a chick. It is drawn as tall as an adult, and the sprite's size makes it small.
    Young,
}

impl Variant {
    pub(crate) const ADULTS: [Self; 3] = [Self::Usual, Self::Second, Self::Third];
}
