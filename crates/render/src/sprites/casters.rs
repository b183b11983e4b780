//! Which sprites may cast a shadow into the picture. It errs toward keeping one, as `shadows.wgsl` has the last word.

use bytemuck::{Pod, Zeroable};
use safari_sim::{Facing, Projection, Sprite};

use super::{Instance, Sprites};
use crate::atlas::Picture;

/// The light and the shadow map, as far as they decide that.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct Casting {
    /// A shadow's length for one height.
    pub(crate) stretch: f32,
    /// The map's half-width for each metre from its apex, which is so far behind the eye.
    pub(crate) spread: f32,
    pub(crate) behind: f32,
    /// Its rows in a metre of depth, times the square of the distance from its apex.
    pub(crate) rows: f32,
    /// How far ahead of the eye it ends.
    pub(crate) reach: f32,
    /// A thing that stands this high has no shadow.
    pub(crate) highest: f32,
}

impl Casting {
    #[inline]
    fn keeps(&self, sprite: &Sprite, picture: &Picture, projection: &Projection) -> bool {
        if !picture.material.casts_shadow || matches!(sprite.facing, Facing::Rod(_)) {
            return false;
        }
        let at = projection.view_from_world(sprite.place);
        let radius = sprite.size * (picture.reach().x + self.stretch * picture.reach().y);
        let w = (at.z - radius).max(0.0) + self.behind;
        let is_on_the_map = at.z > -radius
            && at.z < self.reach
            && at.x.abs() - radius < (at.z + radius) * self.spread;
        sprite.place.z < self.highest && is_on_the_map && 2.0 * radius * self.rows > w * w
    }
}

impl Sprites<'_> {
    /// Replaces `casters` with them, in the frame's order.
    pub(crate) fn casters(&self, casting: &Casting, casters: &mut Vec<Instance>) {
        casters.clear();
        self.frame.all_sprites().for_each(|sprite| {
            let picture = self.pose_table.of(&sprite);
            let caster = picture.filter(|picture| casting.keeps(&sprite, picture, self.projection));
            casters.extend(caster.map(|picture| Instance::stored(&sprite, picture.first_slot)));
        });
    }
}
