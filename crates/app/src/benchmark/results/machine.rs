//! The machine that a result was measured on.

use safari_render::Gpu;
use serde::{Deserialize, Serialize};

use crate::platform::console::escape_controls;
use crate::platform::{SystemInfo, host};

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
    /// The adapter's vendor and device, in hex. Results of 0.1.0 have none of these three.
    pub(crate) pci_id: Option<String>,
    pub(crate) ram_mb: Option<u64>,
    pub(crate) kernel: Option<String>,
}

impl Machine {
    pub(crate) fn of(gpu: &Gpu) -> Self {
        let info = gpu.adapter.get_info();
        let SystemInfo { cpu, os, ram_mb, kernel } = host::system_info();
        let build = if cfg!(debug_assertions) { DEBUG_SUFFIX } else { "" };
        Self {
            software: gpu.is_software(),
            pci_id: (info.device != 0).then(|| format!("{:04x}:{:04x}", info.vendor, info.device)),
            ram_mb,
            kernel,
            driver: driver(&info),
            backend: info.backend.to_string(),
            adapter: host::adapter_name(&info),
            wgpu: env!("WGPU_VERSION").to_owned(),
            cpu,
            os,
            program: format!("{}{build}", env!("CARGO_PKG_VERSION")),
        }
    }

    /// Whether both have the same CPU and build profile, so that their reference times are
    /// comparable.
    pub(crate) fn has_same_cpu(&self, other: &Self) -> bool {
        self.cpu == other.cpu
            && self.program.ends_with(DEBUG_SUFFIX) == other.program.ends_with(DEBUG_SUFFIX)
    }

    pub(crate) fn short_name(&self) -> String {
        escape_controls(&format!(
            "{} {}",
            self.adapter.split(" (").next().unwrap_or_default(),
            self.backend
        ))
    }

    /// Labels and values, for display.
    pub(crate) fn properties(&self) -> Vec<(&'static str, String)> {
        let software = if self.software { ", a software rasteriser" } else { "" };
        let properties = [
            ("adapter", Some(format!("{}{software}", self.adapter))),
            ("PCI id", self.pci_id.clone()),
            ("driver", Some(self.driver.clone())),
            ("backend", Some(self.backend.clone())),
            ("wgpu", Some(self.wgpu.clone())),
            ("CPU", Some(self.cpu.clone())),
            ("RAM", self.ram_mb.map(|mb| format!("{:.1} GB", mb as f64 / 1024.0))),
            ("OS", Some(self.os.clone())),
            ("kernel", self.kernel.clone()),
            ("program", Some(self.program.clone())),
        ];
        properties
            .into_iter()
            .filter_map(|(label, value)| Some((label, escape_controls(&value?))))
            .collect()
    }
}

/// The driver's name and version.
pub(crate) fn driver(info: &wgpu::AdapterInfo) -> String {
    format!("{} {}", info.driver, info.driver_info).trim().to_owned()
}
