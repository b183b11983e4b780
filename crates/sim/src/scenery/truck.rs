//! The truck's body: a box of upright cards. Its roof is above the eye, so it needs none.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::stagehand::fade;
use super::{Group, Stagehand};
use crate::frame::{Facing, Frame, Kind, Moment};
use crate::route::{Bend, Route};
use crate::units::Bearing;

pub(super) const HEIGHT: f64 = 3.6;
pub(super) const HALF_WIDTH: f64 = 1.2;
// Forward from the middle of the trailer.
pub(super) const TAIL: f64 = -4.2;
const WINDSCREEN: f64 = 5.25;
pub(super) const NOSE: f64 = 7.7;
/// The lamps' distance from the centre line.
const LAMP: f64 = 0.9;
const BEAM_LENGTH: f64 = 20.4;
const HEADLIGHTS_ON: f32 = 0.412;
/// It rounds a corner over this many metres either side.
const ROUNDING: f64 = 7.0;
/// It fades over the last of the road.
const VANISHING: f64 = 30.0;

pub(super) fn place(moment: &Moment, frame: &mut Frame) {
    let route = moment.before.route();
    let distance = moment.blend(|ride| ride.truck().distance);
    let Some((middle, bearing)) = path(route, distance) else { return };
    let opacity = ((route.length() - distance) / VANISHING).min(1.0);
    let lamps_on = frame.daylight.darkness >= HEADLIGHTS_ON;

    // The first leg gives its ids, so that they don't change along the road.
    let mut hand = Stagehand::new(frame, &route.legs()[0]);
    let mut card = |number, kind: Kind, pose, forward: f64, right: f64, turn: f64| {
        let place = (middle + bearing.ahead() * forward + bearing.right() * right).extend(0.0);
        let (role, facing) = ((Group::Truck, number), Facing::Fixed(bearing + turn));
        fade(hand.put(role, (kind, kind.pose(pose)), place, HEIGHT, facing), opacity);
    };
    card(0, Kind::TRUCK, "side", (TAIL + NOSE) / 2.0, -HALF_WIDTH, 0.0);
    card(1, Kind::TRUCK, "side", (TAIL + NOSE) / 2.0, HALF_WIDTH, 0.0);
    card(2, Kind::TRUCK, "cab", WINDSCREEN, 0.0, -FRAC_PI_2);
    card(3, Kind::TRUCK, "front", NOSE, 0.0, -FRAC_PI_2);
    card(4, Kind::TRUCK, "back", TAIL, 0.0, FRAC_PI_2);
    if moment.nearest().truck().slowing {
        card(5, Kind::LIGHT, "brakes", TAIL - 0.05, 0.0, FRAC_PI_2);
    }
    if lamps_on {
        card(6, Kind::LIGHT, "beam", NOSE + BEAM_LENGTH / 2.0, -LAMP, 0.0);
        card(7, Kind::LIGHT, "beam", NOSE + BEAM_LENGTH / 2.0, LAMP, 0.0);
    }
}

/// Its place and bearing. The rules give only a distance, which would jump and spin at a corner.
pub(crate) fn path(route: &Route, distance: f64) -> Option<(DVec2, Bearing)> {
    let leg = route.leg_at(distance)?;
    let along = distance - leg.start;
    let (before, after, past) = if leg.entry.and_then(Bend::corner).is_some() && along < ROUNDING {
        (&route.legs()[leg.index - 1], leg, along)
    } else if leg.corner().is_some() && along > leg.length() - ROUNDING {
        (leg, &route.legs()[leg.index + 1], along - leg.length())
    } else {
        return Some((leg.centre(along), leg.bearing_at(along)));
    };
    // A quadratic Bézier curve, drawn toward the point where the two centre lines meet.
    let start = before.centre(before.length() - ROUNDING);
    let meeting = before.centre(before.paved().1);
    let end = after.centre(ROUNDING);
    let share = (past + ROUNDING) / (2.0 * ROUNDING);
    let (tail, head) = (start.lerp(meeting, share), meeting.lerp(end, share));
    Some((tail.lerp(head, share), Bearing::of(head - tail)))
}
