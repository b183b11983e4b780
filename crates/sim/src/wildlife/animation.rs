//! The animation system: it poses melons and startled finches, and turns them to face the way that they go.

use glam::DVec2;

use crate::entity::{Column, World};
use crate::frame::Facing;
use crate::species::Cycle;

/// A thing turns round on screen only when this share of its speed is across the line of sight.
const SIDEWAYS: f64 = 0.15;

/// A gait under way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stride {
    pub(super) cycle: Cycle,
    /// How far one cycle goes, in heights.
    pub(super) length: f64,
    /// How far through its cycle it is, in body heights.
    #[cfg_attr(feature = "serde", serde(rename = "heights"))]
    pub(super) distance: f64,
}

/// Poses whatever has a stride and moves, and turns it to face the way that the eye sees it go.
pub(super) fn animate(world: &mut World, strides: &mut Column<Stride>, eye: DVec2) {
    for (entity, stride) in strides.iter_mut() {
        let (Some(velocity), Some(place)) = (world.velocity.get(entity), world.place.get(entity))
        else {
            continue;
        };
        let Some(look) = world.look.get_mut(entity) else { continue };
        let (velocity, sight) = (velocity.truncate(), (place.truncate() - eye).normalize_or_zero());
        stride.distance =
            (stride.distance + velocity.length() / f64::from(look.size)) % stride.length;
        look.pose = stride.cycle.pose(stride.distance / stride.length);
        let rightward = velocity.perp_dot(sight);
        if rightward.abs() > SIDEWAYS * velocity.length() {
            look.facing = if rightward > 0.0 { Facing::Right } else { Facing::Left };
        }
    }
}
