//! What is solid: trunks, boulders, rails and the truck. It is the same at every quality.

use std::f64::consts::SQRT_2;

use glam::{DQuat, DVec2, DVec3};

use super::{rail, truck};
use crate::entity::Solid;
use crate::frame::Kind;
use crate::grid::{Grid, Rect};
use crate::land::{Land, vegetation};
use crate::landform::River;
use crate::road::avenue;
use crate::route::Route;
use crate::util::units::Bearing;

/// No trunk or boulder reaches further than this from its middle.
const LARGEST_RADIUS: f64 = 3.0;
/// Each reaches this far below the ground, so that nothing slips under it.
const FOOTING: f64 = 1.0;

/// A solid that stands on the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collider {
    pub(crate) kind: Kind,
    pub(crate) place: DVec3,
    pub(crate) solid: Solid,
}

impl Collider {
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
            Kind::CRAG | Kind::TOR | Kind::WATERFALL | Kind::FARM | Kind::STATION => 1.0,
            Kind::BAOBAB => 0.22,
            _ => 0.06,
        };
        let width = (girth * height).min(SQRT_2 * LARGEST_RADIUS);
        Self::new(kind, foot, Bearing(foot.x), DVec3::new(width, width, height))
    }

    pub(crate) fn holds(&self, point: DVec2, radius: f64) -> bool {
        let within = self.solid.turn.conjugate() * (point.extend(0.0) - self.place);
        within.abs().cmple(self.solid.size / 2.0 + radius).all()
    }

    /// Whether the circle that holds it comes within `reach` of a point.
    pub(crate) fn may_come_within(&self, point: DVec2, reach: f64) -> bool {
        let reach = reach + self.solid.size.truncate().element_sum() / 2.0;
        self.place.truncate().distance_squared(point) <= reach * reach
    }

    /// How far along a way over the ground a thing of this radius meets it, from 0 to 1.
    pub(crate) fn blocks(&self, from: DVec2, to: DVec2, radius: f64) -> Option<f64> {
        self.solid
            .entry(from.extend(0.0) - self.place, (to - from).extend(0.0), radius)
            .map(|entry| entry.share)
    }
}

/// The trunks, boulders, buildings and lengths of rail that may be within `margin` of a way over the ground.
pub(crate) fn near(route: &Route, from: DVec2, to: DVec2, margin: f64) -> Vec<Collider> {
    // A margin round a box is widest at the corners.
    let (middle, margin) = (from.midpoint(to), SQRT_2 * margin + LARGEST_RADIUS);
    let reach = from.distance(to) / 2.0 + margin;
    let way = to - from;
    let is_near = |point: DVec2| {
        let share = ((point - from).dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0);
        point.distance_squared(from + way * share) <= margin * margin
    };
    let (mut found, land) = (vec![], route.land());
    for stretch in route.road().stretches.near(middle, reach + 2.0 * rail::APPROACH) {
        let leg = &route.legs()[stretch.leg];
        for (_, tree) in
            avenue::beside(leg, stretch).filter(|(_, tree)| is_near(leg.world(tree.spot)))
        {
            let (kind, _) = tree.drawings(&land.landscape_at(leg.world(tree.spot)).biome().avenue);
            found.push(Collider::plant(*kind, leg.world(tree.spot), tree.height));
        }
        rail::each_span_near(route, stretch, (middle, reach), |bay| {
            if let Some(next) = bay.next {
                let size = DVec3::new(
                    rail::BAR_THICKNESS,
                    bay.post.distance(next),
                    rail::BAR_HEIGHT + rail::BAR_THICKNESS / 2.0,
                );
                found.push(Collider::new(
                    Kind::STEEL,
                    bay.post.midpoint(next),
                    Bearing::of(next - bay.post),
                    size,
                ));
            }
        });
    }
    let props = route.props().near(middle, reach);
    found.extend(props.map(|prop| Collider::plant(prop.kind, prop.point, prop.height)));
    let bridges =
        land.generator.landform.rivers.near(middle, 0.0).filter(|river| river.deck.is_some());
    for river in
        bridges.filter(|river| river.crossing.distance(middle) < reach + River::DECK.length())
    {
        let size = DVec3::new(rail::BAR_THICKNESS, 2.0 * River::DECK.y, 1.0);
        found.extend([-rail::PARAPET, rail::PARAPET].map(|across| {
            Collider::new(
                Kind::STEEL,
                river.crossing + river.ahead.perp() * across,
                Bearing::of(river.ahead),
                size,
            )
        }));
    }
    let tiles =
        Rect::new(Land::tile_at(from.min(to) - margin), Land::tile_at(from.max(to) + margin) + 1);
    let blocks = land.generator.blocking_tiles(middle, reach + Land::TILE);
    let wild = land.grid().walk(tiles).places().filter_map(|tile| {
        vegetation::standing_on(land, tile, |foot| is_near(foot) && blocks(tile))
    });
    found.extend(wild.map(|(foot, plant)| Collider::plant(plant.kind, foot, plant.size.into())));
    found
}

/// The truck, so many metres along its route, unless it has gone.
pub(crate) fn of_truck(route: &Route, distance: f64) -> Option<Collider> {
    let (middle, bearing) = truck::path(route, distance)?;
    let size = DVec3::new(2.0 * truck::HALF_BODY_WIDTH, truck::NOSE - truck::TAIL, truck::HEIGHT);
    Some(Collider::new(
        Kind::TRUCK,
        middle + bearing.ahead() * truck::NOSE.midpoint(truck::TAIL),
        bearing,
        size,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Frame, Landscape, Ride, View};

    #[test]
    fn each_tree_and_rock_in_the_picture_is_solid_out_to_its_corners() {
        const MARGIN: f64 = 0.15;
        for landscape in [Landscape::Highland, Landscape::Savanna] {
            let (route, mut frame) = (Route::classic().with_land(landscape, 3), Frame::default());
            Ride::new(route.clone()).frame(&View::default(), &mut frame);
            let kinds = [Kind::CONIFER, Kind::ACACIA, Kind::BOULDER, Kind::KOPJE];
            let mut count = 0;
            for sprite in frame.sprites.iter().filter(|s| kinds.contains(&s.kind) && s.size > 1.8) {
                let foot = frame.origin + sprite.place.truncate().as_dvec2();
                if !route.land().terrain_at(foot).blocks_sight() {
                    continue;
                }
                let is_it = |collider: &Collider| collider.place.truncate().distance(foot) < 0.01;
                let Some(Collider { solid, .. }) =
                    near(&route, foot, foot, 0.0).into_iter().find(is_it)
                else {
                    panic!("{sprite:?} is not solid");
                };
                let corner = foot + (solid.turn * (solid.size / 2.0 + MARGIN)).truncate();
                assert!(near(&route, corner, corner, MARGIN).iter().any(is_it));
                count += 1;
            }
            assert!(count > 100, "{count}");
        }
    }
}
