//! Packs rectangles into square pages, by maximal rectangles. Give it the largest first.

/// Where a rectangle's top left corner went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    pub(crate) page: u32,
    pub(crate) x: u32,
    pub(crate) y: u32,
}

/// A rectangle of one page: its left, top, right and bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
struct FreeRect {
    page: u32,
    sides: [u32; 4],
}

impl FreeRect {
    fn holds(self, other: Self) -> bool {
        let ([left, top, right, bottom], inner) = (self.sides, other.sides);
        self.page == other.page
            && left <= inner[0]
            && top <= inner[1]
            && inner[2] <= right
            && inner[3] <= bottom
    }

    fn meets(self, other: Self) -> bool {
        let (a, b) = (self.sides, other.sides);
        self.page == other.page && a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
    }

    /// What is left of it on each side of `taken`. The four overlap.
    fn round(self, taken: Self) -> impl Iterator<Item = Self> {
        let cut = move |side: usize| {
            let mut rest = self;
            rest.sides[(side + 2) % 4] = taken.sides[side];
            rest
        };
        (0..4).map(cut).filter(|Self { sides, .. }| sides[0] < sides[2] && sides[1] < sides[3])
    }
}

#[derive(Clone, Debug)]
pub(super) struct Packer {
    pub(super) side: u32,
    pub(super) pages: u32,
    /// Every free rectangle that is not inside another.
    free: Vec<FreeRect>,
}

impl Packer {
    pub(super) fn new(side: u32) -> Self {
        Self { side, pages: 0, free: Vec::new() }
    }

    /// Takes room, on a new page if it must. Neither side may be longer than a page's.
    pub(super) fn place(&mut self, size: [u32; 2]) -> Placement {
        let placement = self.find(size).unwrap_or_else(|| {
            self.add_page();
            self.find(size).expect("a rectangle is no larger than a page")
        });
        self.take(placement, size);
        placement
    }

    pub(super) fn add_page(&mut self) {
        self.free.push(FreeRect { page: self.pages, sides: [0, 0, self.side, self.side] });
        self.pages += 1;
    }

    /// The free room that fits most snugly one way.
    pub(super) fn find(&self, [width, height]: [u32; 2]) -> Option<Placement> {
        let slack = |&FreeRect { page, sides: [x, y, right, bottom] }: &FreeRect| {
            let slack = (right - x).checked_sub(width)?.min((bottom - y).checked_sub(height)?);
            Some((slack, page, y, x))
        };
        self.free.iter().filter_map(slack).min().map(|(_, page, y, x)| Placement { page, x, y })
    }

    pub(super) fn take(&mut self, Placement { page, x, y }: Placement, [width, height]: [u32; 2]) {
        let taken = FreeRect { page, sides: [x, y, x + width, y + height] };
        let cut: Vec<_> = self
            .free
            .extract_if(.., |room| room.meets(taken))
            .flat_map(|room| room.round(taken))
            .collect();
        for room in cut {
            if !self.free.iter().any(|free| free.holds(room)) {
                self.free.retain(|&free| !room.holds(free));
                self.free.push(room);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_takes_the_snuggest_room() {
        let mut packer = Packer::new(100);
        let placements = [[60, 70], [60, 50], [40, 40], [90, 30]].map(|size| packer.place(size));
        assert_eq!(
            placements.map(|b| (b.page, b.x, b.y)),
            [(0, 0, 0), (1, 0, 0), (0, 60, 0), (0, 0, 70)]
        );
    }
}
