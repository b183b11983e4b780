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
use std::sync::mpsc::{self, Sender};

pub(crate) use cue::Cue;
pub(crate) use soundscape::Soundscape;

#[cfg(sound)]
use device::open;
use synth::{Message, Synth};

/// The sound device, or nothing if there is none.
pub(crate) struct Speaker {
    messages: Sender<Message>,
    _device: Option<Box<dyn Any>>,
}

impl Speaker {
    pub(crate) fn open() -> Self {
        let (messages, inbox) = mpsc::channel();
        let device = open(Synth::new(inbox));
        let _device =
            device.inspect_err(|error| crate::warn(&format!("the ride is silent: {error}"))).ok();
        Self { messages, _device }
    }

    pub(crate) fn play(&self, soundscape: Soundscape) {
        _ = self.messages.send(Message::Soundscape(soundscape));
    }

    pub(crate) fn cue(&self, cue: Cue) {
        _ = self.messages.send(Message::Cue(cue));
    }
}

#[cfg(not(sound))]
fn open(_: Synth) -> anyhow::Result<Box<dyn Any>> {
    anyhow::bail!("it was built without the cargo feature `sound`")
}
