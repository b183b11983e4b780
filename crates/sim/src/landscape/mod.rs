//! The landscapes. Each is data and art alone: one file here, and its sheets in `assets`.

mod highland;
mod savanna;

use std::ops::Range;

use crate::frame::{self, Kind};

/// What a land looks like, and what grows on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Landscape {
    /// Conifers, green meadows and a snow peak.
    #[default]
    Highland,
    /// Acacias, baobabs and termite mounds on golden grass, under a lone volcano.
    Savanna,
}

impl Landscape {
    /// Those that a seed picks from.
    pub(crate) const ALL: &[Self] = &[Self::Highland, Self::Savanna];

    /// The colours of its ground.
    pub fn ground(self) -> Ground {
        self.country().ground
    }

    /// False only for the plants, rocks and animals that belong to other landscapes.
    ///
    /// A [`Crossing`](crate::Crossing) of your own may still bring one.
    pub fn may_have(self, kind: Kind) -> bool {
        let grows = |landscape: &Self| {
            let country = landscape.country();
            [country.dweller.0, country.wader.0].contains(&kind)
                || country.drawings().any(|&(grown, _)| grown == kind)
        };
        grows(&self) || !Self::ALL.iter().any(grows)
    }

    pub(crate) fn country(self) -> &'static Country {
        match self {
            Self::Highland => &highland::HIGHLAND,
            Self::Savanna => &savanna::SAVANNA,
        }
    }
}

/// The sRGB colours of the ground on a clear afternoon. The default is the highland's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Its darkest patches.
    pub lush: [u8; 3],
    /// Most of it.
    pub grass: [u8; 3],
    /// Its driest patches.
    pub dry: [u8; 3],
    /// Bare earth, at the road's edge and round water.
    pub earth: [u8; 3],
}

impl Default for Ground {
    fn default() -> Self {
        Landscape::default().ground()
    }
}

pub(crate) struct Country {
    /// The animals that live nowhere else, by the road and by water: each one's height, and how many.
    pub(crate) dweller: (Kind, f64, usize),
    pub(crate) wader: (Kind, f64, usize),
    /// Far to near.
    pub(crate) skyline: &'static [frame::Ridge],
    pub(crate) ground: Ground,
    pub(crate) avenue: Avenue,
    pub(crate) cover: Cover,
    /// One thing a tile, on wood and on rock.
    pub(crate) trees: Mix,
    pub(crate) rocks: Mix,
    /// One in 9 m² at most.
    pub(crate) undergrowth: Mix,
    pub(crate) scrub: Mix,
    /// Seven in 1 m² at most.
    pub(crate) verge: Mix,
    pub(crate) meadow: Mix,
    pub(crate) shore: Mix,
}

impl Country {
    fn drawings(&self) -> impl Iterator<Item = &Drawings> {
        let Self { trees, rocks, undergrowth, scrub, verge, meadow, shore, avenue, .. } = self;
        let wild = [trees, rocks, undergrowth, scrub, verge, meadow, shore]
            .into_iter()
            .flat_map(|mix| *mix);
        wild.map(|species| &species.drawings).chain([&avenue.green, &avenue.red, &avenue.gold])
    }
}

/// The trees by the road, for each [`Accent`](crate::Accent).
pub(crate) struct Avenue {
    pub(crate) green: Drawings,
    pub(crate) red: Drawings,
    pub(crate) gold: Drawings,
}

/// How much of the land is what.
pub(crate) struct Cover {
    /// Woods are where a noise from 0 to 1 is above this.
    pub(crate) woods_from: f64,
    /// The share of a wood's tiles that have a tree.
    pub(crate) stocking: f64,
    /// The chance of a tree alone, in each square of 48 m.
    pub(crate) lone_trees: f64,
    /// The share of an outcrop's tiles that have a rock.
    pub(crate) rocks: f64,
    /// The chance of a pond, in each square of 144 m.
    pub(crate) ponds: f64,
}

/// A kind, and some of its poses.
pub(crate) type Drawings = (Kind, Range<u8>);

/// What may grow in a cell. Whatever share they leave is bare.
pub(crate) type Mix = &'static [Species];

pub(crate) struct Species {
    pub(crate) drawings: Drawings,
    pub(crate) share: f64,
    /// The least and the most, in metres.
    pub(crate) height: (f64, f64),
    /// Whether it grows in drifts of one drawing, with none between them.
    pub(crate) drifts: bool,
}

const fn even(share: f64, kind: Kind, poses: Range<u8>, height: (f64, f64)) -> Species {
    Species { drawings: (kind, poses), share, height, drifts: false }
}

const fn drifts(share: f64, kind: Kind, poses: Range<u8>, height: (f64, f64)) -> Species {
    Species { drifts: true, ..even(share, kind, poses, height) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_plant_has_its_drawings_and_every_tree_and_rock_tile_is_filled() {
        for country in Landscape::ALL.iter().map(|landscape| landscape.country()) {
            for (kind, poses) in country.drawings() {
                assert!(!poses.is_empty() && usize::from(poses.end) <= kind.poses().len());
            }
            for mix in [country.trees, country.rocks] {
                assert!(
                    mix.iter()
                        .filter(|species| !species.drifts)
                        .map(|species| species.share)
                        .sum::<f64>()
                        >= 1.0
                );
            }
        }
    }
}
