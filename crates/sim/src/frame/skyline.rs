//! The mountains, which are infinitely far: they turn with the view and never near.

use std::f64::consts::{FRAC_PI_2, PI};

use libm::cos;

use super::camera::RESTING_FOCAL_LENGTH;
use crate::units::Bearing;

/// A range of mountains or hills. Heights are a rise over a run: times the focal length, pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Range {
    /// Its middle.
    pub centre: Bearing,
    /// How far it reaches either side, in radians. At π it runs all round.
    pub half_width: f64,
    /// Its sRGB colour on a clear afternoon.
    pub colour: [u8; 3],
    /// The height above which it has snow, if it has any.
    pub snow_line: Option<f64>,
    /// How much of it the haze takes, from 0 to 1.
    pub haze: f32,
    peak: f64,
    /// The crest's mean as a share of the peak, then two ripples as a share and a frequency.
    mean: f64,
    ripples: [(f64, f64); 2],
}

impl Range {
    /// The height of its crest at `turn` radians from its centre.
    pub fn crest(&self, turn: f64) -> f64 {
        let [(broad, slow), (fine, quick)] = self.ripples;
        let shoulders = if self.half_width < PI {
            cos(FRAC_PI_2 * (turn / self.half_width).clamp(-1.0, 1.0))
        } else {
            1.0
        };
        self.peak
            * shoulders
            * (self.mean + broad * cos(slow * turn) + fine * cos(quick * turn + 1.0))
    }
}

const fn pixels(height: f64) -> f64 {
    height / RESTING_FOCAL_LENGTH
}

const WEST: Range = Range {
    centre: Bearing(-2.0416),
    half_width: 0.72,
    colour: [0x39, 0x43, 0x5F],
    snow_line: None,
    haze: 0.3,
    peak: pixels(120.0),
    mean: 0.6,
    ripples: [(0.24, 11.0), (0.16, 27.0)],
};

const NORTH: Range = Range {
    centre: Bearing(0.0),
    half_width: 0.95,
    colour: [0x5B, 0x6A, 0x8F],
    snow_line: Some(pixels(124.0)),
    peak: pixels(150.0),
    ripples: [(0.24, 8.0), (0.16, 21.0)],
    ..WEST
};

/// Whole frequencies close the ring without a seam.
const FAR_HILLS: Range = Range {
    centre: Bearing(1.0),
    half_width: PI,
    colour: [0x35, 0x6E, 0x5A],
    snow_line: None,
    haze: 0.42,
    peak: pixels(30.0),
    mean: 0.68,
    ripples: [(0.22, 7.0), (0.1, 18.0)],
};

const NEAR_HILLS: Range = Range {
    centre: Bearing(2.3),
    colour: [0x3C, 0x7E, 0x45],
    haze: 0.3,
    peak: pixels(18.0),
    mean: 0.67,
    ripples: [(0.22, 10.0), (0.11, 23.0)],
    ..FAR_HILLS
};

/// Far to near.
pub(super) const HIGHLAND: &[Range] = &[WEST, NORTH, FAR_HILLS, NEAR_HILLS];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::assert_near;

    #[test]
    fn the_north_range_peaks_in_the_north_and_meets_the_plain() {
        assert_near(NORTH.crest(0.0), pixels(150.0 * (0.84 + 0.16 * cos(1.0))), 1e-12);
        assert_near(NORTH.crest(0.95), 0.0, 1e-12);
        assert_near(NORTH.crest(-2.0), 0.0, 1e-12);
    }

    #[test]
    fn the_hills_run_all_round_without_a_seam() {
        for hills in [FAR_HILLS, NEAR_HILLS] {
            assert_near(hills.crest(-PI), hills.crest(PI), 1e-12);
            let within =
                |n: i32| (pixels(6.0)..=pixels(30.0)).contains(&hills.crest(f64::from(n) / 100.0));
            assert!((-314..314).all(within));
        }
    }
}
