//! A window and its event loop, for any show.

mod icon;
mod overlay;
mod screen;

use std::fmt;
use std::time::Instant;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::{console, interrupt};
pub(crate) use overlay::Overlay;
pub(crate) use screen::{Missed, Screen, Setup};

/// What a window shows.
///
/// It is dropped once the window has gone. On macOS the process may end straight after.
pub(crate) trait WindowHandler {
    /// Hears each of the window's events but a redraw.
    fn event(&mut self, screen: &mut Screen, event: &WindowEvent) -> Next;

    fn redraw(&mut self, screen: &mut Screen) -> Result<Next>;
}

/// What the event loop does next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Next {
    Redraw,
    RedrawAt(Instant),
    Wait,
    Quit,
}

/// There is nowhere to open a window.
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

/// Opens a window, and runs the show that `start` makes until either of them, or a signal, ends it.
pub(crate) fn run<S: WindowHandler>(
    setup: Setup,
    start: impl FnOnce(&Screen) -> Result<S>,
) -> Result<()> {
    let event_loop = EventLoop::new().map_err(no_display)?;
    let proxy = event_loop.create_proxy();
    interrupt::wake_with(move || _ = proxy.send_event(()));
    interrupt::catch()?;
    let mut runner = Runner { setup, start: Some(start), open: None, outcome: Ok(()) };
    event_loop.run_app(&mut runner)?;
    runner.outcome
}

/// If a display was named, the user is told why it would not do.
fn no_display(error: EventLoopError) -> NoDisplay {
    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some()) {
        // winit begins with the place in its own source.
        let message = error.to_string();
        console::warn(message.split_once(": ").map_or(&message, |(_, cause)| cause));
    }
    NoDisplay
}

struct Runner<'a, S: WindowHandler, F> {
    setup: Setup<'a>,
    start: Option<F>,
    open: Option<(S, Screen)>,
    outcome: Result<()>,
}

impl<S: WindowHandler, F> Runner<'_, S, F> {
    fn go_on(&mut self, event_loop: &ActiveEventLoop, next: Result<Next>) {
        match (next, &self.open) {
            (Ok(Next::Redraw), Some((_, screen))) => screen.window.request_redraw(),
            (Ok(Next::RedrawAt(due)), _) => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(due));
            }
            (Ok(Next::Redraw | Next::Wait), _) => {}
            (ending, _) => {
                // The surface must go while the connection to the display is still open.
                drop(self.open.take().map(|(show, _)| show));
                self.outcome = ending.map(drop);
                event_loop.exit();
            }
        }
    }
}

impl<S: WindowHandler, F: FnOnce(&Screen) -> Result<S>> ApplicationHandler for Runner<'_, S, F> {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::ResumeTimeReached { .. } = cause {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.go_on(event_loop, Ok(Next::Redraw));
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(start) = self.start.take() {
            let opened = Screen::open(event_loop, &self.setup).and_then(|screen| {
                self.open = Some((start(&screen)?, screen));
                Ok(Next::Redraw)
            });
            self.go_on(event_loop, opened);
        }
    }

    /// Only a signal sends one.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.exiting(event_loop);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_some() {
            self.go_on(event_loop, Ok(Next::Quit));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((show, screen)) = &mut self.open else { return };
        let next = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Ok(Next::Quit),
            WindowEvent::RedrawRequested => show.redraw(screen),
            WindowEvent::Occluded(occluded) => {
                screen.occluded = occluded;
                Ok(Next::Redraw)
            }
            event => Ok(show.event(screen, &event)),
        };
        self.go_on(event_loop, next);
    }
}
