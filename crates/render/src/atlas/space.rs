//! The room in the atlas's texture, which is a square that grows.

use std::fmt;

use guillotiere::{AllocId, AtlasAllocator, size2};

use super::{BLOCK, Slot};

const FIRST_SIDE: u32 = 256;

/// It counts in blocks.
pub(super) struct Space(AtlasAllocator);

/// Some slots that have their room.
#[derive(Debug, Default)]
pub(super) struct Placed {
    pub(super) slots: Vec<Slot>,
    rooms: Vec<AllocId>,
}

impl Space {
    pub(super) fn new() -> Self {
        Self(AtlasAllocator::new(blocks([FIRST_SIDE; 2])))
    }

    /// In texels.
    pub(super) fn side(&self) -> u32 {
        self.0.size().width as u32 * BLOCK
    }

    /// Makes its side a third longer, or `most`. False if it is that long already.
    pub(super) fn grow(&mut self, most: u32) -> bool {
        let side = self.side();
        self.0.grow(blocks([(side * 4 / 3).min(most).max(side); 2]));
        self.side() > side
    }

    /// Finds room for all of these, or for none.
    pub(super) fn place(&mut self, slots: impl Iterator<Item = Slot>) -> Option<Placed> {
        let mut placed = Placed::default();
        for mut slot in slots {
            let Some(room) = self.0.allocate(blocks(slot.with_gutters())) else {
                self.free(placed);
                return None;
            };
            slot.corner = room.rectangle.min.to_array().map(|blocks| blocks as u32 * BLOCK);
            placed.slots.push(slot);
            placed.rooms.push(room.id);
        }
        Some(placed)
    }

    pub(super) fn free(&mut self, placed: Placed) {
        placed.rooms.into_iter().rev().for_each(|room| self.0.deallocate(room));
    }
}

fn blocks([width, height]: [u32; 2]) -> guillotiere::Size {
    size2((width / BLOCK) as i32, (height / BLOCK) as i32)
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Space").field(&self.side()).finish()
    }
}
