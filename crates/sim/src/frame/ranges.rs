//! Each landscape's ranges, far to near. The highland's two are the classic route's, and the rest are set by eye.

use std::f64::consts::PI;

use super::skyline::{Profile, Ridge, pixels};
use crate::util::units::Bearing;

pub(crate) const HIGHLAND: &[Ridge] = &[HORIZON, WEST, NORTH];
pub(crate) const SAVANNA: &[Ridge] = &[VOLCANO, ESCARPMENT, FAR_HILLS];
pub(crate) const WETLAND: &[Ridge] = &[FAR_SHORE, LONE_PEAK, RIFT_WALL];

const WEST: Ridge = Ridge {
    centre: Bearing(-2.0416),
    half_width: 0.72,
    colour: [0x39, 0x43, 0x5F],
    snow_line: None,
    haze: 0.6,
    profile: Profile::Ridge,
    peak: pixels(120.0),
    mean: 0.6,
    harmonics: [(0.24, 11.0), (0.16, 27.0)],
};

const NORTH: Ridge = Ridge {
    centre: Bearing(0.0),
    half_width: 0.95,
    colour: [0x5B, 0x6A, 0x8F],
    snow_line: Some(pixels(124.0)),
    peak: pixels(150.0),
    harmonics: [(0.24, 8.0), (0.16, 21.0)],
    ..WEST
};

const HORIZON: Ridge = Ridge {
    centre: Bearing(0.4),
    half_width: PI,
    colour: [0x4E, 0x68, 0x92],
    snow_line: None,
    haze: 0.8,
    profile: Profile::Ring,
    peak: pixels(62.0),
    mean: 0.66,
    harmonics: [(0.24, 5.0), (0.1, 14.0)],
};

const VOLCANO: Ridge = Ridge {
    centre: Bearing(-0.34),
    half_width: 0.6,
    colour: [0x6A, 0x62, 0x8E],
    snow_line: Some(pixels(136.0)),
    haze: 0.58,
    profile: Profile::Cone,
    peak: pixels(160.0),
    mean: 0.97,
    harmonics: [(0.012, 19.0), (0.004, 47.0)],
};

const ESCARPMENT: Ridge = Ridge {
    centre: Bearing(-2.55),
    half_width: 0.6,
    colour: [0x7C, 0x55, 0x62],
    snow_line: None,
    haze: 0.68,
    profile: Profile::Ridge,
    peak: pixels(46.0),
    mean: 0.78,
    harmonics: [(0.14, 9.0), (0.08, 25.0)],
};

const FAR_HILLS: Ridge = Ridge {
    centre: Bearing(0.9),
    half_width: PI,
    colour: [0x82, 0x72, 0x7E],
    haze: 0.78,
    profile: Profile::Ring,
    peak: pixels(22.0),
    mean: 0.62,
    harmonics: [(0.27, 6.0), (0.11, 17.0)],
    ..ESCARPMENT
};

const RIFT_WALL: Ridge = Ridge {
    centre: Bearing(1.7),
    half_width: 1.0,
    colour: [0x4C, 0x6E, 0x84],
    snow_line: None,
    haze: 0.7,
    profile: Profile::Ridge,
    peak: pixels(74.0),
    mean: 0.74,
    harmonics: [(0.17, 7.0), (0.09, 19.0)],
};

const LONE_PEAK: Ridge = Ridge {
    centre: Bearing(-1.1),
    half_width: 0.42,
    profile: Profile::Cone,
    peak: pixels(92.0),
    mean: 0.96,
    harmonics: [(0.02, 23.0), (0.006, 51.0)],
    ..RIFT_WALL
};

const FAR_SHORE: Ridge = Ridge {
    centre: Bearing(0.2),
    half_width: PI,
    colour: [0x58, 0x82, 0x8C],
    haze: 0.8,
    profile: Profile::Ring,
    peak: pixels(30.0),
    mean: 0.64,
    harmonics: [(0.25, 7.0), (0.1, 16.0)],
    ..RIFT_WALL
};

/// A frame holds no ranges of its own, so those that are read are looked up, by their colours.
#[cfg(feature = "serde")]
pub(super) fn deserialize<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<&'static [Ridge], D::Error> {
    let read: Vec<Ridge> = serde::Deserialize::deserialize(from)?;
    let colour = |ridge: &Ridge| ridge.colour;
    let found = [&[], HIGHLAND, SAVANNA, WETLAND]
        .into_iter()
        .find(|known| known.iter().map(colour).eq(read.iter().map(colour)));
    found.ok_or_else(|| serde::de::Error::custom("the skyline is not one of this version's"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::math::assert_near;

    #[test]
    fn the_north_range_peaks_in_the_north_and_meets_the_plain() {
        assert_near(NORTH.crest(0.0), pixels(150.0 * (0.84 + 0.16 * libm::cos(1.0))), 1e-12);
        assert_near(NORTH.crest(0.95), 0.0, 1e-12);
        assert_near(NORTH.crest(-2.0), 0.0, 1e-12);
    }

    #[test]
    fn the_horizon_runs_all_round_without_a_seam() {
        assert_near(HORIZON.crest(-PI), HORIZON.crest(PI), 1e-12);
    }
}
