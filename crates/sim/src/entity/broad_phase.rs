//! The broad phase: a spatial hash of boxes by squares of the ground, rebuilt each step.

use glam::{DVec3, IVec2};

use crate::util::math::floor;

/// A box that covers more squares than this is tried against everything.
const MAX_SQUARES: u64 = 16;
/// With this many boxes or fewer, the spatial hash is skipped.
const BRUTE_FORCE_THRESHOLD: usize = 8;

/// A box that is square to the axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) low: DVec3,
    pub(super) high: DVec3,
}

impl Bounds {
    /// Round a path, and `reach` beyond it.
    pub(super) fn swept(from: DVec3, to: DVec3, reach: DVec3) -> Self {
        Self { low: from.min(to) - reach, high: from.max(to) + reach }
    }

    fn meets(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }
}

pub(super) struct BroadPhase {
    boxes: Vec<Bounds>,
    everywhere: Vec<u32>,
    squares_per_unit: f64,
    /// Bucket `n` is `listed[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    listed: Vec<u32>,
}

impl BroadPhase {
    pub(super) fn new(boxes: Vec<Bounds>) -> Self {
        if boxes.len() <= BRUTE_FORCE_THRESHOLD {
            return Self {
                boxes,
                everywhere: vec![],
                squares_per_unit: 0.0,
                starts: vec![],
                listed: vec![],
            };
        }
        let mut widths: Vec<_> =
            boxes.iter().map(|each| (each.high - each.low).truncate().max_element()).collect();
        let middle = widths.len() / 2;
        let usual = *widths.select_nth_unstable_by(middle, f64::total_cmp).1;
        let buckets = (4 * boxes.len()).next_power_of_two();
        let mut broad = Self {
            boxes,
            everywhere: vec![],
            squares_per_unit: 0.5 / usual,
            starts: vec![0; buckets + 1],
            listed: vec![],
        };
        let mut entries = vec![];
        for (bounds, index) in broad.boxes.iter().zip(0..) {
            match broad.buckets(bounds, MAX_SQUARES) {
                Some(buckets) => entries.extend(buckets.map(|bucket| (bucket, index))),
                None => broad.everywhere.push(index),
            }
        }
        entries.iter().for_each(|&(bucket, _)| broad.starts[bucket] += 1);
        (0..buckets).for_each(|bucket| broad.starts[bucket + 1] += broad.starts[bucket]);
        broad.listed.resize(entries.len(), 0);
        for (bucket, index) in entries {
            broad.starts[bucket] -= 1;
            broad.listed[broad.starts[bucket] as usize] = index;
        }
        broad
    }

    /// Visits each box that meets `bounds`, some more than once.
    pub(super) fn each_meeting(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        let mut offer = |index: usize| {
            if self.boxes[index].meets(bounds) {
                visit(index);
            }
        };
        if self.listed.is_empty() {
            return (0..self.boxes.len()).for_each(offer);
        }
        self.everywhere.iter().for_each(|&index| offer(index as usize));
        let Some(buckets) = self.buckets(bounds, self.boxes.len() as u64) else {
            return (0..self.boxes.len()).for_each(offer);
        };
        for bucket in buckets {
            let listed =
                &self.listed[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
            listed.iter().for_each(|&index| offer(index as usize));
        }
    }

    /// Those of the squares that a box covers, unless there are more than `most`.
    fn buckets(&self, bounds: &Bounds, most: u64) -> Option<impl Iterator<Item = usize> + use<>> {
        let [first, last] = [bounds.low, bounds.high]
            .map(|corner| floor(corner.truncate() * self.squares_per_unit));
        let count = (u64::from(last.x.abs_diff(first.x)) + 1)
            .saturating_mul(u64::from(last.y.abs_diff(first.y)) + 1);
        let mask = self.starts.len() - 2;
        let bucket = move |square: IVec2| {
            square.y.wrapping_mul(0x9E37_79B1_u32 as i32).wrapping_add(square.x) as usize & mask
        };
        (count <= most).then(move || {
            (first.y..=last.y)
                .flat_map(move |y| (first.x..=last.x).map(move |x| bucket(IVec2::new(x, y))))
        })
    }
}
