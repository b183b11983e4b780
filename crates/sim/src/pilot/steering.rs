//! How the tour leans: it simulates trial leans, and takes the one that ends on the centre line.

use glam::{DVec2, Vec2Swizzles};

use super::arc::{Arc, LOOK_AHEAD, MARGINS, MAX_ACROSS, MAX_MOVES};
use crate::rider::Bike;
use crate::util::constants::TURN_PER_LEAN;
use crate::util::math::DEGREE;

/// The most that the lean changes in a step.
pub(super) const LEAN_RATE: f64 = DEGREE;
const ROUNDS: u32 = 12;

/// How a trial run at a fixed lean and speed ends, on a road that goes straight on for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Coast {
    OffLeft { moves: u32 },
    OffRight { moves: u32 },
    On { is_left: bool },
}

impl Coast {
    fn ends_on_the_left(self) -> bool {
        matches!(self, Self::OffLeft { .. } | Self::On { is_left: true })
    }
}

pub(super) fn coast(bike: &Bike, lean: f64) -> Coast {
    quick_coast(bike, lean).unwrap_or_else(|| exact_coast(bike, lean))
}

/// It turns a vector for each move, where the bike takes a sine and a cosine. `None` if the difference might matter.
fn quick_coast(bike: &Bike, lean: f64) -> Option<Coast> {
    let (start, turn) = (bike.place.across, TURN_PER_LEAN * lean);
    let (left, right) = (start.min(-MAX_ACROSS), start.max(MAX_ACROSS));
    let [mut way, turn] =
        [bike.yaw + turn / 2.0, turn].map(|angle| DVec2::from(libm::sincos(angle)).yx());
    way *= bike.speed;
    let mut place = DVec2::new(0.0, start);
    for moves in 1..=MAX_MOVES {
        (place, way) = (place + way, turn.rotate(way));
        if place.y < left + MARGINS.0 {
            return (place.y < left - MARGINS.0).then_some(Coast::OffLeft { moves });
        } else if place.y > right - MARGINS.0 {
            return (place.y > right + MARGINS.0).then_some(Coast::OffRight { moves });
        } else if place.x > LOOK_AHEAD - MARGINS.1 {
            break;
        }
    }
    ((place.x - LOOK_AHEAD).abs() > MARGINS.1 && place.y.abs() > MARGINS.0)
        .then_some(Coast::On { is_left: place.y < 0.0 })
}

fn exact_coast(bike: &Bike, lean: f64) -> Coast {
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
    Coast::On { is_left: trial.place.across < 0.0 }
}

/// The next lean, by bisection. A coast that ends exactly on the centre line counts as right.
pub(super) fn lean(bike: &Bike) -> f64 {
    let mut arc = Arc::new(bike);
    let (mut low, mut high) = (bike.lean - LEAN_RATE, bike.lean + LEAN_RATE);
    let (left, right) =
        arc.doubtful_leans(bike.lean.abs() + LEAN_RATE).unwrap_or((f64::MIN, f64::MAX));
    for _ in 0..ROUNDS {
        let lean = (low + high) / 2.0;
        let ends_on_the_left = if (left..=right).contains(&lean) {
            arc.end(lean)
                .map_or_else(|| coast(bike, lean).ends_on_the_left(), |across| across < 0.0)
        } else {
            lean < left
        };
        *(if ends_on_the_left { &mut low } else { &mut high }) = lean;
    }
    (low + high) / 2.0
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
        assert_eq!(coast(&Bike::at(0.0, 1.99, 0.0, 1.0), 0.0), Coast::On { is_left: false });
    }

    #[test]
    fn an_arc_that_is_sure_agrees_with_the_coast() {
        let (mut rng, mut sure) = (crate::util::random::Rng::new(1), 0);
        for trial in 0..200_000 {
            let scale = [1.0, 0.1, 1e-3, 1e-7][trial % 4];
            let [across, yaw, lean] = [2.2, 1.4, 0.4].map(|most| scale * rng.between(-most, most));
            let speed = [0.2, rng.between(0.0, 0.02), rng.between(0.0, 2.5)][(trial % 7).min(2)];
            let bike = Bike::at(rng.between(0.0, 1e6), across, yaw, speed);
            let stays_on = matches!(exact_coast(&bike, lean), Coast::On { .. });
            assert!(
                stays_on || !super::super::arc::keeps_well_within(&bike, lean),
                "{bike:?} {lean}"
            );
            let Some(end) = Arc::new(&bike).end(lean) else { continue };
            assert_eq!(end < 0.0, exact_coast(&bike, lean).ends_on_the_left(), "{bike:?} {lean}");
            assert_eq!(end.abs() < MAX_ACROSS, stays_on, "{bike:?} {lean}");
            sure += 1;
        }
        assert!(sure > 140_000, "{sure}");
    }

    #[test]
    fn a_lean_that_is_not_in_doubt_ends_on_its_own_side() {
        let (mut rng, mut sure) = (crate::util::random::Rng::new(2), 0);
        for trial in 0..200_000 {
            let scale = [1.0, 0.1, 1e-3, 1e-7][trial % 4];
            let [across, yaw] = [2.2, 0.3].map(|most| scale * rng.between(-most, most));
            let bike = Bike::at(rng.between(0.0, 1e6), across, yaw, rng.between(0.0, 2.5));
            let steepest = rng.between(0.0, 1.0);
            let Some((left, right)) = Arc::new(&bike).doubtful_leans(steepest) else { continue };
            for lean in [-steepest, left, right, steepest, rng.between(-steepest, steepest)] {
                if lean.abs() <= steepest && (lean <= left || lean >= right) {
                    assert_eq!(
                        exact_coast(&bike, lean).ends_on_the_left(),
                        lean <= left,
                        "{bike:?} {lean}"
                    );
                }
            }
            sure += 1;
        }
        assert!(sure > 120_000, "{sure}");
    }

    #[test]
    fn a_quick_coast_ends_as_the_bike_would() {
        let (mut rng, mut sure) = (crate::util::random::Rng::new(3), 0);
        for trial in 0..50_000 {
            let [across, yaw, lean] = [2.2, 1.7, 1.0].map(|most| rng.between(-most, most));
            let (yaw, lean) = (yaw * [1.0, 0.1][trial % 2], lean * [1.0, 0.03, 1e-3][trial % 3]);
            let speed = rng.between(0.0, [2.5, 0.2, 0.2, 0.01, 2.5][trial % 5]);
            let bike = Bike::at(rng.between(0.0, 1e6), across, yaw, speed);
            let Some(quick) = quick_coast(&bike, lean) else { continue };
            assert_eq!(quick, exact_coast(&bike, lean), "{bike:?} {lean}");
            sure += 1;
        }
        assert!(sure > 49_000, "{sure}");
    }

    #[test]
    fn a_coast_at_rest_ends() {
        assert_eq!(coast(&Bike::at(0.0, 0.5, 0.0, 0.0), 0.1), Coast::On { is_left: false });
    }
}
