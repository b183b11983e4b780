//! Does jobs in order, between the page's events.

use std::cell::RefCell;

use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

use super::page;

/// It holds the end of the last job.
pub(crate) struct JobQueue(RefCell<Promise>);

impl JobQueue {
    pub(crate) fn new() -> Self {
        Self(Promise::resolve(&JsValue::UNDEFINED).into())
    }

    pub(crate) fn push(&self, job: impl AsyncFnOnce() + Send + 'static) {
        let last = JsFuture::from(self.0.borrow().clone());
        *self.0.borrow_mut() = future_to_promise(async move {
            _ = last.await;
            job().await;
            Ok(JsValue::UNDEFINED)
        });
        page::hold_open_for(&self.0.borrow());
    }

    /// A page can't wait. The jobs go on, and run as soon as this event has been handled.
    pub(crate) fn finish(&mut self) {}
}
