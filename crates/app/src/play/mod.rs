//! `play`: the tour in a window.

mod hud;
mod keyboard;
mod meter;
mod pace;
mod playback;

use std::time::{Duration, Instant};

use anyhow::Result;
use safari_render::{Art, Renderer};
use safari_sim::{Frame, History, Quality, Step, View};
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use crate::graphics::Graphics;
use crate::map::Chart;
use crate::results::{FrameTimes, milliseconds};
use crate::road::Road;
use crate::size::Size;
use crate::tour;
use crate::window::{self, Missed, Next, Overlay, Screen, Setup, Show};
use keyboard::Keyboard;
use meter::Meter;
use pace::Pace;
use playback::Playback;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(crate) struct Args {
    /// The step to start on; there are 30 a second
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    step: Option<u32>,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Start in full screen
    #[arg(long)]
    fullscreen: bool,
    #[command(flatten)]
    road: Road,
    #[command(flatten)]
    graphics: Graphics,
}

pub(crate) fn run(args: &Args, adapter: Option<&str>) -> Result<()> {
    let history = tour::ride_to(args.road.route()?, Step(args.step.unwrap_or(0)))?;
    let art = args.graphics.art(history.ride().route())?;
    let setup =
        Setup { size: args.size, fullscreen: args.fullscreen, vsync: true, srgb: true, adapter };
    window::run(setup, |screen| Game::new(screen, history.clone(), &art, &args.graphics)).map(drop)
}

struct Game {
    playback: Playback,
    keyboard: Keyboard,
    modifiers: ModifiersState,
    pace: Pace,
    /// When the last picture was drawn, unless the window has rested since.
    last_drawn: Option<Instant>,
    /// How long it has been shown for.
    age: Duration,
    frame: Frame,
    quality: Quality,
    renderer: Renderer,
    overlay: Overlay,
    meter: Option<Meter>,
    chart: Option<Chart>,
}

impl Game {
    fn new(screen: &Screen, history: History, art: &Art, graphics: &Graphics) -> Result<Self> {
        Ok(Self {
            playback: Playback::new(history),
            keyboard: Keyboard::default(),
            modifiers: ModifiersState::empty(),
            pace: Pace::default(),
            last_drawn: None,
            age: Duration::ZERO,
            frame: Frame::default(),
            quality: graphics.quality(&screen.gpu),
            renderer: graphics.renderer(art, &screen.gpu, screen.format(), screen.tallest())?,
            overlay: Overlay::new(screen),
            meter: None,
            chart: None,
        })
    }

    fn key(&mut self, screen: &Screen, event: &KeyEvent) -> Next {
        let PhysicalKey::Code(key) = event.physical_key else { return Next::Wait };
        // A shortcut goes by its letter, wherever the layout puts that.
        let command = self.modifiers.control_key() || self.modifiers.super_key();
        let is_q = match event.logical_key.to_text().filter(|text| text.is_ascii()) {
            Some(text) => text.eq_ignore_ascii_case("q"),
            None => key == KeyCode::KeyQ,
        };
        match (event.state, key) {
            (ElementState::Released, _) => self.keyboard.release(key),
            _ if command && is_q => return Next::Quit,
            (_, KeyCode::KeyM) => self.chart = self.chart.is_none().then(Chart::new),
            (_, KeyCode::F3) => self.toggle_meter(screen),
            (_, KeyCode::F11) => screen.toggle_fullscreen(),
            _ => self.keyboard.press(key),
        }
        Next::Redraw
    }

    fn toggle_meter(&mut self, screen: &Screen) {
        let info = screen.gpu.adapter.get_info();
        let source = format!(
            "{}, {}, {:?}, {} quality",
            info.name,
            info.backend,
            screen.present_mode(),
            self.quality
        );
        self.meter = self.meter.is_none().then(|| Meter::new(source));
        self.renderer.options.time_gpu = self.meter.is_some();
    }

    /// Brings the ride up to `now`, and draws it.
    fn draw_ride(&mut self, now: Instant, target: &wgpu::TextureView) -> Result<()> {
        let elapsed = self.last_drawn.replace(now).map(|last| now - last);
        self.age += elapsed.unwrap_or_default();
        for _ in 0..self.pace.advance(elapsed.unwrap_or_default()) {
            self.playback.tick(self.keyboard.take());
        }
        tour::check(self.playback.ride())?;
        let view = View::new(target.texture().width(), target.texture().height())
            .with_quality(self.quality);
        self.playback.frame(self.pace.share(), &view, &mut self.frame);
        let building = now.elapsed();
        let drawn = self.renderer.draw(&self.frame, target)?;
        if let Some((meter, elapsed)) = self.meter.as_mut().zip(elapsed) {
            meter.add(FrameTimes::new(elapsed, building, &drawn, self.frame.sprites.len()));
            if let Some(times) = self.renderer.gpu_times().max_by_key(|times| times.number) {
                meter.gpu_ms = times.whole.map(milliseconds);
            }
        }
        Ok(())
    }

    /// True if the overlay is still changing.
    fn draw_overlay(&mut self, screen: &Screen, target: &wgpu::TextureView) -> bool {
        let paused_on = (!self.playback.is_playing()).then(|| self.playback.ride().clock());
        let opacity = if paused_on.is_some() { 1.0 } else { hud::welcome(self.age) };
        if opacity == 0.0 && self.meter.is_none() && self.chart.is_none() {
            self.overlay.skip();
            return false;
        }
        self.overlay.draw(screen, target, |ui| {
            hud::keys(ui, opacity, paused_on);
            self.meter.iter().for_each(|meter| meter.show(ui));
            if let Some(chart) = &mut self.chart {
                chart.show(ui, self.playback.ride(), self.frame.origin);
            }
        })
    }

    fn rest(&mut self) -> Next {
        self.last_drawn = None;
        Next::Wait
    }
}

impl Show for Game {
    fn event(&mut self, screen: &Screen, event: &WindowEvent) -> Next {
        self.overlay.event(screen, event);
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                return self.key(screen, event);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(false) => self.keyboard.release_all(),
            _ => {}
        }
        Next::Redraw
    }

    fn redraw(&mut self, screen: &mut Screen) -> Result<Next> {
        let texture = match screen.acquire()? {
            Ok(texture) => texture,
            Err(Missed::TryAgain) => return Ok(Next::Redraw),
            Err(Missed::Hidden) => return Ok(self.rest()),
        };
        let target = texture.texture.create_view(&Default::default());
        self.draw_ride(Instant::now(), &target)?;
        let unsettled = self.draw_overlay(screen, &target);
        screen.present(texture);
        let still = self.playback.is_still() && self.keyboard.is_idle() && !unsettled;
        Ok(if still && self.meter.is_none() { self.rest() } else { Next::Redraw })
    }
}
