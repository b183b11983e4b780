//! The truck's body: a box of upright cards. From above, the far cards stand in for its roof.

use std::f64::consts::FRAC_PI_2;

use super::moment::Moment;
use super::placer::{SpritePlacer, fade};
use crate::frame::{Facing, Kind};
use crate::layout::Group;
use crate::obstacles::truck::{HALF_BODY_WIDTH, HEIGHT, NOSE, TAIL, path};

// Forward from the middle of the trailer.
const WINDSCREEN: f64 = 5.25;
/// The lamps' distance from the centre line.
const LAMP: f64 = 0.9;
const BEAM_LENGTH: f64 = 20.4;
/// The tail lamps are this bright until it brakes.
const TAIL_LAMPS: f64 = 0.55;
/// It fades over the last of the road.
const VANISHING: f64 = 30.0;

pub(super) fn place(moment: &Moment, placer: &mut SpritePlacer) {
    let route = moment.before.route();
    let distance = moment.blend(|ride| ride.truck().distance);
    let Some((middle, bearing)) = path(route, distance) else { return };
    let opacity = ((route.length() - distance) / VANISHING).min(1.0);
    let lamps = f64::from(placer.frame.lamps());

    let [tail, nose] =
        [TAIL, NOSE].map(|forward| placer.ground(middle + bearing.ahead() * forward).z);
    let slope = (nose - tail) / (NOSE - TAIL);
    let mut card =
        |number, (kind, brightness): (Kind, f64), pose, forward: f64, right: f64, turn: f64| {
            let point = middle + bearing.ahead() * forward + bearing.right() * right;
            let (place, facing) =
                (point.extend(tail + slope * (forward - TAIL)), Facing::Fixed(bearing + turn));
            // The first leg gives its ids, so that they don't change along the road.
            let mut sprite = placer.add(
                Group::Truck.id(&route.legs()[0], number),
                (kind, kind.pose(pose)),
                place,
                HEIGHT,
                facing,
            );
            if let Some(sprite) = sprite.as_deref_mut().filter(|_| turn == 0.0) {
                sprite.slope = slope as f32;
            }
            fade(sprite, opacity * brightness);
        };
    let body = (Kind::TRUCK, 1.0);
    card(0, body, "side", (TAIL + NOSE) / 2.0, -HALF_BODY_WIDTH, 0.0);
    card(1, body, "side", (TAIL + NOSE) / 2.0, HALF_BODY_WIDTH, 0.0);
    card(2, body, "cab", WINDSCREEN, 0.0, -FRAC_PI_2);
    card(3, body, "front", NOSE, 0.0, -FRAC_PI_2);
    card(4, body, "back", TAIL, 0.0, FRAC_PI_2);
    let tail_lamps = if moment.nearest().truck().slowing { 1.0 } else { TAIL_LAMPS * lamps };
    if tail_lamps > 0.0 {
        card(5, (Kind::LIGHT, tail_lamps), "brakes", TAIL - 0.05, 0.0, FRAC_PI_2);
    }
    if lamps > 0.0 {
        card(6, (Kind::LIGHT, lamps), "beam", NOSE + BEAM_LENGTH / 2.0, -LAMP, 0.0);
        card(7, (Kind::LIGHT, lamps), "beam", NOSE + BEAM_LENGTH / 2.0, LAMP, 0.0);
    }
}
