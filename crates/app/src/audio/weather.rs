//! Rain, the wind in the trees, thunder, and tyres on a wet road.

use super::Soundscape;
use super::dsp::{Filter, Noise, Phase, Stereo, smooth};

#[derive(Debug, Default)]
pub(super) struct Weather {
    /// Each follows the soundscape's, smoothly.
    rain: f32,
    wind: f32,
    thunder: f32,
    spray: f32,
    noise: Noise,
    patter: [Filter; 2],
    gusts: [Phase; 2],
    howl: [Filter; 2],
    rumble: [Filter; 2],
    /// Slow noise, which makes the thunder roll.
    roll: Filter,
    hiss: Filter,
}

impl Weather {
    pub(super) fn sample(&mut self, soundscape: &Soundscape) -> Stereo {
        let spray = soundscape.wetness * soundscape.speed.sqrt() * (1.0 - soundscape.grass);
        smooth(&mut self.rain, soundscape.rain, 0.2);
        smooth(&mut self.wind, soundscape.wind, 0.2);
        smooth(&mut self.thunder, soundscape.thunder, 0.04);
        smooth(&mut self.spray, spray, 0.1);
        let hiss = 0.06 * self.spray * self.hiss.process(self.noise.white(), 3800.0, 1.2).band;
        self.rain() + self.wind() + self.thunder() + hiss
    }

    fn rain(&mut self) -> Stereo {
        // A high power of the noise leaves sparse peaks, which are the nearest drops.
        let drops = |noise: &mut Noise| 0.3 * noise.white() + 2.0 * noise.white().powi(301);
        let channels = self
            .patter
            .each_mut()
            .map(|filter| filter.process(drops(&mut self.noise), 2900.0, 1.1).band);
        Stereo::from(channels) * 0.3 * self.rain.sqrt()
    }

    fn wind(&mut self) -> Stereo {
        let gust = 1.0 + 0.35 * self.gusts[0].sine(0.23) + 0.2 * self.gusts[1].sine(0.61);
        let pitch = 200.0 + 260.0 * self.wind * gust;
        let channels =
            self.howl.each_mut().map(|filter| filter.process(self.noise.white(), pitch, 0.5).band);
        Stereo::from(channels) * 0.45 * self.wind * self.wind * gust
    }

    fn thunder(&mut self) -> Stereo {
        let roll =
            1.0 + (45.0 * self.roll.process(self.noise.white(), 7.0, 1.4).low).clamp(-0.8, 0.8);
        let pitch = 55.0 + 110.0 * self.thunder;
        let channels =
            self.rumble.each_mut().map(|filter| filter.process(self.noise.white(), pitch, 1.0).low);
        Stereo::from(channels) * 3.2 * self.thunder * roll
    }
}
