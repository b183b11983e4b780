//! What is kept for each batch, for as long as the batch lives.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use safari_sim::{Batch, Stored};

/// It is keyed by address. Its weak pointer keeps any other batch from being given that address.
#[derive(Debug)]
pub(crate) struct BatchMap<T>(HashMap<usize, (Weak<Stored>, T)>);

impl<T> Default for BatchMap<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T> BatchMap<T> {
    pub(crate) fn get(&self, batch: &Batch) -> Option<&T> {
        self.0.get(&address(batch)).map(|(_, value)| value)
    }

    pub(crate) fn get_or_insert_with(&mut self, batch: &Batch, make: impl FnOnce() -> T) -> &T {
        &self.0.entry(address(batch)).or_insert_with(|| (Arc::downgrade(&batch.stored), make())).1
    }

    pub(crate) fn forget_the_dropped(&mut self) {
        self.0.retain(|_, (stored, _)| stored.strong_count() > 0);
    }
}

fn address(batch: &Batch) -> usize {
    Arc::as_ptr(&batch.stored).addr()
}
