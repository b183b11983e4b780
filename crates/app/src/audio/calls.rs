//! Animal calls: a noisy sawtooth that follows a pitch contour, through a swept band-pass filter.

use safari_sim::Call;

use super::dsp::{Filter, Noise, Phase, SAMPLE_RATE, Stereo, pan, sine_envelope, smooth};
use super::soundscape::Emitter;

/// An animal that is louder than this calls, once the pause after its last call is over.
const CALL_THRESHOLD: f32 = 0.3;
const QUIET_SECONDS: (f32, f32) = (1.6, 4.5);

/// How many animals can call at once. Kinds share them by their indices.
pub(super) const VOICES: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CallPlayer {
    /// In seconds: how long since the call began, and how long until another may.
    time: f32,
    wait: f32,
    /// A random pitch factor, so that calls vary.
    detune: f32,
    emitter: Emitter,
    oscillator: Phase,
    formant: Filter,
}

impl CallPlayer {
    pub(super) fn sample(&mut self, emitter: Emitter, noise: &mut Noise) -> Stereo {
        let length = |call: Call| call.seconds as f32 * call.repeats as f32;
        if let Some(call) =
            emitter.call.filter(|_| self.wait <= 0.0 && emitter.loudness > CALL_THRESHOLD)
        {
            let wait = length(call) + noise.between(QUIET_SECONDS.0, QUIET_SECONDS.1);
            *self = Self { wait, detune: noise.between(0.93, 1.08), emitter, ..Self::default() };
        }
        let Some(call) = self.emitter.call.filter(|_| self.wait > 0.0) else { return Stereo::ZERO };
        (self.time, self.wait) = (self.time + 1.0 / SAMPLE_RATE, self.wait - 1.0 / SAMPLE_RATE);
        if self.time >= length(call) {
            return Stereo::ZERO;
        }
        let share = ((self.time / call.seconds as f32).fract() / 0.85).min(1.0);
        let [start, middle, end] = call.pitches.map(|hertz| hertz as f32);
        let [shut, open] = call.formant.map(|hertz| hertz as f32);
        let pitch =
            start + (end - start) * share + (middle - start.midpoint(end)) * sine_envelope(share);
        let sawtooth = 2.0 * self.oscillator.advance(pitch * self.detune) - 1.0
            + 2.0 * call.noisiness as f32 * noise.white();
        let resonance = shut + (open - shut) * sine_envelope(share);
        let filtered =
            self.formant.process(sawtooth, resonance, 0.35).band * sine_envelope(share).sqrt();
        let loudness = smooth(&mut self.emitter.loudness, emitter.loudness, 0.15);
        // High-pitched calls are attenuated.
        pan(smooth(&mut self.emitter.side, emitter.side, 0.05))
            * 0.25
            * loudness
            * filtered
            * (1200.0 / resonance).min(1.0)
    }
}
