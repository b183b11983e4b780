//! The machine that a result was measured on.

use safari_render::Gpu;
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::platform::console::escape_controls;

const DEBUG_SUFFIX: &str = " (debug build)";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) adapter: String,
    pub(crate) software: bool,
    pub(crate) driver: String,
    pub(crate) backend: String,
    pub(crate) wgpu: String,
    pub(crate) cpu: String,
    pub(crate) os: String,
    pub(crate) program: String,
}

impl Machine {
    pub(crate) fn of(gpu: &Gpu) -> Self {
        let info = gpu.adapter.get_info();
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let cpus = system.as_ref().map_or(&[][..], System::cpus);
        let brand = cpus.first().map_or("unknown", |cpu| cpu.brand().trim());
        let os = System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.to_owned());
        let build = if cfg!(debug_assertions) { DEBUG_SUFFIX } else { "" };
        Self {
            software: gpu.is_software(),
            driver: driver(&info),
            backend: info.backend.to_string(),
            adapter: info.name,
            wgpu: env!("WGPU_VERSION").to_owned(),
            cpu: format!("{brand}, {} threads", cpus.len()),
            os: format!("{os}, {}", std::env::consts::ARCH),
            program: format!("{}{build}", env!("CARGO_PKG_VERSION")),
        }
    }

    /// Whether both have the same CPU and build profile, so that their reference times are
    /// comparable.
    pub(crate) fn has_same_cpu(&self, other: &Self) -> bool {
        self.cpu == other.cpu
            && self.program.ends_with(DEBUG_SUFFIX) == other.program.ends_with(DEBUG_SUFFIX)
    }

    /// Labels and values, for display.
    pub(crate) fn properties(&self) -> [(&'static str, String); 7] {
        let software = if self.software { ", a software rasteriser" } else { "" };
        [
            ("adapter", format!("{}{software}", self.adapter)),
            ("driver", self.driver.clone()),
            ("backend", self.backend.clone()),
            ("wgpu", self.wgpu.clone()),
            ("CPU", self.cpu.clone()),
            ("OS", self.os.clone()),
            ("program", self.program.clone()),
        ]
        .map(|(label, value)| (label, escape_controls(&value)))
    }
}

/// The driver's name and version.
pub(crate) fn driver(info: &wgpu::AdapterInfo) -> String {
    format!("{} {}", info.driver, info.driver_info).trim().to_owned()
}
