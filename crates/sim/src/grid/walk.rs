//! Walking a rectangle of a grid, row by row from the top left.

use glam::IVec2;

use super::Grid;

/// A rectangle of places. Its start may be negative, its end is exclusive, and an end of `None` is
/// the grid's own edge. The default is the whole grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The top left place.
    pub start: IVec2,
    /// The column after the last.
    pub end_x: Option<i32>,
    /// The row after the last.
    pub end_y: Option<i32>,
}

impl Rect {
    /// From `start` up to, but not including, `end`.
    pub fn new(start: IVec2, end: IVec2) -> Self {
        Self { start, end_x: Some(end.x), end_y: Some(end.y) }
    }
}

/// A rectangle of one grid, to be read in one of three forms.
#[derive(Clone, Debug)]
pub struct Walk<'a, G: Grid> {
    grid: &'a G,
    start: IVec2,
    end: IVec2,
    default: Option<G::Tile>,
}

impl<'a, G: Grid> Walk<'a, G> {
    /// With no default, it is clipped to the grid.
    pub(super) fn new(grid: &'a G, rect: Rect, default: Option<G::Tile>) -> Self {
        let size = IVec2::new(grid.width() as i32, grid.height() as i32);
        let end = IVec2::new(rect.end_x.unwrap_or(size.x), rect.end_y.unwrap_or(size.y));
        match default {
            Some(_) => Self { grid, start: rect.start, end, default },
            None => Self { grid, start: rect.start.max(IVec2::ZERO), end: end.min(size), default },
        }
    }

    /// The places alone. No tile is read.
    pub fn places(&self) -> impl Iterator<Item = IVec2> + use<G> {
        let (start, end) = (self.start, self.end);
        let rows = if start.x < end.x { start.y..end.y } else { 0..0 };
        rows.flat_map(move |y| (start.x..end.x).map(move |x| IVec2::new(x, y)))
    }

    /// Each place with its tile.
    pub fn with_places(self) -> impl Iterator<Item = (IVec2, G::Tile)> {
        let tile =
            move |this: &Self, place| this.grid.get_at(place).or_else(|| this.default.clone());
        self.places().filter_map(move |place| Some((place, tile(&self, place)?)))
    }

    /// The tiles alone.
    pub fn tiles(self) -> impl Iterator<Item = G::Tile> {
        self.with_places().map(|(_, tile)| tile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::DenseGrid;

    fn numbered() -> DenseGrid<i32> {
        DenseGrid::from_fn(4, 3, |place| 10 * place.y + place.x)
    }

    fn rect(start: (i32, i32), end: (i32, i32)) -> Rect {
        Rect::new(start.into(), end.into())
    }

    #[test]
    fn a_clipped_walk_keeps_to_the_grid() {
        let tiles = |rect| numbered().walk(rect).tiles().collect::<Vec<_>>();
        assert_eq!(tiles(rect((-10, -10), (2, 2))), [0, 1, 10, 11]);
        assert_eq!(tiles(Rect { start: IVec2::new(2, 1), ..Rect::default() }), [12, 13, 22, 23]);
        assert_eq!(tiles(rect((4, 0), (9, 9))), []);
        assert_eq!(tiles(rect((2, 2), (1, 3))), []);
    }

    #[test]
    fn a_walk_with_a_default_gives_the_whole_rectangle() {
        let (grid, corner) = (numbered(), rect((-1, -1), (2, 2)));
        assert_eq!(grid.walk(corner).places().count(), 4);
        assert_eq!(
            grid.walk_or(corner, -1).tiles().collect::<Vec<_>>(),
            [-1, -1, -1, -1, 0, 1, -1, 10, 11]
        );
        assert_eq!(grid.walk_or(corner, -1).with_places().last(), Some((IVec2::ONE, 11)));
    }

    #[test]
    fn a_window_is_rows_of_tiles() {
        assert_eq!(numbered().window(IVec2::new(3, 0)), [[Some(3), None], [Some(13), None]]);
        assert_eq!(
            numbered().window_with(IVec2::new(-1, 2), |tile| tile.unwrap_or(0)),
            [[0, 20, 21]]
        );
    }
}
