//! The animals' calls: a buzz that follows a tune, through a mouth that opens and shuts.

use safari_sim::Kind;

use super::parts::{Filter, Noise, Phase, RATE, Stereo, glide, pan, swell};
use super::soundscape::Heard;

/// An animal that comes this near has something to say, if it has been quiet for long enough.
const ROUSED: f32 = 0.3;
const QUIET_SECONDS: (f32, f32) = (1.6, 4.5);

pub(super) struct Voice {
    pub(super) kinds: &'static [Kind],
    /// The pitch at the start of a cry, in its middle and at its end.
    tune: [f32; 3],
    seconds: f32,
    cries: f32,
    /// Where the mouth rings, shut and open.
    mouth: (f32, f32),
    hoarseness: f32,
}

const fn voice(
    kinds: &'static [Kind],
    tune: [f32; 3],
    (seconds, cries): (f32, f32),
    mouth: (f32, f32),
    hoarseness: f32,
) -> Voice {
    Voice { kinds, tune, seconds, cries, mouth, hoarseness }
}

/// Giraffes and waders keep their own counsel.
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
pub(super) struct Caller {
    /// In seconds: how long since the call began, and how long until another may.
    time: f32,
    wait: f32,
    /// No two calls are quite alike.
    key: f32,
    heard: Heard,
    throat: Phase,
    mouth: Filter,
}

impl Caller {
    pub(super) fn sample(&mut self, voice: &Voice, heard: Heard, noise: &mut Noise) -> Stereo {
        if self.wait <= 0.0 && heard.loudness > ROUSED {
            let wait =
                voice.seconds * voice.cries + noise.between(QUIET_SECONDS.0, QUIET_SECONDS.1);
            *self = Self { wait, key: noise.between(0.93, 1.08), heard, ..Self::default() };
        }
        if self.wait <= 0.0 {
            return Stereo::ZERO;
        }
        (self.time, self.wait) = (self.time + 1.0 / RATE, self.wait - 1.0 / RATE);
        if self.time >= voice.seconds * voice.cries {
            return Stereo::ZERO;
        }
        let share = ((self.time / voice.seconds).fract() / 0.85).min(1.0);
        let [start, middle, end] = voice.tune;
        let pitch = start + (end - start) * share + (middle - start.midpoint(end)) * swell(share);
        let buzz =
            2.0 * self.throat.turn(pitch * self.key) - 1.0 + 2.0 * voice.hoarseness * noise.white();
        let ringing = voice.mouth.0 + (voice.mouth.1 - voice.mouth.0) * swell(share);
        let cry = self.mouth.take(buzz, ringing, 0.35).band * swell(share).sqrt();
        let loudness = glide(&mut self.heard.loudness, heard.loudness, 0.15);
        // A shrill cry is turned down.
        pan(glide(&mut self.heard.side, heard.side, 0.05))
            * 0.25
            * loudness
            * cry
            * (1200.0 / ringing).min(1.0)
    }
}
