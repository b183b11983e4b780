//! A web page, which has one thread that must never block.

mod gpu;
mod job_queue;
mod link;
mod page;
mod window;

use std::io::{self, Write};

use anyhow::Result;
use indicatif::ProgressBar;
use wasm_bindgen::prelude::*;

use super::system::{Reading, SystemInfo};

pub(crate) use gpu::{Fence, read_back};
pub(crate) use job_queue::JobQueue;
pub(crate) use link::{benchmark_flags, invitation, show_road};
pub(crate) use page::may_play_sound;
pub(super) use page::warn as print_error_line;
pub(super) use window::{display_size, is_fullscreen, open_window, run_event_loop, set_fullscreen};

/// Whether the program is a process, which can quit and start another, and which chooses its own vsync.
pub(crate) const IS_A_PROCESS: bool = false;

/// Opens the GPU, and runs the command line that the link stands for.
pub(crate) async fn start(run: impl FnOnce(Vec<String>) -> Result<()>) {
    std::panic::set_hook(Box::new(|panic| page::end("fault", &panic.to_string())));
    safari_render::set_rasteriser(|request, answer| {
        wasm_bindgen_futures::spawn_local(async {
            answer(&page::rasterise(request).await.to_vec());
        });
    });
    if let Err(error) = window::open_gpu().await {
        page::end("unable", &format!("{error:#}"));
    } else if let Err(error) = run(link::arguments()) {
        // The rest of the message is about the command line.
        let message = format!("{error:#}").replace("--", "");
        page::end(
            "link",
            message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default(),
        );
    }
}

pub(super) fn on_stop(stop: impl FnOnce() + 'static) {
    page::on_stop(Closure::once_into_js(stop));
}

/// Where a command writes its text: a download, which begins when it is flushed.
pub(crate) fn output(name: &'static str) -> impl Write {
    Download(name, vec![])
}

struct Download(&'static str, Vec<u8>);

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        page::download(self.0, &self.1);
        page::end("downloaded", self.0);
        Ok(())
    }
}

pub(crate) fn progress_bar() -> ProgressBar {
    ProgressBar::hidden()
}

/// Calls back with every event of every gamepad. A browser only lets them be polled.
pub(crate) fn watch_gamepads(on_event: impl Fn(&gilrs::Gilrs, gilrs::Event) + Send + 'static) {
    let Ok(mut pads) = gilrs::Gilrs::new() else { return };
    let poll = move || {
        while let Some(event) = pads.next_event() {
            on_event(&pads, event);
        }
    };
    page::while_gamepads_are_connected(Closure::<dyn FnMut()>::new(poll).into_js_value());
}

/// Browsers withhold a WebGPU adapter's name, and wgpu doesn't pass on the maker and family that they give.
pub(crate) fn adapter_name(info: &wgpu::AdapterInfo) -> String {
    if info.name.is_empty() { page::adapter_family() } else { info.name.clone() }
}

pub(crate) fn system_info() -> SystemInfo {
    SystemInfo { cpu: "unknown".into(), os: page::browser_name(), ram_mb: None, kernel: None }
}

/// A browser offers no sensors.
pub(crate) struct SensorLog;

impl SensorLog {
    pub(crate) fn start(_: &wgpu::AdapterInfo) -> Self {
        Self
    }

    pub(crate) fn finish(self) -> Vec<Reading> {
        vec![]
    }
}
