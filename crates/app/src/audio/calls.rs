//! Animal calls: a noisy sawtooth that follows a pitch contour, through a swept band-pass filter.

use safari_sim::Kind;

use super::dsp::{Filter, Noise, Phase, SAMPLE_RATE, Stereo, pan, sine_envelope, smooth};
use super::soundscape::Emitter;

/// An animal that is louder than this calls, once the pause after its last call is over.
const CALL_THRESHOLD: f32 = 0.3;
const QUIET_SECONDS: (f32, f32) = (1.6, 4.5);

pub(super) struct Voice {
    pub(super) kinds: &'static [Kind],
    /// The pitch in hertz at the start, middle and end of each repeat.
    pitches: [f32; 3],
    seconds: f32,
    repeats: f32,
    /// The filter's centre frequency in hertz, with the mouth shut and open.
    formant: (f32, f32),
    noisiness: f32,
}

const fn voice(
    kinds: &'static [Kind],
    pitches: [f32; 3],
    (seconds, repeats): (f32, f32),
    formant: (f32, f32),
    noisiness: f32,
) -> Voice {
    Voice { kinds, pitches, seconds, repeats, formant, noisiness }
}

/// Giraffes and waders have no call.
#[rustfmt::skip]
pub(super) const VOICES: [Voice; 12] = [
    voice(&[Kind::COW, Kind::BULL],    [105.0, 150.0, 112.0],    (1.20, 1.0), (260.0, 720.0),   0.10),
    voice(&[Kind::PIG, Kind::WARTHOG], [70.0, 105.0, 62.0],      (0.17, 3.0), (480.0, 1100.0),  0.70),
    voice(&[Kind::CAT],                [540.0, 780.0, 460.0],    (0.65, 1.0), (900.0, 2100.0),  0.04),
    voice(&[Kind::DUCK],               [260.0, 290.0, 210.0],    (0.16, 4.0), (1000.0, 1700.0), 0.35),
    voice(&[Kind::ELEPHANT],           [360.0, 560.0, 490.0],    (1.00, 1.0), (1100.0, 1900.0), 0.30),
    voice(&[Kind::ZEBRA],              [420.0, 760.0, 330.0],    (0.19, 4.0), (700.0, 1400.0),  0.30),
    voice(&[Kind::RHINO],              [58.0, 66.0, 48.0],       (0.38, 2.0), (240.0, 520.0),   1.00),
    voice(&[Kind::CRANE],              [620.0, 880.0, 800.0],    (0.26, 2.0), (1200.0, 1900.0), 0.20),
    voice(&[Kind::FOX],                [700.0, 950.0, 520.0],    (0.22, 2.0), (1000.0, 1600.0), 0.60),
    voice(&[Kind::MEERKAT],            [950.0, 1250.0, 1100.0],  (0.09, 3.0), (1500.0, 2300.0), 0.10),
    voice(&[Kind::OWL],                [1500.0, 1800.0, 1900.0], (0.90, 1.0), (2200.0, 3000.0), 1.00),
    voice(&[Kind::FINCH],              [3900.0, 4600.0, 3500.0], (0.06, 7.0), (3800.0, 4400.0), 0.00),
];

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
    pub(super) fn sample(&mut self, voice: &Voice, emitter: Emitter, noise: &mut Noise) -> Stereo {
        if self.wait <= 0.0 && emitter.loudness > CALL_THRESHOLD {
            let wait =
                voice.seconds * voice.repeats + noise.between(QUIET_SECONDS.0, QUIET_SECONDS.1);
            *self = Self { wait, detune: noise.between(0.93, 1.08), emitter, ..Self::default() };
        }
        if self.wait <= 0.0 {
            return Stereo::ZERO;
        }
        (self.time, self.wait) = (self.time + 1.0 / SAMPLE_RATE, self.wait - 1.0 / SAMPLE_RATE);
        if self.time >= voice.seconds * voice.repeats {
            return Stereo::ZERO;
        }
        let share = ((self.time / voice.seconds).fract() / 0.85).min(1.0);
        let [start, middle, end] = voice.pitches;
        let pitch =
            start + (end - start) * share + (middle - start.midpoint(end)) * sine_envelope(share);
        let sawtooth = 2.0 * self.oscillator.advance(pitch * self.detune) - 1.0
            + 2.0 * voice.noisiness * noise.white();
        let resonance =
            voice.formant.0 + (voice.formant.1 - voice.formant.0) * sine_envelope(share);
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
