//! A ride's sound as samples, for a film.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};

use safari_sim::{Frame, Quality, Ride, Step, View};

use super::dsp::SAMPLE_RATE;
use super::synth::{Message, Synth};
use super::{SoundEffect, Soundscape};

const VOLUME: f64 = 0.85;

pub(crate) struct Soundtrack {
    synth: Synth,
    messages: Sender<Message>,
    frame: Frame,
}

impl Soundtrack {
    /// Samples a second. Each is two little-endian `f32`, for the left and the right.
    pub(crate) const RATE: u32 = SAMPLE_RATE as u32;

    pub(crate) fn new() -> Self {
        let (messages, receiver) = mpsc::channel();
        Self { synth: Synth::new(receiver), messages, frame: Frame::default() }
    }

    /// Writes the sound of the step from `ride` to `next`.
    pub(crate) fn write_step(
        &mut self,
        ride: &Ride,
        next: &Ride,
        out: &mut impl Write,
    ) -> io::Result<()> {
        ride.frame(&View::default().with_quality(Quality::Low), &mut self.frame);
        let rider = next.rider();
        let soundscape =
            Soundscape::of(ride, rider.bike.speed - ride.rider().bike.speed, &self.frame, VOLUME);
        let effects = [
            (rider.crash.is_some_and(|crash| crash.steps == 0), SoundEffect::Thump),
            (rider.is_scraping, SoundEffect::Scrape),
            (rider.eyes.shutter, SoundEffect::Shutter),
        ];
        let effects = effects
            .into_iter()
            .filter(|&(happens, _)| happens)
            .map(|(_, it)| Message::SoundEffect(it));
        effects
            .chain([Message::Soundscape(soundscape)])
            .for_each(|message| _ = self.messages.send(message));
        let mut samples =
            self.synth.by_ref().take((Self::RATE / Step::PER_SECOND) as usize).flatten();
        samples.try_for_each(|sample| out.write_all(&sample.to_le_bytes()))
    }
}
