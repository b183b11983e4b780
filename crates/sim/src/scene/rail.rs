//! The guard rail as rods: a bar on posts.

use glam::DVec3;

use super::placer::{SpritePlacer, fade};
use crate::frame::Kind;
use crate::layout::Group;
use crate::obstacles::rail::{BAR_HEIGHT, BAR_THICKNESS, SET_BACK, Span, each_span};
use crate::road::Stretch;
use crate::route::Route;
use crate::util::spatial_index::Bounded;

/// A post goes on to the top of the bar, which hides the rest of it.
const POST_SHOWING: f64 = BAR_HEIGHT - 0.45 * BAR_THICKNESS;
const POST_THICKNESS: f64 = 0.02;
/// How far off a curve's rail shows, and over how much of that it fades.
const SIGHT: f64 = 450.0;
const FADING: f64 = 150.0;

pub(super) fn place(placer: &mut SpritePlacer, stretch: &Stretch, route: &Route) {
    let (origin, sight) =
        (placer.frame.origin, placer.leg.curve().map_or(f64::INFINITY, |_| SIGHT));
    if stretch.middle().distance(origin) > sight + stretch.radius() + SET_BACK {
        return;
    }
    let (post_pose, bar_pose) = (Kind::STEEL.pose("post"), Kind::STEEL.pose("rail"));
    each_span(route, stretch, |Span { number, post, next }| {
        let opacity = ((sight - post.distance(origin)) / FADING).clamp(0.0, 1.0);
        let foot = placer.ground(post);
        let (from, to) = (foot, foot + DVec3::Z * POST_SHOWING);
        fade(placer.rod((Group::Rail, 2 * number), post_pose, from, to, POST_THICKNESS), opacity);
        if let Some(next) = next {
            let [from, to] = [foot, placer.ground(next)].map(|foot| foot + DVec3::Z * BAR_HEIGHT);
            fade(
                placer.rod((Group::Rail, 2 * number + 1), bar_pose, from, to, BAR_THICKNESS),
                opacity,
            );
        }
    });
}
