//! The light of a frame: its palette, and the key light, which is the sun, its afterglow or the moon.
//!
//! It is a poster's light, not a physical one. The numbers are set by eye.

mod palette;
mod palettes;

use glam::{Vec2, Vec3};
use safari_sim::{Conditions, Daylight};

pub(crate) use palette::Palette;

use crate::srgb::linear_from_srgb;

/// The afterglow has gone when the sun is this many degrees down, and the moon has taken over by this many.
const TWILIGHT: (f32, f32) = (9.0, 15.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lighting {
    pub(crate) palette: Palette,
    /// In linear light: the sky's light, and what the key light adds to it.
    pub(crate) shade: Vec3,
    pub(crate) key: Vec3,
    /// The key light's bearing, as a unit vector, and its angle above the horizon.
    pub(crate) toward: Vec2,
    pub(crate) elevation: f32,
    /// From 0 to 1, how much of the sun or the moon the weather lets through.
    pub(crate) clearness: f32,
}

impl Lighting {
    pub(crate) fn new(daylight: &Daylight, conditions: &Conditions) -> Self {
        let (clear, palette) = Palette::clear_and_weathered(daylight, conditions);
        let (bearing, elevation) = if -daylight.sun_elevation.to_degrees() < TWILIGHT.0 {
            (daylight.sun_bearing, daylight.sun_elevation)
        } else {
            (daylight.moon_bearing, daylight.moon_elevation)
        };
        let clearness =
            (1.0 - 0.9 * ramp(conditions.cloud, 0.45, 1.0)) * (1.0 - 0.55 * conditions.mist);
        let key = (linear(clear.lit) * clear.power - linear(clear.shade)).max(Vec3::ZERO);
        let flash = conditions.lightning.map_or(0.0, |stroke| stroke.flash);
        Self {
            palette,
            shade: linear(palette.shade) + flash * Vec3::new(0.08, 0.08, 0.13),
            key: key * clearness,
            toward: bearing.ahead().as_vec2(),
            elevation,
            clearness,
        }
    }

    /// From 1 on the horizon to 0 once the key light is well up.
    pub(crate) fn lowness(&self) -> f32 {
        1.0 - ramp(self.elevation.to_degrees(), 4.0, 32.0)
    }
}

/// From 0 to 1, how far the moon lights the land.
fn moonlight(daylight: &Daylight) -> f32 {
    daylight.moonlight() * ramp(-daylight.sun_elevation.to_degrees(), TWILIGHT.0, TWILIGHT.1)
}

pub(crate) fn linear(srgb: Vec3) -> Vec3 {
    srgb.map(linear_from_srgb)
}

/// A smooth rise from 0 where `value` is `low` or less, to 1 where it is `high` or more.
pub(crate) fn ramp(value: f32, low: f32, high: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

#[cfg(test)]
mod tests {
    use safari_sim::{TimeOfDay, Weather};

    use super::*;

    #[test]
    fn the_light_never_jumps_in_a_whole_day_of_any_weather() {
        let midnight = TimeOfDay::new(0, 0).unwrap();
        for &weather in Weather::ALL {
            let numbers = |step: u32| {
                let mut conditions = Conditions::at(weather, step.into());
                conditions.lightning = None;
                let light = Lighting::new(&Daylight::after(midnight, step.into()), &conditions);
                [
                    light.shade,
                    light.key,
                    light.palette.horizon,
                    (light.toward * light.key.length()).extend(0.0),
                ]
            };
            for step in 0..24_000 {
                let is_near = |(now, next): (&Vec3, Vec3)| now.abs_diff_eq(next, 0.02);
                assert!(
                    numbers(step).iter().zip(numbers(step + 1)).all(is_near),
                    "{weather} {step}"
                );
            }
        }
    }
}
