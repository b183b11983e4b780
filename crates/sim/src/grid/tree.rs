//! A grid as a binary tree, in which versions share all that did not change.

use std::fmt;
use std::sync::Arc;

use glam::IVec2;

use super::{Grid, Outside, Rect, side};

/// A grid that is made in constant time at any size. A read and a write are O(log n), a clone is
/// O(1), and a part whose tiles are all equal takes one node.
///
/// Two are equal if all their tiles are. That is quick, but for parts that still stand on different
/// functions, which are read tile by tile.
#[derive(Clone)]
pub struct TreeGrid<T> {
    whole: Area,
    root: Node<T>,
    default: Option<Lazy<T>>,
}

type Lazy<T> = Arc<dyn Fn(IVec2) -> T + Send + Sync>;

#[derive(Clone)]
enum Node<T> {
    /// Its tiles are still what the grid's function gives.
    Default,
    Uniform(T),
    Branch(Arc<[Node<T>; 2]>),
}

#[cfg(feature = "serde")]
impl<T: Clone + PartialEq> TreeGrid<T> {
    /// Each tile that has been written, and is not `usual`.
    pub(crate) fn other_than(&self, usual: &T) -> Vec<(IVec2, T)> {
        let (mut found, mut left) = (vec![], vec![(&self.root, self.whole)]);
        while let Some((node, area)) = left.pop() {
            if matches!(node, Node::Default) || matches!(node, Node::Uniform(tile) if tile == usual)
            {
                continue;
            }
            match node {
                Node::Uniform(tile) if area.is_one_tile() => found.push((area.start, tile.clone())),
                _ => left.extend([node.child(0), node.child(1)].into_iter().zip(area.halves())),
            }
        }
        found
    }
}

/// How many nodes of each sort a [`TreeGrid`] has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Nodes with two children.
    pub branches: usize,
    /// Subtrees of more than one tile, held as one value.
    pub collapsed: usize,
    /// Subtrees that are still what the grid's function gives.
    pub still_default: usize,
    /// Values of one tile.
    pub singles: usize,
}

/// The places under one node.
#[derive(Clone, Copy, PartialEq)]
struct Area {
    start: IVec2,
    size: IVec2,
}

impl Area {
    /// Its longer side is cut. The first half is the upper or the left.
    fn halves(self) -> [Self; 2] {
        let cut = if self.size.x > self.size.y { IVec2::X } else { IVec2::Y };
        let offset = cut * (self.size.max_element() / 2);
        let second = Self { start: self.start + offset, size: self.size - offset };
        [Self { size: self.size - cut * second.size, ..self }, second]
    }

    /// For a place in the area that this is the second half of.
    fn takes(self, place: IVec2) -> bool {
        place.cmpge(self.start).all()
    }

    fn is_one_tile(self) -> bool {
        self.size.max_element() <= 1
    }
}

impl<T: Clone + PartialEq> Node<T> {
    fn join(children: [Self; 2]) -> Self {
        match children {
            [Self::Uniform(a), Self::Uniform(b)] if a == b => Self::Uniform(a),
            children => Self::Branch(Arc::new(children)),
        }
    }

    fn child(&self, which: usize) -> &Self {
        if let Self::Branch(children) = self { &children[which] } else { self }
    }

    /// `None` if the writes change nothing, so that the old node stays shared.
    fn written(&self, area: Area, writes: &mut [(IVec2, T)]) -> Option<Self> {
        let (_, last) = writes.last()?;
        match self {
            Self::Uniform(tile) if writes.iter().all(|(_, new)| new == tile) => return None,
            _ if area.is_one_tile() => return Some(Self::Uniform(last.clone())),
            _ => {}
        }
        let halves = area.halves();
        // The sort is stable, so the later of two writes to a place stays the later.
        writes.sort_by_key(|&(place, _)| halves[1].takes(place));
        let (first, second) =
            writes.split_at_mut(writes.partition_point(|&(place, _)| !halves[1].takes(place)));
        match [self.child(0).written(halves[0], first), self.child(1).written(halves[1], second)] {
            [None, None] => None,
            [a, b] => {
                let kept = |which| self.child(which).clone();
                Some(Self::join([a.unwrap_or_else(|| kept(0)), b.unwrap_or_else(|| kept(1))]))
            }
        }
    }

    fn forced(area: Area, tile: &impl Fn(IVec2) -> T) -> Self {
        if area.is_one_tile() {
            Self::Uniform(tile(area.start))
        } else {
            Self::join(area.halves().map(|half| Self::forced(half, tile)))
        }
    }

    fn count(&self, area: Area, statistics: &mut Statistics) {
        match self {
            Self::Default => statistics.still_default += 1,
            Self::Uniform(_) if area.is_one_tile() => statistics.singles += 1,
            Self::Uniform(_) => statistics.collapsed += 1,
            Self::Branch(children) => {
                statistics.branches += 1;
                children
                    .iter()
                    .zip(area.halves())
                    .for_each(|(child, half)| child.count(half, statistics));
            }
        }
    }
}

impl<T: Clone + PartialEq> TreeGrid<T> {
    fn new(width: u32, height: u32, root: Node<T>, default: Option<Lazy<T>>) -> Self {
        let size = IVec2::new(side(width) as i32, side(height) as i32);
        Self { whole: Area { start: IVec2::ZERO, size }, root, default }
    }

    /// A grid with the same tile everywhere.
    pub fn filled(width: u32, height: u32, tile: T) -> Self {
        Self::new(width, height, Node::Uniform(tile), None)
    }

