//! Temperatures, clocks, power and GPU memory, read once a second on a thread of their own.
//!
//! An NVIDIA card's come from NVML, an AMD card's from Linux's sysfs, and the CPU's from `sysinfo`.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use amdgpu_sysfs::gpu_handle::GpuHandle;
use nvml_wrapper::enum_wrappers::device::{Clock, TemperatureSensor};
use nvml_wrapper::{Device, Nvml};
use sysinfo::{Components, System};

use crate::platform::system::Reading;

const INTERVAL: Duration = Duration::from_secs(1);
const NVIDIA: u32 = 0x10DE;
const AMD: u32 = 0x1002;
const BYTES_PER_MB: f64 = 1_048_576.0;
/// A thermometer with one of these in its label is on the CPU.
const CPU_LABELS: [&str; 4] = ["package", "tctl", "tdie", "cpu"];

pub(crate) struct SensorLog {
    stop: Sender<()>,
    thread: JoinHandle<Vec<Reading>>,
}

impl SensorLog {
    pub(crate) fn start(adapter: &wgpu::AdapterInfo) -> Self {
        let (vendor, bus_id, (stop, stopped)) =
            (adapter.vendor, adapter.device_pci_bus_id.clone(), mpsc::channel());
        let start = Instant::now();
        let thread = thread::spawn(move || {
            let nvml = (vendor == NVIDIA).then(Nvml::init).and_then(Result::ok);
            let nvidia =
                nvml.as_ref().and_then(|nvml| nvml.device_by_pci_bus_id(bus_id.as_str()).ok());
            let folder = Path::new("/sys/bus/pci/devices").join(&bus_id);
            let amd =
                (vendor == AMD).then(|| GpuHandle::new_from_path(folder)).and_then(Result::ok);
            let (mut system, mut thermometers) =
                (System::new().ok(), Components::new_with_refreshed_list().ok());
            let mut readings = vec![];
            loop {
                readings.push(Reading {
                    seconds: start.elapsed().as_secs_f64(),
                    cpu_mhz: system.as_mut().and_then(cpu_mhz),
                    cpu_celsius: thermometers.as_mut().and_then(cpu_celsius),
                    ..nvidia
                        .as_ref()
                        .map(read_nvidia)
                        .or(amd.as_ref().map(read_amd))
                        .unwrap_or_default()
                });
                if stopped.recv_timeout(INTERVAL) != Err(RecvTimeoutError::Timeout) {
                    return readings;
                }
            }
        });
        Self { stop, thread }
    }

    pub(crate) fn finish(self) -> Vec<Reading> {
        drop(self.stop);
        self.thread.join().unwrap_or_default()
    }
}

fn cpu_mhz(system: &mut System) -> Option<f64> {
    system.refresh_cpu_frequency();
    system
        .cpus()
        .iter()
        .map(|cpu| cpu.frequency())
        .max()
        .filter(|&mhz| mhz > 0)
        .map(|mhz| mhz as f64)
}

fn cpu_celsius(thermometers: &mut Components) -> Option<f64> {
    thermometers.refresh(false);
    let on_the_cpu = thermometers
        .iter()
        .filter(|it| CPU_LABELS.iter().any(|word| it.label().to_lowercase().contains(word)));
    on_the_cpu
        .filter_map(|it| it.temperature())
        .filter(|celsius| celsius.is_finite())
        .map(f64::from)
        .reduce(f64::max)
}

fn read_nvidia(card: &Device) -> Reading {
    Reading {
        gpu_celsius: card.temperature(TemperatureSensor::Gpu).ok().map(f64::from),
        gpu_mhz: card.clock_info(Clock::Graphics).ok().map(f64::from),
        gpu_memory_mhz: card.clock_info(Clock::Memory).ok().map(f64::from),
        gpu_watts: card.power_usage().ok().map(|milliwatts| f64::from(milliwatts) / 1000.0),
        gpu_memory_mb: card.memory_info().ok().map(|memory| memory.used as f64 / BYTES_PER_MB),
        ..Reading::default()
    }
}

fn read_amd(card: &GpuHandle) -> Reading {
    let monitor = card.hw_monitors.first();
    Reading {
        gpu_celsius: monitor.and_then(|it| it.get_temps().get("edge")?.current).map(f64::from),
        gpu_mhz: monitor.and_then(|it| it.get_gpu_clockspeed().ok()).map(|mhz| mhz as f64),
        gpu_memory_mhz: monitor.and_then(|it| it.get_vram_clockspeed().ok()).map(|mhz| mhz as f64),
        gpu_watts: monitor
            .and_then(|it| it.get_power_average().or_else(|_| it.get_power_input()).ok()),
        gpu_memory_mb: card.get_used_vram().ok().map(|bytes| bytes as f64 / BYTES_PER_MB),
        ..Reading::default()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_amd_card_gives_what_its_files_have_and_the_rest_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("hwmon/hwmon3")).unwrap();
        for (name, text) in [
            ("uevent", "DRIVER=amdgpu"),
            ("mem_info_vram_used", "536870912"),
            ("hwmon/hwmon3/name", "amdgpu"),
            ("hwmon/hwmon3/temp1_input", "61000"),
            ("hwmon/hwmon3/temp1_label", "edge"),
            ("hwmon/hwmon3/freq1_input", "2400000000"),
            ("hwmon/hwmon3/power1_input", "212000000"),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let it = read_amd(&GpuHandle::new_from_path(folder.path().into()).unwrap());
        assert_eq!(
            [it.gpu_celsius, it.gpu_mhz, it.gpu_memory_mhz, it.gpu_watts, it.gpu_memory_mb],
            [Some(61.0), Some(2400.0), None, Some(212.0), Some(512.0)]
        );
    }
}
