//! Choosing and opening a GPU, for a program that has no device of its own.

use std::sync::{Arc, OnceLock};

use pollster::block_on;
use wgpu::{Adapter, Backend, Backends, DeviceType, Instance, InstanceDescriptor, Surface};

use crate::error::Error;

/// An open GPU. Its errors are kept for [`check`](Self::check), where wgpu's own would panic.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gpu {
    /// The GPU and backend.
    pub adapter: Adapter,
    /// The device, with the adapter's own limits.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The adapters of the backends that `WGPU_BACKEND` allows, best first.
    ///
    /// # Errors
    /// If there is none.
    pub fn adapters(instance: &Instance) -> Result<Vec<Adapter>, Error> {
        let mut adapters = block_on(instance.enumerate_adapters(Backends::all()));
        if adapters.is_empty() {
            return Err(std::env::var("WGPU_BACKEND").map_or(Error::NoDriver, Error::NoBackend));
        }
        adapters.sort_by_key(|adapter| {
            let info = adapter.get_info();
            let rank = match info.device_type {
                DeviceType::DiscreteGpu => 0,
                DeviceType::IntegratedGpu => 1,
                DeviceType::VirtualGpu | DeviceType::Other => 2,
                DeviceType::Cpu => 3,
            };
            (rank, info.backend == Backend::Gl)
        });
        Ok(adapters)
    }

    /// As [`open`](Self::open), with no window.
    ///
    /// # Errors
    /// As for `open`.
    pub fn headless(wanted: Option<&str>) -> Result<Self, Error> {
        let instance = Instance::new(InstanceDescriptor::new_without_display_handle_from_env());
        Self::open(&instance, wanted, None)
    }

    /// Opens the best adapter that can draw to `surface`.
    ///
    /// `wanted` narrows the choice: an index into [`adapters`](Self::adapters), or part of an
    /// adapter's name or backend, in any case.
    ///
    /// # Errors
    /// If no adapter suits, or it gives no device.
    pub fn open(
        instance: &Instance,
        wanted: Option<&str>,
        surface: Option<&Surface>,
    ) -> Result<Self, Error> {
        let mut adapters = Self::adapters(instance)?;
        if let Some(wanted) = wanted {
            adapters = matching(adapters, wanted)?;
        }
        let adapter = adapters
            .into_iter()
            .find(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)))
            .ok_or(Error::CannotPresent)?;
        block_on(Self::from_adapter(adapter))
    }

    /// Opens an adapter of your choosing. A browser can't wait for one, so there this is the only way.
    ///
    /// # Errors
    /// If it gives no device.
    pub async fn from_adapter(adapter: Adapter) -> Result<Self, Error> {
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
                required_limits: adapter.limits(),
                // A software adapter's memory is the program's own, and large blocks of it would stay in use.
                memory_hints: if adapter.get_info().device_type == DeviceType::Cpu {
                    wgpu::MemoryHints::MemoryUsage
                } else {
                    wgpu::MemoryHints::Performance
                },
                ..Default::default()
            })
            .await
            .map_err(|error| Error::Device(error.to_string()))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, why| {
            _ = on_loss.set(match why.trim_end_matches('.') {
                "" => "the device was lost".to_owned(),
                why => format!("the device was lost ({why})"),
            });
        });
        Ok(Self { adapter, device, queue, fault })
    }

    /// Whether the CPU stands in for a GPU.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// Whether the device is still well.
    ///
    /// # Errors
    /// The first fault that the device has reported, such as being lost or out of memory.
    pub fn check(&self) -> Result<(), Error> {
        self.fault.get().map_or(Ok(()), |fault| Err(Error::Device(fault.clone())))
    }

    /// Waits for all the work submitted so far.
    ///
    /// # Errors
    /// As for [`check`](Self::check).
    pub fn finish(&self) -> Result<(), Error> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check()?;
        waited.map(drop).map_err(|error| Error::Device(error.to_string()))
    }

    /// Whether it can draw a picture of this many pixels.
    ///
    /// # Errors
    /// If a picture of this size is empty, or larger than the GPU draws.
    pub fn check_size(&self, width: u32, height: u32) -> Result<(), Error> {
        let limit = self.device.limits().max_texture_dimension_2d;
        let fits = [width, height].iter().all(|side| (1..=limit).contains(side));
        if fits { Ok(()) } else { Err(Error::Size { width, height, limit }) }
    }
}

fn matching(adapters: Vec<Adapter>, wanted: &str) -> Result<Vec<Adapter>, Error> {
    let label = |adapter: &Adapter| {
        let info = adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    };
    let by_index = wanted.parse().ok().and_then(|index: usize| adapters.get(index));
    let by_name =
        |adapter: &&Adapter| label(adapter).to_lowercase().contains(&wanted.to_lowercase());
    let chosen: Vec<_> = match by_index {
        Some(adapter) => vec![adapter.clone()],
        // A lone digit is an index, though it may also be in a name.
        None if wanted.len() < 2 => vec![],
        None => adapters.iter().filter(by_name).cloned().collect(),
    };
    if chosen.is_empty() {
        let found = adapters.iter().map(label).collect::<Vec<_>>().join(", ");
        return Err(Error::NoSuchAdapter { wanted: wanted.to_owned(), found });
    }
    Ok(chosen)
}
