//! Short sounds that mark an event.

use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug)]
pub(crate) enum SoundEffect {
    Thump,
    Scrape,
    Chime,
    Tick,
    Shutter,
}

impl SoundEffect {
    pub(super) const SECONDS: f32 = 1.5;

    /// The sample at `time` seconds from the start. `noise` is one sample of white noise.
    pub(super) fn sample(self, time: f32, noise: f32) -> f32 {
        let envelope = |start: f32, decay: f32| {
            let since = (time - start).max(0.0);
            (since * 400.0).min(1.0) * (-since / decay).exp()
        };
        let tone = |hertz: f32| (TAU * hertz * time).sin();
        match self {
            Self::Thump => {
                0.5 * envelope(0.0, 0.14) * tone(62.0) + 0.2 * envelope(0.0, 0.05) * noise
            }
            Self::Scrape => 0.16 * envelope(0.0, 0.12) * (noise + 0.6 * tone(2300.0) * tone(37.0)),
            Self::Tick => 0.08 * envelope(0.0, 0.09) * tone(880.0),
            Self::Shutter => 0.3 * (envelope(0.0, 0.006) + 0.7 * envelope(0.07, 0.012)) * noise,
            // A rising fifth.
            Self::Chime => {
                0.14 * (envelope(0.0, 0.16) * tone(880.0) + envelope(0.09, 0.22) * tone(1320.0))
            }
        }
    }
}
