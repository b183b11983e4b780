//! The guard rail on the outside of a bend: a bar on posts.

use std::ops::RangeInclusive;

use glam::DVec2;

use crate::road::{Bend, Corner, Curve, Leg, Spot, Stretch, Style};
use crate::route::Route;
use crate::util::constants::HALF_WIDTH;
use crate::util::math::{DEGREE, lerp};

/// How far it runs along each of the two roads.
pub(crate) const APPROACH: f64 = 10.0;
pub(crate) const BAR_HEIGHT: f64 = 0.5;
pub(crate) const BAR_THICKNESS: f64 = 0.1;
/// On a curve: the distance between posts, and theirs from the centre line.
const POST_SPACING: f64 = 2.0;
pub(crate) const SET_BACK: f64 = HALF_WIDTH + 0.3;

/// A bridge's sides are this far from the centre line.
pub(crate) const PARAPET: f64 = HALF_WIDTH + 0.6;

/// A post, and the next one if there is a bar to it.
pub(crate) struct Span {
    pub(crate) number: u32,
    pub(crate) post: DVec2,
    pub(crate) next: Option<DVec2>,
}

/// Visits the bays that belong to a stretch. A corner's all belong to the last one.
pub(crate) fn each_span(route: &Route, stretch: &Stretch, visit: impl FnMut(Span)) {
    each_span_near(route, stretch, (DVec2::ZERO, f64::INFINITY), visit);
}

/// The same, for those whose posts are within some metres of a point.
pub(crate) fn each_span_near(
    route: &Route,
    stretch: &Stretch,
    circle: (DVec2, f64),
    visit: impl FnMut(Span),
) {
    let leg = &route.legs()[stretch.leg];
    match leg.bend {
        Some(Bend::Corner(corner)) if stretch.last => {
            round_a_corner(leg, &corner, route, circle).for_each(visit);
        }
        Some(Bend::Curve(curve))
            if stretch.to > curve.start - APPROACH && is_railed(leg, curve) =>
        {
            along_a_curve(leg, curve, stretch, circle).for_each(visit);
        }
        _ => {}
    }
}

/// A slight bend has no rail, and on a journey only a tight one has.
fn is_railed(leg: &Leg, curve: Curve) -> bool {
    const SLIGHT: f64 = 9.9 * DEGREE;
    const TIGHT: f64 = 45.0;
    curve.turn.abs() > SLIGHT && (leg.style != Style::Journey || curve.radius <= TIGHT)
}

/// Out to the apex and back, with posts about a metre apart.
fn round_a_corner(
    leg: &Leg,
    corner: &Corner,
    route: &Route,
    circle: (DVec2, f64),
) -> impl Iterator<Item = Span> {
    let outside = -corner.turn.signum() * HALF_WIDTH;
    let beyond = 2.0 * HALF_WIDTH * corner.mitre().abs();
    let start = leg.world(Spot::new(leg.length() - APPROACH, outside));
    let apex = leg.world(Spot::new(leg.length() + beyond, outside));
    let end = route.legs()[leg.index + 1].world(Spot::new(APPROACH, outside));
    let spans = (APPROACH + beyond).round() as u32;
    let post = move |number: u32| {
        let share = f64::from(number) / f64::from(spans);
        if number <= spans { start.lerp(apex, share) } else { apex.lerp(end, share - 1.0) }
    };
    let spacing = start.distance(apex).max(apex.distance(end)) / f64::from(spans);
    posts_near(0..=2 * spans, post, spacing, circle).map(move |(number, place)| Span {
        number,
        post: place,
        next: (number < 2 * spans).then(|| post(number + 1)),
    })
}

fn along_a_curve(
    leg: &Leg,
    curve: Curve,
    stretch: &Stretch,
    circle: (DVec2, f64),
) -> impl Iterator<Item = Span> {
    let start = (curve.start - APPROACH).max(0.0);
    let spans = ((curve.end() - start) / POST_SPACING).round().max(1.0) as u32;
    let along = move |number: u32| lerp(start, curve.end(), f64::from(number) / f64::from(spans));
    let post = move |number| leg.world(Spot::new(along(number), -SET_BACK.copysign(curve.turn)));
    let length = (curve.end() - start) / f64::from(spans);
    let [first, last] = [stretch.from, stretch.to].map(|along| ((along - start) / length) as u32);
    let numbers = if stretch.first { 0 } else { first }..=if stretch.last {
        spans
    } else {
        spans.min(last + 1)
    };
    let held = posts_near(numbers, post, length * (1.0 + SET_BACK / curve.radius), circle)
        .filter(move |&(number, _)| stretch.holds(along(number)));
    held.map(move |(number, place)| Span {
        number,
        post: place,
        next: (number < spans).then(|| post(number + 1)),
    })
}

/// The posts in a circle, with their numbers. From one that is far outside, it skips those that can't be in it either.
fn posts_near(
    numbers: RangeInclusive<u32>,
    post: impl Fn(u32) -> DVec2,
    spacing: f64,
    (centre, radius): (DVec2, f64),
) -> impl Iterator<Item = (u32, DVec2)> {
    let (mut next, last) = numbers.into_inner();
    std::iter::from_fn(move || {
        while next <= last {
            let (number, place) = (next, post(next));
            next =
                next.saturating_add((((place.distance(centre) - radius) / spacing) as u32).max(1));
            if place.distance_squared(centre) <= radius * radius {
                return Some((number, place));
            }
        }
        None
    })
}
