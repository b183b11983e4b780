//! A ride that nobody steers: the tour of a road, or a recording.

use anyhow::{Context, Result, ensure};
use safari_sim::{Controls, History, Recording, Ride, Route, Step};

#[derive(Clone, Debug)]
pub(crate) enum Playback {
    Tour(Route),
    Recorded(Recording),
}

impl Playback {
    pub(crate) fn route(&self) -> &Route {
        match self {
            Self::Tour(route) => route,
            Self::Recorded(recording) => recording.route(),
        }
    }

    pub(crate) fn start(&self) -> Ride {
        Ride::new(self.route().clone())
    }

    /// The controls for the next step, or `None` at the end. Fails if the rider is stranded.
    pub(crate) fn controls(&self, ride: &Ride) -> Result<Option<Controls>> {
        check(ride)?;
        Ok(match self {
            Self::Tour(_) => (!ride.is_finished()).then(|| ride.autopilot()),
            Self::Recorded(recording) => recording.controls(ride),
        })
    }

    /// Advances `ride` by one step. Returns false at the end.
    pub(crate) fn step(&self, ride: &mut Ride) -> Result<bool> {
        Ok(self.controls(ride)?.map(|controls| ride.step(controls)).is_some())
    }

    pub(crate) fn ride_to(&self, step: Step) -> Result<Ride> {
        let mut ride = self.start();
        while ride.clock() < step {
            ride.step(self.controls_toward(step, &ride)?);
        }
        Ok(ride)
    }

    pub(crate) fn history_to(&self, step: Step) -> Result<History> {
        let mut history = History::new(self.start());
        while history.ride().clock() < step {
            history.step(self.controls_toward(step, history.ride())?);
        }
        Ok(history)
    }

    fn controls_toward(&self, step: Step, ride: &Ride) -> Result<Controls> {
        self.controls(ride)?
            .with_context(|| format!("step {step} is past the end: the last is {}", ride.clock()))
    }
}

pub(crate) fn check(ride: &Ride) -> Result<()> {
    let segment = ride.rider().bike.place.segment + 1;
    ensure!(
        !ride.is_stranded(),
        "the tour can't finish: the rider is stranded on segment {segment}"
    );
    Ok(())
}
