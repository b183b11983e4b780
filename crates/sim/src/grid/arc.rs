//! Arcs of directions, and sets of them.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, IVec2};

/// An arc no larger than this, in radians, is rounding, and counts as empty.
const EPSILON: f64 = 1e-12;

/// The directions from one angle round to another, in radians. It may cross zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    /// From 0 to 2π.
    start: f64,
    size: f64,
}

impl Arc {
    /// No direction.
    pub const EMPTY: Self = Self { start: 0.0, size: 0.0 };
    /// Every direction.
    pub const FULL: Self = Self { start: 0.0, size: TAU };

    fn sized(start: f64, size: f64) -> Self {
        match size {
            _ if !start.is_finite() => Self::EMPTY,
            TAU.. => Self::FULL,
            EPSILON.. => Self { start: start.rem_euclid(TAU), size },
            _ => Self::EMPTY,
        }
    }

    /// From `from`, by rising angles, to `to`. If `to` is a whole turn or more beyond, it is full.
    pub fn new(from: f64, to: f64) -> Self {
        Self::sized(from, if to >= from { to - from } else { (to - from).rem_euclid(TAU) })
    }

    /// `half` either side of a direction.
    pub fn around(direction: DVec2, half: f64) -> Self {
        Self::sized(angle(direction) - half, 2.0 * half)
    }

    /// What a tile covers as seen from a point. From inside it, or on its edge, that is everything.
    pub fn of_tile(tile: IVec2, from: DVec2) -> Self {
        let low = tile.as_dvec2() - from;
        let high = low + 1.0;
        // The two corners that bound it depend only on which side of the point it lies.
        let (first, last) = match (side(low.x, high.x), side(low.y, high.y)) {
            (0, 0) => return Self::FULL,
            (1, 0) => (low, low.with_y(high.y)),
            (-1, 0) => (high, high.with_y(low.y)),
            (0, 1) => (low.with_x(high.x), low),
            (0, _) => (high.with_x(low.x), high),
            (1, 1) => (low.with_x(high.x), low.with_y(high.y)),
            (-1, -1) => (low.with_y(high.y), low.with_x(high.x)),
            (1, _) => (low, high),
            _ => (high, low),
        };
        Self::new(angle(first), angle(last))
    }

    /// Where it begins, from 0 to 2π.
    pub fn start(self) -> f64 {
        self.start
    }

    /// In radians.
    pub fn size(self) -> f64 {
        self.size
    }

    /// Whether it has no direction.
    pub fn is_empty(self) -> bool {
        self.size == 0.0
    }

    /// Whether an angle is in it, or at one of its ends.
    pub fn contains(self, angle: f64) -> bool {
        !self.is_empty() && (angle - self.start).rem_euclid(TAU) <= self.size
    }

    /// What is in both: no piece, one, or two if each reaches round to the other's far end.
    pub fn intersect(self, other: Self) -> impl Iterator<Item = Self> {
        let pieces = if self.size == TAU {
            [other, Self::EMPTY]
        } else if other.size == TAU {
            [self, Self::EMPTY]
        } else {
            let apart = other.start - self.start;
            let offset = if apart < 0.0 { apart + TAU } else { apart };
            [offset - TAU, offset].map(|from| {
                let (from, to) = (from.max(0.0), (from + other.size).min(self.size));
                Self::sized(self.start + from, to - from)
            })
        };
        pieces.into_iter().filter(|piece| !piece.is_empty())
    }

    /// What is in this and not in `other`: no piece, one, or two.
    pub fn subtract(self, other: Self) -> impl Iterator<Item = Self> {
        self.intersect(Self::sized(other.start + other.size, TAU - other.size))
    }
}

fn angle(direction: DVec2) -> f64 {
    let angle = libm::atan2(direction.y, direction.x);
    if angle < 0.0 { angle + 2.0 * PI } else { angle }
}

/// Which side of 0 an interval lies on, or 0 if it holds it.
fn side(low: f64, high: f64) -> i8 {
    i8::from(low > 0.0) - i8::from(high < 0.0)
}

/// A set of directions, as arcs that don't overlap. The default is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arcs(Vec<Arc>);

