//! Rivers. Each crosses the road at a bridge or a ford, and runs a few hundred metres either side of it.

use std::sync::OnceLock;

use glam::DVec2;

use super::{Landform, Profile};
use crate::road::{Feature, Leg, Road};
use crate::util::math::{DEGREE, lerp, ramp};
use crate::util::spatial_index::Bounded;
use crate::util::units::Bearing;

/// The metres between two nodes of a course, and the most nodes above and below the road.
const SPACING: f64 = 20.0;
const UPSTREAM: u32 = 11;
const DOWNSTREAM: u32 = 22;
/// A river shapes the land up to this far from its middle.
const VALLEY: f64 = 80.0;
/// The turn from the road to upstream. It is ahead of the rider, so that a waterfall is in view.
const SKEW: f64 = 48.0 * DEGREE;
const HALF_WIDTH: f64 = 5.5;
/// The water's level over the road's, at a bridge and at a ford.
const UNDER_A_BRIDGE: f64 = -3.2;
const OVER_A_FORD: f64 = 0.14;
/// A waterfall stands at this node above the road.
const FALL_NODE: u32 = 4;

/// A point of a river's middle line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    point: DVec2,
    level: f64,
    half_width: f64,
}

#[derive(Debug)]
pub(crate) struct River {
    pub(crate) leg: usize,
    /// Where it crosses the centre line, and the road's direction there.
    pub(crate) crossing: DVec2,
    pub(crate) ahead: DVec2,
    /// The height of its bridge's two ends. A ford has none.
    pub(crate) deck: Option<[f64; 2]>,
    pub(crate) level: f64,
    /// The foot of its waterfall.
    pub(crate) fall: Option<DVec2>,
    upstream: Bearing,
    /// From its source down. It is traced when it is first needed, so that a long route loads quickly.
    course: OnceLock<Vec<Node>>,
}

impl River {
    /// A waterfall's height.
    pub(crate) const FALL: f64 = 20.0;
    /// A bridge's deck reaches this far from the crossing: across the road, and along it.
    pub(crate) const DECK: DVec2 = DVec2::new(2.8, 19.0);

    pub(super) fn of(leg: &Leg, road: &Road, profile: &Profile) -> Option<Self> {
        let is_bridged = match leg.feature? {
            Feature::Bridge => true,
            Feature::Ford => false,
            _ => return None,
        };
        let (crossing, distance) = (leg.centre(Feature::ALONG), leg.start + Feature::ALONG);
        // Pigs stand on the right, so it then comes from the left.
        let side = if leg.segment.pigs.is_none() && leg.index % 2 == 1 { 1.0 } else { -1.0 };
        let fall_on = |side: f64| {
            let foot =
                crossing + (leg.bearing + side * SKEW).ahead() * SPACING * f64::from(FALL_NODE);
            (is_bridged && road.distance(foot, 55.0) >= 55.0).then_some(foot)
        };
        let side = if fall_on(side).is_none() && fall_on(-side).is_some() { -side } else { side };
        Some(Self {
            leg: leg.index,
            crossing,
            ahead: leg.bearing.ahead(),
            deck: is_bridged
                .then(|| [-1.0, 1.0].map(|end| profile.height(distance + end * Self::DECK.y))),
            level: profile.height(distance) + if is_bridged { UNDER_A_BRIDGE } else { OVER_A_FORD },
            fall: fall_on(side),
            upstream: leg.bearing + side * SKEW,
            course: OnceLock::new(),
        })
    }

    /// `ground`, or the height of the bridge if the point is on that. It blends over a metre beyond the edge.
    pub(crate) fn over(&self, point: DVec2, ground: f64) -> f64 {
        let offset = point - self.crossing;
        let within = DVec2::new(offset.perp_dot(self.ahead), offset.dot(self.ahead));
        match self.deck {
            Some([near, far]) if within.abs().cmplt(Self::DECK + DVec2::X).all() => {
                let deck = lerp(near, far, 0.5 + 0.5 * within.y / Self::DECK.y);
                lerp(deck, ground, ramp(within.x.abs(), Self::DECK.x, Self::DECK.x + 1.0))
            }
            _ => ground,
        }
    }

    pub(super) fn course(&self, landform: &Landform) -> &[Node] {
        self.course.get_or_init(|| {
            let level = self.level.max(landform.lake_level);
            let start = Node { point: self.crossing, level, half_width: HALF_WIDTH };
            let mut course = self.trace_up(start, landform);
            course.reverse();
            course.extend(&self.trace_down(start, landform)[1..]);
            course
        })
    }

    fn trace_up(&self, start: Node, landform: &Landform) -> Vec<Node> {
        let mut nodes = vec![start];
        for number in 1..=UPSTREAM {
            let last = nodes[nodes.len() - 1];
            let is_the_lip = self.fall.is_some() && number == FALL_NODE + 1;
            let meander = 0.5 * libm::sin(f64::from(number.saturating_sub(FALL_NODE + 1)));
            let run = if is_the_lip { 0.7 * SPACING } else { SPACING };
            let point = last.point + (self.upstream + meander).ahead() * run;
            if !is_the_lip && is_near_another_road(point, number, landform) {
                break;
            }
            let rise = match number {
                _ if is_the_lip => 0.85 * Self::FALL,
                ..=FALL_NODE => 0.0,
                _ => (landform.open_ground(point) - 1.5 - last.level).clamp(0.1, 2.5),
            };
            let half_width = match number {
                FALL_NODE if self.fall.is_some() => 1.7 * HALF_WIDTH,
                ..=FALL_NODE => HALF_WIDTH,
                _ => 0.5 * HALF_WIDTH,
            };
            nodes.push(Node { point, level: last.level + rise, half_width });
        }
        nodes
    }

