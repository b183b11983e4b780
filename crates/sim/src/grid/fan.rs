//! All that can be seen from one point.
//!
//! Tiles are taken nearest first, which is the order in which any ray meets them. One is seen if
//! its arc meets the directions that are still open, and a wall closes its own. Only the outward
//! neighbours of seen tiles are ever looked at, so the cost follows what is seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};

use super::{Arc, Arcs, Grid};

/// The centre is kept this far inside its tile, so that each step outward is strictly further.
const INSET: f64 = 1e-6;

/// A view over a grid. A tile is seen if any of it is, and its centre is within range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fan {
    /// The point that it is seen from. Its own tile is always seen, and hides nothing.
    pub centre: DVec2,
    /// How far to look, in tiles.
    pub range: f64,
    /// The directions to look in. They are all of them by default.
    pub arc: Arc,
    /// A direction and half a field of view, which wins over `arc`.
    pub facing: Option<(DVec2, f64)>,
    /// Whether the walls that are seen are reported. They are not by default.
    pub walls: bool,
}

impl Fan {
    /// All round a point.
    pub fn new(centre: DVec2, range: f64) -> Self {
        Self { centre, range, arc: Arc::FULL, facing: None, walls: false }
    }

    /// All round the centre of a tile.
    pub fn from_tile(centre: IVec2, range: f64) -> Self {
        Self::new(centre.as_dvec2() + 0.5, range)
    }

    /// Each place that is seen, once, with its tile: nearest first, and ties by row and column.
    pub fn with_tiles<G: Grid, F: Fn(&G::Tile) -> bool>(
        self,
        grid: &G,
        is_opaque: F,
    ) -> impl Iterator<Item = (IVec2, G::Tile)> {
        let home = self.centre.floor();
        let (centre, home) = (self.centre.clamp(home + INSET, home + 1.0 - INSET), home.as_ivec2());
        let mut open =
            Arcs::from(self.facing.map_or(self.arc, |(way, half)| Arc::around(way, half)));
        let mut waiting =
            BinaryHeap::from_iter(centre.is_finite().then_some(Reverse((0, home.y, home.x))));
        std::iter::from_fn(move || {
            loop {
                let next @ Reverse((_, y, x)) = waiting.pop()?;
                // A tile is reached from up to two others.
                if waiting.peek() == Some(&next) {
                    waiting.pop();
                }
                let place = IVec2::new(x, y);
                let arc = Arc::of_tile(place, centre);
                let Some(tile) =
                    (place == home || open.overlaps(arc)).then(|| grid.get_at(place)).flatten()
                else {
                    continue;
                };
                let is_wall = is_opaque(&tile);
                if is_wall && place != home {
                    open = open.subtract(arc);
                } else {
                    let outward = |step: &IVec2| step.dot((place - home).signum()) >= 0;
                    for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                        .iter()
                        .filter(|step| outward(step))
                    {
                        let next = place + next;
                        let squared = centre.distance_squared(next.as_dvec2() + 0.5);
                        if squared.sqrt() <= self.range {
                            waiting.push(Reverse((squared.to_bits(), next.y, next.x)));
                        }
                    }
                }
                if self.walls || !is_wall {
                    return Some((place, tile));
                }
            }
        })
    }

    /// The places alone, in the same order.
    pub fn places<G: Grid, F: Fn(&G::Tile) -> bool>(
        self,
        grid: &G,
        is_opaque: F,
    ) -> impl Iterator<Item = IVec2> {
        self.with_tiles(grid, is_opaque).map(|(place, _)| place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::DenseGrid;

    /// The grid with what is not seen from its middle left blank.
    fn seen(fan: impl Fn(Fan) -> Fan) -> [String; 5] {
        let rows = [".......", ".......", "....#..", ".......", "......."];
        let grid =
            DenseGrid::from_fn(7, 5, |place| rows[place.y as usize].as_bytes()[place.x as usize]);
        let mut picture = [[b' '; 7]; 5];
        for (place, tile) in
            fan(Fan::from_tile(IVec2::new(3, 2), 9.0)).with_tiles(&grid, |&tile| tile == b'#')
        {
            picture[place.y as usize][place.x as usize] = tile;
        }
        picture.map(|row| String::from_utf8(row.into()).unwrap())
    }

    #[test]
    fn a_wall_casts_a_shadow_and_is_reported_if_asked_for() {
        assert_eq!(seen(|fan| fan), ["...... ", ".....  ", "....   ", ".....  ", "...... "]);
        assert_eq!(seen(|fan| Fan { walls: true, ..fan })[2], "....#  ");
    }

    #[test]
    fn a_direction_wins_over_an_arc() {
        let (arc, facing) = (Arc::around(DVec2::Y, 0.1), Some((DVec2::NEG_X, 0.1)));
        assert_eq!(
            seen(|fan| Fan { arc, ..fan }),
            ["       ", "       ", "   .   ", "   .   ", "   .   "]
        );
        assert_eq!(
            seen(|fan| Fan { arc, facing, ..fan }),
            ["       ", "       ", "....   ", "       ", "       "]
        );
    }
}
