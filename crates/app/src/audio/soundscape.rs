//! What there is to hear at one moment.

use std::time::Duration;

use safari_sim::{Bike, Frame, Ride};

use super::calls::VOICES;

/// In metres: an animal is as loud as it gets within the first, and is not heard beyond the second.
const EARSHOT: (f32, f32) = (14.0, 110.0);
/// The seconds by which a frame may be late before the sound fades.
const GRACE: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Soundscape {
    // Each is from 0 to 1.
    pub(super) volume: f32,
    /// 0 while the ride stands still, when only cues are heard.
    pub(super) presence: f32,
    pub(super) speed: f32,
    pub(super) throttle: f32,
    pub(super) grass: f32,
    pub(super) darkness: f32,
    /// How long it plays if no other follows. On Wayland, a hidden window just stops being redrawn.
    pub(super) seconds: f32,
    /// The nearest animal of each voice.
    pub(super) animals: [Heard; VOICES.len()],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Heard {
    pub(super) loudness: f32,
    /// From −1 on the left of the head to 1 on its right.
    pub(super) side: f32,
}

impl Soundscape {
    pub(crate) fn hush(volume: f64) -> Self {
        Self { volume: volume as f32, ..Self::default() }
    }

    /// The same, for a game whose frames are this far apart.
    pub(crate) fn lasting(self, frame_time: Duration) -> Self {
        Self { seconds: GRACE + 2.0 * frame_time.as_secs_f32(), ..self }
    }

    /// For a `frame` of `ride`, whose speed has just changed by `acceleration`.
    pub(crate) fn of(ride: &Ride, acceleration: f64, frame: &Frame, volume: f64) -> Self {
        let speed = ride.rider().bike.speed / Bike::TOP_SPEED;
        // Holding a speed takes some throttle.
        let holding = if acceleration >= 0.0 { 0.8 * speed } else { 0.0 };
        let mut animals = [Heard::default(); VOICES.len()];
        for sprite in &frame.sprites {
            let offset = (sprite.place - frame.camera.place).truncate();
            if offset.length_squared() < EARSHOT.1 * EARSHOT.1
                && let Some(voice) =
                    VOICES.iter().position(|voice| voice.kinds.contains(&sprite.kind))
            {
                let loudness = (EARSHOT.0 / offset.length()).min(1.0).sqrt()
                    * (1.0 - offset.length() / EARSHOT.1);
                if loudness > animals[voice].loudness {
                    let side =
                        offset.normalize_or_zero().dot(frame.camera.heading.right().as_vec2());
                    animals[voice] = Heard { loudness, side };
                }
            }
        }
        Self {
            volume: volume as f32,
            presence: 1.0,
            speed: speed as f32,
            throttle: (acceleration / Bike::FULL_THROTTLE).clamp(holding, 1.0) as f32,
            grass: ride.is_on_grass().into(),
            darkness: frame.daylight.darkness,
            seconds: f32::INFINITY,
            animals,
        }
    }
}
