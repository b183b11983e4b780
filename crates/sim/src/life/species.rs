//! How each kind of animal moves and takes fright. All but the strides are set by eye.

use super::Gait;
use crate::frame::Kind;

pub(crate) struct Species {
    kind: Kind,
    pub(crate) stand: u8,
    pub(super) graze: u8,
    pub(crate) alert: u8,
    pub(crate) walk: Gait,
    pub(crate) run: Gait,
    /// Walking and running, in metres a step.
    pub(super) speeds: (f64, f64),
    /// It runs from a rider who would pass within this many metres, and so many steps of their speed.
    pub(super) berth: (f64, f64),
    pub(super) radius: f64,
    pub(super) swims: bool,
}

const fn beast(
    kind: Kind,
    strides: (f64, f64),
    speeds: (f64, f64),
    berth: (f64, f64),
    radius: f64,
) -> Species {
    let (walk, run) = (
        Gait { first: 3, count: 8, stride: strides.0 },
        Gait { first: 11, count: 6, stride: strides.1 },
    );
    Species { kind, stand: 0, graze: 1, alert: 2, walk, run, speeds, berth, radius, swims: false }
}

const PADDLING: Gait = Gait { first: 2, count: 2, stride: 0.5 };

#[rustfmt::skip]
static SPECIES: [Species; 9] = [
    //    kind            strides       speeds         berth       radius
    beast(Kind::COW,      (0.80, 1.92), (0.030, 0.17), (6.0, 6.0), 0.7),
    beast(Kind::BULL,     (0.80, 1.92), (0.030, 0.19), (2.2, 0.5), 0.8),
    beast(Kind::PIG,      (0.64, 1.68), (0.024, 0.15), (5.0, 6.0), 0.65),
    beast(Kind::WARTHOG,  (0.64, 1.80), (0.026, 0.19), (13.0, 5.0), 0.4),
    beast(Kind::ZEBRA,    (0.72, 1.92), (0.034, 0.25), (3.0, 4.0), 0.7),
    beast(Kind::GIRAFFE,  (0.48, 1.02), (0.040, 0.21), (2.8, 2.2), 0.9),
    beast(Kind::ELEPHANT, (0.64, 0.96), (0.034, 0.13), (2.4, 1.2), 0.95),
    beast(Kind::RHINO,    (0.64, 1.56), (0.030, 0.21), (2.2, 1.6), 0.95),
    Species {
        alert: 0, walk: PADDLING, run: PADDLING, swims: true,
        ..beast(Kind::DUCK, (0.0, 0.0), (0.016, 0.05), (6.0, 3.0), 0.3)
    },
];

impl Species {
    pub(crate) fn of(kind: Kind) -> Option<&'static Self> {
        SPECIES.iter().find(|species| species.kind == kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_is_the_pose_that_it_stands_for() {
        for species in SPECIES.iter().filter(|species| !species.swims) {
            let Species { stand, graze, alert, walk, run, .. } = *species;
            let ends = |gait: Gait| [gait.pose(0.0), gait.pose(gait.stride * 0.99)];
            let poses = [&[stand, graze, alert][..], &ends(walk), &ends(run)].concat();
            let names = poses.iter().map(|&pose| species.kind.poses()[usize::from(pose)]);
            assert!(names.eq(["stand", "graze", "alert", "walk-1", "walk-8", "run-1", "run-6"]));
        }
    }
}
