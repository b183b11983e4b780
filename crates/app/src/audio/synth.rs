//! The mixer: an endless stream of samples for the latest soundscape.

use std::sync::mpsc::Receiver;

use super::calls::{CallPlayer, VOICES};
use super::dsp::{Noise, SAMPLE_RATE, Stereo, smooth};
use super::motorcycle::Motorcycle;
use super::nature::Nature;
use super::weather::Weather;
use super::{SoundEffect, Soundscape};

const SAMPLES_PER_POLL: u32 = 256;

#[allow(clippy::large_enum_variant, reason = "a box would be freed on the audio thread")]
pub(super) enum Message {
    Soundscape(Soundscape),
    SoundEffect(SoundEffect),
}

pub(super) struct Synth {
    receiver: Receiver<Message>,
    count: u32,
    soundscape: Soundscape,
    gain: f32,
    ride_gain: f32,
    noise: Noise,
    motorcycle: Motorcycle,
    nature: Nature,
    weather: Weather,
    call_players: [CallPlayer; VOICES],
    /// The effects that are playing, each with the seconds since it began.
    effects: Vec<(SoundEffect, f32)>,
}

impl Synth {
    pub(super) fn new(receiver: Receiver<Message>) -> Self {
        let (soundscape, motorcycle, nature, weather, call_players) = Default::default();
        Self {
            receiver,
            count: 0,
            soundscape,
            gain: 0.0,
            ride_gain: 0.0,
            noise: Noise(7),
            motorcycle,
            nature,
            weather,
            call_players,
            effects: vec![],
        }
    }

    fn poll_messages(&mut self) {
        for message in self.receiver.try_iter() {
            match message {
                Message::Soundscape(soundscape) if soundscape.ride_gain > 0.0 => {
                    self.soundscape = soundscape;
                }
                // A silent soundscape keeps the old parameters, so that they fade out.
                Message::Soundscape(Soundscape { volume, ride_gain, .. }) => {
                    self.soundscape = Soundscape { volume, ride_gain, ..self.soundscape };
                }
                Message::SoundEffect(effect) => self.effects.push((effect, 0.0)),
            }
        }
        self.soundscape.timeout -= SAMPLES_PER_POLL as f32 / SAMPLE_RATE;
        if self.soundscape.timeout < 0.0 {
            self.soundscape.ride_gain = 0.0;
        }
        self.effects.retain(|&(_, time)| time < SoundEffect::SECONDS);
    }

    fn ride_sample(&mut self) -> Stereo {
        let mut mix = self.motorcycle.sample(&self.soundscape)
            + self.nature.sample(&self.soundscape)
            + self.weather.sample(&self.soundscape);
        for (player, emitter) in self.call_players.iter_mut().zip(self.soundscape.animals) {
            mix += player.sample(emitter, &mut self.noise);
        }
        mix
    }
}

impl Iterator for Synth {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        if self.count.is_multiple_of(SAMPLES_PER_POLL) {
            self.poll_messages();
        }
        self.count = self.count.wrapping_add(1);
        let ride_gain = smooth(&mut self.ride_gain, self.soundscape.ride_gain, 0.04);
        if ride_gain == 0.0 && self.effects.is_empty() {
            return Some([0.0; 2]);
        }
        let mut mix = self.ride_sample() * ride_gain;
        for (effect, time) in &mut self.effects {
            mix += effect.sample(*time, self.noise.white());
            *time += 1.0 / SAMPLE_RATE;
        }
        // Squaring the volume makes its steps sound even.
        let gain = smooth(&mut self.gain, self.soundscape.volume * self.soundscape.volume, 0.01);
        Some(mix.to_array().map(|sample| gain * (1.4 * sample).tanh()))
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;
    use std::sync::mpsc;

    use safari_sim::{Frame, Kind, Quality, Ride, Route, Sprite, View};

    use super::*;

    const RIDING: Soundscape = Soundscape {
        volume: 1.0,
        ride_gain: 1.0,
        speed: 0.0,
        throttle: 0.0,
        grass: 0.0,
        horn: 0.0,
        engine: 1.0,
        darkness: 0.0,
        dawn: 0.0,
        rain: 0.0,
        wind: 0.0,
        wetness: 0.0,
        thunder: 0.0,
        timeout: f32::INFINITY,
        animals: [crate::audio::soundscape::Emitter { loudness: 0.0, side: 0.0, call: None };
            VOICES],
    };

    fn render(
        soundscapes: impl IntoIterator<Item = Soundscape>,
        seconds_each: f32,
    ) -> Vec<[f32; 2]> {
        let (sender, receiver) = mpsc::channel();
        let (mut synth, mut samples) = (Synth::new(receiver), vec![]);
        for soundscape in soundscapes {
            sender.send(Message::Soundscape(soundscape)).unwrap();
            samples.extend(synth.by_ref().take((seconds_each * SAMPLE_RATE) as usize));
        }
        samples
    }

    /// The total power of one channel at these frequencies, summed over blocks of 0.1 s.
    fn power(samples: &[[f32; 2]], channel: usize, pitches: impl Iterator<Item = u32>) -> f32 {
        let at = |hertz: u32, block: &[[f32; 2]]| {
            let term = |(n, sample): (usize, &[f32; 2])| {
                let window = 1.0 - (TAU * n as f32 / block.len() as f32).cos();
                Stereo::from_angle(TAU * hertz as f32 * n as f32 / SAMPLE_RATE)
                    * sample[channel]
                    * window
            };
            block.iter().enumerate().map(term).sum::<Stereo>().length_squared()
        };
        pitches
            .map(|hertz| samples.chunks_exact(4800).map(|block| at(hertz, block)).sum::<f32>())
            .sum()
    }

