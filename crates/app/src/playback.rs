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
        match self {
            Self::Tour(route) => Ride::new(route.clone()),
            Self::Recorded(recording) => recording.start(),
        }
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
        let mut ride = self.start_before(step)?;
        while ride.clock() < step {
            ride.step(self.controls_toward(step, &ride)?);
        }
        Ok(ride)
    }

    pub(crate) fn history_to(&self, step: Step) -> Result<History> {
        let mut history = History::new(self.start_before(step)?);
        while history.ride().clock() < step {
            history.step(self.controls_toward(step, history.ride())?);
        }
        Ok(history)
    }

    /// A recording may begin part way. Step 0 stands for its first, whichever that is.
    fn start_before(&self, step: Step) -> Result<Ride> {
        let start = self.start();
        ensure!(
            step.0 == 0 || step >= start.clock(),
            "step {step} is before the start: the first is {}",
            start.clock()
        );
        Ok(start)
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
