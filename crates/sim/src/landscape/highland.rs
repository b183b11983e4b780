//! The highland. Its two ranges are the classic route's; the rest is set by eye.

use std::f64::consts::PI;

use super::{Avenue, Biome, Density, Endemic, drifts, even};
use crate::frame::{Ground, Kind, Profile, Ridge, pixels};
use crate::util::units::Bearing;

const WEST: Ridge = Ridge {
    centre: Bearing(-2.0416),
    half_width: 0.72,
    colour: [0x39, 0x43, 0x5F],
    snow_line: None,
    haze: 0.3,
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
    haze: 0.62,
    profile: Profile::Ring,
    peak: pixels(62.0),
    mean: 0.66,
    harmonics: [(0.24, 5.0), (0.1, 14.0)],
};

const FAR_HILLS: Ridge = Ridge {
    centre: Bearing(1.0),
    colour: [0x35, 0x6E, 0x5A],
    haze: 0.42,
    peak: pixels(30.0),
    mean: 0.68,
    harmonics: [(0.22, 7.0), (0.1, 18.0)],
    ..HORIZON
};

const NEAR_HILLS: Ridge = Ridge {
    centre: Bearing(2.3),
    colour: [0x3C, 0x7E, 0x45],
    haze: 0.3,
    peak: pixels(18.0),
    mean: 0.67,
    harmonics: [(0.22, 10.0), (0.11, 23.0)],
    ..HORIZON
};

pub(super) static HIGHLAND: Biome = Biome {
    verge_animal: Endemic { kind: Kind::FOX, height: 1.15, count: 1 },
    wader: Endemic { kind: Kind::HERON, height: 1.8, count: 1 },
    skyline: &[HORIZON, WEST, NORTH, FAR_HILLS, NEAR_HILLS],
    ground: Ground::HIGHLAND,
    avenue: Avenue {
        green: (Kind::CONIFER, 0..4),
        red: (Kind::CONIFER, 4..6),
        gold: (Kind::CONIFER, 6..8),
    },
    density: Density {
        woods_from: 0.54,
        tree_share: 0.85,
        lone_trees: 0.3,
        rocks: 0.14,
        ponds: 0.25,
    },
    trees: &[
        drifts(0.5, Kind::BIRCH, 0..3, (6.0, 9.5)),
        even(0.03, Kind::CONIFER, 4..8, (7.0, 11.0)),
        even(1.0, Kind::CONIFER, 0..4, (6.5, 11.5)),
    ],
    rocks: &[even(1.0, Kind::BOULDER, 0..3, (1.2, 2.4))],
    undergrowth: &[
        even(0.3, Kind::BUSH, 0..2, (1.3, 2.8)),
        even(0.15, Kind::BUSH, 4..5, (0.7, 1.2)),
    ],
    scrub: &[
        drifts(0.22, Kind::BUSH, 2..4, (0.55, 1.05)),
        even(0.012, Kind::BUSH, 0..2, (0.7, 1.5)),
        even(0.008, Kind::BOULDER, 0..3, (0.3, 0.6)),
    ],
    verge: &[
        drifts(0.26, Kind::FLOWER, 0..4, (0.24, 0.46)),
        even(0.72, Kind::GRASS, 0..4, (0.16, 0.36)),
    ],
    meadow: &[
        drifts(0.2, Kind::FLOWER, 0..4, (0.24, 0.44)),
        even(0.72, Kind::GRASS, 0..4, (0.14, 0.3)),
    ],
    shore: &[drifts(0.5, Kind::REED, 0..2, (0.8, 1.5))],
};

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
    fn the_hills_run_all_round_without_a_seam() {
        for hills in [FAR_HILLS, NEAR_HILLS] {
            assert_near(hills.crest(-PI), hills.crest(PI), 1e-12);
            let within =
                |n: i32| (pixels(6.0)..=pixels(30.0)).contains(&hills.crest(f64::from(n) / 100.0));
            assert!((-314..314).all(within));
        }
    }
}
