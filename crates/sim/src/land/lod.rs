//! Thinning a lattice with distance, so that it never shows rows and nothing ever moves.
//!
//! One random cell of each 2 × 2 is promoted a level, then one of each 2 × 2 of those, and so on.
//! A cell's level says from how far off its plant is drawn.

use glam::IVec2;

use crate::util::random::SpatialRng;

pub(crate) const LOD_LEVELS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct LodLattice(pub(super) SpatialRng);

impl LodLattice {
    /// The cell of a block `2^level` cells wide whose level is exactly `level`, if it has one.
    pub(crate) fn cell_at_level(self, block: IVec2, level: usize) -> Option<IVec2> {
        let climbs =
            level + 1 < LOD_LEVELS && self.promoted_quarter(block >> 1, level + 1) == block;
        (!climbs).then(|| {
            (1..=level).rev().fold(block, |block, level| self.promoted_quarter(block, level))
        })
    }

    pub(super) fn is_at_top_level(self, cell: IVec2) -> bool {
        self.cell_at_level(cell >> (LOD_LEVELS - 1) as i32, LOD_LEVELS - 1) == Some(cell)
    }

    /// The quarter of a block that is promoted to `level`.
    fn promoted_quarter(self, block: IVec2, level: usize) -> IVec2 {
        let bits = (self.0.at(block).bits() >> (2 * level)) as i32;
        2 * block + IVec2::new(bits & 1, bits >> 1 & 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_stops_on_exactly_one_level() {
        let mut cells = vec![];
        for level in 0..LOD_LEVELS {
            let half = 16 >> level;
            let blocks = (-half..half).flat_map(|y| (-half..half).map(move |x| IVec2::new(x, y)));
            cells.extend(
                blocks
                    .filter_map(|block| LodLattice(SpatialRng::new(5)).cell_at_level(block, level))
                    .map(|cell| cell.to_array()),
            );
        }
        cells.sort_unstable();
        assert!(cells.into_iter().eq((-16..16).flat_map(|x| (-16..16).map(move |y| [x, y]))));
    }
}
