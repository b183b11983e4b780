//! The synthesiser's parameters for one frame.

use std::time::Duration;

use safari_sim::{Bike, Call, Engine, Frame, Ride};

use super::calls::VOICES;

/// In metres: an animal is at full volume within the first distance, and silent beyond the second.
const AUDIBLE_RANGE: (f32, f32) = (14.0, 110.0);
/// The seconds by which a frame may be late before the sound fades.
const LATE_FRAME_SECONDS: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Soundscape {
    // Each is from 0 to 1.
    pub(super) volume: f32,
    /// The gain of everything but sound effects. It is 0 while the ride is stopped.
    pub(super) ride_gain: f32,
    pub(super) speed: f32,
    pub(super) throttle: f32,
    pub(super) grass: f32,
    pub(super) horn: f32,
    pub(super) engine: f32,
    pub(super) darkness: f32,
    /// How near it is to the dawn chorus.
    pub(super) dawn: f32,
    pub(super) rain: f32,
    pub(super) wind: f32,
    pub(super) wetness: f32,
    pub(super) thunder: f32,
    /// The seconds that it plays for if no other arrives. On Wayland, a hidden window stops being
    /// redrawn with no event.
    pub(super) timeout: f32,
    /// The nearest animal of each voice.
    pub(super) animals: [Emitter; VOICES],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Emitter {
    pub(super) loudness: f32,
    /// From −1 on the left of the head to 1 on its right.
    pub(super) side: f32,
    pub(super) call: Option<Call>,
}

impl Soundscape {
    pub(crate) fn silent(volume: f64) -> Self {
        Self { volume: volume as f32, ..Self::default() }
    }

    /// Sets the timeout to suit frames that are `frame_time` apart.
    pub(crate) fn with_timeout(self, frame_time: Duration) -> Self {
        Self { timeout: LATE_FRAME_SECONDS + 2.0 * frame_time.as_secs_f32(), ..self }
    }

    /// The soundscape for a `frame` of `ride`, whose speed has just changed by `acceleration`.
    pub(crate) fn of(ride: &Ride, acceleration: f64, frame: &Frame, volume: f64) -> Self {
        let speed = ride.rider().bike.speed / Bike::TOP_SPEED;
        // Holding a speed takes some throttle.
        let cruise_throttle = if acceleration >= 0.0 { 0.8 * speed } else { 0.0 };
        let mut animals = [Emitter::default(); VOICES];
        for sprite in &frame.sprites {
            let offset = (sprite.place - frame.camera.place).truncate();
            if offset.length_squared() < AUDIBLE_RANGE.1 * AUDIBLE_RANGE.1
                && let call @ Some(_) =
                    ride.route().species_of(sprite.kind).and_then(|species| species.call)
            {
                let voice = sprite.kind.index() % VOICES;
                let loudness = (AUDIBLE_RANGE.0 / offset.length()).min(1.0).sqrt()
                    * (1.0 - offset.length() / AUDIBLE_RANGE.1);
                if loudness > animals[voice].loudness {
                    let side =
                        offset.normalize_or_zero().dot(frame.camera.heading.right().as_vec2());
                    animals[voice] = Emitter { loudness, side, call };
                }
            }
        }
        Self {
            volume: volume as f32,
            ride_gain: 1.0,
            speed: speed as f32,
            throttle: (acceleration / Bike::FULL_THROTTLE).clamp(cruise_throttle, 1.0) as f32,
            engine: match ride.rider().engine {
                Engine::Off => 0.0,
                Engine::Quiet => 0.55,
                _ => 1.0,
            },
            horn: ride.rider().horn.into(),
            grass: ride.is_on_grass().into(),
            darkness: frame.daylight.darkness,
            dawn: if frame.daylight.is_morning { frame.daylight.warmth } else { 0.0 },
            rain: frame.conditions.rain,
            wind: frame.conditions.wind,
            wetness: frame.conditions.wetness,
            thunder: frame.conditions.thunder,
            timeout: f32::INFINITY,
            animals,
        }
    }
}
