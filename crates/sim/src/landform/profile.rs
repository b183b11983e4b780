//! The road's height along its length.
//!
//! It starts as the hills' own, and is then limited in grade, straightened where the rider must see an
//! animal, levelled at corners, ponds and bridges, and smoothed. Last, each segment's `climb` is made exact.

use std::ops::Range;

use glam::DVec2;

use super::hills::Hills;
use crate::road::{Feature, Landmark, Leg, Pigs, Road};
use crate::util::math::{ease, lerp, ramp};

/// The most metres between two nodes.
const SPACING: f64 = 12.0;
/// Hills are made up to twice as tall, if that gives a road this much between its lowest and highest points.
const MIN_RANGE: f64 = 44.0;
/// The road may be this many times as steep as usual, to get to a place where it is level.
const STEEPEST_APPROACH: f64 = 1.3;
const SMOOTHING_PASSES: u32 = 6;
/// A curve's bank is this over its radius, up to the steepest.
const BANKING: f64 = 9.0;
const STEEPEST_BANK: f64 = 0.08;

/// A point of the centre line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) distance: f64,
    pub(crate) point: DVec2,
    pub(crate) height: f64,
    /// The rise for each metre along the road, and for each metre to its right.
    pub(crate) grade: f64,
    pub(super) bank: f64,
}

impl Node {
    /// The height a `share` of the way to `next`, on a cubic through both with their grades.
    pub(super) fn height_toward(&self, next: &Self, share: f64) -> f64 {
        let tangents = (1.0 - share) * self.grade - share * next.grade;
        lerp(self.height, next.height, ease(share))
            + (next.distance - self.distance) * share * (1.0 - share) * tangents
    }
}

#[derive(Debug)]
pub(crate) struct Profile {
    /// There are two or more. Each leg begins at one, and the road ends at the last.
    pub(crate) nodes: Vec<Node>,
}

impl Profile {
    /// It may raise the scale of `hills`.
    pub(super) fn new(road: &Road, hills: &mut Hills) -> Self {
        let mut profile = Self { nodes: road.legs.iter().flat_map(nodes).collect() };
        let scale = hills.scale;
        profile.follow(hills);
        let steepest = |node: &Node| {
            hills.landscapes.blend(node.point, |biome| biome.relief.steepest_road) * scale
        };
        profile.limit_grade(steepest);
        road.legs.iter().for_each(|leg| profile.shape(leg, hills.scale));
        profile.limit_grade(|node| STEEPEST_APPROACH * steepest(node));
        profile.set_climbs(road);
        for _ in 0..SMOOTHING_PASSES {
            profile.smooth();
        }
        for leg in road.legs.iter().filter(|leg| leg.feature == Some(Feature::Ford)) {
            profile.dip(leg.start + Feature::ALONG, hills.scale.min(1.0));
        }
        profile.correct_climbs(road);
        profile.find_grades();
        profile
    }

    /// The height at a route distance. Beyond either end, it is that end's.
    pub(crate) fn height(&self, distance: f64) -> f64 {
        let next = self.index_at(distance).clamp(1, self.nodes.len() - 1);
        let (from, to) = (&self.nodes[next - 1], &self.nodes[next]);
        let share = (distance - from.distance) / (to.distance - from.distance);
        from.height_toward(to, share.clamp(0.0, 1.0))
    }

    pub(super) fn lowest(&self) -> &Node {
        let lowest = self.nodes.iter().min_by(|a, b| a.height.total_cmp(&b.height));
        lowest.expect("a road has nodes")
    }

    /// The first node at or beyond a route distance.
    fn index_at(&self, distance: f64) -> usize {
        self.nodes.partition_point(|node| node.distance < distance)
    }

    fn between(&mut self, distances: Range<f64>) -> &mut [Node] {
        let indices = self.index_at(distances.start)..self.index_at(distances.end);
        &mut self.nodes[indices]
    }

    /// Takes the hills' heights, but stays out of the lowest ground, which is left for lakes.
    fn follow(&mut self, hills: &mut Hills) {
        for node in &mut self.nodes {
            let relief = hills.landscapes.relief(node.point);
            let floor = relief.lowest_road * hills.scale;
            let above = hills.for_a_road(node.point, &relief) - floor;
            node.height = floor + above.max(0.08 * above);
            node.bank *= hills.scale.min(1.0);
        }
        let highest = self.nodes.iter().map(|node| node.height).fold(f64::MIN, f64::max);
        let range = (highest - self.lowest().height).max(1e-9);
        let gain = (MIN_RANGE * hills.scale / range).clamp(1.0, 2.0);
        self.nodes.iter_mut().for_each(|node| node.height *= gain);
        hills.scale *= gain;
    }

    /// Takes the mean of a pass each way, so that what is cut from a summit matches what fills a dip.
    fn limit_grade(&mut self, steepest: impl Fn(&Node) -> f64) {
        let limited = |last: &mut Option<(f64, f64)>, node: &Node| {
            let (distance, height) = last.unwrap_or((node.distance, node.height));
            let most = steepest(node) * (node.distance - distance).abs();
            let height = node.height.clamp(height - most, height + most);
            *last = Some((node.distance, height));
            Some(height)
        };
        let forward: Vec<_> = self.nodes.iter().scan(None, limited).collect();
        let backward: Vec<_> = self.nodes.iter().rev().scan(None, limited).collect();
        for (node, (a, b)) in self.nodes.iter_mut().zip(forward.iter().zip(backward.iter().rev())) {
            node.height = a.midpoint(*b);
        }
    }

