//! The bird: a crowned crane that flies from one treetop to another.

use super::{Crosser, Crossing, Cue};
use crate::frame::{Facing, Kind};
use crate::road::avenue::Tree;
use crate::road::place::Spot;
use crate::road::segment::Accent;
use crate::util::math::{ease, lerp};
use crate::util::units::Attention;

const HEIGHT: f64 = 2.2;
/// The pair of roadside trees that it leaves, from the left. It lands on the next pair's right.
const TREE: u32 = Tree::BY_A_CROSSING;
const FRAMES: u32 = 36;
/// How far the middle of its flight is above the straight line.
const RISE: f64 = 5.0;

pub(super) fn crossing(accent: Accent) -> Crossing {
    let (from, to) = (Tree::of_pair(TREE, accent).mirrored(), Tree::of_pair(TREE + 1, accent));
    let cue = |pose, t: f64| Cue {
        pose: Kind::CRANE.pose(pose),
        spot: Spot::new(
            lerp(from.spot.along, to.spot.along, ease(t)),
            lerp(from.spot.across, to.spot.across, ease(t)),
        ),
        lift: lerp(from.height, to.height, ease(t)) + RISE * 4.0 * t * (1.0 - t),
    };
    let flight = (0..FRAMES).map(|frame| {
        let pose = match (frame, frame % 4) {
            (0..4, 0 | 1) => "side-up",
            (0..4, _) => "side-down",
            (4..32, 0 | 1) => "behind-up",
            (4..32, _) => "behind-down",
            _ => "dive",
        };
        cue(pose, f64::from(frame) / f64::from(FRAMES - 1))
    });
    let (waiting, frames, past) = (cue("perched", 0.0), flight.collect(), cue("perched", 1.0));
    Crossing {
        cast: vec![Crosser {
            kind: Kind::CRANE,
            size: HEIGHT,
            facing: Facing::Right,
            waiting,
            frames,
            past,
        }],
        anchor: from.spot.along,
        clearance: 15.0,
        fewest_steps: FRAMES,
        holds_throttle: false,
        peak_attention: Attention(0.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::math::assert_near;

    #[test]
    fn it_flies_from_tip_to_tip() {
        let bird = &crossing(Accent::Green).cast[0];
        assert_eq!((bird.waiting.spot, bird.waiting.lift), (Spot::new(126.0, -3.5), 6.3648));
        assert_eq!(bird.past.spot, Spot::new(156.0, 3.5));
        assert_near(bird.past.lift, 4.896, 1e-12);
        assert_near(bird.frames[7].lift, 6.3648 - 1.4688 * 0.104 + 3.2, 1e-12);
        let poses =
            [0, 2, 4, 7, 31, 32, 35].map(|f| Kind::CRANE.poses()[bird.frames[f].pose as usize]);
        let expected =
            ["side-up", "side-down", "behind-up", "behind-down", "behind-down", "dive", "dive"];
        assert_eq!((poses, bird.frames.len()), (expected, 36));
    }

    #[test]
    fn it_lands_on_whichever_accent_tree_is_there() {
        assert_eq!(crossing(Accent::Gold).cast[0].past.spot, Spot::new(156.0, 8.0));
    }
}
