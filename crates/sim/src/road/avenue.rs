//! The avenue: trees in pairs, which only the classic road keeps exact. There are tall green ones alternating with the segment's accent.

use super::Stretch;
use super::leg::{Leg, Style};
use super::place::Spot;
use super::segment::{Accent, Segment};
use crate::landscape::{Avenue, Drawings};
use crate::util::random::Rng;

const FIRST: f64 = 6.0;
const SPACING: f64 = 30.0;
/// The last part of a segment has none, which keeps its bend open.
const CLEARING: f64 = 85.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree {
    pub(crate) spot: Spot,
    pub(crate) height: f64,
    colour: Accent,
}

impl Tree {
    /// The pair that finches sit in, and the pair that a cat hides behind or a bird leaves.
    pub(crate) const ROOST: u32 = 2;
    pub(crate) const BY_A_CROSSING: u32 = 4;

    /// The right-hand tree of a pair.
    pub(crate) fn of_pair(pair: u32, accent: Accent) -> Self {
        let (height, across, colour) = match accent {
            _ if pair.is_multiple_of(2) => (6.3648, 3.5, Accent::Green),
            Accent::Green => (4.896, 3.5, accent),
            Accent::Red => (9.792, 3.5, accent),
            Accent::Gold => (14.688, 8.0, accent),
        };
        Self { spot: Spot::new(FIRST + SPACING * f64::from(pair), across), height, colour }
    }

    /// The tree across the road.
    pub(crate) fn mirrored(self) -> Self {
        Self { spot: Spot::new(self.spot.along, -self.spot.across), ..self }
    }

    /// The right-hand tree of a pair, if the leg is long enough and has nothing else there.
    pub(crate) fn on(leg: &Leg, pair: u32) -> Option<Self> {
        Some(Self::of_pair(pair, leg.segment.accent))
            .filter(|tree| tree.spot.along <= leg.segment.length - CLEARING)
            .filter(|tree| {
                !leg.segment.migration || (tree.spot.along - Segment::MIGRATION).abs() > 50.0
            })
            .filter(|tree| !leg.feature.is_some_and(|feature| feature.displaces(tree.spot.along)))
    }

    /// Off the classic road, a tree is moved and resized or left out, unless an animal may use it.
    fn staggered(self, leg: &Leg, number: u32) -> Option<Self> {
        let pair = number / 2;
        let is_used = pair == Self::ROOST && leg.index % 2 == 1
            || leg.crossing.is_some()
                && (Self::BY_A_CROSSING..=Self::BY_A_CROSSING + 1).contains(&pair);
        if leg.style == Style::Classic || is_used {
            return Some(self);
        }
        let mut rng = Rng::new(leg.start.to_bits() ^ u64::from(number));
        let along = (self.spot.along + rng.between(-9.0, 9.0)).max(FIRST);
        let spot =
            Spot::new(along, self.spot.across + rng.between(0.0, 2.0).copysign(self.spot.across));
        let share = if leg.style == Style::Journey { 0.16 } else { 0.62 };
        (rng.fraction() < share).then(|| Self {
            spot,
            height: self.height * rng.between(0.75, 1.5),
            ..self
        })
    }

    pub(crate) fn drawings(self, avenue: &Avenue) -> &Drawings {
        match self.colour {
            Accent::Green => &avenue.green,
            Accent::Red => &avenue.red,
            Accent::Gold => &avenue.gold,
        }
    }
}

/// Each tree beside a stretch, with its number on the leg.
pub(crate) fn beside(leg: &Leg, stretch: &Stretch) -> impl Iterator<Item = (u32, Tree)> {
    let pairs_before = |along: f64| ((along - FIRST) / SPACING).ceil() as u32;
    (pairs_before(stretch.from)..pairs_before(stretch.to))
        .filter_map(|pair| Some((pair, Tree::on(leg, pair)?)))
        .flat_map(|(pair, right)| [(2 * pair, right), (2 * pair + 1, right.mirrored())])
        .filter_map(|(number, tree)| Some((number, tree.staggered(leg, number)?)))
}
