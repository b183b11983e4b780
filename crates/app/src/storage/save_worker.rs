//! A thread for saving, so that a slow disk never stalls a frame.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use anyhow::Result;

use crate::platform::console;

type Job<T> = Box<dyn FnOnce() -> Result<Option<T>> + Send>;

/// Does its jobs in order, and finishes them all before it is dropped.
pub(crate) struct SaveWorker<T> {
    worker: Option<(Sender<Job<T>>, JoinHandle<()>)>,
    results: Receiver<Result<T>>,
}

impl<T: Send + 'static> SaveWorker<T> {
    /// Starts the thread, which calls `wake` whenever a result is ready.
    pub(crate) fn new(wake: impl Fn() + Send + 'static) -> Self {
        let ((jobs, queue), (sender, results)) = (mpsc::channel::<Job<T>>(), mpsc::channel());
        let thread = thread::spawn(move || {
            for outcome in queue.into_iter().filter_map(|job| job().transpose()) {
                _ = sender.send(outcome);
                wake();
            }
        });
        Self { worker: Some((jobs, thread)), results }
    }

    pub(crate) fn submit(&self, job: impl FnOnce() -> Result<Option<T>> + Send + 'static) {
        self.worker.as_ref().map(|(jobs, _)| jobs.send(Box::new(job)));
    }

    /// The next job's result or error, if one is ready.
    pub(crate) fn poll(&self) -> Option<Result<T>> {
        self.results.try_recv().ok()
    }
}

impl<T> SaveWorker<T> {
    /// Waits for the queued jobs, and accepts no more.
    pub(crate) fn finish(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

impl<T> Drop for SaveWorker<T> {
    fn drop(&mut self) {
        self.finish();
        self.results
            .try_iter()
            .filter_map(Result::err)
            .for_each(|error| console::warn(&format!("{error:#}")));
    }
}