impl From<Arc> for Arcs {
    fn from(arc: Arc) -> Self {
        Self(Arc::FULL.intersect(arc).collect())
    }
}

impl Arcs {
    /// Its arcs.
    pub fn pieces(&self) -> &[Arc] {
        &self.0
    }

    /// In radians.
    pub fn size(&self) -> f64 {
        self.0.iter().map(|arc| arc.size).sum()
    }

    /// Whether it has no direction.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any of `arc` is in it.
    pub fn overlaps(&self, arc: Arc) -> bool {
        self.0.iter().any(|piece| piece.intersect(arc).next().is_some())
    }

    /// What is in both.
    #[must_use]
    pub fn intersect(&self, arc: Arc) -> Self {
        Self(self.0.iter().flat_map(|piece| piece.intersect(arc)).collect())
    }

    /// What is in this and not in `arc`.
    #[must_use]
    pub fn subtract(&self, arc: Arc) -> Self {
        Self(self.0.iter().flat_map(|piece| piece.subtract(arc)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arc(from: f64, to: f64) -> Arc {
        Arc::new(from.to_radians(), to.to_radians())
    }

    /// Each piece's start and size, in whole degrees.
    fn degrees(pieces: impl IntoIterator<Item = Arc>) -> Vec<(i32, i32)> {
        let whole = |angle: f64| angle.to_degrees().round() as i32;
        pieces.into_iter().map(|piece| (whole(piece.start), whole(piece.size))).collect()
    }

    #[test]
    fn an_arc_may_cross_zero() {
        assert_eq!(degrees([arc(350.0, 20.0), arc(-10.0, 20.0)]), [(350, 30); 2]);
        assert!(arc(350.0, 20.0).contains(0.0) && !arc(350.0, 20.0).contains(PI));
        assert_eq!(
            [arc(5.0, 5.0), arc(0.0, 360.0), arc(f64::NAN, 1.0)],
            [Arc::EMPTY, Arc::FULL, Arc::EMPTY]
        );
    }

    #[test]
    fn intersecting_and_subtracting_leave_up_to_two_pieces() {
        assert_eq!(degrees(arc(350.0, 20.0).intersect(arc(10.0, 90.0))), [(10, 10)]);
        assert_eq!(degrees(arc(0.0, 270.0).intersect(arc(180.0, 90.0))), [(0, 90), (180, 90)]);
        assert_eq!(degrees(arc(350.0, 40.0).subtract(arc(0.0, 10.0))), [(350, 10), (10, 30)]);
        assert_eq!(degrees(Arc::FULL.subtract(arc(90.0, 100.0))), [(100, 350)]);
        assert_eq!(degrees(arc(10.0, 20.0).subtract(Arc::FULL)), []);
        assert_eq!(degrees(arc(10.0, 20.0).subtract(Arc::EMPTY)), [(10, 10)]);
    }

    #[test]
    fn a_set_does_the_same_to_each_of_its_arcs() {
        let set = Arcs::from(arc(0.0, 90.0)).subtract(arc(30.0, 60.0)).intersect(arc(20.0, 70.0));
        assert_eq!(degrees(set.pieces().iter().copied()), [(20, 10), (60, 10)]);
        assert!(set.overlaps(arc(25.0, 40.0)) && !set.overlaps(arc(31.0, 59.0)));
        assert!(
            (set.size() - 20_f64.to_radians()).abs() < 1e-12 && Arcs::from(Arc::EMPTY).is_empty()
        );
    }

    #[test]
    fn a_tile_covers_the_arc_between_its_outer_corners() {
        let covers = |x, y| degrees([Arc::of_tile(IVec2::new(x, y), DVec2::splat(0.5))])[0];
        assert_eq!(
            [covers(1, 0), covers(0, 1), covers(-1, 0), covers(0, -1)],
            [(315, 90), (45, 90), (135, 90), (225, 90)]
        );
        assert_eq!(
            [covers(1, 1), covers(-1, 1), covers(-1, -1), covers(1, -1)],
            [(18, 53), (108, 53), (198, 53), (288, 53)]
        );
        assert_eq!(covers(0, 0), (0, 360));
    }
}
