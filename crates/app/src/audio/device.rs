//! The system's sound device.

use std::any::Any;
use std::iter::Flatten;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, SampleRate, Source};

use super::dsp::SAMPLE_RATE;
use super::synth::Synth;

/// Plays `synth` until the returned value is dropped. Sets `is_lost` if the device fails.
///
/// On Windows and on bare ALSA, cpal doesn't move a stream to a new default device.
pub(super) fn open(synth: Synth, is_lost: Arc<AtomicBool>) -> Result<Box<dyn Any>> {
    // Captures ALSA's error messages, which flood the terminal if there is no sound card.
    #[cfg(target_os = "linux")]
    let _alsa_errors = alsa::Output::local_error_handler();
    let on_error = move |error: cpal::Error| {
        let is_recoverable = matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        );
        is_lost.fetch_or(!is_recoverable, Ordering::Relaxed);
    };
    let host = cpal::default_host();
    let is_real = |device: &cpal::Device| {
        device
            .description()
            .is_ok_and(|description| description.driver().is_some_and(|driver| driver != "null"))
    };
    let others = std::iter::once_with(|| host.output_devices()).flatten().flatten().filter(is_real);
    let open = |device| {
        let builder = DeviceSinkBuilder::from_device(device).ok()?;
        builder.with_error_callback(on_error.clone()).open_sink_or_fallback().ok()
    };
    let mut device = host
        .default_output_device()
        .into_iter()
        .chain(others)
        .find_map(open)
        .context("there is no sound device")?;
    device.log_on_drop(false);
    device.mixer().add(Samples(synth.flatten()));
    Ok(Box::new(device))
}

/// Interleaved stereo samples.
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
        const { NonZero::new(SAMPLE_RATE as u32).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
