//! A time trial's medals and splits.

use safari_sim::{Recording, Ride, Step};

/// The road is split into this many parts.
const SPLITS: f64 = 6.0;
/// Each medal, and the most time that wins it, as a percentage of the road's par.
const MEDALS: [(&str, u64); 3] = [("gold", 103), ("silver", 112), ("bronze", 125)];

/// From the best, each medal and the time for it.
pub(crate) fn medal_times(par: Step) -> [(&'static str, Step); 3] {
    MEDALS.map(|(name, percent)| (name, Step((u64::from(par.0) * percent / 100) as u32)))
}

pub(crate) fn medal(time: Step, par: Step) -> Option<&'static str> {
    medal_times(par).into_iter().find(|&(_, most)| time <= most).map(|(name, _)| name)
}

/// How many splits a ride has passed.
pub(crate) fn splits_passed(ride: &Ride) -> u32 {
    (SPLITS * ride.distance() / ride.route().length()) as u32
}

/// The seconds by which a ride is later here than a ghost was. `None` if that never got so far.
pub(crate) fn seconds_behind(ride: &Ride, ghost: &Recording) -> Option<f64> {
    let then = (0..=ghost.end().0).find(|&step| ghost.distance(Step(step)) >= ride.distance())?;
    Some((f64::from(ride.clock().0) - f64::from(then)) / f64::from(Step::PER_SECOND))
}

#[cfg(test)]
mod tests {
    use safari_sim::{Controls, History, Route};

    use super::*;

    #[test]
    fn a_time_wins_the_best_medal_that_it_is_within() {
        let medals = [1030, 1031, 1250, 1251].map(|time| medal(Step(time), Step(1000)));
        assert_eq!(medals, [Some("gold"), Some("silver"), Some("bronze"), None]);
    }

    #[test]
    fn a_split_is_the_gap_to_the_ghost_at_the_same_place() {
        let steady = |speed: f64, steps| {
            let mut history = History::new(Ride::new(Route::classic()));
            (0..steps).for_each(|_| {
                _ = history.step(Controls::new(0.0, speed - history.ride().rider().bike.speed));
            });
            history
        };
        let (ghost, slow) = (steady(1.0, 100).recording().unwrap(), steady(0.5, 120));
        assert_eq!(seconds_behind(slow.ride(), &ghost), Some(2.0));
        assert_eq!(seconds_behind(steady(1.0, 101).ride(), &ghost), None);
    }
}
