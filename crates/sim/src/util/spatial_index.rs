//! Which of many things are near a point, at a cost that doesn't follow their number.

use glam::DVec2;

use super::math::floor;

/// No route is wider than this, so a search need go no further.
const LONGEST_REACH: f64 = 2e6;

/// A thing that lies within a circle.
pub(crate) trait Bounded {
    /// The side of a cell of the index. It is best near the reach of a usual search.
    const CELL: f64 = 128.0;

    fn middle(&self) -> DVec2;
    fn radius(&self) -> f64;
}

#[derive(Debug)]
pub(crate) struct SpatialIndex<T> {
    /// Sorted by the cell that holds each one's middle, so that a row of cells is one slice.
    things: Vec<T>,
    cells: Vec<Cell>,
    largest: f64,
}

/// A row and a column.
type Cell = (i32, i32);

fn cell<T: Bounded>(point: DVec2) -> Cell {
    let cell =
        floor(point.clamp(DVec2::splat(-LONGEST_REACH), DVec2::splat(LONGEST_REACH)) / T::CELL);
    (cell.y, cell.x)
}

impl<T: Bounded> SpatialIndex<T> {
    pub(crate) fn new(things: impl Iterator<Item = T>) -> Self {
        let mut things: Vec<_> = things.collect();
        things.sort_by_key(|thing| cell::<T>(thing.middle()));
        let cells = things.iter().map(|thing| cell::<T>(thing.middle())).collect();
        Self { largest: things.iter().map(T::radius).fold(0.0, f64::max), things, cells }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &T> {
        self.things.iter()
    }

    /// Each thing whose circle comes within `reach` of `point`, in a fixed order.
    pub(crate) fn near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = &T> {
        let furthest = reach + self.largest;
        let ((south, west), (north, east)) =
            (cell::<T>(point - furthest), cell::<T>(point + furthest));
        (south..=north)
            .flat_map(move |row| {
                let first = self.cells.partition_point(|&cell| cell < (row, west));
                let count =
                    self.cells[first..].iter().take_while(|&&cell| cell <= (row, east)).count();
                &self.things[first..first + count]
            })
            .filter(move |thing| {
                let reach = reach + thing.radius();
                thing.middle().distance_squared(point) <= reach * reach
            })
    }
}
