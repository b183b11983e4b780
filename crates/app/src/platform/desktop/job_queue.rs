//! A thread that does jobs in order.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

type Job = Box<dyn FnOnce() + Send>;

pub(crate) struct JobQueue(Option<(Sender<Job>, JoinHandle<()>)>);

impl JobQueue {
    pub(crate) fn new() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        Self(Some((jobs, thread::spawn(|| queue.into_iter().for_each(|job| job())))))
    }

    pub(crate) fn push(&self, job: impl AsyncFnOnce() + Send + 'static) {
        self.0.as_ref().map(|(jobs, _)| jobs.send(Box::new(|| pollster::block_on(job()))));
    }

    /// Waits for the jobs.
    pub(crate) fn finish(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}
