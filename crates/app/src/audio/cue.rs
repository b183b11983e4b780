//! Short sounds that mark an event.

use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cue {
    Thump,
    Chime,
    Tick,
    Shutter,
}

impl Cue {
    pub(super) const SECONDS: f32 = 1.5;

    /// Its sample so many seconds in, given one of white noise.
    pub(super) fn sample(self, time: f32, noise: f32) -> f32 {
        let struck = |start: f32, fading: f32| {
            let since = (time - start).max(0.0);
            (since * 400.0).min(1.0) * (-since / fading).exp()
        };
        let tone = |hertz: f32| (TAU * hertz * time).sin();
        match self {
            Self::Thump => 0.5 * struck(0.0, 0.14) * tone(62.0) + 0.2 * struck(0.0, 0.05) * noise,
            Self::Tick => 0.08 * struck(0.0, 0.09) * tone(880.0),
            Self::Shutter => 0.3 * (struck(0.0, 0.006) + 0.7 * struck(0.07, 0.012)) * noise,
            // A rising fifth.
            Self::Chime => {
                0.14 * (struck(0.0, 0.16) * tone(880.0) + struck(0.09, 0.22) * tone(1320.0))
            }
        }
    }
}
