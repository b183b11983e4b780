//! The square chunks of plants or terrain that recent frames had, so that the next need not generate them again.

use std::fmt;
use std::sync::Arc;

use glam::IVec2;

/// It only saves time, so it takes no part in a frame's equality, and a clone starts empty.
pub(crate) struct ChunkCache<T> {
    /// Stands for the land that the chunks are of. Only its address counts.
    land: Option<Arc<()>>,
    /// A direct-mapped table for each level of detail, in which chunks far apart share a slot.
    tables: Vec<Vec<Slot<T>>>,
}

struct Slot<T> {
    chunk: Option<IVec2>,
    items: Vec<T>,
}

/// A chunk, and the table of `side` × `side` slots that it is kept in. The side is a power of two.
#[derive(Clone, Copy)]
pub(crate) struct ChunkKey {
    pub(crate) table: usize,
    pub(crate) side: i32,
    pub(crate) chunk: IVec2,
}

impl ChunkKey {
    fn slot(self) -> usize {
        let IVec2 { x, y } = self.chunk & (self.side - 1);
        (y * self.side + x) as usize
    }
}

impl<T> ChunkCache<T> {
    /// Forgets every chunk, unless they are of this land.
    pub(crate) fn use_land(&mut self, land: &Arc<()>) {
        if !self.land.as_ref().is_some_and(|own| Arc::ptr_eq(own, land)) {
            self.land = Some(Arc::clone(land));
            self.tables.iter_mut().flatten().for_each(|slot| slot.chunk = None);
        }
    }

    /// The items of a chunk. A miss calls `generate`, which may read other chunks of the cache.
    #[inline]
    pub(crate) fn get(
        &mut self,
        key: ChunkKey,
        generate: impl FnOnce(&mut Self, &mut Vec<T>),
    ) -> &[T] {
        self.get_recycling(key, |cache, items| {
            items.clear();
            generate(cache, items);
        })
    }

    /// The same, but `generate` is given the items of the chunk that this one evicts.
    #[inline]
    pub(crate) fn get_recycling(
        &mut self,
        key: ChunkKey,
        generate: impl FnOnce(&mut Self, &mut Vec<T>),
    ) -> &[T] {
        let index = key.slot();
        let slot = self.tables.get(key.table).and_then(|slots| slots.get(index));
        if slot.is_none_or(|slot| slot.chunk != Some(key.chunk)) {
            self.fill(key, generate);
        }
        &self.tables[key.table][index].items
    }

    #[cold]
    fn fill(&mut self, key: ChunkKey, generate: impl FnOnce(&mut Self, &mut Vec<T>)) {
        self.tables.resize_with(self.tables.len().max(key.table + 1), Vec::new);
        let slots = &mut self.tables[key.table];
        slots.resize_with((key.side * key.side) as usize, || Slot { chunk: None, items: vec![] });
        let mut items = std::mem::take(&mut slots[key.slot()].items);
        generate(self, &mut items);
        self.tables[key.table][key.slot()] = Slot { chunk: Some(key.chunk), items };
    }
}

impl<T> Default for ChunkCache<T> {
    fn default() -> Self {
        Self { land: None, tables: vec![] }
    }
}

impl<T> Clone for ChunkCache<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> PartialEq for ChunkCache<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for ChunkCache<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChunkCache").finish_non_exhaustive()
    }
}
