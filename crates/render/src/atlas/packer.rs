//! Packs rectangles into square pages. Given the largest first, it wastes little.

/// Where a rectangle's top left corner went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Berth {
    pub(crate) page: u32,
    pub(crate) x: u32,
    pub(crate) y: u32,
}

/// A rectangle of one page: its left, top, right and bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Room {
    page: u32,
    sides: [u32; 4],
}

impl Room {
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
    free: Vec<Room>,
}

impl Packer {
    pub(super) fn new(side: u32) -> Self {
        Self { side, pages: 0, free: Vec::new() }
    }

    /// Takes room, on a new page if it must. Neither side may be longer than a page's.
    pub(super) fn place(&mut self, size: [u32; 2]) -> Berth {
        let berth = self.find(size).unwrap_or_else(|| {
            self.add_page();
            self.find(size).expect("a rectangle is no larger than a page")
        });
        self.take(berth, size);
        berth
    }

    pub(super) fn add_page(&mut self) {
        self.free.push(Room { page: self.pages, sides: [0, 0, self.side, self.side] });
        self.pages += 1;
    }

    /// The free room that fits most snugly one way.
    pub(super) fn find(&self, [width, height]: [u32; 2]) -> Option<Berth> {
        let slack = |&Room { page, sides: [x, y, right, bottom] }: &Room| {
            let slack = (right - x).checked_sub(width)?.min((bottom - y).checked_sub(height)?);
            Some((slack, page, y, x))
        };
        self.free.iter().filter_map(slack).min().map(|(_, page, y, x)| Berth { page, x, y })
    }

    pub(super) fn take(&mut self, Berth { page, x, y }: Berth, [width, height]: [u32; 2]) {
        let taken = Room { page, sides: [x, y, x + width, y + height] };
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
        let berths = [[60, 70], [60, 50], [40, 40], [90, 30]].map(|size| packer.place(size));
        assert_eq!(
            berths.map(|b| (b.page, b.x, b.y)),
            [(0, 0, 0), (1, 0, 0), (0, 60, 0), (0, 0, 70)]
        );
    }
}
