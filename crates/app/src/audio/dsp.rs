//! Signal-processing primitives. Each call produces one sample.

use std::f32::consts::{PI, TAU};

/// Samples a second.
pub(super) const SAMPLE_RATE: f32 = 48_000.0;

/// Left and right.
pub(super) type Stereo = safari_sim::glam::Vec2;

/// Equal-power stereo gains, for a `side` from −1 (left) to 1 (right).
pub(super) fn pan(side: f32) -> Stereo {
    Stereo::from_angle((0.9 * side + 1.0) * PI / 4.0)
}

/// Moves `value` exponentially toward `target`, with a time constant of `seconds`.
pub(super) fn smooth(value: &mut f32, target: f32, seconds: f32) -> f32 {
    // Snaps to the target to avoid denormals, which are very slow.
    *value = if (target - *value).abs() < 1e-6 {
        target
    } else {
        *value + (target - *value) / (seconds * SAMPLE_RATE)
    };
    *value
}

/// Rises from 0 and falls back, as `share` goes from 0 to 1.
pub(super) fn sine_envelope(share: f32) -> f32 {
    if (0.0..1.0).contains(&share) { (PI * share).sin() } else { 0.0 }
}

/// An oscillator's phase, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Phase(pub(super) f32);

impl Phase {
    pub(super) fn advance(&mut self, hertz: f32) -> f32 {
        self.0 = (self.0 + hertz / SAMPLE_RATE).fract();
        self.0
    }

    pub(super) fn sine(&mut self, hertz: f32) -> f32 {
        (TAU * self.advance(hertz)).sin()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Noise(pub(super) u32);

impl Noise {
    /// From −1 to 1.
    pub(super) fn white(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 as f32 / i32::MAX as f32
    }

    pub(super) fn between(&mut self, min: f32, max: f32) -> f32 {
        min.midpoint(max) + self.white() * (max - min) / 2.0
    }
}

/// A state-variable filter, for up to about 6 kHz.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Filter {
    pub(super) low: f32,
    pub(super) band: f32,
}

impl Filter {
    /// Filters one sample. Lower `damping` gives more resonance.
    pub(super) fn process(&mut self, sample: f32, hertz: f32, damping: f32) -> Self {
        let rate = TAU * hertz / SAMPLE_RATE;
        self.low += rate * self.band;
        self.band += rate * (sample + 1e-12 - self.low - damping * self.band);
        *self
    }
}
