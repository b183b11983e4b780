//! The chunks of plants that recent frames had, so that the next frame need not generate them again.

use std::fmt;
use std::sync::Arc;

use glam::IVec2;

use super::Sprite;

/// It only saves time, so it takes no part in a frame's equality, and a clone starts empty.
#[derive(Default)]
pub(crate) struct PlantCache {
    /// Stands for the land that the chunks are of. Only its address counts.
    land: Arc<()>,
    /// A direct-mapped table for each lattice, in which chunks far apart share a slot.
    tables: Vec<Vec<Slot>>,
}

#[derive(Clone, Default)]
struct Slot {
    chunk: Option<IVec2>,
    /// Their places are from the chunk's corner.
    plants: Vec<Sprite>,
}

impl PlantCache {
    /// Forgets every chunk, unless they are of this land.
    pub(crate) fn use_land(&mut self, land: &Arc<()>) {
        if !Arc::ptr_eq(&self.land, land) {
            self.land = Arc::clone(land);
            self.tables.iter_mut().flatten().for_each(|slot| slot.chunk = None);
        }
    }

    /// The plants of a chunk, from a table of `side` × `side` slots. A miss calls `generate`.
    pub(crate) fn chunk(
        &mut self,
        table: usize,
        side: i32,
        chunk: IVec2,
        generate: impl FnOnce(&mut Vec<Sprite>),
    ) -> &[Sprite] {
        self.tables.resize(self.tables.len().max(table + 1), vec![]);
        let slots = &mut self.tables[table];
        slots.resize((side * side) as usize, Slot::default());
        let slot =
            &mut slots[(chunk.y.rem_euclid(side) * side + chunk.x.rem_euclid(side)) as usize];
        if slot.chunk.replace(chunk) != Some(chunk) {
            slot.plants.clear();
            generate(&mut slot.plants);
        }
        &slot.plants
    }
}

impl Clone for PlantCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for PlantCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for PlantCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlantCache").finish_non_exhaustive()
    }
}
