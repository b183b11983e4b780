//! The guard rail on the outside of a bend: a bar on posts, out to the apex and back.

use glam::DVec2;

use super::{Group, Stagehand};
use crate::frame::Kind;
use crate::route::{HALF_WIDTH, Route, Spot};

/// How far it runs along each of the two roads.
const APPROACH: f64 = 10.0;
const BAR_HEIGHT: f64 = 0.5;
const BAR_THICKNESS: f64 = 0.1;
/// A post goes on to the top of the bar, which hides the rest of it.
const POST_SHOWING: f64 = BAR_HEIGHT - 0.45 * BAR_THICKNESS;
const POST_THICKNESS: f64 = 0.02;

pub(super) fn place(hand: &mut Stagehand, route: &Route) {
    let leg = hand.leg;
    let Some(corner) = leg.corner else { return };
    let outside = -corner.turn.signum() * HALF_WIDTH;
    let beyond = 2.0 * HALF_WIDTH * corner.mitre().abs();
    let start = leg.world(Spot::new(leg.length() - APPROACH, outside));
    let apex = leg.world(Spot::new(leg.length() + beyond, outside));
    let end = route.legs()[leg.index + 1].world(Spot::new(APPROACH, outside));

    // Posts are about a metre apart, with one at the apex.
    let bays = (APPROACH + beyond).round() as u32;
    let post = |number: u32| -> DVec2 {
        let share = f64::from(number) / f64::from(bays);
        if number <= bays { start.lerp(apex, share) } else { apex.lerp(end, share - 1.0) }
    };
    let (post_pose, bar_pose) = (Kind::STEEL.pose("post"), Kind::STEEL.pose("rail"));
    for number in 0..=2 * bays {
        let foot = post(number);
        let (from, to) = (foot.extend(0.0), foot.extend(POST_SHOWING));
        hand.rod((Group::Rail, 2 * number), post_pose, from, to, POST_THICKNESS);
        if number < 2 * bays {
            let (from, to) = (foot.extend(BAR_HEIGHT), post(number + 1).extend(BAR_HEIGHT));
            hand.rod((Group::Rail, 2 * number + 1), bar_pose, from, to, BAR_THICKNESS);
        }
    }
}
