//! A bridge: a bowstring truss of rods on each side of the road, braced together overhead.

use super::placer::{SpritePlacer, fade};
use crate::frame::Kind;
use crate::landform::River;
use crate::layout::Group;
use crate::obstacles::rail::PARAPET;
use crate::util::math::{lerp, ramp};

const PANELS: u32 = 10;
/// The height of the arch's crown. The bracing is only where the arch clears the truck.
const RISE: f64 = 7.0;
const HEADROOM: f64 = 5.0;
const HANDRAIL: f64 = 0.95;
// Thicknesses.
const GIRDER: f64 = 0.36;
const ARCH: f64 = 0.3;
const BRACE: f64 = 0.12;
const HANGER: f64 = 0.07;

pub(super) fn place(placer: &mut SpritePlacer, river: &River) {
    let Some([near, far]) = river.deck else { return };
    let share = |panel: u32| f64::from(panel) / f64::from(PANELS);
    let arch = |panel: u32| 4.0 * RISE * share(panel) * (1.0 - share(panel));
    let joint = |panel: u32, side: f64, up: f64| {
        let along = (2.0 * share(panel) - 1.0) * River::DECK.y;
        let point = river.crossing + river.ahead * along + river.ahead.perp() * side * PARAPET;
        point.extend(lerp(near, far, share(panel)) + up)
    };
    let sight = f64::from(placer.surface.bridge_sight());
    let opacity = 1.0 - ramp(river.crossing.distance(placer.frame.origin), 0.6 * sight, sight);
    let (pose, mut number) = (Kind::STEEL.pose("girder"), 0);
    let mut rod = |from, to, thickness| {
        number += 1;
        fade(placer.rod((Group::Bridge, number), pose, from, to, thickness), opacity);
    };
    for (panel, next) in (0..PANELS).map(|panel| (panel, panel + 1)) {
        for side in [-1.0, 1.0] {
            rod(joint(panel, side, 0.0), joint(next, side, 0.0), GIRDER);
            rod(joint(panel, side, HANDRAIL), joint(next, side, HANDRAIL), HANGER);
            rod(joint(panel, side, arch(panel)), joint(next, side, arch(next)), ARCH);
            rod(joint(panel, side, 0.0), joint(panel, side, arch(panel).max(HANDRAIL)), BRACE);
            if arch(panel).min(arch(next)) > HEADROOM {
                rod(joint(panel, side, arch(panel)), joint(next, -side, arch(next)), HANGER);
            }
        }
        if arch(panel) > HEADROOM {
            rod(joint(panel, -1.0, arch(panel)), joint(panel, 1.0, arch(panel)), BRACE);
        }
    }
    for side in [-1.0, 1.0] {
        rod(joint(PANELS, side, 0.0), joint(PANELS, side, HANDRAIL), BRACE);
    }
}
