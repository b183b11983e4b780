//! Jobs that run in the background, so that a slow disk never stalls a frame.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::Result;

use super::console;
use super::host::JobQueue;

/// Does its jobs in order, and finishes them all before it is dropped.
pub(crate) struct Worker<T> {
    queue: JobQueue,
    sender: Sender<Result<T>>,
    results: Receiver<Result<T>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl<T: Send + 'static> Worker<T> {
    /// It calls `wake` whenever a result is ready.
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        Self { queue: JobQueue::new(), sender, results, wake: Arc::new(wake) }
    }

    pub(crate) fn submit(&self, job: impl AsyncFnOnce() -> Result<Option<T>> + Send + 'static) {
        let (sender, wake) = (self.sender.clone(), Arc::clone(&self.wake));
        self.queue.push(async move || {
            if let Some(outcome) = job().await.transpose() {
                _ = sender.send(outcome);
                wake();
            }
        });
    }

    /// The next job's result or error, if one is ready.
    pub(crate) fn poll(&self) -> Option<Result<T>> {
        self.results.try_recv().ok()
    }
}

impl<T> Worker<T> {
    /// Lets the queued jobs end, and accepts no more.
    pub(crate) fn finish(&mut self) {
        self.queue.finish();
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.finish();
        self.results
            .try_iter()
            .filter_map(Result::err)
            .for_each(|error| console::warn(&format!("{error:#}")));
    }
}
