//! The guard rail on the outside of a bend: a bar on posts.

use glam::DVec2;

use super::stagehand::fade;
use super::{Group, Stagehand};
use crate::frame::Kind;
use crate::index::Bounded;
use crate::math::lerp;
use crate::route::{Bend, Corner, Curve, HALF_WIDTH, Leg, Route, Spot, Stretch};

/// How far it runs along each of the two roads.
pub(super) const APPROACH: f64 = 10.0;
pub(super) const BAR_HEIGHT: f64 = 0.5;
pub(super) const BAR_THICKNESS: f64 = 0.1;
/// A post goes on to the top of the bar, which hides the rest of it.
const POST_SHOWING: f64 = BAR_HEIGHT - 0.45 * BAR_THICKNESS;
const POST_THICKNESS: f64 = 0.02;
/// On a curve: the distance between posts, and theirs from the centre line.
const BAY: f64 = 2.0;
const SET_BACK: f64 = HALF_WIDTH + 0.3;
/// How far off a curve's rail shows, and over how much of that it fades.
const SIGHT: f64 = 450.0;
const FADING: f64 = 150.0;

/// A post, and the next one if there is a bar to it.
pub(super) struct Bay {
    number: u32,
    pub(super) post: DVec2,
    pub(super) next: Option<DVec2>,
}

/// Visits the bays that belong to a stretch. A corner's all belong to the last one.
pub(super) fn each_bay(route: &Route, stretch: &Stretch, visit: impl FnMut(Bay)) {
    let leg = &route.legs()[stretch.leg];
    match leg.bend {
        Some(Bend::Corner(corner)) if stretch.last => {
            round_a_corner(leg, &corner, route).for_each(visit);
        }
        Some(Bend::Curve(curve)) if stretch.to > curve.start - APPROACH => {
            along_a_curve(leg, curve, stretch).for_each(visit);
        }
        _ => {}
    }
}

/// Out to the apex and back, with posts about a metre apart.
fn round_a_corner(leg: &Leg, corner: &Corner, route: &Route) -> impl Iterator<Item = Bay> {
    let outside = -corner.turn.signum() * HALF_WIDTH;
    let beyond = 2.0 * HALF_WIDTH * corner.mitre().abs();
    let start = leg.world(Spot::new(leg.length() - APPROACH, outside));
    let apex = leg.world(Spot::new(leg.length() + beyond, outside));
    let end = route.legs()[leg.index + 1].world(Spot::new(APPROACH, outside));
    let bays = (APPROACH + beyond).round() as u32;
    let post = move |number: u32| {
        let share = f64::from(number) / f64::from(bays);
        if number <= bays { start.lerp(apex, share) } else { apex.lerp(end, share - 1.0) }
    };
    (0..=2 * bays).map(move |number| Bay {
        number,
        post: post(number),
        next: (number < 2 * bays).then(|| post(number + 1)),
    })
}

fn along_a_curve(leg: &Leg, curve: Curve, stretch: &Stretch) -> impl Iterator<Item = Bay> {
    let start = curve.start - APPROACH;
    let bays = ((curve.end() - start) / BAY).round() as u32;
    let along = move |number: u32| lerp(start, curve.end(), f64::from(number) / f64::from(bays));
    let post = move |number| leg.world(Spot::new(along(number), -SET_BACK.copysign(curve.turn)));
    let held = (0..=bays).filter(move |&number| stretch.holds(along(number)));
    held.map(move |number| Bay {
        number,
        post: post(number),
        next: (number < bays).then(|| post(number + 1)),
    })
}

pub(super) fn place(hand: &mut Stagehand, stretch: &Stretch, route: &Route) {
    let (origin, sight) = (hand.frame.origin, hand.leg.curve().map_or(f64::INFINITY, |_| SIGHT));
    if stretch.middle().distance(origin) > sight + stretch.radius() + SET_BACK {
        return;
    }
    let (post_pose, bar_pose) = (Kind::STEEL.pose("post"), Kind::STEEL.pose("rail"));
    each_bay(route, stretch, |Bay { number, post, next }| {
        let opacity = ((sight - post.distance(origin)) / FADING).clamp(0.0, 1.0);
        let (from, to) = (post.extend(0.0), post.extend(POST_SHOWING));
        fade(hand.rod((Group::Rail, 2 * number), post_pose, from, to, POST_THICKNESS), opacity);
        if let Some(next) = next {
            let (from, to) = (post.extend(BAR_HEIGHT), next.extend(BAR_HEIGHT));
            fade(
                hand.rod((Group::Rail, 2 * number + 1), bar_pose, from, to, BAR_THICKNESS),
                opacity,
            );
        }
    });
}
