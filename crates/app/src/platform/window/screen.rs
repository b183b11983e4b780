//! A window and its surface, which is reconfigured or recreated when it is resized or lost.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use safari_render::Gpu;
use wgpu::{CurrentSurfaceTexture, Instance, PresentMode, SurfaceTexture, TextureFormat};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::platform::host;
use crate::platform::size::Size;

/// Options for opening a window.
#[derive(Debug)]
pub(crate) struct WindowOptions {
    pub(crate) size: Option<Size>,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    /// Whether to prefer a format on which sprites blend in linear light. By default, [`prefers_srgb`] says.
    pub(crate) srgb: Option<bool>,
    pub(crate) adapter: Option<String>,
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
    was_fullscreen: bool,
}

impl Screen {
    pub(super) fn open(event_loop: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
        let (window, instance, surface, gpu) = host::open_window(
            event_loop,
            options.size,
            options.fullscreen,
            options.adapter.as_deref(),
        )?;
        let supported = surface.get_capabilities(&gpu.adapter);
        let default_config =
            surface.get_default_config(&gpu.adapter, 1, 1).context("can't draw in the window")?;
        let config = wgpu::SurfaceConfiguration {
            format: surface_format(
                &supported.formats,
                options.srgb.unwrap_or_else(|| prefers_srgb(&gpu)),
            )
            .unwrap_or(default_config.format),
            present_mode: present_mode(&supported.present_modes, options.vsync),
            ..default_config
        };
        Ok(Self {
            gpu,
            window,
            instance,
            surface,
            config,
            configured: false,
            occluded: false,
            was_fullscreen: false,
        })
    }

    pub(crate) fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub(crate) fn present_mode(&self) -> PresentMode {
        self.config.present_mode
    }

    /// The greatest height in pixels that the window can reach on any monitor.
    pub(crate) fn max_height(&self) -> u32 {
        let monitors = self.window.available_monitors().map(|monitor| monitor.size().height);
        monitors.fold(self.display_size().height.max(self.window.inner_size().height), u32::max)
    }

    /// That of the display that it is on.
    pub(crate) fn display_size(&self) -> PhysicalSize<u32> {
        host::display_size(&self.window)
    }

    /// The frames a second that its monitor shows, or 60 if that is unknown.
    pub(crate) fn refresh_rate(&self) -> f64 {
        let millihertz =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        millihertz.filter(|&rate| rate > 0).map_or(60.0, |rate| f64::from(rate) / 1000.0)
    }

    pub(crate) fn set_fullscreen(&self, fullscreen: bool) {
        host::set_fullscreen(&self.window, fullscreen);
    }

    /// Whether it has left full screen since the last call, as the desktop or the browser may make it do.
    pub(crate) fn has_left_fullscreen(&mut self) -> bool {
        let is_fullscreen = host::is_fullscreen(&self.window);
        std::mem::replace(&mut self.was_fullscreen, is_fullscreen) && !is_fullscreen
    }

    pub(crate) fn set_vsync(&mut self, vsync: bool) {
        let supported = self.surface.get_capabilities(&self.gpu.adapter).present_modes;
        (self.config.present_mode, self.configured) = (present_mode(&supported, vsync), false);
    }

    /// A callback that requests a redraw from any thread.
    pub(crate) fn waker(&self) -> impl Fn() + Clone + Send + Sync + use<> {
        let window = Arc::downgrade(&self.window);
        move || window.upgrade().iter().for_each(|window| window.request_redraw())
    }

    /// Whether the window is occluded or minimised. A focused window can't be minimised.
    pub(crate) fn is_hidden(&self) -> bool {
        self.occluded || !self.window.has_focus() && self.window.is_minimized() == Some(true)
    }

