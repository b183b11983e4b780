//! The colliders of the few squares of ground where something is rolling, kept from one step to the next.

use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::colliders::{self, Collider};
use crate::route::Route;
use crate::util::math::floor;

/// A square's side, and how far beyond it its colliders are found, in metres.
const SIDE: f64 = 6.0;
const MARGIN: f64 = 2.5;
const MOST_SQUARES: usize = 12;

/// It only saves time: what it gives doesn't depend on what it holds, so any two are equal.
#[derive(Clone, Debug, Default)]
pub(crate) struct NearbyColliders(Vec<(IVec2, Arc<[Collider]>)>);

impl NearbyColliders {
    /// Visits those that may come within `reach` of a point.
    pub(crate) fn visit(
        &mut self,
        route: &Route,
        point: DVec2,
        reach: f64,
        visit: impl FnMut(Collider),
    ) {
        let is_near = |collider: &Collider| collider.may_come_within(point, reach);
        if reach > MARGIN {
            return colliders::near(route, point, point, reach)
                .into_iter()
                .filter(is_near)
                .for_each(visit);
        }
        let square = floor(point / SIDE);
        let index = self.0.iter().rposition(|(known, _)| *known == square).unwrap_or_else(|| {
            if self.0.len() == MOST_SQUARES {
                self.0.remove(0);
            }
            let middle = (square.as_dvec2() + 0.5) * SIDE;
            self.0.push((
                square,
                colliders::near(route, middle, middle, SIDE / 2.0 + FRAC_1_SQRT_2 * MARGIN).into(),
            ));
            self.0.len() - 1
        });
        self.0[index].1.iter().copied().filter(is_near).for_each(visit);
    }
}

impl PartialEq for NearbyColliders {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
