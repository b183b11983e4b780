//! Sound, all of it synthesised. The game says what there is to hear, and a thread of the device's
//! own turns that into samples.
#![cfg_attr(not(sound), allow(dead_code, reason = "there is no device to synthesise for"))]

mod calls;
mod cue;
#[cfg(sound)]
mod device;
mod motorcycle;
mod nature;
mod parts;
mod soundscape;
mod synth;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;

pub(crate) use cue::Cue;
pub(crate) use soundscape::Soundscape;

use crate::platform::console;
#[cfg(sound)]
use device::open;
use synth::{Message, Synth};

/// How often a lost device is looked for again.
const RETRYING: Duration = Duration::from_secs(2);

/// Starts a synth playing until what it gives is dropped. It sets the flag if the device is lost.
type Open = fn(Synth, Arc<AtomicBool>) -> Result<Box<dyn Any>>;

/// The sound device, or nothing if there is none. It follows a change of device.
pub(crate) struct Speaker {
    open: Open,
    messages: Sender<Message>,
    device: Option<Box<dyn Any>>,
    is_lost: Arc<AtomicBool>,
    next_try: Instant,
}

impl Speaker {
    pub(crate) fn open() -> Self {
        Self::with(open)
    }

    fn with(open: Open) -> Self {
        let (messages, _) = mpsc::channel();
        let mut speaker = Self {
            open,
            messages,
            device: None,
            is_lost: Arc::default(),
            next_try: Instant::now(),
        };
        if let Err(error) = speaker.connect() {
            console::warn(&format!("the ride is silent: {error}"));
        }
        speaker
    }

    pub(crate) fn play(&mut self, soundscape: Soundscape) {
        if self.is_lost.load(Ordering::Relaxed) && Instant::now() >= self.next_try {
            self.next_try = Instant::now() + RETRYING;
            _ = self.connect();
        }
        _ = self.messages.send(Message::Soundscape(soundscape));
    }

    pub(crate) fn cue(&self, cue: Cue) {
        _ = self.messages.send(Message::Cue(cue));
    }

    fn connect(&mut self) -> Result<()> {
        let ((messages, inbox), is_lost) = (mpsc::channel(), Arc::<AtomicBool>::default());
        // Some devices can be opened only once at a time.
        self.device = None;
        self.device = Some((self.open)(Synth::new(inbox), Arc::clone(&is_lost))?);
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
    fn a_lost_device_is_opened_again_and_hears_the_ride() {
        let mut speaker = Speaker::with(|synth, _| Ok(Box::new(synth)));
        speaker.device = None;
        speaker.is_lost.store(true, Ordering::Relaxed);
        speaker.play(Soundscape {
            volume: 1.0,
            presence: 1.0,
            seconds: 1.0,
            ..Soundscape::default()
        });
        let synth = speaker.device.take().unwrap().downcast::<Synth>().unwrap();
        assert!(
            synth.take(48_000).any(|[left, _]| left.abs() > 0.01)
                && !speaker.is_lost.load(Ordering::Relaxed)
        );
    }
}