    fn band(soundscape: Soundscape, from: u32, to: u32) -> f32 {
        power(&render([soundscape], 4.0)[48_000..], 0, (from..to).step_by(25))
    }

    #[test]
    fn the_engine_rises_with_speed_and_opens_with_the_throttle() {
        let note = |speed| {
            let samples = render([Soundscape { speed, ..RIDING }], 1.5);
            (20..160)
                .step_by(2)
                .max_by_key(|&hertz| power(&samples[48_000..], 0, [hertz].into_iter()) as u64)
        };
        // It changes gear between the second and the third.
        assert_eq!([0.098, 0.147, 0.196, 1.0].map(note), [90, 120, 90, 124].map(Some));
        let open = Soundscape { speed: 0.1, throttle: 1.0, ..RIDING };
        assert!(
            band(open, 600, 1200) > 4.0 * band(Soundscape { throttle: 0.0, ..open }, 600, 1200)
        );
    }

    #[test]
    fn wind_grass_birds_and_crickets_each_have_their_time() {
        let night = Soundscape { darkness: 1.0, ..RIDING };
        let slow = Soundscape { speed: 0.2, ..night };
        assert!(
            band(Soundscape { speed: 1.0, ..night }, 1500, 2000) > 10.0 * band(slow, 1500, 2000)
        );
        assert!(
            band(Soundscape { grass: 1.0, ..slow }, 2300, 3000) > 10.0 * band(slow, 2300, 3000)
        );
        assert!(band(RIDING, 2300, 3800) > 10.0 * band(night, 2300, 3800));
        assert!(band(night, 4600, 5000) > 10.0 * band(RIDING, 4600, 5000));
    }

    #[test]
    fn rain_a_gale_thunder_and_a_wet_road_are_each_heard_in_their_own_band() {
        let calm = Soundscape { speed: 0.2, darkness: 1.0, ..RIDING };
        for (weather, from, to) in [
            (Soundscape { rain: 0.6, ..calm }, 2300, 3500),
            (Soundscape { wind: 1.0, ..calm }, 425, 600),
            (Soundscape { thunder: 1.0, ..calm }, 110, 160),
            (Soundscape { wetness: 1.0, ..calm }, 3000, 4000),
        ] {
            let ratio = band(weather, from, to) / band(calm, from, to);
            assert!(ratio > 2.0, "{ratio} from {from} Hz");
        }
    }

    #[test]
    fn a_cat_is_heard_from_its_own_side() {
        let ride = Ride::new(Route::classic());
        for (east, near_channel) in [(-8.0, 0), (8.0, 1)] {
            let mut frame = Frame::default();
            frame.sprites.push(Sprite::new(Kind::CAT, 0, [east, 2.0, 0.0].into(), 1.0));
            let samples = render([Soundscape::of(&ride, -0.1, &frame, 1.0)], 0.7);
            let [near, far] = [near_channel, 1 - near_channel]
                .map(|channel| power(&samples, channel, (1000..2200).step_by(25)));
            assert!(near > 20.0 * far, "{near} and {far}");
        }
    }

    #[test]
    fn the_horn_sounds_two_notes() {
        let horn = Soundscape { horn: 1.0, ..RIDING };
        assert!(
            [400, 500]
                .iter()
                .all(|&note| band(horn, note, note + 1) > 20.0 * band(RIDING, note, note + 1))
        );
    }

    #[test]
    fn a_silent_soundscape_and_a_volume_of_0_are_silent() {
        let samples =
            render([RIDING, Soundscape::silent(1.0), Soundscape { volume: 0.0, ..RIDING }], 1.0);
        assert!([90_000, 140_000].iter().all(|&from| samples[from..][..4000] == [[0.0; 2]; 4000]));
    }

    #[test]
    fn the_engine_fades_when_no_more_frames_come() {
        let samples = render([RIDING.with_timeout(std::time::Duration::from_millis(16))], 2.0);
        assert!(
            samples[20_000..24_000] != [[0.0; 2]; 4000]
                && samples[90_000..94_000] == [[0.0; 2]; 4000]
        );
    }

    /// With `SAFARI_SOUND` set to a path, the samples are saved there: stereo `f32`, 48,000 a second.
    #[test]
    fn the_whole_tour_is_heard_and_never_clips() {
        let (view, mut frame, mut speed) =
            (View::default().with_quality(Quality::Low), Frame::default(), 0.3);
        let soundscapes = Ride::new(Route::classic()).tour().step_by(3).map(|ride| {
            ride.frame(&view, &mut frame);
            let before = std::mem::replace(&mut speed, ride.rider().bike.speed);
            Soundscape::of(&ride, (speed - before) / 3.0, &frame, 1.0)
        });
        let samples = render(soundscapes, 0.1).concat();
        if let Some(path) = std::env::var_os("SAFARI_SOUND") {
            std::fs::write(
                path,
                samples.iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>(),
            )
            .unwrap();
        }
        for second in samples.chunks(96_000) {
            let peak = second.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
            assert!(
                (0.05..0.95).contains(&peak) && second.iter().all(|sample| sample.is_finite()),
                "{peak}"
            );
        }
    }
}
