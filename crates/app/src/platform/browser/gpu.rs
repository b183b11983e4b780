//! Waiting for the GPU, in a page that must not block.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::Result;
use image::RgbaImage;
use safari_render::{Canvas, Error, Gpu};

use super::page;

/// Marks the work that has been submitted so far, for waiting on.
pub(crate) struct Fence(Receiver<()>);

impl Fence {
    pub(crate) fn after(gpu: &Gpu, _: wgpu::SubmissionIndex) -> Self {
        let (sender, done) = mpsc::channel();
        gpu.queue.on_submitted_work_done(move || drop(sender));
        Self(done)
    }

    pub(crate) async fn wait(self, gpu: &Gpu) -> Result<()> {
        while self.0.try_recv() == Err(TryRecvError::Empty) {
            poll(gpu).await?;
        }
        Ok(())
    }
}

/// Gives a job that reads a canvas. Nothing may be drawn on it until that is done.
pub(crate) fn read_back(
    gpu: &Gpu,
    canvas: &Canvas,
) -> impl AsyncFnOnce() -> Result<RgbaImage> + Send + use<> {
    let (gpu, canvas) = (gpu.clone(), canvas.clone());
    async move || Ok(canvas.read_with(async || poll(&gpu).await).await?)
}

/// WebGL reports finished work only between the page's events, and only when it is asked.
async fn poll(gpu: &Gpu) -> Result<(), Error> {
    page::pause().await;
    _ = gpu.device.poll(wgpu::PollType::Poll);
    gpu.check()
}
