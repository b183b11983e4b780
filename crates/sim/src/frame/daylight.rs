//! The sun's path on a midwinter afternoon at 45° north, and the light that it gives.

use libm::{asin, atan2, sincos, tan};

use crate::util::constants::RESTING_FOCAL_LENGTH;
use crate::util::math::{DEGREE, lerp};
use crate::util::units::Bearing;

const LATITUDE: f64 = 45.0 * DEGREE;
const DECLINATION: f64 = -23.44 * DEGREE;
const FIRST_HOUR_ANGLE: f64 = 10.0 * DEGREE;
const HOUR_ANGLE_PER_STEP: f64 = 0.015 * DEGREE;
/// The classic tour's last step. The sun goes no further, so no ride sees it rise again.
const LAST_STEP: f64 = 6746.0;

// Heights above the horizon, in pixels through the resting lens.
const FIRST_HEIGHT: f64 = 262.51;
const DISC_UNDER: f64 = -46.0;
const FULLY_DARK: f64 = -92.0;
const WARM_WITHIN: f64 = 110.0;

const DARKNESS_WITH_DISC_UNDER: f64 = 0.6;

/// The time of day.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Daylight {
    /// Where the sun stands.
    pub sun_bearing: Bearing,
    /// Its angle above the horizon, in radians.
    pub sun_elevation: f32,
    /// From 0 in the afternoon to 1 at night.
    pub darkness: f32,
    /// How red the sky is, from 0 to 1 as the sun meets the horizon.
    pub warmth: f32,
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

    /// The daylight so many steps into a ride.
    pub fn at(clock: f64) -> Self {
        let (sin_hour, cos_hour) =
            sincos(FIRST_HOUR_ANGLE + HOUR_ANGLE_PER_STEP * clock.clamp(0.0, LAST_STEP));
        let ((sin_lat, cos_lat), (sin_dec, cos_dec)) = (sincos(LATITUDE), sincos(DECLINATION));
        let elevation = asin(sin_lat * sin_dec + cos_lat * cos_dec * cos_hour);
        let from_south = atan2(sin_hour, cos_hour * sin_lat - tan(DECLINATION) * cos_lat);

        let height = RESTING_FOCAL_LENGTH * tan(elevation);
        let darkness = if height >= DISC_UNDER {
            let sunk = (FIRST_HEIGHT - height) / (FIRST_HEIGHT - DISC_UNDER);
            DARKNESS_WITH_DISC_UNDER * sunk * sunk
        } else {
            let sunk = ((DISC_UNDER - height) / (DISC_UNDER - FULLY_DARK)).min(1.0);
            lerp(DARKNESS_WITH_DISC_UNDER, 1.0, sunk)
        };
        Self {
            sun_bearing: Bearing(180.0 * DEGREE) + from_south,
            sun_elevation: elevation as f32,
            darkness: darkness as f32,
            warmth: (1.0 - height.abs() / WARM_WITHIN).max(0.0) as f32,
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
    fn night_falls_on_time_and_stays() {
        let at = |step: u32| Daylight::at(step.into());
        assert!(at(2488).warmth == 0.0 && at(2489).warmth > 0.0);
        assert!(at(4452).darkness < 1.0 && at(4453).darkness == 1.0);
        assert!(at(4605).warmth > 0.0 && at(4606).warmth == 0.0);
        assert_eq!(at(6746), at(1_000_000));
    }
}
