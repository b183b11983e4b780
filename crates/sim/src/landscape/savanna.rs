//! The savanna, set by eye.

use super::{Avenue, Biome, Density, Endemic, Relief, building, drifts, even};
use crate::frame::{Ground, Kind, ranges};

pub(super) static SAVANNA: Biome = Biome {
    cattle: [Kind::ANKOLE; 2],
    verge_animal: Endemic { kind: Kind::MEERKAT, height: 1.0, count: 3 },
    wader: Endemic { kind: Kind::FLAMINGO, height: 1.9, count: 3 },
    skyline: ranges::SAVANNA,
    ground: Ground {
        lush: [0xAC, 0x68, 0x3C],
        grass: [0xC9, 0x9E, 0x48],
        dry: [0xE2, 0xC2, 0x6C],
        earth: [0xB0, 0x5A, 0x38],
        wood: [0x94, 0x86, 0x3C],
        rock: [0xA6, 0x6C, 0x52],
    },
    relief: Relief {
        base: 0.0,
        swell: 36.0,
        hillocks: 7.5,
        knolls: 14.0,
        mountains: 36.0,
        mesas: 125.0,
        valleys: 20.0,
        tree_line: 600.0,
        steepest_road: 0.09,
        lowest_road: -32.0,
    },
    great_tree: Kind::FIG,
    homestead: &[
        building(Kind::STATION, "hut", 6.0, 0.0, 16.0),
        building(Kind::STATION, "lookout", 11.0, 19.0, 14.0),
        building(Kind::STATION, "windpump", 10.0, 6.0, 32.0),
    ],
    avenue: Avenue {
        green: (Kind::ACACIA, 0..4),
        red: (Kind::ACACIA, 4..6),
        gold: (Kind::BAOBAB, 0..3),
    },
    density: Density {
        woods_from: 0.63,
        copses_from: 0.84,
        tree_share: 0.2,
        lone_trees: 0.07,
        rocks: 0.07,
        ponds: 0.12,
        waterholes: 0.35,
    },
    trees: &[
        even(0.1, Kind::BAOBAB, 0..3, (8.0, 12.5)),
        even(0.04, Kind::ACACIA, 4..6, (5.0, 7.0)),
        even(1.0, Kind::ACACIA, 0..4, (4.5, 8.0)),
    ],
    rocks: &[even(1.0, Kind::KOPJE, 0..3, (1.8, 4.2))],
    giants: &[
        even(0.3, Kind::FIG, 3..4, (11.0, 15.0)),
        even(0.3, Kind::BAOBAB, 0..3, (11.0, 14.0)),
        even(1.0, Kind::ACACIA, 0..4, (8.0, 11.0)),
    ],
    outcrops: &[even(1.0, Kind::TOR, 0..3, (8.0, 15.0))],
    undergrowth: &[even(0.3, Kind::THORN, 0..3, (1.0, 2.2))],
    scrub: &[
        drifts(0.3, Kind::THORN, 0..3, (0.7, 1.7)),
        even(0.007, Kind::MOUND, 0..3, (1.0, 2.4)),
        even(0.012, Kind::ALOE, 0..2, (0.7, 1.2)),
    ],
    hedge: &[
        drifts(0.55, Kind::THORN, 0..3, (0.7, 1.7)),
        even(0.05, Kind::ALOE, 0..2, (0.7, 1.3)),
        even(0.04, Kind::KOPJE, 0..3, (0.3, 0.8)),
    ],
    verge: &[
        drifts(0.03, Kind::ALOE, 2..3, (0.3, 0.5)),
        even(0.7, Kind::STRAW, 0..4, (0.18, 0.42)),
    ],
    meadow: &[
        drifts(0.5, Kind::STRAW, 2..4, (0.35, 0.6)),
        even(0.76, Kind::STRAW, 0..4, (0.16, 0.36)),
    ],
    shore: &[drifts(0.5, Kind::REED, 0..2, (0.8, 1.5))],
};
