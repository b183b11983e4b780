//! Puts things into a frame: gives each its id, makes its place relative, and fades the far ones.

use glam::DVec3;

use crate::frame::{Facing, Frame, Kind, Sprite};
use crate::layout::Group;
use crate::road::{Leg, Spot};

/// Things fade in over this many metres at the edge of sight.
const FADING: f32 = 400.0;

/// Which thing of a leg: its group, and its number in that.
pub(super) type Member = (Group, u32);
/// A kind and a pose index.
pub(super) type Picture = (Kind, u8);

pub(super) struct SpritePlacer<'a> {
    pub(super) frame: &'a mut Frame,
    pub(super) leg: &'a Leg,
}

impl<'a> SpritePlacer<'a> {
    pub(super) fn new(frame: &'a mut Frame, leg: &'a Leg) -> Self {
        Self { frame, leg }
    }

    /// Adds a sprite at a place of the world, if that is in sight.
    pub(super) fn put(
        &mut self,
        (group, number): Member,
        (kind, pose): Picture,
        place: DVec3,
        size: f64,
        facing: Facing,
    ) -> Option<&mut Sprite> {
        let place = (place - self.frame.origin.extend(0.0)).as_vec3();
        let opacity = ((Frame::SIGHT - place.truncate().length()) / FADING * 255.0) as u8;
        let tint = [255, 255, 255, opacity];
        let sprite = Sprite {
            id: group.id(self.leg, number),
            kind,
            pose,
            place,
            size: size as f32,
            facing,
            tint,
        };
        (opacity > 0).then(|| self.frame.sprites.push_mut(sprite))
    }

    /// Stands a sprite on the ground.
    pub(super) fn stand(
        &mut self,
        member: Member,
        picture: Picture,
        spot: Spot,
        size: f64,
        facing: Facing,
    ) -> Option<&mut Sprite> {
        self.put(member, picture, self.leg.world(spot).extend(0.0), size, facing)
    }

    /// Joins two places of the world with a steel rod.
    pub(super) fn rod(
        &mut self,
        member: Member,
        pose: u8,
        from: DVec3,
        to: DVec3,
        thickness: f64,
    ) -> Option<&mut Sprite> {
        self.put(member, (Kind::STEEL, pose), from, thickness, Facing::Rod((to - from).as_vec3()))
    }
}

/// Makes a sprite, if there is one, only so opaque.
pub(super) fn fade(sprite: Option<&mut Sprite>, opacity: f64) {
    if let Some(sprite) = sprite {
        sprite.tint[3] = (f64::from(sprite.tint[3]) * opacity).round() as u8;
    }
}
