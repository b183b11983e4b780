//! The wetland, set by eye. It lies lower than the others, so that the lakes gather in it.

use super::{Avenue, Biome, Density, Endemic, Relief, building, drifts, even};
use crate::frame::{Ground, Kind, ranges};

pub(super) static WETLAND: Biome = Biome {
    cattle: [Kind::BUFFALO; 2],
    verge_animal: Endemic { kind: Kind::HERON, height: 1.8, count: 1 },
    wader: Endemic { kind: Kind::FLAMINGO, height: 1.9, count: 3 },
    skyline: ranges::WETLAND,
    ground: Ground {
        lush: [0x2E, 0x7E, 0x58],
        grass: [0x5E, 0xA0, 0x52],
        dry: [0xA8, 0xB8, 0x58],
        earth: [0x7C, 0x6A, 0x4A],
        wood: [0x26, 0x66, 0x4C],
        rock: [0x80, 0x86, 0x7C],
    },
    relief: Relief {
        base: -52.0,
        swell: 11.0,
        hillocks: 4.0,
        knolls: 3.0,
        mountains: 50.0,
        mesas: 0.0,
        valleys: 22.0,
        tree_line: 600.0,
        steepest_road: 0.07,
        lowest_road: -52.0,
    },
    great_tree: Kind::FIG,
    homestead: &[
        building(Kind::STATION, "hut", 6.0, 0.0, 16.0),
        building(Kind::STATION, "lookout", 11.0, 17.0, 24.0),
    ],
    avenue: Avenue {
        green: (Kind::PALM, 0..3),
        red: (Kind::WILLOW, 0..3),
        gold: (Kind::WILLOW, 3..4),
    },
    density: Density {
        woods_from: 0.62,
        copses_from: 0.8,
        tree_share: 0.35,
        lone_trees: 0.08,
        rocks: 0.01,
        ponds: 0.95,
        waterholes: 0.8,
    },
    trees: &[
        drifts(0.9, Kind::PALM, 0..3, (7.0, 12.0)),
        even(0.05, Kind::WILLOW, 3..4, (6.0, 9.0)),
        even(0.25, Kind::PALM, 0..3, (7.0, 12.0)),
        even(1.0, Kind::WILLOW, 0..3, (6.0, 10.0)),
    ],
    rocks: &[even(1.0, Kind::BOULDER, 0..3, (1.0, 1.8))],
    giants: &[
        even(0.4, Kind::FIG, 3..4, (11.0, 15.0)),
        even(1.0, Kind::WILLOW, 0..3, (11.0, 14.0)),
    ],
    outcrops: &[even(1.0, Kind::BOULDER, 0..3, (2.5, 4.0))],
    undergrowth: &[
        even(0.2, Kind::BUSH, 4..5, (0.9, 1.6)),
        even(0.15, Kind::BUSH, 0..2, (1.2, 2.4)),
    ],
    scrub: &[
        drifts(0.8, Kind::PAPYRUS, 0..3, (1.6, 3.0)),
        even(0.015, Kind::BUSH, 4..5, (0.7, 1.2)),
    ],
    hedge: &[
        drifts(0.7, Kind::PAPYRUS, 0..3, (1.3, 2.4)),
        even(0.06, Kind::BUSH, 4..5, (0.6, 1.1)),
    ],
    verge: &[
        drifts(0.1, Kind::PAPYRUS, 3..4, (0.35, 0.55)),
        even(0.72, Kind::GRASS, 0..4, (0.18, 0.4)),
    ],
    meadow: &[
        drifts(0.12, Kind::REED, 0..2, (0.4, 0.7)),
        even(0.72, Kind::GRASS, 0..4, (0.16, 0.36)),
    ],
    shore: &[
        drifts(0.4, Kind::REED, 0..2, (0.7, 1.3)),
        even(0.03, Kind::PAPYRUS, 3..4, (0.5, 0.8)),
    ],
};
