//! A window and its event loop, for any `WindowHandler`.

mod overlay;
mod screen;

use std::fmt;

use anyhow::Result;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::{console, host, interrupt};

pub(crate) use overlay::Overlay;
pub(crate) use screen::{AcquireError, Screen, WindowOptions, has_true_timestamps, prefers_srgb};

/// Handles a window's events and draws its contents.
///
/// It is dropped once the window has gone. On macOS the process may end straight after.
pub(crate) trait WindowHandler {
    /// Handles a window event other than a redraw.
    fn event(&mut self, screen: &mut Screen, event: &WindowEvent) -> LoopAction;

    fn redraw(&mut self, screen: &mut Screen) -> Result<LoopAction>;
}

/// What the event loop does next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LoopAction {
    Redraw,
    RedrawAt(Instant),
    Wait,
    Quit,
}

/// The error when there is no display to open a window on.
#[derive(Debug)]
pub(crate) struct NoDisplay;

impl fmt::Display for NoDisplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "there is no display to open a window on. Run this on a desktop, or set DISPLAY or \
             WAYLAND_DISPLAY; `safari-ride shot` needs no window",
        )
    }
}

impl std::error::Error for NoDisplay {}

/// Opens a window, and runs the handler that `start` makes until it quits, the window closes or a
/// signal arrives. In a browser it returns at once, and the page shows how the handler ends.
pub(crate) fn run<H: WindowHandler + 'static>(
    options: WindowOptions,
    start: impl FnOnce(&Screen) -> Result<H> + 'static,
) -> Result<()> {
    let event_loop = EventLoop::new().map_err(no_display)?;
    let proxy = event_loop.create_proxy();
    interrupt::wake_with(move || _ = proxy.send_event(()));
    interrupt::catch()?;
    host::run_event_loop(event_loop, |on_end| Runner {
        options,
        start: Some(start),
        open: None,
        on_end,
    })
}

/// If a display was specified, warns why connecting to it failed.
fn no_display(error: EventLoopError) -> NoDisplay {
    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some()) {
        // Strips the source location that winit's message begins with.
        let message = error.to_string();
        console::warn(message.split_once(": ").map_or(&message, |(_, cause)| cause));
    }
    NoDisplay
}

struct Runner<H: WindowHandler, F> {
    options: WindowOptions,
    start: Option<F>,
    open: Option<(H, Screen)>,
    on_end: Box<dyn Fn(Result<()>)>,
}

impl<H: WindowHandler, F> Runner<H, F> {
    fn apply_action(&mut self, event_loop: &ActiveEventLoop, action: Result<LoopAction>) {
        match (action, &self.open) {
            (Ok(LoopAction::Redraw), Some((_, screen))) => screen.window.request_redraw(),
            (Ok(LoopAction::RedrawAt(due)), _) => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(due));
            }
            (Ok(LoopAction::Redraw | LoopAction::Wait), _) => {}
            (outcome, _) => {
                // The surface must be dropped while the connection to the display is still open.
                drop(self.open.take().map(|(handler, _)| handler));
                (self.on_end)(outcome.map(drop));
                event_loop.exit();
            }
        }
    }
}

impl<H: WindowHandler, F: FnOnce(&Screen) -> Result<H>> ApplicationHandler for Runner<H, F> {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::ResumeTimeReached { .. } = cause {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.apply_action(event_loop, Ok(LoopAction::Redraw));
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(start) = self.start.take() {
            let opened = Screen::open(event_loop, &self.options).and_then(|screen| {
                self.open = Some((start(&screen)?, screen));
                Ok(LoopAction::Redraw)
            });
            self.apply_action(event_loop, opened);
        }
    }

    /// The only user event is a caught signal.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.exiting(event_loop);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_some() {
            self.apply_action(event_loop, Ok(LoopAction::Quit));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((handler, screen)) = &mut self.open else { return };
        let action = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Ok(LoopAction::Quit),
            WindowEvent::RedrawRequested => handler.redraw(screen),
            WindowEvent::Occluded(occluded) => {
                screen.occluded = occluded;
                Ok(LoopAction::Redraw)
            }
            event => Ok(handler.event(screen, &event)),
        };
        self.apply_action(event_loop, action);
    }
}
