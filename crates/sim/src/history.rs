//! Every state of a ride since its start, kept as a copy now and then and the controls since.

use crate::ride::{Events, Ride};
use crate::rider::Controls;

/// A step back replays fewer steps than this.
const STEPS_PER_COPY: usize = 32;

/// A ride that can be stepped backward.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    now: Ride,
    /// Copy `n` is the ride before it took control `n * STEPS_PER_COPY`.
    copies: Vec<Ride>,
    controls: Vec<Controls>,
}

impl History {
    /// A history that begins with `ride`.
    pub fn new(ride: Ride) -> Self {
        Self { copies: vec![ride.clone()], now: ride, controls: Vec::new() }
    }

    /// The present state.
    pub fn ride(&self) -> &Ride {
        &self.now
    }

    /// As [`Ride::step`], and remembered.
    pub fn step(&mut self, controls: Controls) -> Events {
        if self.now.is_finished() {
            return Events::default();
        }
        let events = self.now.step(controls);
        self.controls.push(controls);
        if self.controls.len().is_multiple_of(STEPS_PER_COPY) {
            self.copies.push(self.now.clone());
        }
        events
    }

    /// Restores the state so many steps ago, or the first one, and forgets what came after.
    pub fn rewind(&mut self, steps: u32) {
        self.controls.truncate(self.controls.len().saturating_sub(steps as usize));
        let copy = self.controls.len() / STEPS_PER_COPY;
        self.copies.truncate(copy + 1);
        self.now.clone_from(&self.copies[copy]);
        for &controls in &self.controls[copy * STEPS_PER_COPY..] {
            self.now.step(controls);
        }
    }
}
