//! The highland, set by eye.

use super::{Avenue, Biome, Density, Endemic, Relief, building, drifts, even};
use crate::frame::{Ground, Kind, ranges};

pub(super) static HIGHLAND: Biome = Biome {
    cattle: [Kind::COW, Kind::BULL],
    verge_animal: Endemic { kind: Kind::FOX, height: 1.15, count: 1 },
    wader: Endemic { kind: Kind::HERON, height: 1.8, count: 1 },
    skyline: ranges::HIGHLAND,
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
