//! A box, and where a path enters it.

use glam::{DQuat, DVec3};

/// A path that starts inside by no more than this share of the lengths at play starts on the face.
const ROUNDING: f64 = 1e-12;
const SKIN: f64 = 1e-7;

/// A box round an entity's place, which moving things bounce off. It is never bounced itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Solid {
    /// Its sides' lengths.
    pub size: DVec3,
    /// How it is turned.
    pub turn: DQuat,
    /// Multiplies the restitution of a [ball](super::Ball) that hits it.
    pub restitution: f64,
}

/// Where a path crosses a face from outside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// From 0 to 1 along the path.
    pub(crate) share: f64,
    /// Out of the face.
    pub(crate) normal: DVec3,
}

impl Solid {
    /// A box that is square to the axes, and takes nothing from a bounce.
    pub const fn new(size: DVec3) -> Self {
        Self { size, turn: DQuat::IDENTITY, restitution: 1.0 }
    }

    /// How far it reaches from its middle along each axis, if each face is moved out by `margin`.
    pub(super) fn reach(&self, margin: f64) -> DVec3 {
        let half = self.size / 2.0 + margin;
        if self.turn == DQuat::IDENTITY {
            return half;
        }
        DVec3::AXES.iter().map(|&axis| (self.turn * (axis * half)).abs()).sum()
    }

    /// For a ball that goes along `path` from `start`, which is measured from the box's middle.
    pub(crate) fn entry(&self, start: DVec3, path: DVec3, radius: f64) -> Option<Entry> {
        let [start, path] = if self.turn == DQuat::IDENTITY {
            [start, path]
        } else {
            [start, path].map(|way| self.turn.conjugate() * way)
        };
        let half = self.size / 2.0 + radius;
        let (mut enters, mut leaves, mut face) = (f64::NEG_INFINITY, 1.0_f64, None);
        for axis in 0..3 {
            let (at, by, half) = (start[axis], path[axis], half[axis]);
            let gap = at.abs() - half;
            if gap >= -(SKIN + ROUNDING * (at.abs() + by.abs())) {
                if at * by >= 0.0 {
                    return None;
                }
                let share = gap.max(0.0) / by.abs();
                if share > enters {
                    (enters, face) = (share, Some(DVec3::AXES[axis] * at.signum()));
                }
            }
            if by != 0.0 {
                leaves = leaves.min((half.copysign(by) - at) / by);
            }
        }
        face.filter(|_| enters <= leaves)
            .map(|face| Entry { share: enters, normal: self.turn * face })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(start: (f64, f64), path: (f64, f64)) -> Option<(f64, [f64; 3])> {
        let [start, path] = [start, path].map(|(x, y)| DVec3::new(x, y, 0.0));
        Solid::new(DVec3::splat(2.0))
            .entry(start, path, 0.0)
            .map(|entry| (entry.share, entry.normal.to_array()))
    }

    #[test]
    fn a_face_is_crossed_only_from_outside() {
        assert_eq!(entry((-3.0, 0.5), (8.0, 0.0)), Some((0.25, [-1.0, 0.0, 0.0])));
        assert_eq!(entry((-3.0, 0.5), (1.9, 0.0)), None);
        assert_eq!(entry((0.0, 0.5), (8.0, 0.0)), None);
        assert_eq!(entry((-1.0, 0.0), (-1.0, 0.0)), None);
    }

    #[test]
    fn a_path_along_a_face_misses_and_one_through_a_corner_meets_one_face() {
        assert_eq!(entry((-3.0, 1.0), (8.0, 0.0)), None);
        assert_eq!(entry((-2.0, -2.0), (2.0, 2.0)), Some((0.5, [-1.0, 0.0, 0.0])));
    }
}
