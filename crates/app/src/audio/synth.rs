//! The mix: an endless run of samples for the latest soundscape.

use std::sync::mpsc::Receiver;

use super::calls::{Caller, VOICES};
use super::motorcycle::Motorcycle;
use super::nature::Nature;
use super::parts::{Noise, RATE, Stereo, glide};
use super::{Cue, Soundscape};

const SAMPLES_PER_LOOK: u32 = 256;

pub(super) enum Message {
    Soundscape(Soundscape),
    Cue(Cue),
}

pub(super) struct Synth {
    inbox: Receiver<Message>,
    count: u32,
    scape: Soundscape,
    gain: f32,
    presence: f32,
    noise: Noise,
    motorcycle: Motorcycle,
    nature: Nature,
    callers: [Caller; VOICES.len()],
    /// Each with the seconds since it began.
    cues: Vec<(Cue, f32)>,
}

impl Synth {
    pub(super) fn new(inbox: Receiver<Message>) -> Self {
        let (scape, motorcycle, nature, callers) = Default::default();
        Self {
            inbox,
            count: 0,
            scape,
            gain: 0.0,
            presence: 0.0,
            noise: Noise(7),
            motorcycle,
            nature,
            callers,
            cues: vec![],
        }
    }

    fn read_the_inbox(&mut self) {
        for message in self.inbox.try_iter() {
            match message {
                Message::Soundscape(scape) if scape.presence > 0.0 => self.scape = scape,
                // A hush fades what was playing.
                Message::Soundscape(Soundscape { volume, presence, .. }) => {
                    self.scape = Soundscape { volume, presence, ..self.scape };
                }
                Message::Cue(cue) => self.cues.push((cue, 0.0)),
            }
        }
        self.scape.seconds -= SAMPLES_PER_LOOK as f32 / RATE;
        if self.scape.seconds < 0.0 {
            self.scape.presence = 0.0;
        }
        self.cues.retain(|&(_, time)| time < Cue::SECONDS);
    }

    fn ride(&mut self) -> Stereo {
        let mut mix = self.motorcycle.sample(&self.scape) + self.nature.sample(self.scape.darkness);
        for ((caller, voice), heard) in self.callers.iter_mut().zip(&VOICES).zip(self.scape.animals)
        {
            mix += caller.sample(voice, heard, &mut self.noise);
        }
        mix
    }
}

impl Iterator for Synth {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        if self.count.is_multiple_of(SAMPLES_PER_LOOK) {
            self.read_the_inbox();
        }
        self.count = self.count.wrapping_add(1);
        let presence = glide(&mut self.presence, self.scape.presence, 0.04);
        if presence == 0.0 && self.cues.is_empty() {
            return Some([0.0; 2]);
        }
        let mut mix = self.ride() * presence;
        for (cue, time) in &mut self.cues {
            mix += cue.sample(*time, self.noise.white());
            *time += 1.0 / RATE;
        }
        // The ear hears the square as even steps.
        let gain = glide(&mut self.gain, self.scape.volume * self.scape.volume, 0.01);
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
        presence: 1.0,
        speed: 0.0,
        throttle: 0.0,
        grass: 0.0,
        darkness: 0.0,
        seconds: f32::INFINITY,
        animals: [crate::audio::soundscape::Heard { loudness: 0.0, side: 0.0 }; VOICES.len()],
    };

    fn render(scapes: impl IntoIterator<Item = Soundscape>, seconds_each: f32) -> Vec<[f32; 2]> {
        let (sender, inbox) = mpsc::channel();
        let (mut synth, mut samples) = (Synth::new(inbox), vec![]);
        for scape in scapes {
            sender.send(Message::Soundscape(scape)).unwrap();
            samples.extend(synth.by_ref().take((seconds_each * RATE) as usize));
        }
        samples
    }

    /// The power of one ear at each of these pitches, summed over tenths of a second.
    fn power(samples: &[[f32; 2]], ear: usize, pitches: impl Iterator<Item = u32>) -> f32 {
        let at = |hertz: u32, block: &[[f32; 2]]| {
            let term = |(n, sample): (usize, &[f32; 2])| {
                let window = 1.0 - (TAU * n as f32 / block.len() as f32).cos();
                Stereo::from_angle(TAU * hertz as f32 * n as f32 / RATE) * sample[ear] * window
            };
            block.iter().enumerate().map(term).sum::<Stereo>().length_squared()
        };
        pitches
            .map(|hertz| samples.chunks_exact(4800).map(|block| at(hertz, block)).sum::<f32>())
            .sum()
    }

    fn band(scape: Soundscape, from: u32, to: u32) -> f32 {
        power(&render([scape], 4.0)[48_000..], 0, (from..to).step_by(25))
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
    fn a_cat_is_heard_from_its_own_side() {
        let ride = Ride::new(Route::classic());
        for (east, near_ear) in [(-8.0, 0), (8.0, 1)] {
            let mut frame = Frame::default();
            frame.sprites.push(Sprite::new(Kind::CAT, 0, [east, 2.0, 0.0].into(), 1.0));
            let samples = render([Soundscape::of(&ride, -0.1, &frame, 1.0)], 0.7);
            let [near, far] =
                [near_ear, 1 - near_ear].map(|ear| power(&samples, ear, (1000..2200).step_by(25)));
            assert!(near > 20.0 * far, "{near} and {far}");
        }
    }

    #[test]
    fn a_hush_and_a_volume_of_0_are_silent() {
        let samples =
            render([RIDING, Soundscape::hush(1.0), Soundscape { volume: 0.0, ..RIDING }], 1.0);
        assert!([90_000, 140_000].iter().all(|&from| samples[from..][..4000] == [[0.0; 2]; 4000]));
    }

    #[test]
    fn the_engine_fades_when_no_more_frames_come() {
        let samples = render([RIDING.lasting(std::time::Duration::from_millis(16))], 2.0);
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
        let scapes = Ride::new(Route::classic()).tour().step_by(3).map(|ride| {
            ride.frame(&view, &mut frame);
            let before = std::mem::replace(&mut speed, ride.rider().bike.speed);
            Soundscape::of(&ride, (speed - before) / 3.0, &frame, 1.0)
        });
        let samples = render(scapes, 0.1).concat();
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
