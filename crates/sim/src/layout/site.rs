//! Where each leg's herds and towers stand: in their usual places, unless the road is there.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{Group, herds, towers};
use crate::land::Clearing;
use crate::landform::Landform;
use crate::road::{Leg, Pigs, Road, Spot};
use crate::util::units::Bearing;

/// A site that is on the road is shifted. The search tries this many directions at each distance.
const SEARCH_DIRECTIONS: u32 = 8;
const SHIFTS: [f64; 8] = [2.0, 4.0, 7.0, 12.0, 20.0, 32.0, 50.0, 80.0];
/// A herd is kept in view from this far up the road.
const APPROACH: f64 = 110.0;
/// The landmark of a long curve is no further round it than this.
const INTO_THE_CURVE: f64 = 30.0;

/// The groups that get a site. A herd that is not listed here never appears.
const GROUPS: [Group; 6] = [
    Group::Cattle,
    Group::Pigs,
    Group::Landmark,
    Group::Warren,
    Group::EndTower,
    Group::MiddleTower,
];

/// The straight frame that a group's spots are given in. It is usually that of the leg's straight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Site {
    origin: DVec2,
    ahead: DVec2,
    pub(super) bearing: Bearing,
    shift: Spot,
    /// Where the first of its herd stands, if it has a herd.
    pub(crate) leader: Option<DVec2>,
}

impl Site {
    fn usual(leg: &Leg, group: Group) -> Self {
        let along = match leg.curve() {
            Some(curve) if group == Group::Landmark => {
                curve.start.midpoint(curve.end()).min(curve.start + INTO_THE_CURVE)
            }
            _ => leg.segment.length,
        };
        let bearing = leg.bearing_at(along);
        let origin = leg.centre(along) - bearing.ahead() * leg.segment.length;
        Self { origin, ahead: bearing.ahead(), bearing, shift: Spot::default(), leader: None }
    }

    pub(crate) fn world(&self, spot: Spot) -> DVec2 {
        let Spot { along, across } = self.shifted(spot);
        self.origin + self.ahead * along - self.ahead.perp() * across
    }

    fn shifted(&self, spot: Spot) -> Spot {
        Spot::new(spot.along + self.shift.along, spot.across + self.shift.across)
    }

    /// The nearest site at which the whole group is clear of the road. With none, it is left out.
    fn find(leg: &Leg, group: Group, road: &Road) -> Option<Self> {
        let (usual, members) = (Self::usual(leg, group), members(leg, group));
        let rings = SHIFTS.into_iter().flat_map(|distance| {
            (0..SEARCH_DIRECTIONS).map(move |way| {
                Bearing(TAU * f64::from(way) / f64::from(SEARCH_DIRECTIONS)).ahead() * distance
            })
        });
        let mut sites = [usual]
            .into_iter()
            .chain(rings.map(|shift| Self { shift: Spot::new(shift.y, shift.x), ..usual }));
        let is_clear = |site: &Self| {
            members
                .iter()
                .all(|&(spot, clearance)| road.distance(site.world(spot), clearance) >= clearance)
        };
        let site = sites.find(is_clear).filter(|_| !members.is_empty())?;
        Some(Self {
            leader: herds::herd(leg, group).next().map(|first| site.world(first.spot)),
            ..site
        })
    }
}

/// Each one's spot, and the distance that it keeps from any centre line.
fn members(leg: &Leg, group: Group) -> Vec<(Spot, f64)> {
    let animals = herds::herd(leg, group).map(|member| (member.spot, herds::ROAD_CLEARANCE));
    let pond = herds::pond(&leg.segment).filter(|_| group == Group::Landmark);
    let tower = towers::spot(&leg.segment, group).map(|spot| (spot, towers::ROAD_CLEARANCE));
    pond.map(|spot| (spot, herds::POND_ROAD_CLEARANCE))
        .into_iter()
        .chain(tower)
        .chain(animals)
        .collect()
}

/// The sites of one leg.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sites {
    sites: [Option<Site>; GROUPS.len()],
    /// The pig that turns the rider's head.
    pub(crate) watched_pig: Option<Spot>,
}

impl Sites {
    pub(crate) fn of(leg: &Leg, road: &Road) -> Self {
        let sites =
            Self { sites: GROUPS.map(|group| Site::find(leg, group, road)), watched_pig: None };
        let pig_site = sites
            .all()
            .find(|&(group, _)| group == Group::Pigs && leg.segment.pigs == Some(Pigs::Watched));
        Self {
            watched_pig: pig_site
                .map(|(_, site)| site.shifted(herds::watched_pig(leg.segment.length))),
            ..sites
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (Group, Site)> + use<> {
        GROUPS.into_iter().zip(self.sites).filter_map(|(group, site)| Some((group, site?)))
    }

    /// A tower is seen over the trees, so only its foot is cleared.
    pub(crate) fn clearings(
        &self,
        leg: &Leg,
        landform: &Landform,
    ) -> impl Iterator<Item = Clearing> {
        self.all().map(move |(group, site)| {
            let members = members(leg, group);
            let points = || members.iter().map(|&(spot, clearance)| (site.world(spot), clearance));
            let centre = points().map(|(point, _)| point).sum::<DVec2>() / members.len() as f64;
            let radius = points()
                .map(|(point, clearance)| point.distance(centre) + clearance)
                .fold(0.0, f64::max);
            let viewpoint = match group {
                Group::EndTower | Group::MiddleTower => centre - site.ahead,
                _ => landform.road.centre(leg.start + leg.spot(centre).along - APPROACH),
            };
            let pond = herds::pond(&leg.segment).filter(|_| group == Group::Landmark);
            let level = || landform.profile.height(leg.start + leg.segment.length + 10.0);
            let pond = pond.map(|spot| herds::water(&site, spot, level()));
            let slope = match group {
                Group::EndTower | Group::MiddleTower => None,
                _ if pond.is_some() => Some(0.0),
                _ => Some(Clearing::slope_to(landform, centre)),
            };
            Clearing { viewpoint, centre, radius, slope, pond }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Route, Segment};

    #[test]
    fn nothing_on_the_classic_route_is_moved() {
        let route = Route::classic();
        let sites: Vec<_> = route.legs().iter().flat_map(|leg| route.sites(leg).all()).collect();
        assert_eq!(sites.len(), 19 + 9 + 18 + 6 + 20);
        assert!(sites.iter().all(|(_, site)| site.shift == Spot::default()));
    }

    #[test]
    fn a_tower_in_the_way_of_a_gentle_bend_is_moved_clear() {
        let route =
            Route::new(vec![Segment::new(300.0, Some(10.0)), Segment::new(300.0, None)]).unwrap();
        let (_, site) = route
            .sites(&route.legs()[0])
            .all()
            .find(|&(group, _)| group == Group::EndTower)
            .unwrap();
        assert_ne!(site.shift, Spot::default());
        assert_eq!(route.to_road(site.world(Spot::new(460.0, 20.0)), 12.0), None);
    }
}
