//! A ride, kept as its route and its rider's states.

#[cfg(feature = "toml")]
mod file;
mod ghost;
mod history;

use std::sync::Arc;

#[cfg(feature = "toml")]
pub use file::RecordingError;

use crate::ride::Ride;
use crate::rider::{Controls, Rider};
use crate::route::Route;
use crate::util::units::Step;
pub use history::History;

/// A ride, made by [`History::recording`](crate::History::recording).
///
/// It holds the rider's states and not the controls, so it follows the same path whatever becomes of
/// the handling. A clone is a second handle to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) route: Route,
    /// Its first state, unless that is step 0 of any ride on the route.
    pub(crate) start: Option<Arc<Ride>>,
    /// From the step after that.
    pub(crate) riders: Arc<[Rider]>,
    /// Whether it used rewinding, the autopilot or another recording.
    pub(crate) is_aided: bool,
}

impl Recording {
    /// The most steps that one holds, which is over nine hours.
    pub const MOST_STEPS: u32 = 1_000_000;

    /// The road that it was ridden on.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The ride that it begins with, for its [controls](Self::controls) to replay.
    ///
    /// One that began part way has that very state. Read from bytes, it has the same clock, rider and truck, and the animals are new.
    pub fn start(&self) -> Ride {
        self.start.as_deref().cloned().unwrap_or_else(|| Ride::new(self.route.clone()))
    }

    fn first_step(&self) -> Step {
        self.start.as_ref().map_or(Step(0), |start| start.clock())
    }

    /// Its last step.
    pub fn end(&self) -> Step {
        self.first_step() + self.riders.len() as u32
    }

    /// Whether it reaches the finish.
    pub fn is_finished(&self) -> bool {
        self.riders.last().is_some_and(|rider| rider.is_finished(&self.route))
    }

    /// The time that it sets: none if it began part way, stops short, or used rewinding or the autopilot.
    pub fn time(&self) -> Option<Step> {
        (self.is_finished() && !self.is_aided && self.start.is_none()).then(|| self.end())
    }

    /// What takes a ride on its [route](Self::route) to its next step, or `None` from its end on.
    ///
    /// They stand for a whole state: the rider's look, zoom and shutter are part of it.
    pub fn controls(&self, ride: &Ride) -> Option<Controls> {
        self.riders
            .get(ride.clock().0.checked_sub(self.first_step().0)? as usize)
            .map(|&rider| Controls::recorded(rider, ride.rider(), ride.clock()))
    }

    /// The rider's distance from the start on a step, in metres. After its end, that stays as it was.
    pub fn distance(&self, step: Step) -> f64 {
        self.rider(step).distance(&self.route)
    }

    fn rider(&self, step: Step) -> Rider {
        let row = ((step - self.first_step()) as usize).min(self.riders.len()).checked_sub(1);
        row.map_or_else(
            || self.start.as_ref().map_or_else(Rider::at_the_start, |start| *start.rider()),
            |row| self.riders[row],
        )
    }
}
