//! Every state of a ride since its start, kept as a copy now and then and the rider's states since.

use std::sync::Arc;

use super::Recording;
use crate::ride::{Events, Ride};
use crate::rider::{Controls, Driver, Rider};
use crate::wildlife::{Actors, Wish};

/// A copy is made this often, and the latest few are all kept. Of older ones, only each sixteenth is.
const STEPS_PER_COPY: usize = 16;
const RECENT_COPIES: usize = 32;
const STEPS_PER_OLD_COPY: usize = 16 * STEPS_PER_COPY;

/// A ride that can be stepped backward.
#[derive(Clone, Debug)]
pub struct History {
    now: Ride,
    /// Each is the ride after so many of the riders.
    copies: Vec<(usize, Ride)>,
    riders: Vec<Rider>,
    /// The actors as they were changed, each after so many of the riders.
    edits: Vec<(usize, Actors)>,
    /// Whether they may have been changed since the last step.
    is_edited: bool,
    is_aided: bool,
}

impl History {
    /// A history that begins with `ride`.
    pub fn new(ride: Ride) -> Self {
        Self {
            copies: vec![(0, ride.clone())],
            now: ride,
            riders: Vec::new(),
            edits: Vec::new(),
            is_edited: false,
            is_aided: false,
        }
    }

    /// As [`Ride::wish_for`], for this state and those that it may be rewound to.
    pub fn wish_for(&mut self, wishes: &[Wish]) {
        self.now.wish_for(wishes);
        self.copies.iter_mut().for_each(|(_, copy)| copy.wish_for(wishes));
    }

    /// As [`Ride::actors_mut`]. Rewinding brings them back as they were.
    pub fn actors_mut(&mut self) -> &mut Actors {
        self.is_edited = true;
        self.now.actors_mut()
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
        if std::mem::take(&mut self.is_edited) {
            self.edits.push((self.riders.len(), self.now.actors().clone()));
        }
        let controls = controls.checked(self.now.clock());
        self.is_aided |= controls.driver != Driver::Own || controls.recorded.is_some();
        let events = self.now.step(controls);
        self.riders.push(*self.now.rider());
        let taken = self.riders.len();
        if taken.is_multiple_of(STEPS_PER_COPY) {
            self.copies.push((taken, self.now.clone()));
            let is_recent = |then: usize| taken - then <= RECENT_COPIES * STEPS_PER_COPY;
            self.copies
                .retain(|&(then, _)| is_recent(then) || then.is_multiple_of(STEPS_PER_OLD_COPY));
        }
        events
    }

    /// Works the camera with the ride paused: only the controls' `look`, `tilt`, `zoom` and `shutter` count.
    ///
    /// A photograph becomes part of the last step, and so of the [recording](Self::recording). A step
    /// holds only one. So for another from a new angle, or for one before the first step, the ride
    /// first moves on by one step, under the rest of `controls`.
    pub fn aim(&mut self, controls: Controls) -> Events {
        self.now.eyes_mut().aim(&controls);
        let eyes = self.now.rider().eyes;
        let recorded = self.riders.last().map(|rider| rider.eyes);
        if !controls.shutter || recorded == Some(eyes) {
            return Events::default();
        }
        let events = match recorded {
            Some(recorded) if !recorded.shutter => Events::default(),
            _ => self.step(controls),
        };
        // The last step is taken again, so that a replay of it sights the same animals.
        if let Some(&last) = self.riders.last() {
            let (is_aided, edit) = (
                self.is_aided,
                self.edits.last().filter(|(at, _)| at + 1 == self.riders.len()).cloned(),
            );
            self.rewind(1);
            edit.into_iter().for_each(|(_, actors)| *self.actors_mut() = actors);
            self.step(Controls::recorded(
                Rider { eyes, ..last },
                self.now.rider(),
                self.now.clock(),
            ));
            self.is_aided = is_aided;
        }
        Events { photograph: self.now.photograph(), ..events }
    }

    /// Restores the state so many steps ago, or the first one, and forgets what came after.
    ///
    /// Unless it goes back to the first, the ride then [sets no time](Recording::time).
    pub fn rewind(&mut self, steps: u32) {
        if steps == 0 {
            return;
        }
        let wanted = self.riders.len().saturating_sub(steps as usize);
        self.copies.retain(|&(then, _)| then <= wanted);
        let (then, copy) = self.copies.last().expect("the first state is always kept");
        self.now.clone_from(copy);
        let mut replayed = self.riders.split_off(*then);
        replayed.truncate(wanted - then);
        let mut edits = self
            .edits
            .split_off(self.edits.partition_point(|(at, _)| at < then))
            .into_iter()
            .peekable();
        self.is_edited = false;
        for rider in replayed {
            if let Some((_, actors)) = edits.next_if(|&(at, _)| at == self.riders.len()) {
                *self.actors_mut() = actors;
            }
            self.step(Controls::recorded(rider, self.now.rider(), self.now.clock()));
        }
        self.is_aided = wanted > 0;
    }

    /// The ride since this history began, up to [`Recording::MOST_STEPS`] steps. It is never `None`.
    pub fn recording(&self) -> Option<Recording> {
        let (first, riders) = (
            &self.copies[0].1,
            &self.riders[..self.riders.len().min(Recording::MOST_STEPS as usize)],
        );
        let began_part_way = first.clock().0 > 0 || *first.rider() != Rider::at_the_start();
        Some(Recording {
            start: began_part_way.then(|| {
                let mut start = first.clone();
                start.actors_mut().clear();
                Arc::new(start)
            }),
            route: self.now.route().clone(),
            riders: riders.into(),
            is_aided: self.is_aided,
        })
    }
}
