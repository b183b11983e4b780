//! An angular bend: two rectangles of road that touch at their inside corner.

use libm::{exp, log, sincos, tan};

use super::place::Spot;
use crate::util::constants::HALF_WIDTH;
use crate::util::math::{DEGREE, lerp};

/// The speed at which the tour takes a corner of so many degrees.
const SPEEDS: [(f64, f64); 6] =
    [(15.0, 1.297), (20.0, 0.84), (30.0, 0.461), (50.0, 0.222), (70.0, 0.139), (80.0, 0.117)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    /// In radians, right positive.
    pub(crate) turn: f64,
    pub(crate) speed: f64,
    /// Where the centre line enters the next road's strip.
    pub(crate) commit: f64,
    /// The next segment's origin, in this one's frame.
    pub(crate) exit: Spot,
    sin: f64,
    cos: f64,
}

impl Corner {
    /// The corner at the end of `length` metres of road.
    pub(crate) fn new(length: f64, degrees: f64) -> Self {
        let turn = degrees * DEGREE;
        let (sin, cos) = sincos(turn);
        Self {
            turn,
            speed: speed(degrees.abs()),
            commit: length - HALF_WIDTH / tan(turn.abs()),
            exit: Spot::new(
                length + HALF_WIDTH * sin.abs(),
                turn.signum() * HALF_WIDTH * (1.0 - cos),
            ),
            sin,
            cos,
        }
    }

    /// A spot of this segment, in the next one's frame.
    pub(crate) fn beyond(&self, spot: Spot) -> Spot {
        let (along, across) = (spot.along - self.exit.along, spot.across - self.exit.across);
        Spot::new(self.cos * along + self.sin * across, -self.sin * along + self.cos * across)
    }

    /// How far each edge of the road is moved along, for a metre across, where the two roads meet.
    pub(crate) fn mitre(&self) -> f64 {
        tan(self.turn / 2.0)
    }
}

/// The logarithm of the speed is linear between two angles of the table, and on past its ends.
fn speed(degrees: f64) -> f64 {
    if let Some(&(_, speed)) = SPEEDS.iter().find(|&&(angle, _)| angle == degrees) {
        return speed;
    }
    let above = SPEEDS.partition_point(|&(angle, _)| angle < degrees).clamp(1, SPEEDS.len() - 1);
    let ((low, fast), (high, slow)) = (SPEEDS[above - 1], SPEEDS[above]);
    exp(lerp(log(fast), log(slow), (degrees - low) / (high - low)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::math::assert_near;

    #[test]
    fn the_commit_points_of_segments_1_2_and_7() {
        assert_near(Corner::new(500.0, 50.0).commit, 498.3218007376, 1e-10);
        assert_near(Corner::new(320.0, -70.0).commit, 319.2720595315, 1e-10);
        assert_near(Corner::new(1200.0, 80.0).commit, 1199.6473460386, 1e-10);
    }

    #[test]
    fn speeds_are_exact_at_the_table_and_geometric_elsewhere() {
        assert_eq!(speed(15.0), 1.297);
        assert_eq!(Corner::new(300.0, -70.0).speed, 0.139);
        assert_near(speed(40.0), (0.461_f64 * 0.222).sqrt(), 1e-12);
        assert_near(speed(10.0), 1.297 * 1.297 / 0.84, 1e-12);
        assert_near(speed(90.0), 0.117 * 0.117 / 0.139, 1e-12);
    }

    #[test]
    fn the_two_roads_share_their_inside_corner() {
        for (degrees, inside) in [(50.0, 2.0), (-70.0, -2.0)] {
            let there = Corner::new(300.0, degrees).beyond(Spot::new(300.0, inside));
            assert_near(there.along, 0.0, 1e-12);
            assert_near(there.across, inside, 1e-12);
        }
    }
}
