//! Places to remember: tunnels of trees, homesteads, passes, waterfalls and the lodge at the finish.

use glam::DVec2;

use super::Group;
use crate::frame::Kind;
use crate::land::Clearing;
use crate::landform::{Landform, River};
use crate::landscape::Building;
use crate::road::{Feature, Leg, Road, Spot};
use crate::util::random::Rng;
use crate::util::spatial_index::{Bounded, SpatialIndex};

/// The highest crest in each of this many nodes of the profile, about 4 km, is a pass.
const NODES_PER_PASS: usize = 340;
/// A tunnel's trees: the metres between them, their distance from the centre line, and their height.
const ARCH_SPACING: f64 = 11.0;
const ARCH_SET_BACK: f64 = 5.5;
const ARCH_HEIGHTS: (f64, f64) = (12.0, 14.5);

/// The arrival, as (pose, height, metres past the finish, metres to the right).
#[rustfmt::skip]
const ARRIVAL: [(&str, f64, f64, f64); 17] = [
    ("lodge", 11.0, Road::DRIVE, 0.0),
    ("tent", 3.6, 17.0, -15.0), ("tent", 3.6, 19.0, 16.0), ("tent", 3.6, -2.0, -18.0), ("tent", 3.6, 3.0, 21.0),
    ("banner", 6.0, -12.0, -5.0), ("banner", 6.0, -12.0, 5.0), ("banner", 6.0, -36.0, -5.0), ("banner", 6.0, -36.0, 5.0),
    ("lantern", 2.6, 12.0, -4.0), ("lantern", 2.6, 12.0, 4.0), ("lantern", 2.6, -24.0, -3.6), ("lantern", 2.6, -24.0, 3.6),
    ("lantern", 2.6, -48.0, -3.6), ("lantern", 2.6, -48.0, 3.6), ("lantern", 2.6, -70.0, -3.6), ("lantern", 2.6, -70.0, 3.6),
];

/// One thing that stands at a place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prop {
    pub(crate) id: u64,
    pub(crate) kind: Kind,
    pub(crate) pose: u8,
    pub(crate) point: DVec2,
    pub(crate) height: f64,
    /// The way that its drawing's right should point, or zero if it is never mirrored.
    pub(crate) toward: DVec2,
}

impl Bounded for Prop {
    const CELL: f64 = 256.0;

    fn middle(&self) -> DVec2 {
        self.point
    }

    fn radius(&self) -> f64 {
        0.0
    }
}

/// Every place's props, and the ground that is kept open round them.
pub(crate) fn places(landform: &Landform) -> (SpatialIndex<Prop>, Vec<Clearing>) {
    let mut places = Places { landform, props: vec![], clearings: vec![] };
    for leg in &landform.road.legs {
        let biome = landform.landscapes().main(leg.centre(Feature::ALONG)).0.biome();
        match leg.feature {
            Some(Feature::TreeTunnel) => places.add_tunnel(leg, biome.great_tree),
            Some(Feature::Homestead) => places.add_homestead(leg, biome.homestead),
            _ if leg.bend.is_none() => places.add_arrival(leg),
            _ => {}
        }
    }
    landform.rivers.all().for_each(|river| places.add_river(river));
    places.add_passes();
    (SpatialIndex::new(places.props.into_iter()), places.clearings)
}

struct Places<'a> {
    landform: &'a Landform,
    props: Vec<Prop>,
    clearings: Vec<Clearing>,
}

