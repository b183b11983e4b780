//! `quality = "auto"`: lowers the detail and the render scale to hold a frame rate, and raises them again.
//!
//! Under vsync, a frame that is on time says nothing of how much time was spare. So it goes up a level only
//! if the measured work leaves room, or on trial where that is unknown. Each rise that has to be undone
//! makes it wait far longer before the next, which is what keeps it from hunting.

use std::time::Duration;

use safari_sim::Quality::{self, High, Low, Medium};

/// A quality, and a share of the render scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Level {
    pub(super) quality: Quality,
    pub(super) scale: f64,
}

/// From the finest. Each costs about [`STEP`] times as much as the next, or more.
const LEVELS: [(Quality, f64); 11] = [
    (High, 1.0),
    (Medium, 1.0),
    (Medium, 0.85),
    (Medium, 0.7),
    (Low, 1.0),
    (Low, 0.8),
    (Low, 0.68),
    (Low, 0.58),
    (Low, 0.5),
    (Low, 0.42),
    (Low, 0.35),
];
const STEP: f64 = 1.25;
/// Frames are judged together once there are this many, and they have taken this long.
const WINDOW: (usize, Duration) = (4, Duration::from_millis(600));
/// The frames after a change are ignored, as they build pipelines and textures.
const SETTLING: u32 = 2;
/// As shares of a frame's time: the rate is missed above the first. Work under the second is not to blame.
const LATE: f64 = 1.04;
const LIGHT_WORK: f64 = 0.6;
/// The wait before a rise: at first, and at most. A rise that has lasted that long has proved itself.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(4), Duration::from_secs(600));

/// One frame's times.
#[derive(Clone, Copy, Debug)]
pub(super) struct FrameCost {
    pub(super) interval: Duration,
    /// The longer of the CPU's and the GPU's work on it, if the GPU's is known.
    pub(super) work: Option<Duration>,
}

#[derive(Debug)]
pub(super) struct AutoQuality {
    level: usize,
    finest: usize,
    frames: Vec<FrameCost>,
    settling: u32,
    /// How long the rate has been held at this level.
    held: Duration,
    patience: Duration,
    has_risen: bool,
}

impl AutoQuality {
    /// Starts at full scale in a quality, and never goes above `finest`.
    pub(super) fn new(quality: Quality, finest: Quality) -> Self {
        let full = |quality| LEVELS.iter().position(|level| level.0 == quality).unwrap_or(0);
        Self {
            level: full(quality),
            finest: full(finest),
            frames: vec![],
            settling: SETTLING,
            held: Duration::ZERO,
            patience: PATIENCE.0,
            has_risen: false,
        }
    }

    pub(super) fn level(&self) -> Level {
        let (quality, scale) = LEVELS[self.level];
        Level { quality, scale }
    }

    /// Notes a frame. `period` gives the time that one should take.
    pub(super) fn add(&mut self, frame: FrameCost, period: impl FnOnce() -> Duration) {
        if self.settling > 0 {
            self.settling -= 1;
            return;
        }
        self.frames.push(frame);
        let elapsed = self.frames.iter().map(|frame| frame.interval).sum();
        if self.frames.len() >= WINDOW.0 && elapsed >= WINDOW.1 {
            self.judge(elapsed, period());
            self.frames.clear();
        }
    }

    fn judge(&mut self, elapsed: Duration, period: Duration) {
        let share = |time: Duration| time.div_duration_f64(period);
        let taken = typical(self.frames.iter().map(|frame| frame.interval)).map_or(1.0, share);
        let work = typical(self.frames.iter().filter_map(|frame| frame.work)).map(share);
        if taken > LATE && work.is_none_or(|work| work > LIGHT_WORK) {
            if self.has_risen && self.held < PATIENCE.1 {
                self.patience = (4 * self.patience).min(PATIENCE.1);
            }
            // Vsync doubles the time of a frame that is only just late.
            let steps = if work.unwrap_or(taken / 1.5) > STEP.powi(2) { 2 } else { 1 };
            return self.go_to(self.level + steps);
        }
        self.held += elapsed;
        let is_synced = taken > 1.0 / LATE;
        let load = work.or((!is_synced).then_some(taken));
        if self.held >= self.patience
            && load.is_none_or(|load| load * STEP * LATE < 1.0)
            && self.level > self.finest
        {
            self.go_to(self.level - 1);
        }
    }

    fn go_to(&mut self, level: usize) {
        self.has_risen = level < self.level;
        (self.level, self.settling, self.held) =
            (level.min(LEVELS.len() - 1), SETTLING, Duration::ZERO);
    }
}

/// The mean without the longest, so that one hitch changes nothing.
fn typical(times: impl Iterator<Item = Duration> + Clone) -> Option<Duration> {
    (times.clone().sum::<Duration>() - times.clone().max()?).checked_div(times.count() as u32 - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_micros(16_667);

    /// The level in each frame, under vsync, where the finest takes `load` of a frame's time at each second.
    fn run(seconds: f64, is_timed: bool, load: impl Fn(f64) -> f64) -> Vec<(f64, usize)> {
        let (mut auto, mut time, mut levels) = (AutoQuality::new(High, High), 0.0, vec![]);
        while time < seconds {
            let work = load(time) / STEP.powi(auto.level as i32);
            let interval = PERIOD.mul_f64(work.ceil());
            auto.add(FrameCost { interval, work: is_timed.then(|| PERIOD.mul_f64(work)) }, || {
                PERIOD
            });
            time += interval.as_secs_f64();
            levels.push((time, auto.level));
        }
        levels.dedup_by_key(|&mut (_, level)| level);
        levels
    }

    #[test]
    fn a_slow_gpu_settles_within_seconds_on_the_finest_level_that_holds() {
        let changes = run(600.0, true, |_| 2.2);
        assert!(matches!(changes[..], [.., (time, 4)] if time < 3.0), "{changes:?}");
    }

    #[test]
    fn it_rises_again_when_the_load_has_passed() {
        for is_timed in [false, true] {
            let changes = run(60.0, is_timed, |time| if time < 3.0 { 2.2 } else { 0.6 });
            assert!(
                changes.len() > 2 && matches!(changes[..], [.., (time, 0)] if time < 30.0),
                "{changes:?}"
            );
        }
    }

    #[test]
    fn without_timestamps_it_soon_stops_trying_a_level_that_fails() {
        let changes = run(1200.0, false, |_| 1.4);
        assert_eq!(changes.last().unwrap().1, 2);
        assert!(changes.iter().filter(|change| change.0 > 120.0).count() <= 4, "{changes:?}");
    }

    #[test]
    fn a_hitch_or_a_throttled_display_lowers_nothing() {
        assert_eq!(run(60.0, false, |time| if time % 2.0 < 0.02 { 9.0 } else { 0.5 }).len(), 1);
        let mut auto = AutoQuality::new(High, High);
        (0..600).for_each(|_| {
            auto.add(FrameCost { interval: 2 * PERIOD, work: Some(PERIOD / 4) }, || PERIOD);
        });
        assert_eq!(auto.level(), Level { quality: High, scale: 1.0 });
    }
}
