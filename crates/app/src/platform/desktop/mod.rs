//! Linux, Windows and macOS.

mod icon;
mod job_queue;
mod sensors;
mod window;

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anyhow::Result;
use image::RgbaImage;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use safari_render::{Canvas, Gpu};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use super::system::SystemInfo;

pub(crate) use job_queue::JobQueue;
pub(crate) use sensors::SensorLog;
pub(super) use window::{display_size, is_fullscreen, open_window, run_event_loop, set_fullscreen};

/// Whether the program is a process, which can quit and start another, and which chooses its own vsync.
pub(crate) const IS_A_PROCESS: bool = true;

pub(super) fn print_error_line(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Where a command writes its text: standard output. It needs no name there.
pub(crate) fn output(_name: &'static str) -> impl Write {
    BufWriter::new(io::stdout().lock())
}

pub(crate) fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {msg}")
        .expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    // A background thread then draws the bar, so that no timed frame writes to the terminal.
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

/// What a friend needs to ride the road of these flags, each of which has a space before it.
pub(crate) fn invitation(flags: &str) -> String {
    format!("safari-ride{flags}")
}

/// Only a browser has an address bar to show a road in.
pub(crate) fn show_road(_flags: &str) {}

/// The flags that the menu gives `bench`. Only a link has any.
pub(crate) fn benchmark_flags() -> Vec<String> {
    vec![]
}

pub(crate) fn may_play_sound() -> bool {
    true
}

/// Calls back with every event of every gamepad, from a thread that blocks on them.
#[cfg(gamepad)]
pub(crate) fn watch_gamepads(on_event: impl Fn(&gilrs::Gilrs, gilrs::Event) + Send + 'static) {
    std::thread::spawn(move || match gilrs::Gilrs::new() {
        Ok(mut pads) => loop {
            if let Some(event) = pads.next_event_blocking(None) {
                on_event(&pads, event);
            }
        },
        Err(error) => print_error_line(&format!("warning: gamepads can't be used: {error}")),
    });
}

/// Marks the work that has been submitted so far, for waiting on.
pub(crate) struct Fence(wgpu::SubmissionIndex);

impl Fence {
    pub(crate) fn after(_: &Gpu, last: wgpu::SubmissionIndex) -> Self {
        Self(last)
    }

    pub(crate) async fn wait(self, gpu: &Gpu) -> Result<()> {
        let waited =
            gpu.device.poll(wgpu::PollType::Wait { submission_index: Some(self.0), timeout: None });
        gpu.check()?;
        Ok(waited.map(drop)?)
    }
}

/// Reads a canvas at once, and gives a job that has the picture.
pub(crate) fn read_back(
    _: &Gpu,
    canvas: &Canvas,
) -> impl AsyncFnOnce() -> Result<RgbaImage> + Send + use<> {
    let picture = canvas.read();
    async move || Ok(picture?)
}

pub(crate) fn adapter_name(info: &wgpu::AdapterInfo) -> String {
    info.name.clone()
}

pub(crate) fn system_info() -> SystemInfo {
    let system = System::new_with_specifics(
        RefreshKind::nothing()
            .with_cpu(CpuRefreshKind::nothing())
            .with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let cpus = system.as_ref().map_or(&[][..], System::cpus);
    let brand = cpus.first().map_or("unknown", |cpu| cpu.brand().trim());
    let os = System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.to_owned());
    SystemInfo {
        cpu: format!("{brand}, {} threads", cpus.len()),
        os: format!("{os}, {}", std::env::consts::ARCH),
        ram_mb: system.as_ref().ok().map(|system| system.total_memory() >> 20),
        kernel: System::kernel_version().ok(),
    }
}
