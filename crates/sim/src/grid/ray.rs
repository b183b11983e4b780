//! A ray, stepped from tile to tile until it meets a wall.

use glam::{DVec2, IVec2};

use super::Grid;

/// A ray that crosses two lines of the grid within this many tiles passes through their corner.
const CORNER: f64 = 1e-9;

/// A ray over a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts, as a point of the plane.
    pub start: DVec2,
    /// Used as given: distances are in multiples of it.
    pub direction: DVec2,
    /// The greatest distance at which it hits anything.
    pub range: f64,
    /// Whether a wall in the starting tile is passed over. It is not by default.
    pub ignore_start: bool,
}

/// Where a ray met a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<T> {
    /// To where the ray enters the tile.
    pub distance: f64,
    /// The wall.
    pub tile: T,
    /// Its place.
    pub place: IVec2,
}

impl Ray {
    /// A ray from a point.
    pub fn new(start: DVec2, direction: DVec2, range: f64) -> Self {
        Self { start, direction, range, ignore_start: false }
    }

    /// A ray from the centre of a tile.
    pub fn from_tile(start: IVec2, direction: DVec2, range: f64) -> Self {
        Self::new(start.as_dvec2() + 0.5, direction, range)
    }

    /// The first wall, or `None` once the ray is past its range or outside the grid.
    ///
    /// Through an exact corner it hits a wall on either side, so it never slips between two. With a
    /// direction that is zero or not finite, it hits nothing.
    pub fn cast<G: Grid>(
        &self,
        grid: &G,
        is_wall: impl Fn(&G::Tile) -> bool,
    ) -> Option<Hit<G::Tile>> {
        self.first(
            |place| grid.contains(place),
            |place, distance| {
                grid.get_at(place).filter(&is_wall).map(|tile| Hit { distance, tile, place })
            },
        )
    }

    /// The first that `wall` makes of a place on the way and its distance, while `is_inside` the place.
    pub(crate) fn first<T>(
        &self,
        is_inside: impl Fn(IVec2) -> bool,
        wall: impl Fn(IVec2, f64) -> Option<T>,
    ) -> Option<T> {
        if !(self.start.is_finite() && self.direction.is_finite()) || self.direction == DVec2::ZERO
        {
            return None;
        }

        let mut place = self.start.floor().as_ivec2();
        let (mut distance, mut is_start) = (0.0, true);
        let step = IVec2::select(self.direction.cmpgt(DVec2::ZERO), IVec2::ONE, IVec2::NEG_ONE);
        let tie = CORNER / self.direction.abs().max_element();
        while distance <= self.range && is_inside(place) {
            if !(is_start && self.ignore_start)
                && let Some(hit) = wall(place, distance)
            {
                return Some(hit);
            }
            is_start = false;
            let lines = (place + step.max(IVec2::ZERO)).as_dvec2();
            let to_lines = ((lines - self.start) / self.direction).abs();
            let to_lines =
                DVec2::select(self.direction.cmpeq(DVec2::ZERO), DVec2::INFINITY, to_lines);
            distance = to_lines.min_element();
            let crossing =
                IVec2::select(to_lines.cmple(DVec2::splat(distance + tie)), step, IVec2::ZERO);
            if crossing == step && distance <= self.range {
                let beside = [step.with_y(0), step.with_x(0)].map(|side| place + side);
                if let Some(hit) = beside.into_iter().find_map(|place| wall(place, distance)) {
                    return Some(hit);
                }
            }
            place += crossing;
        }
        None
    }

    /// [`cast`](Self::cast) on a grid in which `true` is floor and `false` is a wall.
    pub fn cast_on_floor(&self, grid: &impl Grid<Tile = bool>) -> Option<Hit<bool>> {
        self.cast(grid, |&floor| !floor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::DenseGrid;

    fn hit(walls: &[(i32, i32)], ray: Ray) -> Option<(f64, (i32, i32))> {
        let grid = DenseGrid::from_fn(9, 9, |place| !walls.contains(&place.into()));
        ray.cast_on_floor(&grid).map(|hit| (hit.distance, hit.place.into()))
    }

    fn ray(direction: (f64, f64), range: f64) -> Ray {
        Ray::from_tile(IVec2::new(4, 4), direction.into(), range)
    }

    #[test]
    fn it_stops_at_the_first_wall_within_its_range() {
        let walls = [(1, 4), (0, 4), (4, 8)];
        assert_eq!(hit(&walls, ray((-1.0, 0.0), 2.5)), Some((2.5, (1, 4))));
        assert_eq!(hit(&walls, ray((-1.0, 0.0), 2.4)), None);
        assert_eq!(hit(&walls, ray((0.0, 2.0), 9.0)), Some((1.75, (4, 8))));
        assert_eq!(hit(&walls, ray((1.0, 0.1), f64::INFINITY)), None);
    }

    #[test]
    fn a_wall_in_the_starting_tile_is_hit_unless_it_is_ignored() {
        let (walls, east) = ([(4, 4), (6, 4)], ray((1.0, 0.0), 9.0));
        assert_eq!(hit(&walls, east), Some((0.0, (4, 4))));
        assert_eq!(hit(&walls, Ray { ignore_start: true, ..east }), Some((1.5, (6, 4))));
    }

    #[test]
    fn it_never_slips_between_walls_that_touch_at_a_corner() {
        for (x, y) in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
            let found = hit(&[(4 + x, 4), (4, 4 + y)], ray((x.into(), y.into()), 9.0));
            assert_eq!(found.map(|(distance, _)| distance), Some(0.5));
        }
    }

    #[test]
    fn a_direction_that_is_nothing_ends_at_once() {
        for direction in [(0.0, 0.0), (f64::NAN, 1.0), (f64::INFINITY, 0.0)] {
            assert_eq!(hit(&[(5, 4)], ray(direction, f64::INFINITY)), None);
        }
    }
}