impl Places<'_> {
    /// Adds a prop, unless another part of the road runs too near it.
    fn add(&mut self, (kind, pose): (Kind, u8), point: DVec2, height: f64, toward: DVec2) {
        let clearance =
            if toward == DVec2::ZERO { (height * height / 12.0).clamp(3.0, 12.0) } else { 4.0 };
        if self.landform.road.distance(point, clearance) >= clearance {
            let id = Group::Place.id(&self.landform.road.legs[0], self.props.len() as u32);
            self.props.push(Prop { id, kind, pose, point, height, toward });
        }
    }

    fn clear(&mut self, viewpoint: DVec2, centre: DVec2, radius: f64, is_graded: bool) {
        let slope = is_graded.then(|| Clearing::slope_to(self.landform, centre));
        self.clearings.push(Clearing { viewpoint, centre, radius, slope, pond: None });
    }

    fn add_tunnel(&mut self, leg: &Leg, kind: Kind) {
        let (from, to) = (Feature::TUNNEL.0, Feature::TUNNEL.1.min(leg.segment.length - 15.0));
        let mut rng = Rng::new(Group::Place.seed(leg, 0));
        for number in 0..(2.0 * (to - from) / ARCH_SPACING) as u32 {
            let side = if number % 2 == 0 { 1.0 } else { -1.0 };
            let along = from + ARCH_SPACING * (f64::from(number) / 2.0 + rng.between(-0.15, 0.15));
            let point = leg.world(Spot::new(along, side * (ARCH_SET_BACK + rng.between(0.0, 0.8))));
            let (pose, height) = (rng.among(&(0..3)), rng.between(ARCH_HEIGHTS.0, ARCH_HEIGHTS.1));
            self.add((kind, pose), point, height, leg.bearing.right() * -side);
        }
    }

    /// It is on the left, as any pigs are on the right.
    fn add_homestead(&mut self, leg: &Leg, buildings: &[Building]) {
        let at = |along: f64, out: f64| leg.world(Spot::new(Feature::ALONG + along, -out));
        for &Building { kind, pose, height, along, out } in buildings {
            self.add((kind, kind.pose(pose)), at(along, out), height, DVec2::ZERO);
        }
        self.clear(at(-130.0, 0.0), at(0.0, 22.0), 26.0, true);
    }

    fn add_arrival(&mut self, leg: &Leg) {
        let at = |past: f64, across: f64| leg.world(Spot::new(leg.length() + past, across));
        for (pose, height, past, across) in
            ARRIVAL.into_iter().filter(|&(.., past, _)| leg.length() + past > 10.0)
        {
            self.add((Kind::LODGE, Kind::LODGE.pose(pose)), at(past, across), height, DVec2::ZERO);
        }
        self.clear(at(-60.0, 0.0), at(16.0, 0.0), 26.0, true);
    }

    fn add_river(&mut self, river: &River) {
        let viewpoint = river.crossing - river.ahead * 120.0;
        self.clear(viewpoint, river.crossing, 22.0, false);
        if let Some(foot) = river.fall {
            self.add((Kind::WATERFALL, 0), foot, River::FALL, DVec2::ZERO);
            self.clear(viewpoint, foot.lerp(river.crossing, 0.2), 20.0, true);
            self.clear(river.crossing, foot, 12.0, false);
        }
    }

    /// Each has a cairn and a sign, and no tree in the way of the view beyond.
    fn add_passes(&mut self) {
        for nodes in self.landform.profile.nodes.chunks(NODES_PER_PASS) {
            let crests = nodes.array_windows().filter(|[a, b]| a.grade > 0.0 && b.grade <= 0.0);
            let Some([top, next]) = crests.max_by(|a, b| a[0].height.total_cmp(&b[0].height))
            else {
                continue;
            };
            let ahead = (next.point - top.point).normalize();
            for (pose, height, right) in [("cairn", 2.6, 5.6), ("sign", 3.0, -4.4)] {
                let point = top.point - ahead.perp() * right;
                let is_on_a_bridge = self
                    .landform
                    .rivers
                    .near(point, 0.0)
                    .any(|river| river.crossing.distance(point) < 30.0);
                if !is_on_a_bridge {
                    self.add((Kind::CAIRN, Kind::CAIRN.pose(pose)), point, height, DVec2::ZERO);
                }
            }
            self.clear(top.point - ahead * 30.0, top.point + ahead * 110.0, 90.0, false);
        }
    }
}
