//! Puts things into a frame: gives each its id, stands it on the terrain, and fades the far ones.

use glam::{DVec2, DVec3};

use super::terrain::Surface;
use crate::frame::{Facing, Frame, Kind, Sprite};
use crate::landform::River;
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
    pub(super) surface: Surface<'a>,
    /// Those that cross the road within sight.
    pub(super) rivers: &'a [&'a River],
    /// The leg whose things are being placed.
    pub(super) leg: &'a Leg,
}

impl SpritePlacer<'_> {
    /// A point of the world, with the height of the terrain or the bridge that is drawn there.
    pub(super) fn ground(&mut self, point: DVec2) -> DVec3 {
        let height = self.surface.height_with((point - self.frame.origin).as_vec2(), self.rivers);
        point.extend(f64::from(height) + self.frame.elevation)
    }

    /// Adds a sprite if it is in sight. The `z` of its place is its height above the ground.
    pub(super) fn put(
        &mut self,
        (group, number): Member,
        picture: Picture,
        place: DVec3,
        size: f64,
        facing: Facing,
    ) -> Option<&mut Sprite> {
        self.put_with_id(group.id(self.leg, number), picture, place, size, facing)
    }

    pub(super) fn put_with_id(
        &mut self,
        id: u64,
        picture: Picture,
        place: DVec3,
        size: f64,
        facing: Facing,
    ) -> Option<&mut Sprite> {
        if place.truncate().distance(self.frame.origin) >= Frame::SIGHT.into() {
            return None;
        }
        let place = self.ground(place.truncate()) + DVec3::Z * place.z;
        self.add(id, picture, place, size, facing)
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

    /// Joins two places with a steel rod. Their heights are from the world's zero.
    pub(super) fn rod(
        &mut self,
        (group, number): Member,
        pose: u8,
        from: DVec3,
        to: DVec3,
        thickness: f64,
    ) -> Option<&mut Sprite> {
        self.add(
            group.id(self.leg, number),
            (Kind::STEEL, pose),
            from,
            thickness,
            Facing::Rod((to - from).as_vec3()),
        )
    }

    /// Adds a sprite whose height is from the world's zero.
    pub(super) fn add(
        &mut self,
        id: u64,
        (kind, pose): Picture,
        place: DVec3,
        size: f64,
        facing: Facing,
    ) -> Option<&mut Sprite> {
        let place = (place - self.frame.origin.extend(self.frame.elevation)).as_vec3();
        let opacity = ((Frame::SIGHT - place.truncate().length()) / FADING * 255.0) as u8;
        let tint = [255, 255, 255, opacity];
        let sprite = Sprite { id, facing, tint, ..Sprite::new(kind, pose, place, size as f32) };
        (opacity > 0).then(|| self.frame.sprites.push_mut(sprite))
    }
}

/// Makes a sprite, if there is one, only so opaque.
pub(super) fn fade(sprite: Option<&mut Sprite>, opacity: f64) {
    if let Some(sprite) = sprite {
        sprite.tint[3] = (f64::from(sprite.tint[3]) * opacity).round() as u8;
    }
}
