//! The game loop's clock: 30 ticks a second whatever the refresh rate, and the frame cap.

use safari_sim::Step;
use web_time::{Duration, Instant};

/// After a stall the ride catches up by no more than this.
const MAX_CATCH_UP_TICKS: u128 = 5;
const BILLION: u128 = 1_000_000_000;

pub(super) struct FrameClock {
    timestep: FixedTimestep,
    /// When the last frame was drawn, unless the loop has been idle since.
    last_drawn: Option<Instant>,
    next_due: Instant,
}

impl FrameClock {
    pub(super) fn new() -> Self {
        Self { timestep: FixedTimestep::default(), last_drawn: None, next_due: Instant::now() }
    }

    /// Applies the frame cap. If it is too early for a frame, the error is the time to wait until.
    pub(super) fn try_start_frame(&mut self, now: Instant, cap: u16) -> Result<(), Instant> {
        if now < self.next_due {
            return Err(self.next_due);
        }
        self.next_due = next_due(self.next_due, now, cap);
        Ok(())
    }

    /// Begins a frame. Returns the time since the last, unless the loop has been idle.
    pub(super) fn begin_frame(&mut self, now: Instant) -> Option<Duration> {
        self.last_drawn.replace(now).map(|last| now - last)
    }

    /// Advances the clock, and returns the number of ticks that are due.
    pub(super) fn ticks(&mut self, elapsed: Duration) -> u32 {
        self.timestep.advance(elapsed)
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub(super) fn share(&self) -> f64 {
        self.timestep.share()
    }

    /// Marks the loop as idle, so that the time until the next frame is not simulated.
    pub(super) fn go_idle(&mut self) {
        self.last_drawn = None;
    }

    pub(super) fn is_idle(&self) -> bool {
        self.last_drawn.is_none()
    }
}

#[derive(Debug, Default)]
struct FixedTimestep {
    /// In billionths of a tick, so that no rounding builds up.
    accumulator: u128,
}

impl FixedTimestep {
    /// Adds `elapsed`, and returns the number of ticks that are due.
    fn advance(&mut self, elapsed: Duration) -> u32 {
        let accumulator = self.accumulator + elapsed.as_nanos() * u128::from(Step::PER_SECOND);
        self.accumulator = accumulator % BILLION;
        (accumulator / BILLION).min(MAX_CATCH_UP_TICKS) as u32
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    fn share(&self) -> f64 {
        self.accumulator as f64 / BILLION as f64
    }
}

/// When the next frame is due at `cap` frames a second, given that this one was due at `due` and
/// drawn at `now`.
///
/// Waking late by less than a frame is made up, so that the rate holds.
fn next_due(due: Instant, now: Instant, cap: u16) -> Instant {
    let period = Duration::from_secs(1).checked_div(cap.into()).unwrap_or_default();
    (due + period).max(now)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_300_ticks_at_any_refresh_rate_and_with_jitter() {
        for (hertz, jitter) in [(30, 0), (60, 0), (144, 0), (240, 0), (60, 9_000_000)] {
            let time = |frame: u64| frame * 1_000_000_000 / hertz + frame % 3 * jitter / 2;
            let mut timestep = FixedTimestep::default();
            let frames =
                (0..10 * hertz).map(|frame| Duration::from_nanos(time(frame + 1) - time(frame)));
            assert_eq!(frames.map(|elapsed| timestep.advance(elapsed)).sum::<u32>(), 300);
        }
    }

    #[test]
    fn a_cap_holds_its_rate_though_each_wake_is_late() {
        let (start, late) = (Instant::now(), Duration::from_millis(3));
        let after_50 = |cap| (0..50).fold(start, |due, _| next_due(due, due + late, cap)) - start;
        assert_eq!([after_50(50), after_50(0)], [Duration::from_secs(1), 50 * late]);
    }

    #[test]
    fn a_long_gap_is_not_made_up() {
        let mut timestep = FixedTimestep::default();
        assert_eq!(timestep.advance(Duration::from_secs(60)), 5);
        assert_eq!((timestep.advance(Duration::from_millis(10)), timestep.share()), (0, 0.3));
    }
}
