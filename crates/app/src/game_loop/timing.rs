//! Hands each frame's times to the frame log, the frame graph and automatic quality.

use safari_render::Drawn;
use web_time::{Duration, Instant};

use super::Game;
use super::auto_quality::{FrameCost, Level};
use crate::benchmark::results::{FrameTimes, milliseconds, min_gpu_ms};
use crate::platform::window::Screen;

/// The frames a second that automatic quality aims for on a software adapter, which is enough to hold 30.
const SOFTWARE_RATE: f64 = 33.0;

/// A frame's times on the CPU, before the renderer's.
#[derive(Clone, Copy)]
pub(super) struct FrameSpan {
    pub(super) start: Instant,
    /// From the start until the frame's list was filled.
    pub(super) scene_time: Duration,
    /// Since the last frame began, unless the game has been idle.
    pub(super) elapsed: Option<Duration>,
}

impl Game {
    /// The quality and the render scale that the next frame is drawn at.
    pub(super) fn level(&self) -> Level {
        let settings = self.preferences.settings();
        let auto = self.auto_quality.level();
        let level = match settings.quality.quality() {
            Some(quality) => Level { quality, scale: 1.0 },
            // A still picture has no rate to hold.
            None if self.is_ride_still() => Level { scale: 1.0, ..auto },
            None => auto,
        };
        Level { scale: level.scale * settings.render_scale.share(), ..level }
    }

    /// A software adapter's work is all in the frame's time, so automatic quality doesn't time it.
    pub(super) fn times_the_gpu(&self, screen: &Screen) -> bool {
        self.ui.frame_graph.is_some()
            || self.frame_log.is_some()
            || self.is_quality_automatic() && !screen.gpu.is_software()
    }

    /// Notes the frame that has just been drawn, and any GPU times that have come for earlier ones.
    pub(super) fn note_times(
        &mut self,
        screen: &Screen,
        drawn: &Drawn,
        size: wgpu::Extent3d,
        FrameSpan { start, scene_time, elapsed }: FrameSpan,
    ) {
        let (Level { quality, scale }, is_software) = (self.level(), screen.gpu.is_software());
        let arrived = self.world.gpu_times();
        let times = elapsed.map(|elapsed| {
            FrameTimes::new(elapsed, scene_time, drawn, self.world.frame.sprite_count())
        });
        let is_ridden = !self.ui.menu.is_open() && !self.session.is_still();
        if let Some(log) = &mut self.frame_log {
            if let Some(times) = times.filter(|_| is_ridden) {
                log.add(times, drawn, screen, quality);
            }
            arrived.iter().for_each(|times| log.add_gpu_times(times));
        }

        let min_ms = min_gpu_ms(size.width, size.height, is_software) * scale.min(1.0).powi(2);
        let latest = arrived.into_iter().max_by_key(|times| times.number);
        let gpu_time =
            latest.and_then(|times| times.whole).filter(|&time| milliseconds(time) >= min_ms);
        if let Some((graph, times)) = self.ui.frame_graph.as_mut().zip(times) {
            graph.add(times);
            if let Some(latest) = latest {
                (graph.gpu_sprites, graph.gpu_ms) =
                    (latest.sprites_drawn, gpu_time.map(milliseconds));
            }
        }

        let is_judged = self.is_quality_automatic()
            && !self.is_ride_still()
            && !(drawn.is_sharpening && is_software);
        if let Some(interval) = elapsed.filter(|_| is_judged) {
            let work = gpu_time.filter(|_| !is_software).map(|time| time.max(start.elapsed()));
            let cap = self.preferences.settings().frame_cap.0;
            self.auto_quality.add(FrameCost { interval, work }, || frame_period(screen, cap));
        }
    }

    fn is_quality_automatic(&self) -> bool {
        self.preferences.settings().quality.quality().is_none()
    }
}

/// The time that a frame should take: the display's, unless a cap or a software adapter is slower.
fn frame_period(screen: &Screen, cap: u16) -> Duration {
    let rate = if screen.gpu.is_software() { SOFTWARE_RATE } else { screen.refresh_rate() };
    Duration::from_secs_f64(1.0 / if cap == 0 { rate } else { rate.min(cap.into()) })
}
