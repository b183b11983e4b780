//! The truck's body: a box of upright cards. Its roof is above the eye, so it needs none.

use std::f64::consts::FRAC_PI_2;

use super::moment::Moment;
use super::placer::{SpritePlacer, fade};
use crate::frame::{Facing, Frame, Kind};
use crate::layout::Group;
use crate::obstacles::truck::{HALF_BODY_WIDTH, HEIGHT, NOSE, TAIL, path};

// Forward from the middle of the trailer.
const WINDSCREEN: f64 = 5.25;
/// The lamps' distance from the centre line.
const LAMP: f64 = 0.9;
const BEAM_LENGTH: f64 = 20.4;
const HEADLIGHTS_ON: f32 = 0.412;
/// It fades over the last of the road.
const VANISHING: f64 = 30.0;

pub(super) fn place(moment: &Moment, frame: &mut Frame) {
    let route = moment.before.route();
    let distance = moment.blend(|ride| ride.truck().distance);
    let Some((middle, bearing)) = path(route, distance) else { return };
    let opacity = ((route.length() - distance) / VANISHING).min(1.0);
    let lamps_on = frame.daylight.darkness >= HEADLIGHTS_ON;

    // The first leg gives its ids, so that they don't change along the road.
    let mut placer = SpritePlacer::new(frame, &route.legs()[0]);
    let mut card = |number, kind: Kind, pose, forward: f64, right: f64, turn: f64| {
        let place = (middle + bearing.ahead() * forward + bearing.right() * right).extend(0.0);
        let (member, facing) = ((Group::Truck, number), Facing::Fixed(bearing + turn));
        fade(placer.put(member, (kind, kind.pose(pose)), place, HEIGHT, facing), opacity);
    };
    card(0, Kind::TRUCK, "side", (TAIL + NOSE) / 2.0, -HALF_BODY_WIDTH, 0.0);
    card(1, Kind::TRUCK, "side", (TAIL + NOSE) / 2.0, HALF_BODY_WIDTH, 0.0);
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
