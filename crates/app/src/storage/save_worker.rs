//! A thread for saving, so that a slow disk never stalls a frame.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use anyhow::Result;

use crate::platform::console;

type Job<T> = Box<dyn FnOnce() -> Result<Option<T>> + Send>;

/// Does its jobs in order, and finishes them all before it is dropped.
pub(crate) struct SaveWorker<T> {
    working: Option<(Sender<Job<T>>, JoinHandle<()>)>,
    news: Receiver<Result<T>>,
}

impl<T: Send + 'static> SaveWorker<T> {
    /// It calls `wake` when it has news.
    pub(crate) fn new(wake: impl Fn() + Send + 'static) -> Self {
        let ((jobs, queue), (reports, news)) = (mpsc::channel::<Job<T>>(), mpsc::channel());
        let thread = thread::spawn(move || {
            for outcome in queue.into_iter().filter_map(|job| job().transpose()) {
                _ = reports.send(outcome);
                wake();
            }
        });
        Self { working: Some((jobs, thread)), news }
    }

    pub(crate) fn assign(&self, job: impl FnOnce() -> Result<Option<T>> + Send + 'static) {
        self.working.as_ref().map(|(jobs, _)| jobs.send(Box::new(job)));
    }

    /// What a job gave, or why it failed.
    pub(crate) fn news(&self) -> Option<Result<T>> {
        self.news.try_recv().ok()
    }
}

impl<T> SaveWorker<T> {
    /// Waits for its jobs, and takes no more.
    pub(crate) fn finish(&mut self) {
        if let Some((jobs, thread)) = self.working.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

impl<T> Drop for SaveWorker<T> {
    fn drop(&mut self) {
        self.finish();
        self.news
            .try_iter()
            .filter_map(Result::err)
            .for_each(|error| console::warn(&format!("{error:#}")));
    }
}
