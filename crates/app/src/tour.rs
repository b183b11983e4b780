//! Reaching a step of the tour.

use anyhow::{Result, ensure};
use safari_sim::{History, Ride, Route, Step};

/// The tour of `route`, ridden up to `step`.
pub(crate) fn ride_to(route: Route, step: Step) -> Result<History> {
    let mut history = History::new(Ride::new(route));
    while history.ride().clock() < step {
        let ride = history.ride();
        ensure!(!ride.is_finished(), "step {step} is past the end: the last is {}", ride.clock());
        history.step(ride.autopilot());
    }
    Ok(history)
}
