//! The game loop's clock: 30 ticks a second whatever the refresh rate, and the frame cap.

use std::time::{Duration, Instant};

use safari_sim::Step;

/// After a stall the ride catches up by no more than this.
const MOST_TICKS: u128 = 5;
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

    /// Takes the next frame's turn under the cap, or gives the time to wait until.
    pub(super) fn take_turn(&mut self, now: Instant, cap: u16) -> Result<(), Instant> {
        if now < self.next_due {
            return Err(self.next_due);
        }
        self.next_due = next_due(self.next_due, now, cap);
        Ok(())
    }

    /// Begins a frame. It gives the time since the last, unless the loop has been idle.
    pub(super) fn begin_frame(&mut self, now: Instant) -> Option<Duration> {
        self.last_drawn.replace(now).map(|last| now - last)
    }

    /// How many ticks come due in this much more time.
    pub(super) fn ticks(&mut self, elapsed: Duration) -> u32 {
        self.timestep.advance(elapsed)
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub(super) fn share(&self) -> f64 {
        self.timestep.share()
    }

    /// The time until the next frame will not count.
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
    owed: u128,
}

impl FixedTimestep {
    /// How many ticks have come due.
    fn advance(&mut self, elapsed: Duration) -> u32 {
        let owed = self.owed + elapsed.as_nanos() * u128::from(Step::PER_SECOND);
        self.owed = owed % BILLION;
        (owed / BILLION).min(MOST_TICKS) as u32
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    fn share(&self) -> f64 {
        self.owed as f64 / BILLION as f64
    }
}

/// When the frame after one that was due at `due` and drawn at `now` is due, at so many a second.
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
