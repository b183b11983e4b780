//! A spatial index of the balls at rest, so that a moving solid can wake them without a scan.

use std::collections::BTreeSet;

use glam::DVec3;

use super::broad_phase::Bounds;
use super::{Column, Entity};
use crate::util::math::floor;

/// The width of a strip of the ground.
const STRIP: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Resting {
    by_square: BTreeSet<(Square, Option<Entity>)>,
    squares: Column<Square>,
    /// The largest radius that any has had.
    pub(super) largest: f64,
}

/// A row and a column.
type Square = (i32, i32);

fn square(place: DVec3) -> Square {
    let square = floor(place.truncate() / STRIP);
    (square.y, square.x)
}

impl Resting {
    pub(super) fn insert(&mut self, entity: Entity, place: DVec3, radius: f64) {
        self.remove(entity);
        self.by_square.insert((square(place), Some(entity)));
        self.squares.insert(entity, square(place));
        self.largest = self.largest.max(radius);
    }

    pub(super) fn remove(&mut self, entity: Entity) {
        if let Some(square) = self.squares.remove(entity) {
            self.by_square.remove(&(square, Some(entity)));
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Entity> {
        self.squares.iter().map(|(entity, _)| entity)
    }

    /// Those under a box, and a few beside it.
    pub(super) fn under(&self, bounds: &Bounds) -> Vec<Entity> {
        let ((south, west), (north, east)) = (square(bounds.low), square(bounds.high));
        let (mut found, mut next) = (vec![], self.by_square.range(((south, west), None)..).next());
        while let Some(&((row, _), _)) = next.filter(|((row, _), _)| *row <= north) {
            let strip = self
                .by_square
                .range(((row, west), None)..)
                .take_while(|(square, _)| *square <= (row, east));
            found.extend(strip.filter_map(|&(_, entity)| entity));
            next = row
                .checked_add(1)
                .and_then(|row| self.by_square.range(((row, west), None)..).next());
        }
        found
    }
}