    fn shape(&mut self, leg: &Leg, scale: f64) {
        let end = leg.start + leg.segment.length;
        if leg.corner().is_some()
            || leg.bend.is_none()
            || leg.segment.landmark == Some(Landmark::Pond)
        {
            self.level(end + 10.0, 0.0);
        }
        if matches!(leg.feature, Some(Feature::Bridge | Feature::Ford)) {
            self.level(leg.start + Feature::ALONG, 1.5 * scale);
        }
        if let Some(crossing) = &leg.crossing {
            let anchor = leg.start + crossing.anchor;
            self.straighten(anchor - 140.0..anchor + 30.0);
        }
        if leg.segment.pigs == Some(Pigs::Watched) {
            self.straighten(end - Pigs::BEFORE_THE_END - 170.0..end - 20.0);
        }
    }

    /// Makes the road level round a route distance, and lowers it there by `drop`.
    fn level(&mut self, middle: f64, drop: f64) {
        const LEVEL: f64 = 22.0;
        const REACH: f64 = 170.0;
        let height = self.height(middle) - drop;
        for node in self.between(middle - REACH..middle + REACH) {
            let away = (node.distance - middle).abs();
            let kept = (away - LEVEL).max(0.0) / (REACH - LEVEL);
            node.height = lerp(height, node.height, kept * (2.0 - kept));
        }
    }

    /// Gives the road one grade over a range, so that no crest there hides any of it.
    fn straighten(&mut self, range: Range<f64>) {
        let (from, to) = (self.height(range.start), self.height(range.end));
        for node in self.between(range.clone()) {
            node.height = lerp(from, to, (node.distance - range.start) / (range.end - range.start));
        }
    }

    /// Makes a route distance the bottom of a hollow, with a grade of up to 6% out of it either way.
    fn dip(&mut self, middle: f64, scale: f64) {
        const REACH: f64 = 110.0;
        let bottom = self.height(middle) - 1.5 * scale;
        for node in self.between(middle - REACH..middle + REACH) {
            let away = (node.distance - middle).abs();
            let hollow = bottom + scale * ((0.0036 * away * away + 0.64).sqrt() - 0.8);
            node.height = lerp(hollow, node.height, ramp(away, 15.0, REACH));
        }
    }

    /// Makes each leg that has a climb a straight ramp, and shifts the road beyond it to match.
    fn set_climbs(&mut self, road: &Road) {
        self.adjust_climbs(road, |node, first, share, climb, _| first + climb * share - node);
    }

    /// Smoothing has rounded the ramps' ends. This puts back what that took from each climb.
    fn correct_climbs(&mut self, road: &Road) {
        self.adjust_climbs(road, |_, _, share, climb, found| (climb - found) * ease(share));
    }

    /// `change` takes a node's height, its leg's first, its share of the leg, and the climbs wanted and found.
    fn adjust_climbs(&mut self, road: &Road, change: impl Fn(f64, f64, f64, f64, f64) -> f64) {
        let mut shift = 0.0;
        for leg in &road.legs {
            let (first, last) = (self.index_at(leg.start), self.index_at(leg.end()));
            let (start, found) =
                (self.nodes[first].height, self.nodes[last].height - self.nodes[first].height);
            for node in &mut self.nodes[first..last] {
                let share = (node.distance - leg.start) / leg.length();
                let own = leg
                    .segment
                    .climb
                    .map_or(0.0, |climb| change(node.height, start, share, climb, found));
                node.height += shift + own;
            }
            shift += leg.segment.climb.map_or(0.0, |climb| climb - found);
        }
        self.nodes.last_mut().expect("a road has nodes").height += shift;
    }

    /// Moves each node half way to the line between its neighbours.
    fn smooth(&mut self) {
        let mut before = self.nodes[0];
        for index in 1..self.nodes.len() - 1 {
            let (node, after) = (self.nodes[index], self.nodes[index + 1]);
            let share = (node.distance - before.distance) / (after.distance - before.distance);
            self.nodes[index].height =
                node.height.midpoint(lerp(before.height, after.height, share));
            self.nodes[index].bank = node.bank.midpoint(before.bank.midpoint(after.bank));
            before = node;
        }
    }

    fn find_grades(&mut self) {
        let last = self.nodes.len() - 1;
        for index in 0..=last {
            let (before, after) =
                (self.nodes[index.saturating_sub(1)], self.nodes[last.min(index + 1)]);
            self.nodes[index].grade =
                (after.height - before.height) / (after.distance - before.distance);
        }
    }
}

/// A leg's nodes, all at height 0. Its far end is the next leg's first node.
fn nodes(leg: &Leg) -> impl Iterator<Item = Node> {
    let count = (leg.length() / SPACING).ceil() as u32;
    (0..count + u32::from(leg.bend.is_none())).map(move |number| {
        let along = leg.length() * (f64::from(number) / f64::from(count));
        let bank = leg
            .curve()
            .filter(|curve| along > curve.start && curve.turn != 0.0)
            .map_or(0.0, |curve| -(BANKING / curve.radius).min(STEEPEST_BANK).copysign(curve.turn));
        let point = leg.centre(if number == 0 { leg.paved().0 } else { along });
        Node { distance: leg.start + along, point, height: 0.0, grade: 0.0, bank }
    })
}