    /// A grid that calls `tile` each time that a place which has not been written is read.
    pub fn lazy(
        width: u32,
        height: u32,
        tile: impl Fn(IVec2) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::new(width, height, Node::Default, Some(Arc::new(tile)))
    }

    /// A grid that calls `tile` for every place now, and never again.
    pub fn forced(width: u32, height: u32, tile: impl Fn(IVec2) -> T) -> Self {
        let mut grid = Self::new(width, height, Node::Default, None);
        if width > 0 && height > 0 {
            grid.root = Node::forced(grid.whole, &tile);
        }
        grid
    }

    /// Any grid as the lazy default of a new one, in constant time.
    pub fn over(grid: impl Grid<Tile = T> + Send + Sync + 'static) -> Self {
        let (width, height) = (grid.width(), grid.height());
        Self::lazy(width, height, move |place| {
            grid.get_at(place).expect("a grid has each of its own tiles")
        })
    }

    /// Counts its nodes.
    pub fn statistics(&self) -> Statistics {
        let mut statistics = Statistics::default();
        self.root.count(self.whole, &mut statistics);
        statistics
    }

    fn agrees(&self, other: &Self, area: Area, ours: &Node<T>, theirs: &Node<T>) -> bool {
        let one_default = match (&self.default, &other.default) {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b),
            (a, b) => a.is_none() && b.is_none(),
        };
        match (ours, theirs) {
            (Node::Uniform(a), Node::Uniform(b)) => a == b,
            (Node::Default, Node::Default) if one_default => true,
            (Node::Branch(a), Node::Branch(b)) if one_default && Arc::ptr_eq(a, b) => true,
            (Node::Branch(_), _) | (_, Node::Branch(_)) => {
                (0..2).all(|n| self.agrees(other, area.halves()[n], ours.child(n), theirs.child(n)))
            }
            _ => {
                let rect = Rect::new(area.start, area.start + area.size);
                self.walk(rect).tiles().eq(other.walk(rect).tiles())
            }
        }
    }
}

impl<T: Clone + PartialEq> Grid for TreeGrid<T> {
    type Tile = T;

    fn width(&self) -> u32 {
        self.whole.size.x as u32
    }

    fn height(&self) -> u32 {
        self.whole.size.y as u32
    }

    fn get(&self, x: i32, y: i32) -> Option<T> {
        let place = Some(IVec2::new(x, y)).filter(|&place| self.contains(place))?;
        let (mut node, mut area) = (&self.root, self.whole);
        loop {
            match node {
                Node::Default => return self.default.as_ref().map(|tile| tile(place)),
                Node::Uniform(tile) => return Some(tile.clone()),
                Node::Branch(children) => {
                    let halves = area.halves();
                    let which = usize::from(halves[1].takes(place));
                    (node, area) = (&children[which], halves[which]);
                }
            }
        }
    }

    fn set(&self, x: i32, y: i32, tile: T) -> Result<Self, Outside> {
        self.set_many([(IVec2::new(x, y), tile)])
    }

    fn set_many(&self, writes: impl IntoIterator<Item = (IVec2, T)>) -> Result<Self, Outside> {
        let inside = |write: (IVec2, T)| {
            if self.contains(write.0) { Ok(write) } else { Err(Outside(write.0)) }
        };
        let mut writes: Vec<_> = writes.into_iter().map(inside).collect::<Result<_, _>>()?;
        let root = self.root.written(self.whole, &mut writes).unwrap_or_else(|| self.root.clone());
        Ok(Self { whole: self.whole, root, default: self.default.clone() })
    }
}

impl<T: Clone + PartialEq> PartialEq for TreeGrid<T> {
    fn eq(&self, other: &Self) -> bool {
        let is_empty = self.whole.size.min_element() == 0;
        self.whole == other.whole
            && (is_empty || self.agrees(other, self.whole, &self.root, &other.root))
    }
}

impl<T: Clone + PartialEq> fmt::Debug for TreeGrid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TreeGrid({} x {}, {:?})", self.width(), self.height(), self.statistics())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    fn counts(grid: &TreeGrid<i32>) -> [usize; 4] {
        let Statistics { branches, collapsed, still_default, singles } = grid.statistics();
        [branches, collapsed, still_default, singles]
    }

    #[test]
    fn writing_the_old_value_back_leaves_it_as_small_as_it_began() {
        let grid = TreeGrid::filled(1 << 20, 1 << 20, 0);
        let written = grid.set(12_345, 999_999, 7).unwrap();
        assert_eq!([counts(&grid), counts(&written)], [[0, 1, 0, 0], [40, 39, 0, 2]]);
        assert_eq!(counts(&written.set(12_345, 999_999, 0).unwrap()), [0, 1, 0, 0]);
    }

    #[test]
    fn a_lazy_default_runs_only_when_a_tile_is_read() {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        let grid = TreeGrid::lazy(4, 4, |place| {
            CALLS.fetch_add(1, Ordering::Relaxed);
            place.x
        });
        let grid = grid.set(0, 0, 9).unwrap();
        assert_eq!((counts(&grid), CALLS.load(Ordering::Relaxed)), ([4, 0, 4, 1], 0));
        assert_eq!(
            (grid.get(3, 1), grid.get(0, 0), CALLS.load(Ordering::Relaxed)),
            (Some(3), Some(9), 1)
        );
    }

    #[test]
    fn a_forced_default_is_collapsed() {
        assert_eq!(counts(&TreeGrid::forced(8, 8, |place| place.y / 4)), [1, 2, 0, 0]);
        assert_eq!(TreeGrid::forced(0, 8, |place| place.y).get(0, 0), None);
    }
}
