//! Synthesised sound. The game sends a `Soundscape` each frame, and the audio thread turns it into
//! samples.

mod calls;
#[cfg(sound)]
mod device;
mod dsp;
mod effect;
mod motorcycle;
mod nature;
mod soundscape;
mod soundtrack;
mod synth;
mod weather;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use anyhow::Result;
use web_time::{Duration, Instant};

use crate::platform::{console, host};
#[cfg(sound)]
use device::open;
use synth::{Message, Synth};

pub(crate) use effect::SoundEffect;
pub(crate) use soundscape::Soundscape;
pub(crate) use soundtrack::Soundtrack;

/// The time between attempts to reopen a lost device.
const RECONNECT_INTERVAL: Duration = Duration::from_secs(2);

/// Plays a synth until the returned value is dropped. Sets the flag if the device is lost.
type Open = fn(Synth, Arc<AtomicBool>) -> Result<Box<dyn Any>>;

/// The audio output. It is silent if there is no device, and reconnects if the device is lost.
pub(crate) struct AudioOutput {
    open: Open,
    messages: Sender<Message>,
    device: Option<Box<dyn Any>>,
    is_lost: Arc<AtomicBool>,
    next_reconnect: Instant,
}

impl AudioOutput {
    pub(crate) fn open() -> Self {
        Self::with(open)
    }

    fn with(open: Open) -> Self {
        let (messages, _) = mpsc::channel();
        let mut audio = Self {
            open,
            messages,
            device: None,
            is_lost: Arc::default(),
            next_reconnect: Instant::now(),
        };
        if !host::may_play_sound() {
            // A browser allows none until a key has been pressed.
            audio.is_lost.store(true, Ordering::Relaxed);
        } else if let Err(error) = audio.connect() {
            console::warn(&format!("the ride is silent: {error}"));
        }
        audio
    }

    pub(crate) fn play(&mut self, soundscape: Soundscape) {
        if self.is_lost.load(Ordering::Relaxed)
            && Instant::now() >= self.next_reconnect
            && host::may_play_sound()
        {
            self.next_reconnect = Instant::now() + RECONNECT_INTERVAL;
            _ = self.connect();
        }
        _ = self.messages.send(Message::Soundscape(soundscape));
    }

    pub(crate) fn play_effect(&self, effect: SoundEffect) {
        _ = self.messages.send(Message::SoundEffect(effect));
    }

    fn connect(&mut self) -> Result<()> {
        let ((messages, receiver), is_lost) = (mpsc::channel(), Arc::<AtomicBool>::default());
        // Some devices can be opened only once at a time.
        self.device = None;
        self.device = Some((self.open)(Synth::new(receiver), Arc::clone(&is_lost))?);
        (self.messages, self.is_lost) = (messages, is_lost);
        Ok(())
    }
}

#[cfg(not(sound))]
fn open(_: Synth, _: Arc<AtomicBool>) -> Result<Box<dyn Any>> {
    anyhow::bail!("it was built without the cargo feature `sound`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_reopened_and_plays_the_ride() {
        let mut audio = AudioOutput::with(|synth, _| Ok(Box::new(synth)));
        audio.device = None;
        audio.is_lost.store(true, Ordering::Relaxed);
        audio.play(Soundscape {
            volume: 1.0,
            ride_gain: 1.0,
            timeout: 1.0,
            ..Soundscape::default()
        });
        let synth = audio.device.take().unwrap().downcast::<Synth>().unwrap();
        assert!(
            synth.take(48_000).any(|[left, _]| left.abs() > 0.01)
                && !audio.is_lost.load(Ordering::Relaxed)
        );
    }
}
