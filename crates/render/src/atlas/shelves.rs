//! Packs rectangles into square pages, on shelves. Given the tallest first, it wastes little.

/// Where a rectangle's top left corner went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Berth {
    pub(crate) page: u32,
    pub(crate) x: u32,
    pub(crate) y: u32,
}

pub(super) struct Shelves {
    side: u32,
    /// Each shelf's next free place, and its height.
    shelves: Vec<(Berth, u32)>,
    /// How much of each page's height its shelves take.
    pages: Vec<u32>,
}

impl Shelves {
    pub(super) fn new(side: u32) -> Self {
        Self { side, shelves: Vec::new(), pages: Vec::new() }
    }

    pub(super) fn pages(&self) -> u32 {
        self.pages.len() as u32
    }

    /// Neither side may be longer than a page's.
    pub(super) fn place(&mut self, width: u32, height: u32) -> Berth {
        let fits = |&(free, tall): &(Berth, u32)| height <= tall && free.x + width <= self.side;
        let shelf = self.shelves.iter().position(fits).unwrap_or_else(|| self.add_shelf(height));
        let berth = self.shelves[shelf].0;
        self.shelves[shelf].0.x += width;
        berth
    }

    fn add_shelf(&mut self, height: u32) -> usize {
        let page =
            self.pages.iter().position(|used| used + height <= self.side).unwrap_or_else(|| {
                self.pages.push(0);
                self.pages.len() - 1
            });
        self.shelves.push((Berth { page: page as u32, x: 0, y: self.pages[page] }, height));
        self.pages[page] += height;
        self.shelves.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_takes_the_first_room_that_it_fits() {
        let mut shelves = Shelves::new(100);
        let berths = [(60, 70), (60, 50), (40, 40), (90, 30)].map(|(w, h)| shelves.place(w, h));
        assert_eq!(
            berths.map(|b| (b.page, b.x, b.y)),
            [(0, 0, 0), (1, 0, 0), (0, 60, 0), (0, 0, 70)]
        );
    }
}
