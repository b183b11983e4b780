//! The guard rail on the outside of a bend: a bar on posts.

use glam::DVec2;

use super::stagehand::fade;
use super::{Group, Stagehand};
use crate::frame::Kind;
use crate::index::Bounded;
use crate::math::lerp;
use crate::route::{Bend, Corner, Curve, HALF_WIDTH, Route, Spot, Stretch};

/// How far it runs along each of the two roads.
const APPROACH: f64 = 10.0;
const BAR_HEIGHT: f64 = 0.5;
const BAR_THICKNESS: f64 = 0.1;
/// A post goes on to the top of the bar, which hides the rest of it.
const POST_SHOWING: f64 = BAR_HEIGHT - 0.45 * BAR_THICKNESS;
const POST_THICKNESS: f64 = 0.02;
/// On a curve: the distance between posts, theirs from the centre line, and how far off they show.
const BAY: f64 = 2.0;
const SET_BACK: f64 = HALF_WIDTH + 0.3;
const SIGHT: f64 = 450.0;
const FADING: f64 = 150.0;

pub(super) fn place(hand: &mut Stagehand, stretch: &Stretch, route: &Route) {
    match hand.leg.bend {
        Some(Bend::Corner(corner)) if stretch.last => round_a_corner(hand, &corner, route),
        Some(Bend::Curve(curve)) if stretch.to > curve.start - APPROACH => {
            along_a_curve(hand, &curve, stretch)
        }
        _ => {}
    }
}

/// Out to the apex and back.
fn round_a_corner(hand: &mut Stagehand, corner: &Corner, route: &Route) {
    let leg = hand.leg;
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
    for number in 0..=2 * bays {
        bay(hand, number, post(number), (number < 2 * bays).then(|| post(number + 1)), 1.0);
    }
}

fn along_a_curve(hand: &mut Stagehand, curve: &Curve, stretch: &Stretch) {
    let (leg, origin) = (hand.leg, hand.frame.origin);
    if stretch.middle().distance(origin) > SIGHT + stretch.radius() + SET_BACK {
        return;
    }
    let start = curve.start - APPROACH;
    let bays = ((curve.end() - start) / BAY).round() as u32;
    let along = |number: u32| lerp(start, curve.end(), f64::from(number) / f64::from(bays));
    let post = |number| leg.world(Spot::new(along(number), -SET_BACK.copysign(curve.turn)));
    for number in (0..=bays).filter(|&number| stretch.holds(along(number))) {
        let foot = post(number);
        let opacity = ((SIGHT - foot.distance(origin)) / FADING).clamp(0.0, 1.0);
        bay(hand, number, foot, (number < bays).then(|| post(number + 1)), opacity);
    }
}

/// A post, and the bar to the next.
fn bay(hand: &mut Stagehand, number: u32, foot: DVec2, next: Option<DVec2>, opacity: f64) {
    let (from, to) = (foot.extend(0.0), foot.extend(POST_SHOWING));
    fade(
        hand.rod((Group::Rail, 2 * number), Kind::STEEL.pose("post"), from, to, POST_THICKNESS),
        opacity,
    );
    if let Some(next) = next {
        let (from, to) = (foot.extend(BAR_HEIGHT), next.extend(BAR_HEIGHT));
        fade(
            hand.rod(
                (Group::Rail, 2 * number + 1),
                Kind::STEEL.pose("rail"),
                from,
                to,
                BAR_THICKNESS,
            ),
            opacity,
        );
    }
}
