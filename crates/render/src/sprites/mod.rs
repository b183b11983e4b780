//! From a frame's sprites to instances, on the CPU: cull, sort, and pack. `cull.wgsl` does the same on the GPU.

mod batches;
mod casters;
mod clusters;
mod coverage;
mod footprint;
mod instance;
mod occlusion;
pub(crate) mod sort_key;
mod sorter;
mod strips;
mod survey;

use std::sync::Arc;

use safari_sim::{Batch, Frame, Projection, Sprite};

pub(crate) use batches::BatchMap;
pub(crate) use casters::Casting;
pub(crate) use clusters::BatchIndex;
pub(crate) use footprint::SMALLEST;
pub(crate) use instance::Instance;
pub(crate) use sorter::Sorter;

use crate::atlas::PoseTable;

/// One frame's sprites, their pictures, and how they are seen. They are numbered from its first batch on, and
/// its list comes last.
#[derive(Clone, Copy)]
pub(crate) struct Sprites<'a> {
    pub(crate) frame: &'a Frame,
    /// For each batch, the number of its first sprite, and its index.
    pub(crate) indexes: &'a [(u32, Arc<BatchIndex>)],
    pub(crate) pose_table: &'a PoseTable,
    pub(crate) projection: &'a Projection,
}

impl<'a> Sprites<'a> {
    fn batches(&self) -> impl Iterator<Item = (&'a Batch, u32, &'a BatchIndex)> + use<'a> {
        self.frame
            .batches
            .iter()
            .zip(self.indexes)
            .map(|(batch, (first, index))| (batch, *first, &**index))
    }

    /// The number of the first sprite of the list.
    fn first_listed(&self) -> u32 {
        let last = self.frame.batches.last().zip(self.indexes.last());
        last.map_or(0, |(batch, (first, _))| first + batch.stored.sprites.len() as u32)
    }

    #[inline]
    fn get(&self, number: u32) -> Option<Sprite> {
        if let Some(listed) = number.checked_sub(self.first_listed()) {
            return Some(self.frame.sprites[listed as usize]);
        }
        let batch = self.indexes.partition_point(|&(first, _)| first <= number) - 1;
        self.frame.batches[batch].sprite((number - self.indexes[batch].0) as usize)
    }
}
