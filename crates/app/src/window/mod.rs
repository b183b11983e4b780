//! A window and its event loop, for any show.

mod badge;
mod overlay;
mod screen;

use std::fmt;
use std::time::Instant;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

pub(crate) use overlay::Overlay;
pub(crate) use screen::{Missed, Screen, Setup};

/// What a window shows.
pub(crate) trait Show {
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

/// Opens a window, and runs the show that `start` makes until either of them ends it.
///
/// It gives the show back, if the window opened.
pub(crate) fn run<S: Show>(
    setup: Setup,
    start: impl FnOnce(&Screen) -> Result<S>,
) -> Result<Option<S>> {
    let event_loop = EventLoop::new().map_err(|_| NoDisplay)?;
    let mut runner = Runner { setup, start: Some(start), open: None, outcome: Ok(None) };
    event_loop.run_app(&mut runner)?;
    runner.outcome
}

struct Runner<'a, S, F> {
    setup: Setup<'a>,
    start: Option<F>,
    open: Option<(S, Screen)>,
    outcome: Result<Option<S>>,
}

impl<S, F> Runner<'_, S, F> {
    fn go_on(&mut self, event_loop: &ActiveEventLoop, next: Result<Next>) {
        match (next, &self.open) {
            (Ok(Next::Redraw), Some((_, screen))) => screen.window.request_redraw(),
            (Ok(Next::RedrawAt(due)), _) => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(due));
            }
            (Ok(Next::Redraw | Next::Wait), _) => {}
            (ending, _) => {
                // The surface must go while the connection to the display is still open.
                let show = self.open.take().map(|(show, _)| show);
                self.outcome = ending.map(|_| show);
                event_loop.exit();
            }
        }
    }
}

impl<S: Show, F: FnOnce(&Screen) -> Result<S>> ApplicationHandler for Runner<'_, S, F> {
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
