//! What is solid: trunks, boulders, rails and the truck. It is the same at every quality.

use glam::{DQuat, DVec2, DVec3};

use super::{dressing, rail, trees, truck};
use crate::entity::Solid;
use crate::frame::Kind;
use crate::grid::{Grid, Rect};
use crate::land::Land;
use crate::route::Route;
use crate::units::Bearing;

/// No trunk or boulder reaches further than this from its middle.
const STOUTEST: f64 = 3.0;
/// Each reaches this far below the ground, so that nothing slips under it.
const FOOTING: f64 = 1.0;

/// A solid that stands on the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    pub(crate) kind: Kind,
    pub(crate) place: DVec3,
    pub(crate) solid: Solid,
}

impl Fixture {
    /// `size` is its width, its length along `bearing`, and its height.
    pub(crate) fn new(kind: Kind, foot: DVec2, bearing: Bearing, size: DVec3) -> Self {
        let solid = Solid {
            turn: DQuat::from_rotation_z(-bearing.0),
            ..Solid::new(size + DVec3::Z * FOOTING)
        };
        Self { kind, place: foot.extend((size.z - FOOTING) / 2.0), solid }
    }

    fn plant(kind: Kind, foot: DVec2, height: f64) -> Self {
        let girth = match kind {
            Kind::BOULDER | Kind::KOPJE => 1.0,
            Kind::BAOBAB => 0.22,
            _ => 0.06,
        };
        Self::new(kind, foot, Bearing(foot.x), DVec3::new(girth, girth, 1.0) * height)
    }

    pub(crate) fn holds(&self, point: DVec2, radius: f64) -> bool {
        let within = self.solid.turn.conjugate() * (point.extend(0.0) - self.place);
        within.abs().cmple(self.solid.size / 2.0 + radius).all()
    }

    /// How far along a way over the ground a thing of this radius meets it, from 0 to 1.
    pub(crate) fn blocks(&self, from: DVec2, to: DVec2, radius: f64) -> Option<f64> {
        self.solid
            .entry(from.extend(0.0) - self.place, (to - from).extend(0.0), radius)
            .map(|entry| entry.share)
    }
}

/// The trunks, boulders and lengths of rail that may be within `margin` of a way over the ground.
pub(crate) fn near(route: &Route, from: DVec2, to: DVec2, margin: f64) -> Vec<Fixture> {
    let (middle, reach) = (from.midpoint(to), from.distance(to) / 2.0 + margin + STOUTEST);
    let (mut found, land) = (vec![], route.land());
    for stretch in route.road().stretches.near(middle, reach + 2.0 * rail::APPROACH) {
        let leg = &route.legs()[stretch.leg];
        for (_, tree) in trees::beside(leg, stretch)
            .filter(|(_, tree)| leg.world(tree.spot).distance(middle) <= reach)
        {
            let (kind, _) = tree.drawings(&route.landscape().country().avenue);
            found.push(Fixture::plant(*kind, leg.world(tree.spot), tree.height));
        }
        rail::each_bay(route, stretch, |bay| {
            if let Some(next) = bay.next.filter(|_| bay.post.distance(middle) <= reach) {
                let size = DVec3::new(
                    rail::BAR_THICKNESS,
                    bay.post.distance(next),
                    rail::BAR_HEIGHT + rail::BAR_THICKNESS / 2.0,
                );
                found.push(Fixture::new(
                    Kind::STEEL,
                    bay.post.midpoint(next),
                    Bearing::of(next - bay.post),
                    size,
                ));
            }
        });
    }
    let margin = margin + STOUTEST;
    let tiles =
        Rect::new(Land::tile_at(from.min(to) - margin), Land::tile_at(from.max(to) + margin) + 1);
    let wild =
        land.grid().walk(tiles).places().filter_map(|tile| dressing::standing_on(land, tile));
    found.extend(wild.map(|(foot, plant)| Fixture::plant(plant.kind, foot, plant.size.into())));
    found
}

/// The truck, so many metres along its route, unless it has gone.
pub(crate) fn truck(route: &Route, distance: f64) -> Option<Fixture> {
    let (middle, bearing) = truck::path(route, distance)?;
    let size = DVec3::new(2.0 * truck::HALF_WIDTH, truck::NOSE - truck::TAIL, truck::HEIGHT);
    Some(Fixture::new(
        Kind::TRUCK,
        middle + bearing.ahead() * truck::NOSE.midpoint(truck::TAIL),
        bearing,
        size,
    ))
}
