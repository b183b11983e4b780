//! The props of the route's places, with their lights after dusk.

use super::placer::{SpritePlacer, fade};
use crate::frame::{Facing, Frame, Kind};
use crate::route::Route;
use crate::util::math::ramp;

/// Windows and lanterns come on between these darknesses, and sooner in rain or mist.
const LIGHTS_ON: (f64, f64) = (0.3, 0.5);
const STEPS_PER_FLOW: f64 = 3.0;

pub(super) fn place(placer: &mut SpritePlacer, route: &Route) {
    let Frame { origin, clock, daylight, conditions, motorcycle, .. } = *placer.frame;
    let right = motorcycle.map(|bike| bike.heading).unwrap_or_default().right();
    let lit = ramp(
        (daylight.darkness + conditions.rain.max(conditions.mist) / 2.0).into(),
        LIGHTS_ON.0,
        LIGHTS_ON.1,
    );
    for prop in route.props().near(origin, Frame::SIGHT.into()) {
        let poses = prop.kind.poses();
        let pose = match prop.kind {
            Kind::WATERFALL => ((clock / STEPS_PER_FLOW) as usize % poses.len()) as u8,
            _ => prop.pose,
        };
        let facing = if prop.toward.dot(right) < 0.0 { Facing::Left } else { Facing::Right };
        let place = prop.point.extend(0.0);
        placer.put_with_id(prop.id, (prop.kind, pose), place, prop.height, facing);
        if let Some(glow) = Kind::GLOW.pose_named(poses[usize::from(pose)]).filter(|_| lit > 0.0) {
            fade(
                placer.put_with_id(
                    prop.id | 1 << 32,
                    (Kind::GLOW, glow),
                    place,
                    prop.height,
                    facing,
                ),
                lit,
            );
        }
    }
}
