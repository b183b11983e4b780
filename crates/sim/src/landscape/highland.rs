//! The highland. Its two ranges are the classic route's; the rest is set by eye.

use std::f64::consts::PI;

use super::{Avenue, Biome, Density, Endemic, Relief, building, drifts, even};
use crate::frame::{Ground, Kind, Profile, Ridge, pixels};
use crate::util::units::Bearing;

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

pub(super) static HIGHLAND: Biome = Biome {
    cattle: [Kind::COW, Kind::BULL],
    verge_animal: Endemic { kind: Kind::FOX, height: 1.15, count: 1 },
    wader: Endemic { kind: Kind::HERON, height: 1.8, count: 1 },
    skyline: &[HORIZON, WEST, NORTH],
    ground: Ground::HIGHLAND,
    relief: Relief {
        base: 0.0,
        swell: 68.0,
        hillocks: 14.0,
        knolls: 10.0,
        mountains: 430.0,
        mesas: 0.0,
        valleys: 56.0,
        tree_line: 280.0,
        steepest_road: 0.14,
        lowest_road: -38.0,
    },
    great_tree: Kind::OAK,
    homestead: &[
        building(Kind::FARM, "house", 7.0, 0.0, 17.0),
        building(Kind::FARM, "barn", 8.0, 20.0, 29.0),
        building(Kind::FARM, "hay", 1.8, -17.0, 12.0),
        building(Kind::FARM, "hay", 1.8, -9.0, 27.0),
    ],
    avenue: Avenue {
        green: (Kind::CONIFER, 0..4),
        red: (Kind::CONIFER, 4..6),
        gold: (Kind::CONIFER, 6..8),
    },
    density: Density {
        woods_from: 0.52,
        copses_from: 0.8,
        tree_share: 0.85,
        lone_trees: 0.06,
        rocks: 0.14,
        ponds: 0.25,
        waterholes: 0.35,
    },
    trees: &[
        drifts(0.5, Kind::BIRCH, 0..3, (6.0, 9.5)),
        even(0.03, Kind::CONIFER, 4..8, (7.0, 11.0)),
        even(1.0, Kind::CONIFER, 0..4, (6.5, 11.5)),
    ],
    rocks: &[even(1.0, Kind::BOULDER, 0..3, (1.2, 2.4))],
    giants: &[even(1.0, Kind::OAK, 3..4, (12.0, 17.0))],
    outcrops: &[even(1.0, Kind::CRAG, 0..3, (6.0, 11.0))],
    undergrowth: &[
        even(0.3, Kind::BUSH, 0..2, (1.3, 2.8)),
        even(0.15, Kind::BUSH, 4..5, (0.7, 1.2)),
    ],
    scrub: &[
        drifts(0.6, Kind::BUSH, 2..4, (0.7, 1.4)),
        even(0.012, Kind::BUSH, 0..2, (0.7, 1.5)),
        even(0.008, Kind::BOULDER, 0..3, (0.3, 0.6)),
    ],
    hedge: &[
        drifts(0.75, Kind::BUSH, 0..5, (0.8, 1.8)),
        even(0.06, Kind::BUSH, 4..5, (0.6, 1.1)),
        even(0.05, Kind::BOULDER, 0..3, (0.3, 0.8)),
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
    fn the_horizon_runs_all_round_without_a_seam() {
        assert_near(HORIZON.crest(-PI), HORIZON.crest(PI), 1e-12);
    }
}
