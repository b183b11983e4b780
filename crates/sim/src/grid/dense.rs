//! A grid in one vector.

use glam::IVec2;

use super::{Grid, Outside, side};

/// A grid in one row-major vector. A read takes constant time, and a write copies it all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DenseGrid<T> {
    width: u32,
    height: u32,
    tiles: Vec<T>,
}

impl<T: Clone> DenseGrid<T> {
    /// A grid with the same tile everywhere.
    pub fn filled(width: u32, height: u32, tile: T) -> Self {
        Self::from_fn(width, height, |_| tile.clone())
    }

    /// A grid of what `tile` gives for each place, asked row by row.
    pub fn from_fn(width: u32, height: u32, tile: impl FnMut(IVec2) -> T) -> Self {
        let (width, height) = (side(width), side(height));
        let places =
            (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| IVec2::new(x, y)));
        Self { width, height, tiles: places.map(tile).collect() }
    }

    /// A copy of any grid.
    pub fn copy_of(grid: &impl Grid<Tile = T>) -> Self {
        let tiles = grid.walk(Default::default()).tiles().collect();
        Self { width: grid.width(), height: grid.height(), tiles }
    }

    fn index(&self, place: IVec2) -> Result<usize, Outside> {
        let index = || place.y as usize * self.width as usize + place.x as usize;
        self.contains(place).then(index).ok_or(Outside(place))
    }
}

impl<T: Clone> Grid for DenseGrid<T> {
    type Tile = T;

    fn width(&self) -> u32 {
        self.width
    }

    fn height(&self) -> u32 {
        self.height
    }

    fn get(&self, x: i32, y: i32) -> Option<T> {
        self.index(IVec2::new(x, y)).ok().map(|index| self.tiles[index].clone())
    }

    fn set(&self, x: i32, y: i32, tile: T) -> Result<Self, Outside> {
        self.set_many([(IVec2::new(x, y), tile)])
    }

    fn set_many(&self, writes: impl IntoIterator<Item = (IVec2, T)>) -> Result<Self, Outside> {
        let mut grid = self.clone();
        for (place, tile) in writes {
            grid.tiles[self.index(place)?] = tile;
        }
        Ok(grid)
    }
}
