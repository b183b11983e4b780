//! The page's canvas as a window.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::{Context, Result};
use safari_render::Gpu;
use wgpu::{Instance, InstanceDescriptor, Surface, SurfaceTarget};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::Window;

use super::{link, page};
use crate::platform::size::Size;

thread_local! {
    static OPENED: RefCell<Option<(Instance, Surface<'static>, Gpu)>> = const { RefCell::new(None) };
}

/// Opens WebGPU, or else WebGL2, for the window to take. The event loop couldn't wait for it.
pub(super) async fn open_gpu() -> Result<()> {
    let mut descriptor = InstanceDescriptor::new_without_display_handle();
    if link::is_on("webgl") {
        descriptor.backends = wgpu::Backends::GL;
    }
    let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
    let surface = instance.create_surface(SurfaceTarget::Canvas(page::canvas()))?;
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        compatible_surface: Some(&surface),
        ..Default::default()
    };
    let gpu = Gpu::from_adapter(instance.request_adapter(&options).await?).await?;
    OPENED.set(Some((instance, surface, gpu)));
    Ok(())
}

/// The page's style sizes it, and the browser chooses the adapter.
pub(crate) fn open_window(
    event_loop: &ActiveEventLoop,
    _: Option<Size>,
    fullscreen: bool,
    _: Option<&str>,
) -> Result<(Arc<Window>, Instance, Surface<'static>, Gpu)> {
    let (instance, surface, gpu) = OPENED.take().context("the page has one window")?;
    let attributes =
        Window::default_attributes().with_title("Safari Ride").with_canvas(Some(page::canvas()));
    page::set_fullscreen(fullscreen);
    Ok((Arc::new(event_loop.create_window(attributes)?), instance, surface, gpu))
}

/// Starts the application that `make` gives, which calls its argument with how it has ended.
pub(crate) fn run_event_loop<A: ApplicationHandler + 'static>(
    event_loop: EventLoop<()>,
    make: impl FnOnce(Box<dyn Fn(Result<()>)>) -> A,
) -> Result<()> {
    event_loop.spawn_app(make(Box::new(|end| match end {
        Err(error) if error.is::<safari_render::Error>() => {
            page::end("lost", &format!("{error:#}"));
        }
        Err(error) => page::end("fault", &format!("{error:#}")),
        Ok(()) => page::end("ended", ""),
    })));
    Ok(())
}

pub(crate) fn display_size(_: &Window) -> PhysicalSize<u32> {
    let size = page::display_size();
    PhysicalSize::new(size[0], size[1])
}

pub(crate) fn set_fullscreen(_: &Window, fullscreen: bool) {
    page::set_fullscreen(fullscreen);
}

pub(crate) fn is_fullscreen(_: &Window) -> bool {
    page::is_fullscreen()
}
