//! `adapters`: the GPUs and backends.

use std::io::{self, Write};

use anyhow::Result;
use safari_render::Gpu;
use wgpu::{DeviceType, Instance, InstanceDescriptor};

use crate::benchmark::results::driver;

pub(crate) fn run() -> Result<()> {
    let instance = Instance::new(InstanceDescriptor::new_without_display_handle_from_env());
    let mut out = io::stdout().lock();
    for (index, adapter) in Gpu::adapters(&instance)?.iter().enumerate() {
        let info = adapter.get_info();
        let kind = match info.device_type {
            DeviceType::DiscreteGpu => "discrete",
            DeviceType::IntegratedGpu => "integrated",
            DeviceType::VirtualGpu => "virtual",
            DeviceType::Cpu => "software",
            DeviceType::Other => "other",
        };
        let (backend, driver) = (info.backend.to_str(), driver(&info));
        writeln!(out, "{index}  {backend:<6}  {kind:<10}  {}  [{driver}]", info.name)?;
    }
    Ok(())
}
