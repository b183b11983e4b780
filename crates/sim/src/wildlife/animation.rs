//! The animation system: it poses melons and startled finches, and turns them to face the way that they go.

use glam::DVec2;

use crate::entity::{Column, World};
use crate::frame::Facing;
use crate::species::Cycle;
use crate::util::math::fraction;

/// A thing turns round on screen only when this share of its speed is across the line of sight.
const SIDEWAYS: f64 = 0.15;

/// A gait under way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stride {
    pub(super) cycle: Cycle,
    /// How far one cycle goes, in heights.
    pub(super) length: f64,
    /// How far through its cycle it is, from 0 to 1.
    pub(super) share: f64,
}

/// Poses whatever has a stride and moves, and turns it to face the way that the eye sees it go.
pub(super) fn animate(world: &mut World, strides: &mut Column<Stride>, eye: DVec2) {
    for (entity, stride) in strides.iter_mut() {
        let (Some(velocity), Some(place)) = (world.velocity.get(entity), world.place.get(entity))
        else {
            continue;
        };
        let Some(look) = world.look.get_mut(entity) else { continue };
        let (velocity, sight) = (velocity.truncate(), place.truncate() - eye);
        let share =
            fraction(stride.share + velocity.length() / (f64::from(look.size) * stride.length));
        (stride.share, look.pose) = (share, stride.cycle.pose(share));
        let (rightward, most) =
            (velocity.perp_dot(sight), velocity.length_squared() * sight.length_squared());
        if rightward * rightward > SIDEWAYS * SIDEWAYS * most {
            look.facing = if rightward > 0.0 { Facing::Right } else { Facing::Left };
        }
    }
}
