//! The cat: out from behind a tree, frozen in the lane, and clear in one leap.

use super::{Crosser, Crossing, Cue};
use crate::frame::{Facing, Kind};
use crate::road::avenue::Tree;
use crate::road::place::Spot;
use crate::road::segment::{Accent, Encounter};
use crate::util::constants::HALF_WIDTH;
use crate::util::math::lerp;
use crate::util::units::Attention;

const HEIGHT: f64 = 1.7;
/// The pair of roadside trees that it hides behind.
const TREE: u32 = Tree::BY_A_CROSSING;
const TROTTING_FRAMES: u32 = 10;
const FROZEN_FRAMES: usize = 24;

pub(super) fn crossing() -> Crossing {
    let tree = Tree::of_pair(TREE, Accent::Green).spot;
    let along = Encounter::ALONG;
    let start = tree.across + 1.5;
    // Its head is then over the centre line.
    let middle = 0.25 * HEIGHT;
    let end = -(HALF_WIDTH + 0.3) - 0.7 * HEIGHT;
    let cue = |pose, across, lift| Cue {
        pose: Kind::CAT.pose(pose),
        spot: Spot::new(along, across),
        lift,
    };

    let trot = (0..TROTTING_FRAMES).map(|frame| {
        let across = lerp(start, middle, f64::from(frame) / f64::from(TROTTING_FRAMES));
        cue(if frame % 5 < 3 { "stride" } else { "rest" }, across, 0.0)
    });
    let stare = [cue("frozen", middle, 0.0); FROZEN_FRAMES];
    let leap = [
        cue("coil", middle, 0.0),
        cue("flight", lerp(middle, end, 0.4), 0.27),
        cue("flight", lerp(middle, end, 0.85), 0.17),
        cue("land", end, 0.0),
    ];
    let frames: Vec<_> = trot.chain(stare).chain(leap).collect();
    let (waiting, past) = (cue("rest", start, 0.0), cue("collapse", end, 0.0));
    Crossing {
        anchor: along,
        clearance: 3.0,
        fewest_steps: frames.len() as u32,
        holds_throttle: true,
        peak_attention: Attention(1.8),
        cast: vec![Crosser {
            kind: Kind::CAT,
            size: HEIGHT,
            facing: Facing::Left,
            waiting,
            frames,
            past,
        }],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::math::assert_near;

    #[test]
    fn the_38_frames() {
        let cat = &crossing().cast[0];
        assert_eq!(cat.frames.len(), 38);
        for (cue, pose, across, lift) in [
            (cat.waiting, "rest", 5.0, 0.0),
            (cat.frames[0], "stride", 5.0, 0.0),
            (cat.frames[2], "stride", 4.085, 0.0),
            (cat.frames[3], "rest", 3.6275, 0.0),
            (cat.frames[5], "stride", 2.7125, 0.0),
            (cat.frames[9], "rest", 0.8825, 0.0),
            (cat.frames[10], "frozen", 0.425, 0.0),
            (cat.frames[33], "frozen", 0.425, 0.0),
            (cat.frames[34], "coil", 0.425, 0.0),
            (cat.frames[35], "flight", -1.141, 0.27),
            (cat.frames[36], "flight", -2.90275, 0.17),
            (cat.frames[37], "land", -3.49, 0.0),
            (cat.past, "collapse", -3.49, 0.0),
        ] {
            assert_eq!((cue.pose, cue.spot.along, cue.lift), (Kind::CAT.pose(pose), 128.0, lift));
            assert_near(cue.spot.across, across, 1e-12);
        }
    }
}