    /// The texture for the next picture, or why there is none just now.
    pub(crate) fn acquire(&mut self) -> Result<Result<SurfaceTexture, AcquireError>> {
        self.gpu.check()?;
        let max_side = self.gpu.device.limits().max_texture_dimension_2d;
        let Some(size) = drawable_size(self.window.inner_size(), max_side) else {
            return Ok(Err(AcquireError::Hidden));
        };
        if !self.configured || size != Size::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (size.width, size.height);
            self.surface.configure(&self.gpu.device, &self.config);
            self.gpu.check()?;
        }
        let (texture, recovery) = classify_surface_texture(self.surface.get_current_texture());
        self.configured = recovery == Recovery::None;
        match recovery {
            Recovery::None | Recovery::Configure => {}
            Recovery::NewSurface => {
                self.surface = self.instance.create_surface(Arc::clone(&self.window))?;
            }
            Recovery::GiveUp => {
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

/// Why no surface texture is available.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AcquireError {
    /// The window is hidden. An event arrives when it is visible again.
    Hidden,
    TryAgain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Recovery {
    None,
    Configure,
    NewSurface,
    GiveUp,
}

fn classify_surface_texture(
    current: CurrentSurfaceTexture,
) -> (Result<SurfaceTexture, AcquireError>, Recovery) {
    match current {
        CurrentSurfaceTexture::Success(texture) => (Ok(texture), Recovery::None),
        CurrentSurfaceTexture::Suboptimal(texture) => (Ok(texture), Recovery::Configure),
        CurrentSurfaceTexture::Timeout => (Err(AcquireError::TryAgain), Recovery::None),
        CurrentSurfaceTexture::Occluded => (Err(AcquireError::Hidden), Recovery::None),
        CurrentSurfaceTexture::Outdated => (Err(AcquireError::TryAgain), Recovery::Configure),
        CurrentSurfaceTexture::Lost => (Err(AcquireError::TryAgain), Recovery::NewSurface),
        CurrentSurfaceTexture::Validation => (Err(AcquireError::TryAgain), Recovery::GiveUp),
    }
}

/// The size to draw a window at. A minimised one has none.
fn drawable_size(window: PhysicalSize<u32>, max_side: u32) -> Option<Size> {
    (window.width > 0 && window.height > 0)
        .then(|| Size::new(window.width.min(max_side), window.height.min(max_side)))
}

/// Picks an 8-bit format, preferring one whose sRGB encoding matches `srgb`. A float format would
/// expect linear values.
fn surface_format(supported: &[TextureFormat], srgb: bool) -> Option<TextureFormat> {
    let is_eight_bit = |format: &TextureFormat| {
        matches!(format.remove_srgb_suffix(), TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
    };
    supported.iter().copied().filter(is_eight_bit).min_by_key(|format| format.is_srgb() != srgb)
}

/// Every surface offers `Fifo`.
fn present_mode(supported: &[PresentMode], vsync: bool) -> PresentMode {
    let unsynced = [PresentMode::Immediate, PresentMode::Mailbox];
    unsynced
        .into_iter()
        .find(|mode| !vsync && supported.contains(mode))
        .unwrap_or(PresentMode::Fifo)
}

/// Whether the game should draw on an sRGB format. A software rasteriser blends, scales and draws the interface
/// far more slowly on one.
pub(crate) fn prefers_srgb(gpu: &Gpu) -> bool {
    !gpu.is_software()
}

/// Whether timestamps can be trusted when drawing to a window. There, Mesa's software GL writes each one
/// before the pass that it follows has been drawn.
pub(crate) fn has_true_timestamps(gpu: &Gpu) -> bool {
    !(gpu.is_software() && gpu.adapter.get_info().backend == wgpu::Backend::Gl)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minimised_window_is_not_drawn() {
        let sizes =
            [(0, 0), (800, 0), (1, 1), (9000, 600)].map(|size| drawable_size(size.into(), 8192));
        assert_eq!(sizes, [None, None, Some(Size::new(1, 1)), Some(Size::new(8192, 600))]);
    }

    #[test]
    fn each_surface_error_has_its_recovery() {
        for (current, error, recovery) in [
            (CurrentSurfaceTexture::Timeout, AcquireError::TryAgain, Recovery::None),
            (CurrentSurfaceTexture::Occluded, AcquireError::Hidden, Recovery::None),
            (CurrentSurfaceTexture::Outdated, AcquireError::TryAgain, Recovery::Configure),
            (CurrentSurfaceTexture::Lost, AcquireError::TryAgain, Recovery::NewSurface),
            (CurrentSurfaceTexture::Validation, AcquireError::TryAgain, Recovery::GiveUp),
        ] {
            let (texture, found) = classify_surface_texture(current);
            assert_eq!((texture.err(), found), (Some(error), recovery));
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
        let supported = [Bgra8UnormSrgb, Rgba16Float, Rgb10a2Unorm, Bgra8Unorm];
        assert_eq!(
            [true, false].map(|srgb| surface_format(&supported, srgb)),
            [Bgra8UnormSrgb, Bgra8Unorm].map(Some)
        );
        assert_eq!(surface_format(&supported[1..], true), Some(Bgra8Unorm));
    }
}
