//! The system's sound device.

use std::any::Any;
use std::iter::Flatten;
use std::num::NonZero;
use std::time::Duration;

use anyhow::{Context, Result};
use rodio::{ChannelCount, DeviceSinkBuilder, SampleRate, Source};

use super::parts::RATE;
use super::synth::Synth;

/// Plays `synth` until what this gives is dropped.
pub(super) fn open(synth: Synth) -> Result<Box<dyn Any>> {
    // With no sound card, ALSA would print a page of its own.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let mut device = DeviceSinkBuilder::open_default_sink().context("there is no sound device")?;
    device.log_on_drop(false);
    device.mixer().add(Samples(synth.flatten()));
    Ok(Box::new(device))
}

/// Left and right by turns.
struct Samples(Flatten<Synth>);

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE as u32).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
