//! Radio towers: a square lattice pyramid of rods, with a pulsing beacon at its tip.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;

use super::placer::{SpritePlacer, fade};
use crate::frame::{Facing, Kind};
use crate::layout::{Group, Site, towers};
use crate::util::math::DEGREE;

const HEIGHT: f64 = 80.0;
const HALF_BASE: f64 = 6.0;
const STOREY: f64 = 20.0;
const RINGS: u32 = 3;
const BRACED_STOREYS: u32 = 2;
const ROD: f64 = 0.24;
const BEACON_SIZE: f64 = 6.0;
const PULSE_STEPS: f64 = 120.0;
/// Each segment's beacon is this many steps ahead of the last one's.
const PULSE_STAGGER: f64 = 37.0;
const FAINTEST_BEACON: f64 = 0.02;

pub(super) fn place(placer: &mut SpritePlacer, group: Group, site: &Site) {
    let Some(foot) = towers::spot(&placer.leg.segment, group).map(|spot| site.world(spot)) else {
        return;
    };
    let (turn, delay) =
        if group == Group::EndTower { (30.0 * DEGREE, 0.0) } else { (0.0, PULSE_STEPS / 2.0) };
    let tip = placer.ground(foot) + DVec3::Z * HEIGHT;
    let feet = [0.0, 1.0, 2.0, 3.0].map(|quarter| {
        let face = placer.leg.bearing + (turn + quarter * FRAC_PI_2);
        placer.ground(foot + (face.ahead() + face.right()) * HALF_BASE)
    });
    let joint =
        |leg: usize, floor: u32| feet[leg % 4].lerp(tip, f64::from(floor) * STOREY / HEIGHT);

    let (strut, mut number) = (Kind::STEEL.pose("strut"), 0);
    let mut rod = |from: DVec3, to: DVec3| {
        number += 1;
        placer.rod((group, number), strut, from, to, ROD);
    };
    for leg in 0..4 {
        rod(joint(leg, 0), tip);
        for floor in 1..=RINGS {
            rod(joint(leg, floor), joint(leg + 1, floor));
        }
        for floor in 0..BRACED_STOREYS {
            rod(joint(leg, floor), joint(leg + 1, floor + 1));
            rod(joint(leg + 1, floor), joint(leg, floor + 1));
        }
    }

    let phase = placer.frame.clock + PULSE_STAGGER * placer.leg.index as f64 + delay;
    let opacity = (1.0 - libm::cos(TAU * phase / PULSE_STEPS)) / 2.0;
    if opacity >= FAINTEST_BEACON {
        let beacon = (Kind::LIGHT, Kind::LIGHT.pose("beacon"));
        fade(
            placer.put((group, 0), beacon, foot.extend(HEIGHT), BEACON_SIZE, Facing::Right),
            opacity,
        );
    }
}
