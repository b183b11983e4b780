//! A window's surface, kept fit to draw on through resizes, sleeps and losses.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use safari_render::Gpu;
use wgpu::{
    CurrentSurfaceTexture, Instance, InstanceDescriptor, PresentMode, SurfaceTexture, TextureFormat,
};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use crate::platform::size::Size;

const TITLE: &str = "Safari Ride";
const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

/// The window that is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup<'a> {
    pub(crate) size: Option<Size>,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    /// Whether to prefer a format on which sprites blend in linear light.
    pub(crate) srgb: bool,
    pub(crate) adapter: Option<&'a str>,
}

pub(crate) struct Screen {
    pub(crate) gpu: Gpu,
    pub(crate) window: Arc<Window>,
    instance: Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    /// Whether other windows wholly cover it.
    pub(super) occluded: bool,
}

impl Screen {
    pub(super) fn open(event_loop: &ActiveEventLoop, setup: &Setup) -> Result<Self> {
        let display = Box::new(event_loop.owned_display_handle());
        let instance = Instance::new(InstanceDescriptor::new_with_display_handle_from_env(display));
        if let Some(size) = setup.size {
            // The display may refuse a size that is past every GPU's limit less politely.
            Gpu::open(&instance, setup.adapter, None)?.check_size(size.width, size.height)?;
        }
        let size: winit::dpi::Size = setup
            .size
            .map_or(USUAL_SIZE.into(), |size| PhysicalSize::new(size.width, size.height).into());
        let attributes = super::icon::add_to(Window::default_attributes())
            .with_title(TITLE)
            .with_inner_size(size)
            .with_fullscreen(setup.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(event_loop.create_window(attributes).context("can't open a window")?);

        Gpu::adapters(&instance)?;
        let surface =
            instance.create_surface(Arc::clone(&window)).context("can't draw in the window")?;
        let gpu = Gpu::open(&instance, setup.adapter, Some(&surface))?;
        let offered = surface.get_capabilities(&gpu.adapter);
        let usual =
            surface.get_default_config(&gpu.adapter, 1, 1).context("can't draw in the window")?;
        let config = wgpu::SurfaceConfiguration {
            format: surface_format(&offered.formats, setup.srgb).unwrap_or(usual.format),
            present_mode: present_mode(&offered.present_modes, setup.vsync),
            ..usual
        };
        Ok(Self { gpu, window, instance, surface, config, configured: false, occluded: false })
    }

    pub(crate) fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub(crate) fn present_mode(&self) -> PresentMode {
        self.config.present_mode
    }

    /// The height in pixels that the window may come to have.
    pub(crate) fn tallest(&self) -> u32 {
        let monitors = self.window.available_monitors().map(|monitor| monitor.size().height);
        monitors.fold(self.window.inner_size().height, u32::max)
    }

    pub(crate) fn set_fullscreen(&self, fullscreen: bool) {
        self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    pub(crate) fn set_vsync(&mut self, vsync: bool) {
        let offered = self.surface.get_capabilities(&self.gpu.adapter).present_modes;
        (self.config.present_mode, self.configured) = (present_mode(&offered, vsync), false);
    }

    /// What another thread calls to have it redrawn.
    pub(crate) fn waker(&self) -> impl Fn() + Send + use<> {
        let window = Arc::downgrade(&self.window);
        move || window.upgrade().iter().for_each(|window| window.request_redraw())
    }

    /// Whether nobody can see it. Only one without the focus can be minimised.
    pub(crate) fn is_hidden(&self) -> bool {
        self.occluded || !self.window.has_focus() && self.window.is_minimized() == Some(true)
    }

    /// The texture for the next picture, or why there is none just now.
    pub(crate) fn acquire(&mut self) -> Result<Result<SurfaceTexture, Missed>> {
        self.gpu.check()?;
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        let Some(size) = drawable(self.window.inner_size(), longest) else {
            return Ok(Err(Missed::Hidden));
        };
        if !self.configured || size != Size::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (size.width, size.height);
            self.surface.configure(&self.gpu.device, &self.config);
            self.gpu.check()?;
        }
        let (texture, remedy) = triage(self.surface.get_current_texture());
        self.configured = remedy == Remedy::None;
        match remedy {
            Remedy::None | Remedy::Configure => {}
            Remedy::NewSurface => {
                self.surface = self.instance.create_surface(Arc::clone(&self.window))?;
            }
            Remedy::GiveUp => {
                self.gpu.check()?;
                bail!("the GPU refused to draw in the window. Try another adapter or backend");
            }
        }
        Ok(texture)
    }

    pub(crate) fn present(&self, texture: SurfaceTexture) {
        // On Wayland this holds the next redraw until the display is ready for it.
        if self.config.present_mode == PresentMode::Fifo {
            self.window.pre_present_notify();
        }
        self.gpu.queue.present(texture);
    }
}

/// Why there is nothing to draw on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Missed {
    /// An event will tell when the window shows again.
    Hidden,
    TryAgain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Remedy {
    None,
    Configure,
    NewSurface,
    GiveUp,
}

fn triage(current: CurrentSurfaceTexture) -> (Result<SurfaceTexture, Missed>, Remedy) {
    match current {
        CurrentSurfaceTexture::Success(texture) => (Ok(texture), Remedy::None),
        CurrentSurfaceTexture::Suboptimal(texture) => (Ok(texture), Remedy::Configure),
        CurrentSurfaceTexture::Timeout => (Err(Missed::TryAgain), Remedy::None),
        CurrentSurfaceTexture::Occluded => (Err(Missed::Hidden), Remedy::None),
        CurrentSurfaceTexture::Outdated => (Err(Missed::TryAgain), Remedy::Configure),
        CurrentSurfaceTexture::Lost => (Err(Missed::TryAgain), Remedy::NewSurface),
        CurrentSurfaceTexture::Validation => (Err(Missed::TryAgain), Remedy::GiveUp),
    }
}

/// The size to draw a window at. A minimised one has none.
fn drawable(window: PhysicalSize<u32>, longest: u32) -> Option<Size> {
    (window.width > 0 && window.height > 0)
        .then(|| Size::new(window.width.min(longest), window.height.min(longest)))
}

/// One of eight bits a channel, that is sRGB if `srgb` asks and can be. A float one would take linear light.
fn surface_format(offered: &[TextureFormat], srgb: bool) -> Option<TextureFormat> {
    let is_eight_bit = |format: &TextureFormat| {
        matches!(format.remove_srgb_suffix(), TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
    };
    offered.iter().copied().filter(is_eight_bit).min_by_key(|format| format.is_srgb() != srgb)
}

/// Every surface offers `Fifo`.
fn present_mode(offered: &[PresentMode], vsync: bool) -> PresentMode {
    let unsynced = [PresentMode::Immediate, PresentMode::Mailbox];
    unsynced.into_iter().find(|mode| !vsync && offered.contains(mode)).unwrap_or(PresentMode::Fifo)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minimised_window_is_not_drawn() {
        let sizes = [(0, 0), (800, 0), (1, 1), (9000, 600)].map(|size| drawable(size.into(), 8192));
        assert_eq!(sizes, [None, None, Some(Size::new(1, 1)), Some(Size::new(8192, 600))]);
    }

    #[test]
    fn each_way_of_losing_a_surface_has_its_remedy() {
        for (current, missed, remedy) in [
            (CurrentSurfaceTexture::Timeout, Missed::TryAgain, Remedy::None),
            (CurrentSurfaceTexture::Occluded, Missed::Hidden, Remedy::None),
            (CurrentSurfaceTexture::Outdated, Missed::TryAgain, Remedy::Configure),
            (CurrentSurfaceTexture::Lost, Missed::TryAgain, Remedy::NewSurface),
            (CurrentSurfaceTexture::Validation, Missed::TryAgain, Remedy::GiveUp),
        ] {
            let (texture, found) = triage(current);
            assert_eq!((texture.err(), found), (Some(missed), remedy));
        }
    }

    #[test]
    fn the_present_mode_is_one_of_those_offered() {
        use PresentMode::{Fifo, Immediate, Mailbox};
        assert_eq!(present_mode(&[Immediate, Mailbox, Fifo], true), Fifo);
        assert_eq!(present_mode(&[Fifo, Mailbox, Immediate], false), Immediate);
        assert_eq!(present_mode(&[Fifo, Mailbox], false), Mailbox);
        assert_eq!(present_mode(&[Fifo], false), Fifo);
    }

    #[test]
    fn the_format_has_eight_bits_whatever_is_offered_first() {
        use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm, Rgba16Float};
        let offered = [Bgra8UnormSrgb, Rgba16Float, Rgb10a2Unorm, Bgra8Unorm];
        assert_eq!(
            [true, false].map(|srgb| surface_format(&offered, srgb)),
            [Bgra8UnormSrgb, Bgra8Unorm].map(Some)
        );
        assert_eq!(surface_format(&offered[1..], true), Some(Bgra8Unorm));
    }
}
