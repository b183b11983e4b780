//! Rasterising in the background, on a thread.

use std::thread::{self, JoinHandle};

use super::task::{Done, Task};

#[derive(Debug)]
pub(super) struct Job(JoinHandle<Vec<Done>>);

impl Job {
    pub(super) fn start(tasks: Vec<Task>) -> Self {
        Self(thread::spawn(|| tasks.into_iter().map(Task::run).collect()))
    }

    pub(super) fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for it.
    pub(super) fn finish(self) -> Vec<Done> {
        self.0.join().expect("rasterising doesn't panic")
    }
}
