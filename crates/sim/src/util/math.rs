//! Small functions that the rules of motion share. They are written here so that no release of a

use std::f64::consts::TAU;

use glam::{DVec2, IVec2};

/// One degree, in radians.
pub(crate) const DEGREE: f64 = std::f64::consts::PI / 180.0;

/// Nearer than this, a brake lets go. It would otherwise creep up on its mark for ever.
const ARRIVED: f64 = 1e-6;

/// The same turn, as no more than half a circle either way.
pub(crate) fn wrap(turn: f64) -> f64 {
    if turn.abs() < 3.0 { turn } else { turn - TAU * (turn / TAU).round() }
}

/// A value that is not finite counts as 0.
pub(crate) fn finite(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

/// A value held from 0 to 1. One that is not a number counts as 0.
pub(crate) fn as_share(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

/// A smooth rise from 0 to 1.
pub(crate) fn ease(t: f64) -> f64 {
    t * t * (3.0 - 2.0 * t)
}

/// A smooth rise from 0 where `value` is `low` or less, to 1 where it is `high` or more.
pub(crate) fn ramp(value: f64, low: f64, high: f64) -> f64 {
    ease(((value - low) / (high - low)).clamp(0.0, 1.0))
}

/// The value a share `t` of the way from `from` to `to`.
pub(crate) fn lerp(from: f64, to: f64, t: f64) -> f64 {
    from + (to - from) * t
}

/// The constant acceleration that takes `speed` to `target` over `distance`.
pub(crate) fn brake(speed: f64, target: f64, distance: f64) -> f64 {
    if distance > ARRIVED { (target * target - speed * speed) / (2.0 * distance) } else { 0.0 }
}

/// What a value has beyond its whole number. It is quicker than `fract`, which is a call on most processors.
pub(crate) fn fraction(value: f64) -> f64 {
    value - (value as i64) as f64
}

/// The cell of a unit lattice that holds a point. It is quicker than `libm`'s floor.
pub(crate) fn floor(point: DVec2) -> IVec2 {
    let whole = point.as_ivec2();
    whole.saturating_sub(IVec2::from(point.cmplt(whole.as_dvec2())))
}

#[cfg(test)]
#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brake_lets_go_at_its_mark() {
        assert_eq!(brake(2.0, 1.0, 10.0), -0.15);
        assert_eq!(brake(1.0, 2.0, 10.0), 0.15);
        assert!(brake(2.0, 1.0, 2e-6) < 0.0);
        assert_eq!(brake(2.0, 1.0, 1e-6), 0.0);
        assert_eq!(brake(2.0, 1.0, -5.0), 0.0);
    }
}
