//! Thinning a lattice with distance, so that it never shows rows and nothing ever moves.
//!
//! Of each 2 × 2 cells, one chosen by chance climbs a rung; of each 2 × 2 of those, one climbs
//! another. A cell's rung says from how far off its plant is drawn.

use glam::IVec2;

use crate::chance::Dice;

pub(crate) const RUNGS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ladder(pub(super) Dice);

impl Ladder {
    /// The cell that stops on `rung`, of a block `2^rung` cells wide, unless it climbs higher.
    pub(crate) fn stopping_in(self, block: IVec2, rung: usize) -> Option<IVec2> {
        let climbs = rung + 1 < RUNGS && self.climber(block >> 1, rung + 1) == block;
        (!climbs).then(|| (1..=rung).rev().fold(block, |block, rung| self.climber(block, rung)))
    }

    pub(super) fn is_at_the_top(self, cell: IVec2) -> bool {
        self.stopping_in(cell >> (RUNGS - 1) as i32, RUNGS - 1) == Some(cell)
    }

    /// The quarter of a block that climbs to `rung`.
    fn climber(self, block: IVec2, rung: usize) -> IVec2 {
        let bits = (self.0.at(block).bits() >> (2 * rung)) as i32;
        2 * block + IVec2::new(bits & 1, bits >> 1 & 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_stops_on_exactly_one_rung() {
        let mut cells = vec![];
        for rung in 0..RUNGS {
            let half = 16 >> rung;
            let blocks = (-half..half).flat_map(|y| (-half..half).map(move |x| IVec2::new(x, y)));
            cells.extend(
                blocks
                    .filter_map(|block| Ladder(Dice::new(5)).stopping_in(block, rung))
                    .map(|cell| cell.to_array()),
            );
        }
        cells.sort_unstable();
        assert!(cells.into_iter().eq((-16..16).flat_map(|x| (-16..16).map(move |y| [x, y]))));
    }
}
