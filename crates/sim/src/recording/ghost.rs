//! A recording's rider, as another sees them.

use super::Recording;
use crate::frame::{Facing, Frame, Kind, Sprite};
use crate::layout::Group;
use crate::util::math::{DEGREE, wrap};
use crate::util::units::{Bearing, Step};

const HEIGHT: f32 = 1.5;
const TINT: [u8; 3] = [0xD8, 0xF0, 0xFF];
const OPACITY: f32 = 170.0;
/// It fades away between these distances, so that it never blocks the view.
const FADING: (f32, f32) = (1.5, 6.0);
/// It is seen from the side between these turns from straight away.
const SIDEWAYS: (f64, f64) = (50.0 * DEGREE, 130.0 * DEGREE);
const LEAN_PER_POSE: f64 = 8.0 * DEGREE;

impl Recording {
    /// Adds its rider to a frame of another ride on the same route, where they were at that time.
    ///
    /// Gives the sprite, if it shows. Each ghost has the same id and tint, which you may change there.
    pub fn add_ghost<'a>(&self, frame: &'a mut Frame) -> Option<&'a mut Sprite> {
        let step = Step(frame.clock as u32);
        let [before, after] = [step, step + 1].map(|step| self.rider(step));
        let share = if before.crash.is_some() { 0.0 } else { frame.clock.fract() };
        let offset =
            before.position(&self.route).lerp(after.position(&self.route), share) - frame.origin;
        let turn = wrap(before.heading(&self.route) - Bearing::of(offset));
        let (pose, rightward) = match turn.abs() {
            away if away < SIDEWAYS.0 => {
                let lean = before.bike.lean;
                ((lean.abs() / LEAN_PER_POSE).round().min(2.0) as u8, lean)
            }
            away if away < SIDEWAYS.1 => (Kind::GHOST.pose("side"), turn),
            _ => (Kind::GHOST.pose("front"), 0.0),
        };
        let height = self.route.land().height_at(frame.origin + offset) - frame.elevation;
        let (place, [red, green, blue]) = (offset.extend(height).as_vec3(), TINT);
        let shown = ((place.length() - FADING.0) / (FADING.1 - FADING.0)).clamp(0.0, 1.0);
        let ghost = Sprite {
            id: Group::Ghost.id(&self.route.legs()[0], 0),
            facing: if rightward < 0.0 { Facing::Left } else { Facing::Right },
            tint: [red, green, blue, (OPACITY * shown) as u8],
            ..Sprite::new(Kind::GHOST, pose, place, HEIGHT)
        };
        (shown > 0.0 && place.length() < Frame::SIGHT).then(|| frame.sprites.push_mut(ghost))
    }
}
