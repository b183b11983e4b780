//! Birds by day, and crickets by night.

use super::parts::{Noise, Phase, RATE, Stereo, pan, swell};

/// Each cricket's pitch, its chirps a second, and its side.
const CRICKETS: [(f32, f32, f32); 3] =
    [(4300.0, 2.3, -0.8), (4650.0, 1.9, 0.7), (4950.0, 2.9, 0.1)];

/// A phrase of like notes, each a slide in pitch.
#[derive(Clone, Copy, Debug, Default)]
struct Song {
    /// In seconds, from below 0 while the bird is still quiet.
    time: f32,
    notes: f32,
    note_length: f32,
    pitch: f32,
    slide: f32,
    side: Stereo,
    throat: Phase,
}

#[derive(Debug, Default)]
pub(super) struct Nature {
    chance: Noise,
    songs: [Song; 3],
    crickets: [(Phase, Phase); CRICKETS.len()],
}

impl Nature {
    pub(super) fn sample(&mut self, darkness: f32) -> Stereo {
        let (day, night) =
            ((1.0 - darkness / 0.6).max(0.0), ((darkness - 0.45) / 0.4).clamp(0.0, 1.0));
        0.045 * day * self.birds() + 0.022 * night * self.crickets()
    }

    fn birds(&mut self) -> Stereo {
        let chance = &mut self.chance;
        let sing = |song: &mut Song| {
            song.time += 1.0 / RATE;
            if song.time >= song.notes * song.note_length {
                *song = Song {
                    time: -chance.between(0.3, 3.5),
                    notes: chance.between(2.0, 7.0).round(),
                    note_length: chance.between(0.07, 0.2),
                    pitch: chance.between(2400.0, 3700.0),
                    slide: chance.between(-0.35, 0.35),
                    side: pan(chance.white()),
                    throat: Phase::default(),
                };
            }
            let notes = song.time / song.note_length;
            let share = notes.fract() / 0.7;
            let pitch = song.pitch * (1.0 + song.slide * (share - 0.5) - 0.012 * notes.max(0.0));
            if song.time < 0.0 {
                Stereo::ZERO
            } else {
                song.side * swell(share) * song.throat.sine(pitch)
            }
        };
        self.songs.iter_mut().map(sing).sum()
    }

    fn crickets(&mut self) -> Stereo {
        let chirp = |((wing, rhythm), (pitch, rate, side)): (&mut (Phase, Phase), _)| {
            // Three strokes, and then a rest.
            let strokes = rhythm.turn(rate) * 10.0;
            if strokes < 3.0 {
                pan(side) * swell(strokes.fract()) * wing.sine(pitch)
            } else {
                Stereo::ZERO
            }
        };
        self.crickets.iter_mut().zip(CRICKETS).map(chirp).sum()
    }
}
