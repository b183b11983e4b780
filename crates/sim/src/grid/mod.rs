//! Immutable grids, and rays and sight lines over them. Nothing here knows of the ride.
//!
//! A tile is named by its column and row. As a point of the plane, tile (x, y) is the square from
//! (x, y) to (x + 1, y + 1), and angles run from the x axis toward the y axis.
//!
//! ```
//! use safari_sim::glam::{DVec2, IVec2};
//! use safari_sim::grid::{Grid, Ray, TreeGrid};
//!
//! let open = TreeGrid::filled(1_000_000, 1_000_000, true);
//! let walled = open.set(7, 2, false)?;
//! let ray = Ray::from_tile(IVec2::new(2, 2), DVec2::X, 100.0);
//! assert_eq!(ray.cast_on_floor(&walled).map(|hit| hit.distance), Some(4.5));
//! assert_eq!(ray.cast_on_floor(&open), None);
//! # Ok::<(), safari_sim::grid::Outside>(())
//! ```

mod arc;
mod dense;
mod fan;
mod ray;
mod tree;
mod walk;

use glam::IVec2;

pub use arc::{Arc, Arcs};
pub use dense::DenseGrid;
pub use fan::Fan;
pub use ray::{Hit, Ray};
pub use tree::{Statistics, TreeGrid};
pub use walk::{Rect, Walk};

/// A write to a place that is not in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tile {0} is outside the grid")]
pub struct Outside(pub IVec2);

/// A rectangle of tiles that never changes: a write gives a new grid.
///
/// A store gives the first four methods. No side is longer than `i32::MAX`.
pub trait Grid: Clone {
    /// What each place holds.
    type Tile: Clone;

    /// The number of columns.
    fn width(&self) -> u32;

    /// The number of rows.
    fn height(&self) -> u32;

    /// The tile at a place, or `None` outside the grid.
    fn get(&self, x: i32, y: i32) -> Option<Self::Tile>;

    /// A new grid with one tile changed.
    ///
    /// # Errors
    /// If the place is outside the grid.
    fn set(&self, x: i32, y: i32, tile: Self::Tile) -> Result<Self, Outside>;

    /// Whether a place is in the grid.
    fn contains(&self, place: IVec2) -> bool {
        place.min_element() >= 0
            && (place.x as u32) < self.width()
            && (place.y as u32) < self.height()
    }

    /// [`get`](Self::get), by a point.
    fn get_at(&self, place: IVec2) -> Option<Self::Tile> {
        self.get(place.x, place.y)
    }

    /// [`set`](Self::set), by a point.
    ///
    /// # Errors
    /// If the place is outside the grid.
    fn set_at(&self, place: IVec2, tile: Self::Tile) -> Result<Self, Outside> {
        self.set(place.x, place.y, tile)
    }

    /// A new grid with many tiles changed. Of two writes to one place, the later stands.
    ///
    /// # Errors
    /// If any place is outside the grid.
    fn set_many(
        &self,
        writes: impl IntoIterator<Item = (IVec2, Self::Tile)>,
    ) -> Result<Self, Outside> {
        writes.into_iter().try_fold(self.clone(), |grid, (place, tile)| grid.set_at(place, tile))
    }

    /// The `H` rows of `W` tiles from `top_left`, with `None` for those outside the grid.
    fn window<const W: usize, const H: usize>(
        &self,
        top_left: IVec2,
    ) -> [[Option<Self::Tile>; W]; H] {
        self.window_with(top_left, |tile| tile)
    }

    /// [`window`](Self::window), with each tile converted.
    fn window_with<const W: usize, const H: usize, T>(
        &self,
        top_left: IVec2,
        convert: impl Fn(Option<Self::Tile>) -> T,
    ) -> [[T; W]; H] {
        let at = |x: usize, y: usize| top_left.saturating_add(IVec2::new(x as i32, y as i32));
        std::array::from_fn(|y| std::array::from_fn(|x| convert(self.get_at(at(x, y)))))
    }

    /// Walks the part of `rect` that is in the grid.
    fn walk(&self, rect: Rect) -> Walk<'_, Self> {
        Walk::new(self, rect, None)
    }

    /// Walks all of `rect`, with `default` for each tile outside the grid.
    fn walk_or(&self, rect: Rect, default: Self::Tile) -> Walk<'_, Self> {
        Walk::new(self, rect, Some(default))
    }
}

/// A side, held to what a place can name.
fn side(length: u32) -> u32 {
    length.min(i32::MAX as u32)
}
