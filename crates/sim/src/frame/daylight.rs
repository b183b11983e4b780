//! The paths of the sun and the moon, and the light that they give.

use std::f64::consts::TAU;

use libm::{asin, atan2, sin, sincos, tan};

use super::TimeOfDay;
use crate::util::constants::RESTING_FOCAL_LENGTH;
use crate::util::math::{DEGREE, lerp, ramp};
use crate::util::units::Bearing;

/// A thousand steps are an hour.
const HOUR_ANGLE_PER_STEP: f64 = 0.015 * DEGREE;

/// A ride with no time of day is on a midwinter afternoon, from this hour angle.
const WINTER_SUN: Path = Path { latitude: 45.0 * DEGREE, declination: -23.44 * DEGREE };
const FIRST_HOUR_ANGLE: f64 = 10.0 * DEGREE;
/// The classic tour's last step. The winter sun goes no further, so it never rises again.
const LAST_STEP: f64 = 6746.0;
/// The winter moon stands where the classic route heads at night.
const WINTER_MOON: (Bearing, f64) = (Bearing(-1.13), 16.7 * DEGREE);

/// A ride with a time of day is at the equinox, when the sun is up from 06:00 to 18:00.
const SPRING_SUN: Path = Path { latitude: 35.0 * DEGREE, declination: 0.0 };
/// The moon keeps low enough to be in view. It follows the sun by this much, and so sets near 00:30.
const SPRING_MOON: Path = Path { declination: -28.0 * DEGREE, ..SPRING_SUN };
const MOON_LAG: f64 = 120.0 * DEGREE;

// Heights above the horizon, in pixels through the resting lens.
const FIRST_HEIGHT: f64 = 262.51;
const DISC_UNDER: f64 = -46.0;
const FULLY_DARK: f64 = -92.0;
const WARM_WITHIN: f64 = 110.0;

const DARKNESS_WITH_DISC_UNDER: f64 = 0.6;

/// The time of day.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Daylight {
    /// Where the sun stands.
    pub sun_bearing: Bearing,
    /// Its angle above the horizon, in radians.
    pub sun_elevation: f32,
    /// From 0 by day to 1 at night.
    pub darkness: f32,
    /// How red the sky is, from 0 to 1 as the sun meets the horizon.
    pub warmth: f32,
    /// Whether it is after midnight and before noon.
    pub is_morning: bool,
    /// Where the moon stands.
    pub moon_bearing: Bearing,
    /// Its angle above the horizon, in radians.
    pub moon_elevation: f32,
}

/// A body's daily circle, as it is seen from one latitude.
struct Path {
    latitude: f64,
    declination: f64,
}

impl Path {
    /// The bearing and the elevation.
    fn at(&self, hour_angle: f64) -> (Bearing, f64) {
        let (sin_hour, cos_hour) = sincos(hour_angle);
        let ((sin_lat, cos_lat), (sin_dec, cos_dec)) =
            (sincos(self.latitude), sincos(self.declination));
        let from_south = atan2(sin_hour, cos_hour * sin_lat - tan(self.declination) * cos_lat);
        (
            Bearing(180.0 * DEGREE) + from_south,
            asin(sin_lat * sin_dec + cos_lat * cos_dec * cos_hour),
        )
    }
}

impl Default for Daylight {
    /// The clear afternoon of step 0.
    fn default() -> Self {
        Self::at(0.0)
    }
}

impl Daylight {
    /// The radius of the sun's disc as it is drawn, as a share of the focal length.
    pub const SUN_RADIUS: f32 = (-DISC_UNDER / RESTING_FOCAL_LENGTH) as f32;

    /// The daylight so many steps into a ride that has no [time of day](crate::Route::with_time).
    pub fn at(clock: f64) -> Self {
        let hour_angle = FIRST_HOUR_ANGLE + HOUR_ANGLE_PER_STEP * clock.clamp(0.0, LAST_STEP);
        Self::under(WINTER_SUN.at(hour_angle), WINTER_MOON)
    }

    /// The daylight so many steps after a time of day.
    pub fn after(start: TimeOfDay, clock: f64) -> Self {
        let hour_angle = (start.hours() - 12.0) * 15.0 * DEGREE + HOUR_ANGLE_PER_STEP * clock;
        Self::under(SPRING_SUN.at(hour_angle), SPRING_MOON.at(hour_angle - MOON_LAG))
    }

