//! How each kind of animal moves and takes fright. All but the strides are set by eye.

mod behaviour;
mod gait;

use crate::frame::Kind;
pub use behaviour::Behaviour;
pub(crate) use gait::Gait;

pub(crate) struct Species {
    kind: Kind,
    pub(crate) stand: u8,
    pub(crate) graze: u8,
    pub(crate) alert: u8,
    pub(crate) walk: Gait,
    pub(crate) run: Gait,
    /// In metres a step.
    pub(crate) walk_speed: f64,
    pub(crate) run_speed: f64,
    /// It flees from a rider who would pass nearer than this, plus the distance that they ride in `flight_steps`.
    pub(crate) flight_metres: f64,
    pub(crate) flight_steps: f64,
    pub(crate) radius: f64,
    pub(crate) swims: bool,
}

/// For a kind with the `QUADRUPED` poses.
const fn quadruped(
    kind: Kind,
    strides: (f64, f64),
    (walk_speed, run_speed): (f64, f64),
    (flight_metres, flight_steps): (f64, f64),
    radius: f64,
) -> Species {
    let (walk, run) = (
        Gait { first: 3, count: 8, stride: strides.0 },
        Gait { first: 11, count: 6, stride: strides.1 },
    );
    Species {
        kind,
        stand: 0,
        graze: 1,
        alert: 2,
        walk,
        run,
        walk_speed,
        run_speed,
        flight_metres,
        flight_steps,
        radius,
        swims: false,
    }
}

const PADDLING: Gait = Gait { first: 2, count: 2, stride: 0.5 };

#[rustfmt::skip]
static SPECIES: &[Species] = &[
    //        kind            strides       speeds         flight      radius
    quadruped(Kind::COW,      (0.80, 1.92), (0.030, 0.17), (6.0, 6.0), 0.7),
    quadruped(Kind::BULL,     (0.80, 1.92), (0.030, 0.19), (2.2, 0.5), 0.8),
    quadruped(Kind::PIG,      (0.64, 1.68), (0.024, 0.15), (5.0, 6.0), 0.65),
    quadruped(Kind::WARTHOG,  (0.64, 1.80), (0.026, 0.19), (13.0, 5.0), 0.4),
    quadruped(Kind::ZEBRA,    (0.72, 1.92), (0.034, 0.25), (3.0, 4.0), 0.7),
    quadruped(Kind::GIRAFFE,  (0.48, 1.02), (0.040, 0.21), (2.8, 2.2), 0.9),
    quadruped(Kind::ELEPHANT, (0.64, 0.96), (0.034, 0.13), (2.4, 1.2), 0.95),
    quadruped(Kind::RHINO,    (0.64, 1.56), (0.030, 0.21), (2.2, 1.6), 0.95),
    Species {
        alert: 0, walk: PADDLING, run: PADDLING, swims: true,
        ..quadruped(Kind::DUCK, (0.0, 0.0), (0.016, 0.05), (6.0, 3.0), 0.3)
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
