//! Opening a window with its GPU, and running its event loop.

use std::sync::{Arc, mpsc};

use anyhow::{Context, Result};
use safari_render::Gpu;
use wgpu::{Instance, InstanceDescriptor, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Fullscreen, Window};

use crate::platform::size::Size;

const TITLE: &str = "Safari Ride";
const DEFAULT_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

/// Every GPU draws a picture with sides this long.
const ANY_GPUS_SIDE: u32 = 2048;

pub(crate) fn open_window(
    event_loop: &ActiveEventLoop,
    size: Option<Size>,
    fullscreen: bool,
    adapter: Option<&str>,
) -> Result<(Arc<Window>, Instance, Surface<'static>, Gpu)> {
    let display = Box::new(event_loop.owned_display_handle());
    let instance = Instance::new(InstanceDescriptor::new_with_display_handle_from_env(display));
    if let Some(size) = size.filter(|size| size.width.max(size.height) > ANY_GPUS_SIDE) {
        // Checked first, as the display server may fail with no clear error on a size beyond the GPU's limit.
        Gpu::open(&instance, adapter, None)?.check_size(size.width, size.height)?;
    }
    let size: winit::dpi::Size =
        size.map_or(DEFAULT_SIZE.into(), |size| PhysicalSize::new(size.width, size.height).into());
    let attributes = super::icon::add_to(Window::default_attributes())
        .with_title(TITLE)
        .with_inner_size(size)
        .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    let window = Arc::new(event_loop.create_window(attributes).context("can't open a window")?);

    let surface = instance.create_surface(Arc::clone(&window)).or_else(|error| {
        // Having no driver is the likeliest cause, and has a better message.
        Gpu::adapters(&instance)?;
        Err(error).context("can't draw in the window")
    })?;
    let gpu = Gpu::open(&instance, adapter, Some(&surface))?;
    Ok((window, instance, surface, gpu))
}

/// Runs the application that `make` gives, which calls its argument with how it has ended.
pub(crate) fn run_event_loop<A: ApplicationHandler + 'static>(
    event_loop: EventLoop<()>,
    make: impl FnOnce(Box<dyn Fn(Result<()>)>) -> A,
) -> Result<()> {
    let (sender, outcome) = mpsc::channel();
    event_loop.run_app(&mut make(Box::new(move |end| _ = sender.send(end))))?;
    outcome.try_recv().unwrap_or(Ok(()))
}

pub(crate) fn display_size(window: &Window) -> PhysicalSize<u32> {
    window.current_monitor().map_or_else(|| window.inner_size(), |monitor| monitor.size())
}

pub(crate) fn set_fullscreen(window: &Window, fullscreen: bool) {
    window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
}

pub(crate) fn is_fullscreen(window: &Window) -> bool {
    window.fullscreen().is_some()
}
