//! How the tour accelerates: as hard as the strictest of five limits allows.

use super::arc::{Arc, MAX_ACROSS, keeps_well_within};
use super::steering::{Coast, coast};
use crate::rider::{Bike, GAWKING_SPEED, noticed_pig};
use crate::road::{Curve, Leg};
use crate::route::Route;
use crate::util::constants::BRAKING_ZONE;
use crate::util::math::brake;

/// The braking that it plans for a curve, and the hardest, for one that comes too soon after the last.
pub(super) const EASY_BRAKING: f64 = 0.022;
const HARD_BRAKING: f64 = 0.08;
/// How far short of the pig the rider is down to that speed.
const GAWKING_GAP: f64 = 25.0;
/// The braking for the road's edge fades over about this many simulated steps.
const SHOULDER_MOVES: f64 = 20.0;

/// The least of all limits but the [`shoulder`]. An animal in the road may hold the throttle.
pub(super) fn acceleration(bike: &Bike, route: &Route, held: bool) -> f64 {
    let leg = &route.legs()[bike.place.segment];
    let bend = leg.curve().map_or_else(|| corner(bike, leg), |ahead| Some(curve(bike, &ahead)));
    [bend, held.then_some(0.0), gawk(bike, route)]
        .into_iter()
        .flatten()
        .fold(Bike::FULL_THROTTLE, f64::min)
}

/// The route's end is a corner that is taken at rest.
fn corner(bike: &Bike, leg: &Leg) -> Option<f64> {
    let along = bike.place.along;
    let (speed, commit) = leg.corner().map_or((0.0, leg.length()), |c| (c.speed, c.commit));
    (leg.length() - along <= BRAKING_ZONE).then(|| brake(bike.speed, speed, commit - along))
}

fn curve(bike: &Bike, curve: &Curve) -> f64 {
    let gap = (curve.start - bike.place.along - bike.speed).max(0.0);
    let allowed = (curve.speed() * curve.speed() + 2.0 * EASY_BRAKING * gap).sqrt();
    (allowed - bike.speed).max(-HARD_BRAKING)
}

fn gawk(bike: &Bike, route: &Route) -> Option<f64> {
    let pig = noticed_pig(bike, route)?;
    Some(brake(bike.speed, GAWKING_SPEED, (pig.along - bike.place.along - GAWKING_GAP).max(1.0)))
}

/// The limit on a bike that would leave a straight road at this lean.
pub(super) fn shoulder(bike: &Bike, lean: f64) -> Option<f64> {
    if keeps_well_within(bike, lean)
        || Arc::new(bike).end(lean).is_some_and(|across| across.abs() < MAX_ACROSS)
    {
        return None;
    }
    match coast(bike, lean) {
        Coast::OffLeft { moves } | Coast::OffRight { moves } => {
            let moves = f64::from(moves);
            Some(-bike.speed / (2.0 * moves) * libm::exp(-moves / SHOULDER_MOVES))
        }
        Coast::On { .. } => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::util::math::assert_near;

    #[test]
    fn the_shoulder_slows_a_bike_that_points_off_the_road() {
        assert_near(shoulder(&Bike::at(0.0, 0.0, -1.5, 0.7), 0.0).unwrap(), -0.1004159306, 1e-10);
        assert_eq!(shoulder(&Bike::at(0.0, 0.0, 0.0, 0.7), 0.0), None);
    }

    #[test]
    fn braking_runs_from_60_m_out_to_the_commit_point() {
        let route = Route::classic();
        let at = |along, held| acceleration(&Bike::at(along, 0.0, 0.0, 2.0), &route, held);
        assert_eq!(at(439.99, false), 0.01);
        assert_eq!(at(439.99, true), 0.0);
        assert_near(at(440.0, false), (0.222 * 0.222 - 4.0) / (2.0 * 58.3218007376), 1e-12);
        assert_eq!(at(499.0, false), 0.0);
    }
}