    /// It meanders toward lower ground, and ends in a lake or a pool.
    fn trace_down(&self, start: Node, landform: &Landform) -> Vec<Node> {
        let (mut nodes, away) = (vec![start], self.upstream + 180.0 * DEGREE);
        let mut turn = 0.0;
        for number in 1..=DOWNSTREAM {
            let last = nodes[nodes.len() - 1];
            let next = |turn: f64| last.point + (away + turn).ahead() * SPACING;
            if number > 2 {
                let fall =
                    landform.open_ground(next(turn - 0.4)) - landform.open_ground(next(turn + 0.4));
                let meander = 0.3 * libm::cos(0.9 * f64::from(number));
                turn = (turn + 0.15 * fall.clamp(-1.0, 1.0) + meander).clamp(-0.7, 0.7);
            }
            let (point, ground) = (next(turn), landform.open_ground(next(turn)));
            if number > 1 && is_near_another_road(point, number, landform) {
                break;
            }
            let most = if number > 1 { 3.0 } else { 0.0 };
            let level =
                (ground - 1.5).clamp(last.level - most, last.level).max(landform.lake_level);
            nodes.push(Node { point, level, half_width: HALF_WIDTH + 0.15 * f64::from(number) });
            if ground < landform.lake_level - 2.0 && level == landform.lake_level {
                return nodes;
            }
        }
        if let [_, _, _, .., pool] = &mut nodes[..] {
            pool.half_width *= 2.0;
        }
        nodes
    }
}

/// The road that it crosses is allowed for: each node is further from that.
fn is_near_another_road(point: DVec2, number: u32, landform: &Landform) -> bool {
    let room = (0.5 * SPACING * f64::from(number)).min(VALLEY);
    landform.road.distance(point, room) < room
}

impl Bounded for River {
    const CELL: f64 = 2048.0;

    fn middle(&self) -> DVec2 {
        self.crossing
    }

    fn radius(&self) -> f64 {
        SPACING * f64::from(DOWNSTREAM) + VALLEY
    }
}

/// A river as it is beside one point.
#[derive(Clone, Copy)]
pub(super) struct Channel {
    level: f64,
    half_width: f64,
    /// From the point to its middle line.
    distance: f64,
    cell: f64,
}

impl Channel {
    /// Whether any of a course shapes the land within `radius` of a point.
    pub(super) fn is_near(course: &[Node], point: DVec2, radius: f64) -> bool {
        let reach = radius + VALLEY + SPACING;
        course.iter().any(|node| node.point.distance_squared(point) < reach * reach)
    }

    /// On a coarse mesh it is widened, so that it doesn't break up between the vertices.
    pub(super) fn beside(course: &[Node], point: DVec2, cell: f64) -> Option<Self> {
        let (mut sums, mut total, mut nearest) = (DVec2::ZERO, 0.0, VALLEY * VALLEY);
        for [from, to] in course.array_windows() {
            let way = to.point - from.point;
            let share = ((point - from.point).dot(way) / way.length_squared()).clamp(0.0, 1.0);
            let squared = point.distance_squared(from.point + way * share);
            let weight = super::weight(squared, VALLEY);
            let [from, to] = [from, to].map(|node| DVec2::new(node.level, node.half_width));
            sums += weight * from.lerp(to, share);
            total += weight;
            nearest = nearest.min(squared);
        }
        (total > 0.0).then(|| Self {
            level: sums.x / total,
            half_width: (sums.y / total).max(0.6 * cell),
            distance: nearest.sqrt(),
            cell,
        })
    }

    /// Metres from the water's edge, below 0 in it.
    fn shore(&self) -> f64 {
        self.distance - self.half_width
    }

    /// Lowers ground that is above its bed, or too steeply above its banks.
    pub(super) fn cut(&self, ground: f64) -> f64 {
        let shore = self.shore();
        let rise =
            if shore < 0.0 { (0.4 * shore).max(-1.2) } else { shore * (0.4 + 0.008 * shore) };
        self.fade(ground.min(self.level + rise), ground)
    }

    /// Raises ground that is too low to hold the water in.
    pub(super) fn fill(&self, ground: f64) -> f64 {
        let beyond = (self.shore() - self.rim()).max(0.0);
        let rise = (0.3 * self.shore()).clamp(-1.2, 0.8) - 0.4 * beyond * beyond / (beyond + 12.0);
        self.fade(ground.max(self.level + rise), ground)
    }

    /// The depth of its water over this ground, below 0 where that is dry.
    pub(super) fn depth(&self, ground: f64) -> f64 {
        self.level - ground - 2.0 * (self.shore() - self.rim()).max(0.0)
    }

    /// The width of the bank that is kept above the water.
    fn rim(&self) -> f64 {
        4.0 + self.cell
    }

    fn fade(&self, shaped: f64, ground: f64) -> f64 {
        lerp(shaped, ground, ramp(self.distance, 0.55 * VALLEY, VALLEY))
    }
}
