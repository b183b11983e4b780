//! Sprites that never change, which a renderer may keep from frame to frame.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Kind, Sprite};

/// Sprites that never change, such as a wood. A renderer may keep them on the GPU for as long as a clone lives,
/// so a [frame](super::Frame::batches) that has them again costs it almost nothing.
///
/// ```
/// use safari_sim::{Batch, Frame, Kind, Sprite, glam::Vec3};
///
/// let trees = (0..1000).map(|n| Sprite::new(Kind::CONIFER, 0, Vec3::Y * n as f32, 8.0));
/// let mut wood = Batch::new(trees.collect());
/// wood.offset.x = 5.0;
/// let mut frame = Frame::default();
/// frame.batches.push(wood.clone());
/// assert_eq!(frame.all_sprites().nth(2).unwrap().place, Vec3::new(5.0, 2.0, 0.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Batch {
    /// What is added to each sprite's place.
    pub offset: Vec3,
    #[doc(hidden)]
    pub stored: Arc<Stored>,
    #[doc(hidden)]
    pub ring: Option<Ring>,
}

/// What the clones of a [`Batch`] share. It serves `safari-render`, and may change.
#[doc(hidden)]
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stored {
    pub sprites: Vec<Sprite>,
    /// With a [`Ring`], how far each rises as the terrain morphs.
    pub rises: Vec<f32>,
}

/// How the land's plants change with their distance from the frame's origin. It serves `safari-render`, and may
/// change. `cull.wgsl` has its twin.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ring {
    /// They show only between these, where one level of the terrain is drawn.
    pub near: f32,
    pub far: f32,
    /// From here to `far`, that level morphs onto the next.
    pub morph_from: f32,
    /// They have faded out by here.
    pub reach: f32,
    /// A wood's trees grow to twice their size as they thin out between these, so that a far wood is still a mass.
    pub thin_from: f32,
    pub thin_to: f32,
}

impl Batch {
    /// A batch of these sprites, with no offset.
    pub fn new(sprites: Vec<Sprite>) -> Self {
        Self { stored: Arc::new(Stored { sprites, rises: vec![] }), offset: Vec3::ZERO, ring: None }
    }

    /// Its sprites, where they stand in the frame.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        (0..self.stored.sprites.len()).filter_map(|index| self.sprite(index))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn sprite(&self, index: usize) -> Option<Sprite> {
        let mut sprite = self.stored.sprites[index];
        sprite.place += self.offset;
        self.ring.as_ref().map_or(Some(sprite), |ring| ring.shown(sprite, self.stored.rises[index]))
    }
}

impl Ring {
    /// A plant fades in over this share of its reach.
    pub const FADING: f32 = 0.3;

    pub fn thickens(kind: Kind) -> bool {
        matches!(kind, Kind::CONIFER | Kind::BIRCH | Kind::ACACIA)
    }

    /// Clears each part's lowest bit. A shader's compiler can't fuse or reorder the arithmetic on either side of
    /// that, so the CPU and the GPU agree to the bit.
    #[inline(always)]
    pub fn settled(value: Vec2) -> Vec2 {
        value.map(|part| f32::from_bits(part.to_bits() & !1))
    }

    #[inline(always)]
    pub fn squared_length(offset: Vec2) -> f32 {
        Self::settled(offset * offset).element_sum()
    }

    #[inline(always)]
    fn shown(&self, mut plant: Sprite, rise: f32) -> Option<Sprite> {
        let squared = Self::squared_length(plant.place.truncate());
        let distance = squared.sqrt();
        let share = |from: f32, to: f32| ((distance - from) / (to - from)).clamp(0.0, 1.0);
        plant.tint[3] = ((self.reach - distance) * (255.0 / (Self::FADING * self.reach))) as u8;
        plant.place.z += rise * share(self.morph_from, self.far);
        if Self::thickens(plant.kind) {
            plant.size *= 1.0 + share(self.thin_from, self.thin_to);
        }
        let is_within = (self.near * self.near..self.far * self.far).contains(&squared);
        (is_within && plant.tint[3] > 0).then_some(plant)
    }
}
