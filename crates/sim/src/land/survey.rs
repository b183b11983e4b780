//! The rule that gives each tile its terrain.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::{Clearing, Ladder, Land, Terrain, Water};
use crate::chance::Dice;
use crate::index::Index;
use crate::landscape::Landscape;
use crate::math::{ease, floor};
use crate::route::{HALF_WIDTH, Road};

// Metres from the centre line.
const VERGE: f64 = 9.0;
const NEAREST_TREE: f64 = 15.0;
/// Woods thicken up to here.
const DEEP_WOODS: f64 = 90.0;
/// No tree or rock stands this near water.
const BANK: f64 = 6.0;

// The widths of the patches that the noise makes, and how much more of it a wood by the road needs.
const WOODS: f64 = 190.0;
const GLADES: f64 = 47.0;
const OUTCROPS: f64 = 61.0;
const THINNING: f64 = 0.17;

/// What each set of dice decides.
#[derive(Clone, Copy)]
enum Throw {
    Woods,
    Glades,
    Outcrops,
    Tiles,
    Ponds,
    Ladder,
}

#[derive(Debug)]
pub(crate) struct Survey {
    pub(crate) road: Arc<Road>,
    pub(crate) landscape: Landscape,
    pub(crate) seed: u64,
    /// For whatever grows on the land to fork.
    pub(crate) dice: Dice,
    clearings: Index<Clearing>,
}

impl Survey {
    pub(super) fn new(road: Arc<Road>, landscape: Landscape, seed: u64) -> Self {
        let clearings = Index::new(road.legs.iter().flat_map(|leg| leg.sites.clearings(leg)));
        Self { road, landscape, seed, dice: Dice::new(seed), clearings }
    }

    fn dice(&self, throw: Throw) -> Dice {
        self.dice.fork(throw as u64)
    }

    pub(crate) fn ladder(&self) -> Ladder {
        Ladder(self.dice(Throw::Ladder))
    }

    pub(super) fn terrain(&self, tile: IVec2) -> Terrain {
        let point = Land::centre_of(tile);
        let road = self.road.distance(point, DEEP_WOODS);
        if road <= HALF_WIDTH + 1.0 {
            return Terrain::Road;
        }
        let shore = self.ponds(point, BANK).map(|pond| pond.shore(point)).fold(BANK, f64::min);
        if shore < 0.0 {
            Terrain::Water
        } else if road <= VERGE {
            Terrain::Verge
        } else if shore < BANK || road < NEAREST_TREE {
            Terrain::Meadow
        } else {
            self.wild(tile, road)
                .filter(|_| !self.is_cleared(point, 0.0))
                .unwrap_or(Terrain::Meadow)
        }
    }

    /// Whether a tree or rock would be on a tile, were no road, pond or clearing near. It is quick.
    pub(crate) fn may_be_wild(&self, tile: IVec2) -> bool {
        self.wild(tile, DEEP_WOODS).is_some()
    }

    /// The tree or rock that chance puts on a tile this far from the road.
    fn wild(&self, tile: IVec2, road: f64) -> Option<Terrain> {
        let (point, cover) = (Land::centre_of(tile), &self.landscape.country().cover);
        let noise = |throw, width: f64| self.dice(throw).noise(point / width);
        let luck = self.dice(Throw::Tiles).at(tile).share();
        let thinning = THINNING * (1.0 - ease((road - NEAREST_TREE) / (DEEP_WOODS - NEAREST_TREE)));
        let woods = 0.7 * noise(Throw::Woods, WOODS) + 0.3 * noise(Throw::Glades, GLADES);
        // A tree alone is on the top rung, so that it is seen from far off.
        let is_alone = || luck < cover.lone_trees && self.ladder().is_at_the_top(tile - Land::HOME);
        if (woods > cover.woods_from + thinning && luck < cover.stocking) || is_alone() {
            Some(Terrain::Wood)
        } else {
            (1.0 - luck < cover.rocks && noise(Throw::Outcrops, OUTCROPS) > 0.72)
                .then_some(Terrain::Rock)
        }
    }

    /// Whether a point is within `margin` of ground that is kept open.
    pub(crate) fn is_cleared(&self, point: DVec2, margin: f64) -> bool {
        self.clearings.near(point, margin).any(|clearing| clearing.holds(point, margin))
    }

    /// Each pond that may come within `reach` of a point: the route's own, and the wild ones.
    pub(crate) fn ponds(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Water> {
        let is_near = move |pond: &Water| pond.centre.distance(point) <= reach + pond.reach();
        let (first, last) =
            (floor((point - reach) / Water::PARISH), floor((point + reach) / Water::PARISH));
        let wild = (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
            .filter_map(|parish| {
                Water::wild(parish, self.dice(Throw::Ponds), self.landscape.country().cover.ponds)
            })
            .filter(is_near)
            .filter(|pond| {
                let room = pond.reach() + VERGE / 2.0;
                self.road.distance(pond.centre, room) >= room
                    && !self.is_cleared(pond.centre, pond.reach())
            });
        self.clearings
            .near(point, reach)
            .filter_map(|clearing| clearing.pond)
            .filter(is_near)
            .chain(wild)
    }
}
