//! The motorcycle's bars, levers and shaking, from how it is being ridden. The numbers are set by eye.

use super::moment::Moment;
use crate::frame::{Motorcycle, View};
use crate::ride::Ride;
use crate::rider::{Bike, lens};
use crate::util::math::{lerp, ramp};

/// The bars turn by this much for each radian of lean, at rest and at top speed.
const STEERING: (f64, f64) = (2.6, 1.2);
/// The brake is fully pulled at this many times the throttle's acceleration.
const FULL_BRAKE: f64 = 2.0;
/// The clutch is pulled below this share of the top speed, and within this share of a change of gear.
const CREEPING: f64 = 0.03;
const SHIFTING: f64 = 0.03;
/// How much it shakes: from the engine alone, at top speed on the road, and on the grass.
const SHAKES: [f64; 3] = [0.06, 0.3, 1.0];

pub(super) fn at(moment: &Moment, view: &View) -> Motorcycle {
    let speed = moment.blend(|ride| ride.rider().bike.speed);
    let pace = speed / Bike::TOP_SPEED;
    let pull = moment.blend(|ride| ride.fork().acceleration) / Bike::FULL_THROTTLE;
    let lean = moment.blend(|ride| ride.fork().lean);
    let to_a_shift = Bike::GEARS.iter().map(|gear| (gear - pace).abs()).fold(1.0, f64::min);
    let shifting = (1.0 - ramp(to_a_shift, 0.3 * SHIFTING, SHIFTING)) * ramp(pull.abs(), 0.1, 0.4);
    let [engine, road, grass] = SHAKES;
    let ground = lerp(
        road * pace,
        grass * ramp(pace, 0.0, 0.12),
        moment.blend(|ride| ride.fork().roughness),
    );
    Motorcycle {
        heading: moment.turn(Ride::heading),
        lamp: moment.turn(Ride::gaze_bearing),
        pitch: moment.blend(|ride| lens::bike_pitch(ride.rider(), ride.route(), view.pitch)) as f32,
        speed: speed as f32,
        out_of_view: moment.blend(|ride| ride.rider().eyes.raised()) as f32,
        steer: libm::tanh(lean * lerp(STEERING.0, STEERING.1, pace)) as f32,
        throttle: ((0.7 * pace + pull).clamp(0.0, 1.0) * (1.0 - shifting)) as f32,
        brake: ramp(-pull, 0.15, FULL_BRAKE) as f32,
        clutch: shifting.max(1.0 - ramp(pace, 0.0, CREEPING)) as f32,
        shake: engine.max(ground) as f32,
    }
}
