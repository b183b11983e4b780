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
    /// Each one's cell's column, its middle and its radius.
    circles: Vec<(i32, DVec2, f64)>,
    /// The row `first_row + n` is `things[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    first_row: i32,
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
        let cells: Vec<_> = things.iter().map(|thing| cell::<T>(thing.middle())).collect();
        let rows =
            cells.first().zip(cells.last()).map_or(0..=0, |(first, last)| first.0..=last.0 + 1);
        Self {
            circles: things
                .iter()
                .zip(&cells)
                .map(|(thing, cell)| (cell.1, thing.middle(), thing.radius()))
                .collect(),
            first_row: *rows.start(),
            starts: rows.map(|row| cells.partition_point(|cell| cell.0 < row) as u32).collect(),
            largest: things.iter().map(T::radius).fold(0.0, f64::max),
            things,
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &T> {
        self.things.iter()
    }

    /// Each thing whose circle comes within `reach` of `point`, in a fixed order.
    pub(crate) fn near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = &T> {
        let furthest = reach + self.largest;
        let ((south, west), (north, east)) =
            (cell::<T>(point - furthest), cell::<T>(point + furthest));
        let row_number =
            |row: i32| ((row - self.first_row).max(0) as usize).min(self.starts.len() - 1);
        let (mut rows, mut row) = (row_number(south)..row_number(north + 1), 0..0);
        // A loop is several times as quick here as a chain of adapters.
        std::iter::from_fn(move || {
            loop {
                for index in row.by_ref() {
                    let (column, middle, radius): (i32, DVec2, f64) = self.circles[index];
                    if column > east {
                        break;
                    } else if middle.distance_squared(point) <= (reach + radius) * (reach + radius)
                    {
                        return Some(&self.things[index]);
                    }
                }
                let number = rows.next()?;
                row = self.starts[number] as usize..self.starts[number + 1] as usize;
                row.start += self.circles[row.clone()].partition_point(|circle| circle.0 < west);
            }
        })
    }
}