    /// The steps of an ordinary day that the sun has gone by on a journey. That day lasts 24 minutes, and its sun
    /// lingers while it is up.
    pub(crate) fn journey_steps(start: TimeOfDay, clock: f64) -> f64 {
        const STEPS_PER_DAY: f64 = 43_200.0;
        const LINGERING: f64 = 0.5;
        let first = (start.hours() - 12.0) * 15.0 * DEGREE;
        // This is Kepler's equation, which a few rounds solve.
        let phase = (0..12).fold(first, |phase, _| first + LINGERING * sin(phase))
            + TAU * clock / STEPS_PER_DAY;
        (phase - LINGERING * sin(phase) - first) / HOUR_ANGLE_PER_STEP
    }

    /// From 0 while the moon is down to 1 once it is well up, by day or night.
    pub fn moonlight(&self) -> f32 {
        ramp(self.moon_elevation.into(), -2.0 * DEGREE, 9.0 * DEGREE) as f32
    }

    fn under(
        (sun_bearing, elevation): (Bearing, f64),
        (moon_bearing, moon_elevation): (Bearing, f64),
    ) -> Self {
        let height = RESTING_FOCAL_LENGTH * tan(elevation);
        let darkness = if height >= DISC_UNDER {
            let sunk = (FIRST_HEIGHT - height).max(0.0) / (FIRST_HEIGHT - DISC_UNDER);
            DARKNESS_WITH_DISC_UNDER * sunk * sunk
        } else {
            let sunk = ((DISC_UNDER - height) / (DISC_UNDER - FULLY_DARK)).min(1.0);
            lerp(DARKNESS_WITH_DISC_UNDER, 1.0, sunk)
        };
        Self {
            sun_bearing,
            sun_elevation: elevation as f32,
            darkness: darkness as f32,
            warmth: (1.0 - height.abs() / WARM_WITHIN).max(0.0) as f32,
            is_morning: sun_bearing.ahead().x > 0.0,
            moon_bearing,
            moon_elevation: moon_elevation as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::math::assert_near;

    #[test]
    fn the_sun_sets_in_the_south_west() {
        for (step, bearing, elevation, darkness, warmth) in [
            (0.0, 189.8, 21.0, 0.0, 0.0),
            (2000.0, 217.2, 12.5, 0.078, 0.0),
            (3000.0, 229.0, 5.2, 0.252, 0.432),
            (3555.0, 235.1, 0.6, 0.412, 0.938),
            (3620.0, 235.8, 0.0, 0.434, 1.0),
            (4000.0, 239.7, -3.4, 0.580, 0.629),
        ] {
            let light = Daylight::at(step);
            assert_near(light.sun_bearing.0 / DEGREE, bearing, 0.05);
            assert_near(f64::from(light.sun_elevation) / DEGREE, elevation, 0.05);
            assert_near(light.darkness.into(), darkness, 0.001);
            assert_near(light.warmth.into(), warmth, 0.001);
        }
    }

    #[test]
    fn a_timed_day_runs_from_an_eastern_dawn_to_a_night_whose_moon_sets() {
        let at = |hour| Daylight::after(TimeOfDay::new(hour, 0).unwrap(), 0.0);
        for (hour, bearing, elevation) in [(6, 90.0, 0.0), (12, 180.0, 55.0), (18, 270.0, 0.0)] {
            assert_near(at(hour).sun_bearing.0 / DEGREE, bearing, 1e-6);
            assert_near(f64::from(at(hour).sun_elevation) / DEGREE, elevation, 1e-4);
        }
        assert_eq!([1, 11, 13, 23].map(|hour| at(hour).is_morning), [true, true, false, false]);
        assert_eq!([12, 21, 2].map(|hour| at(hour).darkness), [0.0, 1.0, 1.0]);
        assert_eq!([21, 2].map(|hour| at(hour).moonlight()), [1.0, 0.0]);
        let next_noon = Daylight::after(TimeOfDay::new(23, 0).unwrap(), 13_000.0);
        assert_near(next_noon.sun_elevation.into(), at(12).sun_elevation.into(), 1e-6);
    }

    #[test]
    fn night_falls_on_time_and_stays() {
        let at = |step: u32| Daylight::at(step.into());
        assert!(at(2488).warmth == 0.0 && at(2489).warmth > 0.0);
        assert!(at(4452).darkness < 1.0 && at(4453).darkness == 1.0);
        assert!(at(4605).warmth > 0.0 && at(4606).warmth == 0.0);
        assert_eq!(at(6746), at(1_000_000));
    }
}
