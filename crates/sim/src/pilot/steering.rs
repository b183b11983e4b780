//! How the tour leans: it simulates trial leans, and takes the one that ends on the centre line.

use super::arc::{Arc, LOOK_AHEAD, MAX_ACROSS};
use crate::rider::Bike;
use crate::util::math::DEGREE;

const MAX_MOVES: u32 = 2000;
/// The most that the lean changes in a step.
pub(super) const LEAN_RATE: f64 = DEGREE;
const ROUNDS: u32 = 12;

/// How a trial run at a fixed lean and speed ends, on a road that goes straight on for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Coast {
    OffLeft { moves: u32 },
    OffRight { moves: u32 },
    On { across: f64 },
}

pub(super) fn coast(bike: &Bike, lean: f64) -> Coast {
    let start = bike.place;
    let (left, right) = (start.across.min(-MAX_ACROSS), start.across.max(MAX_ACROSS));
    let mut trial = Bike { lean, ..*bike };
    for moves in 1..=MAX_MOVES {
        trial.roll();
        if trial.place.across < left {
            return Coast::OffLeft { moves };
        }
        if trial.place.across > right {
            return Coast::OffRight { moves };
        }
        if trial.place.along - start.along >= LOOK_AHEAD {
            break;
        }
    }
    Coast::On { across: trial.place.across }
}

/// The next lean, by bisection. A coast that ends exactly on the centre line counts as right.
pub(super) fn lean(bike: &Bike) -> f64 {
    let mut arc = Arc::new(bike);
    let (mut low, mut high) = (bike.lean - LEAN_RATE, bike.lean + LEAN_RATE);
    for _ in 0..ROUNDS {
        let lean = (low + high) / 2.0;
        let ends_on_the_left =
            arc.end(lean).map_or_else(|| ends_on_the_left(bike, lean), |across| across < 0.0);
        *(if ends_on_the_left { &mut low } else { &mut high }) = lean;
    }
    (low + high) / 2.0
}

fn ends_on_the_left(bike: &Bike, lean: f64) -> bool {
    match coast(bike, lean) {
        Coast::OffLeft { .. } => true,
        Coast::OffRight { .. } => false,
        Coast::On { across } => across < 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coast_counts_the_move_that_leaves_the_road() {
        assert_eq!(coast(&Bike::at(0.0, 0.0, -1.5, 0.7), 0.0), Coast::OffLeft { moves: 3 });
        assert_eq!(coast(&Bike::at(0.0, 0.0, 1.5, 0.7), 0.0), Coast::OffRight { moves: 3 });
    }

    #[test]
    fn a_bike_outside_the_fence_may_stay_there() {
        assert_eq!(coast(&Bike::at(0.0, 1.99, 0.0, 1.0), 0.0), Coast::On { across: 1.99 });
    }

    #[test]
    fn an_arc_that_is_sure_agrees_with_the_coast() {
        let (mut rng, mut sure) = (crate::util::random::Rng::new(1), 0);
        for trial in 0..200_000 {
            let scale = [1.0, 0.1, 1e-3, 1e-7][trial % 4];
            let [across, yaw, lean] = [2.2, 1.4, 0.4].map(|most| scale * rng.between(-most, most));
            let bike = Bike::at(rng.between(0.0, 1e6), across, yaw, rng.between(0.0, 2.5));
            let Some(end) = Arc::new(&bike).end(lean) else { continue };
            assert_eq!(end < 0.0, ends_on_the_left(&bike, lean), "{bike:?} {lean}");
            assert_eq!(
                end.abs() < MAX_ACROSS,
                matches!(coast(&bike, lean), Coast::On { .. }),
                "{bike:?} {lean}"
            );
            sure += 1;
        }
        assert!(sure > 140_000, "{sure}");
    }

    #[test]
    fn a_coast_at_rest_ends() {
        assert_eq!(coast(&Bike::at(0.0, 0.5, 0.0, 0.0), 0.1), Coast::On { across: 0.5 });
    }
}
