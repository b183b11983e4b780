//! Reaching a step of the tour.

use anyhow::{Result, ensure};
use safari_sim::{History, Ride, Route, Step};

/// The tour of `route`, ridden up to `step`.
pub(crate) fn ride_to(route: Route, step: Step) -> Result<History> {
    let mut history = History::new(Ride::new(route));
    while history.ride().clock() < step {
        let ride = history.ride();
        ensure!(!ride.is_finished(), "step {step} is past the end: the last is {}", ride.clock());
        check(ride)?;
        history.step(ride.autopilot());
    }
    Ok(history)
}

/// Fails if the tour will get no further.
pub(crate) fn check(ride: &Ride) -> Result<()> {
    let segment = ride.rider().bike.place.segment + 1;
    ensure!(
        !ride.is_stranded(),
        "the tour can't finish: by step {} the rider is stranded on segment {segment}",
        ride.clock()
    );
    Ok(())
}
