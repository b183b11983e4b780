//! Turns real time into ticks, 30 a second, whatever the refresh rate.

use std::time::{Duration, Instant};

use safari_sim::Step;

/// After a stall the ride catches up by no more than this.
const MOST_TICKS: u128 = 5;
const BILLION: u128 = 1_000_000_000;

#[derive(Debug, Default)]
pub(super) struct Pace {
    /// In billionths of a tick, so that no rounding builds up.
    owed: u128,
}

impl Pace {
    /// How many ticks have come due.
    pub(super) fn advance(&mut self, elapsed: Duration) -> u32 {
        let owed = self.owed + elapsed.as_nanos() * u128::from(Step::PER_SECOND);
        self.owed = owed % BILLION;
        (owed / BILLION).min(MOST_TICKS) as u32
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub(super) fn share(&self) -> f64 {
        self.owed as f64 / BILLION as f64
    }
}

/// When the frame after one that was due at `due` and drawn at `now` is due, at so many a second.
///
/// Waking late by less than a frame is made up, so that the rate holds.
pub(super) fn next_due(due: Instant, now: Instant, cap: u16) -> Instant {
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
            let mut pace = Pace::default();
            let frames =
                (0..10 * hertz).map(|frame| Duration::from_nanos(time(frame + 1) - time(frame)));
            assert_eq!(frames.map(|elapsed| pace.advance(elapsed)).sum::<u32>(), 300);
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
        let mut pace = Pace::default();
        assert_eq!(pace.advance(Duration::from_secs(60)), 5);
        assert_eq!((pace.advance(Duration::from_millis(10)), pace.share()), (0, 0.3));
    }
}
