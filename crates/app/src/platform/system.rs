//! What the system says of the machine.

use serde::{Deserialize, Serialize};

pub(crate) struct SystemInfo {
    pub(crate) cpu: String,
    pub(crate) os: String,
    pub(crate) ram_mb: Option<u64>,
    pub(crate) kernel: Option<String>,
}

/// What the sensors said at one moment. What the system doesn't offer is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading {
    /// Since the end of the warm-up.
    pub(crate) seconds: f64,
    pub(crate) gpu_celsius: Option<f64>,
    pub(crate) gpu_mhz: Option<f64>,
    pub(crate) gpu_memory_mhz: Option<f64>,
    pub(crate) gpu_watts: Option<f64>,
    pub(crate) gpu_memory_mb: Option<f64>,
    pub(crate) cpu_celsius: Option<f64>,
    pub(crate) cpu_mhz: Option<f64>,
}

type Sensor = fn(&Reading) -> Option<f64>;

/// Each sensor's name and unit.
pub(crate) const SENSORS: [(&str, &str, Sensor); 7] = [
    ("GPU temperature", "°C", |it| it.gpu_celsius),
    ("GPU clock", "MHz", |it| it.gpu_mhz),
    ("GPU memory clock", "MHz", |it| it.gpu_memory_mhz),
    ("GPU power", "W", |it| it.gpu_watts),
    ("GPU memory", "MB", |it| it.gpu_memory_mb),
    ("CPU temperature", "°C", |it| it.cpu_celsius),
    ("CPU clock", "MHz", |it| it.cpu_mhz),
];
