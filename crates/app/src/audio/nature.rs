//! Birds by day and most of all at dawn, and crickets by night. Rain quietens them.

use super::Soundscape;
use super::dsp::{Noise, Phase, SAMPLE_RATE, Stereo, pan, sine_envelope};

/// Each cricket's pitch, chirps a second and stereo position.
const CRICKETS: [(f32, f32, f32); 3] =
    [(4300.0, 2.3, -0.8), (4650.0, 1.9, 0.7), (4950.0, 2.9, 0.1)];

/// A phrase of similar notes, each of which slides in pitch.
#[derive(Clone, Copy, Debug, Default)]
struct Song {
    /// Seconds since the song began. It is negative during the pause before it.
    time: f32,
    notes: f32,
    note_length: f32,
    pitch: f32,
    slide: f32,
    side: Stereo,
    oscillator: Phase,
}

#[derive(Debug, Default)]
pub(super) struct Nature {
    random: Noise,
    songs: [Song; 3],
    crickets: [(Phase, Phase); CRICKETS.len()],
}

impl Nature {
    pub(super) fn sample(
        &mut self,
        &Soundscape { darkness, dawn, rain, .. }: &Soundscape,
    ) -> Stereo {
        let (day, night) =
            ((1.0 - darkness / 0.6).max(0.0), ((darkness - 0.45) / 0.4).clamp(0.0, 1.0));
        (0.045 * (day + 1.5 * dawn) * self.birds() + 0.022 * night * self.crickets())
            * (1.0 - 2.0 * rain).max(0.0)
    }

    fn birds(&mut self) -> Stereo {
        let random = &mut self.random;
        let sing = |song: &mut Song| {
            song.time += 1.0 / SAMPLE_RATE;
            if song.time >= song.notes * song.note_length {
                *song = Song {
                    time: -random.between(0.3, 3.5),
                    notes: random.between(2.0, 7.0).round(),
                    note_length: random.between(0.07, 0.2),
                    pitch: random.between(2400.0, 3700.0),
                    slide: random.between(-0.35, 0.35),
                    side: pan(random.white()),
                    oscillator: Phase::default(),
                };
            }
            let notes = song.time / song.note_length;
            let share = notes.fract() / 0.7;
            let pitch = song.pitch * (1.0 + song.slide * (share - 0.5) - 0.012 * notes.max(0.0));
            if song.time < 0.0 {
                Stereo::ZERO
            } else {
                song.side * sine_envelope(share) * song.oscillator.sine(pitch)
            }
        };
        self.songs.iter_mut().map(sing).sum()
    }

    fn crickets(&mut self) -> Stereo {
        let chirp = |((oscillator, rhythm), (pitch, rate, side)): (&mut (Phase, Phase), _)| {
            // A chirp is three pulses, and then a rest.
            let pulses = rhythm.advance(rate) * 10.0;
            if pulses < 3.0 {
                pan(side) * sine_envelope(pulses.fract()) * oscillator.sine(pitch)
            } else {
                Stereo::ZERO
            }
        };
        self.crickets.iter_mut().zip(CRICKETS).map(chirp).sum()
    }
}
