//! Rasterising in the background in a browser, whose workers share no memory.
//!
//! A worker has its own copy of the built-in art, so it is sent only the names of the poses.

use std::sync::{Arc, Mutex, OnceLock};

use safari_sim::{Kind, Variant};

use super::art::Poses;
use super::rasterised::{Grade, Sharpness};
use super::task::{Done, Task};

/// Sends a request to a web worker, which gives it to [`rasterise`], and calls back with the answer.
pub type Rasteriser = fn(request: Vec<u8>, answer: Box<dyn FnOnce(&[u8])>);

static RASTERISER: OnceLock<Rasteriser> = OnceLock::new();

type Request = Vec<((Kind, Variant), usize, usize, Grade, Sharpness)>;

/// Has built-in art [sharpened](crate::Sharpen::InTheBackground) in a web worker. Without one, and for any other
/// art, that is done within a frame.
pub fn set_rasteriser(rasteriser: Rasteriser) {
    _ = RASTERISER.set(rasteriser);
}

/// Answers a [`Rasteriser`]'s request.
pub fn rasterise(request: &[u8]) -> Vec<u8> {
    let request: Request = postcard::from_bytes(request).unwrap_or_default();
    let done = request.into_iter().map(|((kind, variant), pose, number, grade, sharpness)| {
        Task { poses: Poses::built_in(kind, variant), pose, number, grade, sharpness }.run()
    });
    postcard::to_stdvec(&done.collect::<Vec<_>>()).expect("it is plain data")
}

#[derive(Debug)]
pub(super) struct Job(Arc<Mutex<Option<Vec<Done>>>>);

impl Job {
    pub(super) fn start(tasks: Vec<Task>) -> Self {
        let name = |task: &Task| {
            Some((task.poses.built_in_name()?, task.pose, task.number, task.grade, task.sharpness))
        };
        let Some((send, request)) =
            RASTERISER.get().zip(tasks.iter().map(name).collect::<Option<Request>>())
        else {
            return Self(Arc::new(Some(tasks.into_iter().map(Task::run).collect()).into()));
        };
        let done = Arc::new(Mutex::new(None));
        let job = Self(Arc::clone(&done));
        let answer = move |bytes: &[u8]| {
            *done.lock().expect("there is one thread") =
                Some(postcard::from_bytes(bytes).unwrap_or_default());
        };
        send(postcard::to_stdvec(&request).expect("it is plain data"), Box::new(answer));
        job
    }

    pub(super) fn is_finished(&self) -> bool {
        self.0.lock().is_ok_and(|done| done.is_some())
    }

    /// A browser can't wait, so the work of one that is not finished is lost.
    pub(super) fn finish(self) -> Vec<Done> {
        self.0.lock().ok().and_then(|mut done| done.take()).unwrap_or_default()
    }
}
