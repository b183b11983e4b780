//! Which parts of the road are near a point, at a cost that doesn't follow the route's length.

use glam::DVec2;

use super::{Leg, Spot};

/// The longest stretch.
const STRETCH: f64 = 48.0;
/// The side of a cell of the index.
const CELL: f64 = 128.0;

/// A short part of one leg's centre line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub(crate) leg: usize,
    pub(crate) from: f64,
    pub(crate) to: f64,
    /// Whether it begins its leg, and whether it ends it.
    pub(crate) first: bool,
    pub(crate) last: bool,
    pub(crate) middle: DVec2,
}

/// Every stretch, sorted by the cell that holds its middle, so that a row of cells is one slice.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Index(Vec<(Cell, Stretch)>);

/// A row and a column.
type Cell = (i32, i32);

fn cell(point: DVec2) -> Cell {
    ((point.y / CELL).floor() as i32, (point.x / CELL).floor() as i32)
}

impl Index {
    pub(super) fn new(legs: &[Leg]) -> Self {
        let mut stretches: Vec<_> = legs
            .iter()
            .flat_map(stretches)
            .map(|stretch| (cell(stretch.middle), stretch))
            .collect();
        stretches.sort_by_key(|&(cell, _)| cell);
        Self(stretches)
    }

    /// Each stretch that comes within `reach` of `point` and a few just beyond, in a fixed order.
    pub(super) fn near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = &Stretch> {
        let reach = reach + STRETCH / 2.0;
        let ((south, west), (north, east)) = (cell(point - reach), cell(point + reach));
        (south..=north)
            .flat_map(move |row| {
                let first = self.0.partition_point(|&(cell, _)| cell < (row, west));
                self.0[first..].iter().take_while(move |&&(cell, _)| cell <= (row, east))
            })
            .map(|(_, stretch)| stretch)
            .filter(move |stretch| stretch.middle.distance_squared(point) <= reach * reach)
    }
}

fn stretches(leg: &Leg) -> impl Iterator<Item = Stretch> {
    let (start, end) = leg.paved();
    let count = ((end - start) / STRETCH).ceil() as u32;
    let along = move |n: u32| start + (end - start) * f64::from(n) / f64::from(count);
    (0..count).map(move |n| {
        let (from, to) = (along(n), along(n + 1));
        let middle = leg.world(Spot::new((from + to) / 2.0, 0.0));
        Stretch { leg: leg.index, from, to, first: n == 0, last: n + 1 == count, middle }
    })
}
