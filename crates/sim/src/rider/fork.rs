//! What the front of the motorcycle feels, smoothed over a few steps. It is only for the picture.

use super::Bike;
use crate::util::constants::HALF_WIDTH;
use crate::util::math::{lerp, ramp};

/// The share of the way to its new value that each goes in a step.
const RESPONSE: f64 = 0.25;
/// A crash counts as no harder a stop than this, in metres a step each step.
const HARDEST: f64 = 6.0 * Bike::FULL_THROTTLE;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fork {
    pub(crate) acceleration: f64,
    pub(crate) lean: f64,
    /// From 0 on the road to 1 off it.
    pub(crate) roughness: f64,
}

impl Fork {
    pub(crate) fn follow(&mut self, before: &Bike, after: &Bike) {
        let off_the_road = ramp(after.place.across.abs(), HALF_WIDTH, HALF_WIDTH + 0.6);
        for (value, target) in [
            (&mut self.acceleration, (after.speed - before.speed).clamp(-HARDEST, HARDEST)),
            (&mut self.lean, after.lean),
            (&mut self.roughness, off_the_road),
        ] {
            // Snapping keeps it from denormals, which are very slow.
            *value = if (target - *value).abs() < 1e-9 {
                target
            } else {
                lerp(*value, target, RESPONSE)
            };
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_possible(&self) -> bool {
        [self.acceleration, self.lean, self.roughness].iter().all(|value| value.abs() < 2.0)
    }
}
