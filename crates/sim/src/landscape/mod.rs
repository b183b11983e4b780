//! The landscapes. Each is data and art alone: one file here, and its sheets in `assets`.

mod highland;
mod map;
mod savanna;
mod wetland;

use std::ops::Range;

use crate::frame::{Ground, Kind, Ridge};
pub(crate) use map::LandscapeMap;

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
    /// Willows, palms and papyrus, among ponds and lakes on a flood plain.
    Wetland,
}

impl Landscape {
    pub(crate) const ALL: [Self; 3] = [Self::Highland, Self::Savanna, Self::Wetland];

    /// The colours of its ground.
    pub fn ground(self) -> Ground {
        self.biome().ground
    }

    /// False only for the plants, rocks and animals that belong to other landscapes.
    ///
    /// A [`Crossing`](crate::Crossing) of your own may still bring one.
    pub fn may_have(self, kind: Kind) -> bool {
        let grows = |landscape: &Self| {
            let biome = landscape.biome();
            [biome.verge_animal.kind, biome.wader.kind, biome.homestead[0].kind].contains(&kind)
                || biome.drawings().any(|&(grown, _)| grown == kind)
        };
        grows(&self) || !Self::ALL.iter().any(grows)
    }

    pub(crate) fn biome(self) -> &'static Biome {
        match self {
            Self::Highland => &highland::HIGHLAND,
            Self::Savanna => &savanna::SAVANNA,
            Self::Wetland => &wetland::WETLAND,
        }
    }
}

pub(crate) struct Biome {
    /// What stands for a herd's cows, and for its bull.
    pub(crate) cattle: [Kind; 2],
    /// The animals that keep to one spot: one on the verge, and one in the shallows.
    pub(crate) verge_animal: Endemic,
    pub(crate) wader: Endemic,
    /// Far to near.
    pub(crate) skyline: &'static [Ridge],
    pub(crate) ground: Ground,
    pub(crate) relief: Relief,
    pub(crate) avenue: Avenue,
    /// The tree that arches over a tunnel, and the buildings of a homestead.
    pub(crate) great_tree: Kind,
    pub(crate) homestead: &'static [Building],
    pub(crate) density: Density,
    /// What stands on a wood tile, and on a rock tile.
    pub(crate) trees: Mix,
    pub(crate) rocks: Mix,
    /// The largest of each: a tree that stands alone, and the rock that crowns a knoll.
    pub(crate) giants: Mix,
    pub(crate) outcrops: Mix,
    /// Shrubs under trees, in the open and beside the road: at most one in 9 m².
    pub(crate) undergrowth: Mix,
    pub(crate) scrub: Mix,
    pub(crate) hedge: Mix,
    /// Grass and flowers, by where they grow: at most seven in 1 m².
    pub(crate) verge: Mix,
    pub(crate) meadow: Mix,
    pub(crate) shore: Mix,
}

impl Biome {
    fn drawings(&self) -> impl Iterator<Item = &Drawings> {
        let Self {
            trees,
            rocks,
            giants,
            outcrops,
            undergrowth,
            scrub,
            hedge,
            verge,
            meadow,
            shore,
            avenue,
            ..
        } = self;
        let plants =
            [trees, rocks, giants, outcrops, undergrowth, scrub, hedge, verge, meadow, shore]
                .into_iter()
                .flat_map(|mix| *mix);
        plants.map(|plant| &plant.drawings).chain([&avenue.green, &avenue.red, &avenue.gold])
    }
}

/// The heights of its hills, in metres.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Relief {
    /// What all the rest is measured from.
    pub(crate) base: f64,
    /// Near the road: long rises and falls, small hills, and rocky knolls.
    pub(crate) swell: f64,
    pub(crate) hillocks: f64,
    pub(crate) knolls: f64,
    /// Away from it: ridges, flat-topped hills with escarpments, and the valleys between.
    pub(crate) mountains: f64,
    pub(crate) mesas: f64,
    pub(crate) valleys: f64,
    /// How far up a mountain trees grow.
    pub(crate) tree_line: f64,
    /// The road's steepest grade, and the height below which it leaves the ground to lakes.
    pub(crate) steepest_road: f64,
    pub(crate) lowest_road: f64,
}

/// Part of a homestead: metres along the road from its middle, and out from the centre line.
pub(crate) struct Building {
    pub(crate) kind: Kind,
    pub(crate) pose: &'static str,
    pub(crate) height: f64,
    pub(crate) along: f64,
    pub(crate) out: f64,
}

const fn building(kind: Kind, pose: &'static str, height: f64, along: f64, out: f64) -> Building {
    Building { kind, pose, height, along, out }
}

/// An animal that a landscape has in set places.
pub(crate) struct Endemic {
    pub(crate) kind: Kind,
    pub(crate) height: f64,
    /// How many stand together.
    pub(crate) count: usize,
}

/// The trees by the road, for each [`Accent`](crate::Accent).
pub(crate) struct Avenue {
    pub(crate) green: Drawings,
    pub(crate) red: Drawings,
    pub(crate) gold: Drawings,
}

/// How much of the land is wood, rock and water.
pub(crate) struct Density {
    /// Woods are where a noise from 0 to 1 is above this.
    pub(crate) woods_from: f64,
    /// Small clumps of trees are where another is above this.
    pub(crate) copses_from: f64,
    /// The share of a wood's tiles that have a tree.
    pub(crate) tree_share: f64,
    /// The chance of a giant tree alone, in each square of 48 m.
    pub(crate) lone_trees: f64,
    /// The share of an outcrop's tiles that have a rock.
    pub(crate) rocks: f64,
    /// The chance of a pond, in each square of 144 m.
    pub(crate) ponds: f64,
    /// The chance that a haunt on level ground has one.
    pub(crate) waterholes: f64,
}

/// A kind, and some of its poses.
pub(crate) type Drawings = (Kind, Range<u8>);

/// What may grow in a cell. Whatever share they leave is bare.
pub(crate) type Mix = &'static [Plant];

pub(crate) struct Plant {
    pub(crate) drawings: Drawings,
    pub(crate) share: f64,
    /// The least and the most, in metres.
    pub(crate) height: (f64, f64),
    /// Whether it grows in drifts of one drawing, with none between them.
    pub(crate) drifts: bool,
}

const fn even(share: f64, kind: Kind, poses: Range<u8>, height: (f64, f64)) -> Plant {
    Plant { drawings: (kind, poses), share, height, drifts: false }
}

const fn drifts(share: f64, kind: Kind, poses: Range<u8>, height: (f64, f64)) -> Plant {
    Plant { drifts: true, ..even(share, kind, poses, height) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_plant_has_its_drawings_and_every_tree_and_rock_tile_is_filled() {
        for biome in Landscape::ALL.map(Landscape::biome) {
            for (kind, poses) in biome.drawings() {
                assert!(!poses.is_empty() && usize::from(poses.end) <= kind.poses().len());
            }
            for mix in [biome.trees, biome.rocks, biome.giants, biome.outcrops] {
                assert!(
                    mix.iter().filter(|plant| !plant.drifts).map(|plant| plant.share).sum::<f64>()
                        >= 1.0
                );
            }
        }
    }
}
